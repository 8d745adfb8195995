"""Helpers that share nothing with the code they check."""

import sys
from itertools import combinations
from pathlib import Path

import pytest

from queens_tui import Load, Move, Place, Reject, Remove, Solution, Swap
from queens_tui.engine.phrases import By, Convention, Numbering
from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.solving import make_solver
from queens_tui.view.frame import capture
from queens_tui.view.request import ViewRequest

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
BACKTRACK = str(ROOT / "examples" / "backtrack.py")
FORGOTTEN_UNDO = str(ROOT / "examples" / "forgotten_undo.py")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or links")
NAUCK = (-1, -1, -1, 3, 1, -1, -1, -1)
VARIANTS = [
    "backtracking",
    "bitmask",
    "forward-checking",
    "forward-checking:order=rows",
    "hill-climbing:sideways=3",
    "hill-climbing:pick=stochastic",
    "hill-climbing:pick=first-choice",
    "annealing:cooling=0.95",
    "min-conflicts",
    "min-conflicts:start=random",
    "genetic:population=12,generations=40",
    "forward-checking:values=lcv,propagate=arcs",
    "hill-climbing:moves=swap",
    "annealing:moves=swap,schedule=linear,steps=40",
    "min-conflicts:pick=most-attacked",
    "genetic:population=8,generations=12,selection=tournament,crossover=order,elite=1",
    "beam:width=3,pick=stochastic",
    "tabu",
    "tabu:moves=swap",
    "las-vegas:random=1",
]


def spec_of(
    algorithm="backtracking",
    n=8,
    seed=1,
    find_all=False,
    pins=None,
    start=None,
    by="rows",
    labels="0",
):
    problem = Problem(n, pins, start, Convention(By(by), Numbering(labels)))
    return RunSpec(make_solver(algorithm, problem), seed, find_all)


def write_lesson_with_program(folder):
    """The lesson's file, and a file that appears when its program runs."""
    evidence = folder / "it-ran"
    source = (ROOT / "examples" / "homework.py").read_text("utf-8")
    (folder / "mine.py").write_text(f"{source}\nopen({str(evidence)!r}, 'w').close()\n", "utf-8")
    stops = '[[stops]]\ntext = "First [/b]."\n[[stops]]\ntext = "Second."\n'
    (folder / "mine.toml").write_text(
        f'version = 1\ntitle = "Mine"\nn = 4\nalgorithm = "mine.py"\n{stops}'
    )
    return folder / "mine.toml", evidence


def frame_at(spec, step, **request):
    with Run(spec) as run:
        run.seek(step)
        return capture(run, ViewRequest(**request), Pace())


def panel_at(spec, step, panel, **request):
    return frame_at(spec, step, panels=(panel,), **request).panels[panel]


def in_line(one, other):
    return one[1] == other[1] or abs(one[0] - other[0]) == abs(one[1] - other[1])


def count_attacks(queens):
    squares = [(row, col) for row, col in enumerate(queens) if col >= 0]
    return sum(in_line(*pair) for pair in combinations(squares, 2))


def is_solution(queens):
    return -1 not in queens and count_attacks(queens) == 0


def play(queens, event):
    """Apply an event to a plain list, checking that it is legal."""
    match event:
        case Place(row, col):
            assert queens[row] == -1
            queens[row] = col
        case Remove(row, col):
            assert queens[row] == col
            queens[row] = -1
        case Move(row, col, origin):
            assert queens[row] == origin != -1
            queens[row] = col
        case Swap(row, other):
            assert row != other and -1 not in (queens[row], queens[other])
            queens[row], queens[other] = queens[other], queens[row]
        case Reject(row, col, attacker) if attacker != -1:
            assert queens[attacker] != -1 and in_line((attacker, queens[attacker]), (row, col))
        case Load(loaded):
            queens[:] = loaded
        case Solution():
            assert is_solution(queens)
