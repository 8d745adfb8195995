"""Help for someone who is solving the puzzle by hand."""

from collections.abc import Sequence

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE, Outcome
from queens_tui.engine.phrases import Names
from queens_tui.engine.problem import UNSOLVABLE, Problem
from queens_tui.engine.runs.job import Job, Result
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers import suitable_algorithms

_SECONDS = 0.5
_TAKEN_BACK = 8
_LARGEST = 10_000


def hint(queens: Sequence[int], names: Names) -> tuple[Square | None, str]:
    """A square to look at, and what to do there. It thinks for a few seconds at most."""
    board = Board.of(queens)
    if board.n in UNSOLVABLE:
        return None, f"No hint can help: N = {board.n} has no solution."
    if board.n > _LARGEST:
        return None, f"Hints are for N up to {_LARGEST:,}."
    if board.solved:
        return None, "It is solved already."
    if pair := board.first_attack():
        return pair[1], f"Move one of two queens: those {names.clash(*pair)}."
    result = _complete(queens, _SECONDS)
    if result.solved:
        row = list(queens).index(NOWHERE)
        square = row, result.queens[row]
        return square, f"Try {names.square(square)}: with it, the board can be completed."
    if result.outcome is not Outcome.IMPOSSIBLE:
        return None, "No completion turned up in a moment's search. Try fewer queens."
    for row, col in list(board.squares())[: -_TAKEN_BACK - 1 : -1]:
        if _complete([*queens[:row], NOWHERE, *queens[row + 1 :]], _SECONDS / _TAKEN_BACK).solved:
            return (row, col), f"No solution keeps all these. Take back {names.square((row, col))}."
    return None, "No solution keeps all these queens: take back two or more."


def _complete(queens: Sequence[int], seconds: float) -> Result:
    problem = Problem(len(queens), tuple(queens))
    for algorithm in suitable_algorithms(problem, find_all=False):
        result = Job(RunSpec(algorithm(problem), seed=0), max_seconds=seconds).finish()
        if result.outcome in (Outcome.SOLVED, Outcome.IMPOSSIBLE):
            break
    return result
