"""The promises to users: whatever commit 2144a79 offered still works. More may be added."""

import json
from pathlib import Path

import pytest

import queens_tui
from queens_tui.engine.runs.run import Run
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.engine.solvers.narrator import Narrator
from queens_tui.traces.reading import open_trace
from tests.released import observe
from tests.support import DATA

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))

RANDOM_WALK = """
from queens_tui.engine.events import Move, Outcome
from queens_tui.engine.solvers.local.base import Restarting
from queens_tui.engine.solvers.options import Whole


class RandomWalk(Restarting):
    name = "random-walk"
    summary = "Move any queen anywhere."
    pseudocode = ("start on a random board", "move a queen at random", "a solution")
    moves = Whole(1000, "how many moves an attempt has")

    def improve(self, board, rng):
        for _ in range(self.moves):
            if not board.attacks:
                break
            row, col = self.random_move(board, rng)
            origin = board.queens[row]
            board.move(row, col)
            yield Move(row, col, origin, line=1)
        return Outcome.OUT_OF_BUDGET if board.attacks else Outcome.SOLVED
"""


def without_additions(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_flags(command):
    assert set(observe.flags(command)) >= set(RELEASED["flags"][command])


@pytest.mark.parametrize("line", RELEASED["results"])
def test_exit_codes_and_output(line):
    then = RELEASED["results"][line]
    assert without_additions(observe.result(line), then) == then


@pytest.mark.parametrize("name", RELEASED["names"])
def test_names_and_signatures(name):
    assert name in queens_tui.__all__
    now, then = observe.parameters(name), RELEASED["names"][name]
    positional = [one for one in then if one[1] != "KEYWORD_ONLY"]
    assert now[: len(positional)] == positional
    assert [one for one in then if one not in now] == []


def test_outcomes():
    assert {one.name: one.value for one in queens_tui.Outcome}.items() >= RELEASED[
        "outcomes"
    ].items()


@pytest.mark.parametrize("run", RELEASED["runs"])
def test_a_seed_gives_the_same_run(run):
    assert observe.run(*run.split()) == RELEASED["runs"][run]


@pytest.mark.parametrize("name", RELEASED["presets"])
def test_a_preset_gives_the_same_run(name):
    assert observe.preset(name) == RELEASED["presets"][name]


def test_a_version_1_result_reads_back(cli):
    path = DATA / "boards" / "run-version-1.json"
    (board,) = cli("check", path, "--json").json["boards"]
    assert board["queens"] == json.loads(path.read_text())["queens"]


def test_the_documented_algorithm_runs_as_it_was_written(monkeypatch):
    exec(RANDOM_WALK, scope := {})

    class Wording(Narrator):
        def explain(self, board, event):
            return f"{board.attacks} left."

    class Worded(scope["RandomWalk"]):
        def make_narrator(self):
            return Wording(self)

    monkeypatch.setitem(ALGORITHMS, "random-walk", scope["RandomWalk"])
    assert queens_tui.solve(4, "random-walk:moves=50", seed=1).solved
    monkeypatch.setitem(ALGORITHMS, "random-walk", Worded)
    with queens_tui.start(4, "random-walk", seed=1) as run:
        run.seek(2)
        assert run.sentence() == f"{run.board.attacks} left."


@pytest.mark.parametrize("path", sorted((DATA / "traces-v1").iterdir()), ids=lambda path: path.stem)
def test_a_version_1_trace_is_told_as_its_run_is(path):
    header, *events, _ = map(json.loads, path.read_text().splitlines())
    with Run(open_trace(path)) as replay:
        if path.stem == "own":
            replay.seek(2)
            assert replay.sentence().endswith("It printed: row 1")
            return
        with queens_tui.start(header["n"], header["algorithm"], seed=header["seed"]) as live:
            for step in range(1, len(events) + 1):
                replay.seek(step)
                live.seek(step)
                assert (replay.board.queens, replay.sentence()) == (
                    live.board.queens,
                    live.sentence(),
                )
