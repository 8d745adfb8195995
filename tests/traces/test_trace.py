import json
import subprocess
import sys
from random import Random

import pytest
from PIL import Image

from queens_tui import QueensError
from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.runs.run import Run
from queens_tui.export.animation import MAX_FRAMES
from queens_tui.traces.lines import LONGEST_LINE
from queens_tui.traces.reading import open_trace
from queens_tui.view.frame import capture
from queens_tui.view.request import Panel, ViewRequest
from tests.support import BACKTRACK, DATA, VARIANTS, spec_of
from tests.widgets.cells import drawn

HEADER = '{"version": 1, "n": 4}\n'
PLACE = '{"event": "place", "row": 0, "col": 1}\n'
SCRIPT = """
import json
print(json.dumps({"version": 1, "n": 4}))
for row in range(4):
    print(json.dumps({"event": "place", "row": row, "col": 0}))
for row, col in enumerate([1, 3, 0, 2]):
    print(json.dumps({"event": "move", "row": row, "col": col, "note": "A guess."}))
"""


def played(path, content=None):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with Run(open_trace(path)) as run:
        run.seek(10**9)
        return run


@pytest.mark.parametrize("algorithm", [*VARIANTS, BACKTRACK])
def test_a_recording_replays_step_for_step(algorithm, cli, tmp_path):
    cli("record", 6, "-a", algorithm, "--seed", 5, "--max-steps", 150, "-o", "run.jsonl")
    with Run(open_trace(tmp_path / "run.jsonl")) as replay, Run(spec_of(algorithm, 6, 5)) as live:
        while not replay.finished:
            if replay.advance(1):
                live.seek(replay.step)
                assert (replay.stats, replay.sentence()) == (live.stats, live.sentence())
                assert replay.state.levels == live.state.levels
        assert replay.step > 3 and replay.ending.outcome in ("solved", "out-of-budget")


def test_version_1_opens_whole():
    run = played(DATA / "trace-v1.jsonl")
    assert (run.ending.outcome, run.solver.name) == ("solved", "hill-climbing")
    assert run.stats.restarts > 0 and run.board.solved and run.board.queens[0] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_short_script_can_write_one(tmp_path, encoding):
    text = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True).stdout
    run = played(tmp_path / "t.jsonl", text.replace("\n", "\r\n\r\n").encode(encoding))
    assert (run.step, run.ending.outcome, run.board.queens) == (9, "solved", [1, 3, 0, 2])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (PLACE, "row 0 still has a queen"),
        ('{"event": "place", "row": 9, "col": 0}\n', "off the board"),
        ('{"event": "place", "row": 1}\n', 'needs "col"'),
        ('{"event": "jump"}\n', "the event must be place"),
        ('{"event": "load", "queens": [0]}\n', "needs 4 columns"),
        ('{"event": "end", "outcome": "solved"}\n', "no board was"),
        ("hello\n", "not an event"),
    ],
)
def test_an_illegal_event_is_reported_by_line(tmp_path, line, message):
    run = played(tmp_path / "t.jsonl", HEADER + PLACE + line + PLACE)
    assert (run.step, run.ending.outcome) == (1, "error")
    assert "t.jsonl, line 3:" in run.ending.message and message in run.ending.message


@pytest.mark.parametrize("tail", ["", '{"event": "pla'])
def test_a_cut_off_trace_plays_as_far_as_it_goes(tmp_path, tail):
    run = played(tmp_path / "t.jsonl", HEADER + PLACE + tail)
    assert run.step == 1 and "cut off" in run.ending.message


@pytest.mark.parametrize("content", ["", PLACE, '{"version": 3, "n": 4}', '{"n": 0}', "[" * 10**5])
def test_a_bad_header_is_refused(tmp_path, content):
    with pytest.raises(QueensError, match="line 1"):
        played(tmp_path / "t.jsonl", content)


@pytest.mark.parametrize(
    "algorithm",
    [
        "annealing",
        "genetic",
        "forward-checking",
        "hill-climbing",
        "beam",
        "tabu:moves=swap",
        "las-vegas",
    ],
)
def test_damaged_traces_never_crash(algorithm, cli, tmp_path):
    cli("record", 5, "-a", algorithm, "--seed", 1, "--max-steps", 8, "-o", "run.jsonl")
    head, body = (tmp_path / "run.jsonl").read_text().split("\n", 1)
    rng, outcomes = Random(0), set()
    for _ in range(80):
        at = rng.randrange(len(body))
        damage = rng.choice(["", "-", "0", "9e99", '"x"', "[]", "]", ","])
        (tmp_path / "t.jsonl").write_text(f"{head}\n{body[:at]}{damage}{body[at + 1 :]}")
        with Run(open_trace(tmp_path / "t.jsonl")) as run:
            while not run.finished:
                run.advance(1)
                frame = capture(run, ViewRequest(panels=(Panel.CODE, Panel.PICTURE)), Pace())
                for panel in frame.panels:
                    drawn(frame, panel)
            outcomes.add(run.ending.outcome)
    assert "error" in outcomes and len(outcomes) > 1


def test_a_gif_is_thinned_and_moves(cli, tmp_path):
    assert cli("record", 6, "-o", "run.gif").code == 0
    with Image.open(tmp_path / "run.gif") as gif:
        first = gif.convert("RGB").tobytes()
        gif.seek(gif.n_frames - 1)
        assert gif.n_frames == MAX_FRAMES and gif.convert("RGB").tobytes() != first
    assert (tmp_path / "run.gif").stat().st_size < 3_000_000


@pytest.mark.parametrize("named", [0, 1, 2, 9, None])
def test_a_refusal_blames_a_queen_who_does_attack(tmp_path, named):
    # Row 1's queen does not attack the square, and row 2's "column" of -1 is on its diagonal.
    other = '{"event": "place", "row": 1, "col": 3}\n'
    refusal = json.dumps({"event": "reject", "row": 4, "col": 1, "attacker": named})
    run = played(tmp_path / "t.jsonl", '{"n": 6}\n' + PLACE + other + refusal + "\n")
    assert run.event.attacker == 0
    assert (run.stats.evaluations, run.stats.rejections, run.stats.placements) == (3, 1, 2)


def test_an_endless_line_is_refused(tmp_path):
    run = played(tmp_path / "t.jsonl", HEADER + PLACE + '{"note": "' + "x" * LONGEST_LINE)
    assert run.ending.outcome == "error" and "line 3: a line is longer" in run.ending.message


def test_events_in_one_indented_array_are_not_taken_for_lists(tmp_path):
    events = [{"n": 4}, {"event": "load", "queens": [1, 3, 0, 2]}]
    with pytest.raises(QueensError, match="a trace starts with a line"):
        played(tmp_path / "t.jsonl", json.dumps(events, indent=2))


def test_a_scored_row_that_is_off_the_board_is_not_marked(tmp_path):
    header = {"version": 2, "n": 4, "algorithm": "breadth-first", "writer": "queens-tui"}
    event = {"event": "load", "queens": [-1] * 4, "facts": [99, 0, 1, []]}
    path = tmp_path / "edited.jsonl"
    path.write_text(f"{json.dumps(header)}\n{json.dumps(event)}\n")
    with Run(open_trace(path)) as run:
        run.seek(1)
        scene = capture(run, ViewRequest(), Pace()).scene
    assert not scene.counts and scene.dead_line is None
