"""Swaps from outside: in traces, and from users' solvers."""

import json

import pytest

from tests.traces.test_trace import played

LOAD = '{"event": "load", "queens": [3, 1, 0, 2]}\n'
SWAP = '{"event": "swap", "row": 0, "other": 1}\n'
SOLVER = """
from queens_tui import Load, Swap

def solve(n, rng):
    yield Load((3, 1, 0, 2))
    yield Swap(0, 1)
"""


def version_of(path):
    return json.loads(path.read_text().splitlines()[0])["version"]


@pytest.mark.parametrize("by", ["rows", "columns"])
def test_a_users_swap_is_recorded_as_version_2(cli, tmp_path, by):
    (tmp_path / "mine.py").write_text(SOLVER)
    assert cli("record", 4, "-a", "mine.py", "--by", by, "-o", "run.jsonl").code == 0
    run = played(tmp_path / "run.jsonl")
    assert (run.board.queens, run.stats.moves, run.ending.outcome) == ([1, 3, 0, 2], 1, "solved")
    assert version_of(tmp_path / "run.jsonl") == 2


def test_the_newest_version_is_written(cli, tmp_path):
    cli("record", "-a", "tabu", "--seed", 1, "-o", "run.jsonl")
    assert version_of(tmp_path / "run.jsonl") == 2


@pytest.mark.parametrize(
    ("header", "lines", "message"),
    [
        ('"version": 2', SWAP, "no queen in row 0"),
        ('"version": 2', LOAD + SWAP.replace("1", "4"), "off the board"),
        ('"version": 2', LOAD + SWAP.replace("other", "col"), 'needs "other"'),
        ('"by": "columns"', LOAD + SWAP, 'needs "col"'),
        ('"pins": [-1, 1, -1, -1]', LOAD + SWAP, "row 1, whose queen is pinned"),
    ],
)
def test_an_illegal_swap_is_reported(tmp_path, header, lines, message):
    run = played(tmp_path / "t.jsonl", f'{{"n": 4, {header}}}\n{lines}')
    assert run.ending.outcome == "error" and message in run.ending.message
