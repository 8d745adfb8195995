"""Files that an earlier release saved. What is only ever written must keep its keys and columns."""

import json
import shlex
import shutil
from pathlib import Path

import queens_tui
from queens_tui.engine.runs.run import Run
from queens_tui.learn.practice import Practice
from queens_tui.traces.reading import open_trace
from tests.support import DATA, ROOT, spec_of


def test_a_version_2_trace_plays_as_its_run_does():
    with (
        Run(open_trace(DATA / "trace-v2.jsonl")) as replay,
        queens_tui.start(6, "hill-climbing:moves=swap", seed=2) as live,
    ):
        for step in 2, 200, 513:
            replay.seek(step)
            live.seek(step)
            assert (replay.board.queens, replay.sentence()) == (live.board.queens, live.sentence())
        assert replay.on_solution


def test_judge_results_keep_their_keys_and_their_commands_still_run(cli):
    shutil.copytree(ROOT / "examples", "examples")
    stored = json.loads((DATA / "judge-v1.json").read_text())
    sources = [one["source"] for one in stored["programs"]]
    now = cli("judge", *sources, "-n", "4..5", "--json", "-o", "now.csv").json
    assert now["version"] == stored["version"] and now.keys() >= stored.keys()
    for old, new in zip(stored["programs"], now["programs"], strict=True):
        assert (old["source"], old["right"]) == (new["source"], new["right"])
        for before, after in zip(old["sizes"], new["sizes"], strict=True):
            assert after.keys() >= before.keys() and after["verdict"] == before["verdict"]
    header = (DATA / "judge-v1.csv").read_bytes().splitlines()[0]
    assert Path("now.csv").read_bytes().startswith(header)
    command = shlex.split(stored["programs"][1]["sizes"][0]["command"])
    assert cli("solve", *command[1:], "--json").json["outcome"] == "gave-up"


def test_the_same_answers_give_the_stored_practice_score():
    stored = json.loads((DATA / "score-v1.json").read_text())
    practice = Practice(spec_of("backtracking", 4, seed=stored["seed"]), questions=None)
    practice.answer((0, 1))
    practice.answer((0, 0))
    now = json.loads(json.dumps(practice.record()))
    practice.stop()
    (old,), (new,) = stored.pop("mistakes"), now["mistakes"]
    assert now["command"] == f"{stored.pop('command')} --questions all"
    assert now.items() >= {key: stored[key] for key in stored.keys() - {"version"}}.items()
    assert new.keys() >= old.keys() and new["kind"] == old["kind"]
