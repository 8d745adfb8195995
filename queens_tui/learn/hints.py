"""Help for someone who is solving the puzzle by hand."""

from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple

from queens_tui.engine.board import Board, Queens, Square
from queens_tui.engine.events import NOWHERE, Outcome
from queens_tui.engine.phrases import Names
from queens_tui.engine.problem import UNSOLVABLE, Problem
from queens_tui.engine.runs.job import Job
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers import suitable_algorithms
from queens_tui.helpers.text import plural

_SECONDS_FOR_ONE_SEARCH, _SECONDS = 0.5, 3
_LIFTED_IN_TURN = 12
_LARGEST = 10_000


class Advice(NamedTuple):
    text: str
    lift: Square | None = None
    place: Square | None = None
    """A square that leads to a solution. The text does not give it away."""


class _TooSlowError(Exception):
    pass


def advise(queens: Sequence[Square], pinned: int, names: Names) -> Advice:
    """`queens` are in the order of placing, and the first `pinned` of them must stay."""
    n, deadline = names.n, monotonic() + _SECONDS
    if n in UNSOLVABLE:
        return Advice(f"This board cannot be completed: N = {n} has no solution.")
    if n > _LARGEST:
        return Advice(f"Hints are for N up to {_LARGEST:,}.")
    try:
        solution = _completion(n, queens, deadline)
    except _TooSlowError:
        return Advice("A short search found no solution with these queens, but there may be one.")
    if solution:
        empty = sorted(set(range(n)) - {row for row, _ in queens})
        if not empty:
            return Advice("The board is solved already.")
        return Advice("This board can still be completed.", place=(empty[0], solution[empty[0]]))
    dead = "This board cannot be completed."
    try:
        lifted = _to_lift(n, queens, pinned, deadline)
    except _TooSlowError:
        return Advice(f"{dead} Try without the queen at {names.square(queens[-1])}.", queens[-1])
    if not lifted:
        return Advice(f"{dead} No solution keeps the pinned queens.")
    then = "Without it, there is a solution."
    if len(lifted) > 1:
        then = f"Then lift {plural(len(lifted) - 1, 'more queen')}: ask again to see which."
    return Advice(f"{dead} Lift the queen at {names.square(lifted[-1])}. {then}", lifted[-1])


def _to_lift(n: int, queens: Sequence[Square], pinned: int, deadline: float) -> list[Square]:
    """One late queen if that is enough. Else each that does not fit with those kept before it."""
    kept, movable = list(queens[:pinned]), queens[pinned:]
    if not (solution := _completion(n, kept, deadline)):
        return []
    for queen in movable[: -_LIFTED_IN_TURN - 1 : -1]:
        if _completion(n, [other for other in queens if other != queen], deadline):
            return [queen]
    lifted: list[Square] = []
    for row, col in movable:
        found = solution if solution[row] == col else _completion(n, [*kept, (row, col)], deadline)
        (kept if found else lifted).append((row, col))
        solution = found or solution
    return lifted


def _completion(n: int, queens: Sequence[Square], deadline: float) -> Queens | None:
    if monotonic() > deadline:
        raise _TooSlowError
    columns = dict(queens)
    pins = tuple(columns.get(row, NOWHERE) for row in range(n))
    if len(columns) < len(queens) or Board.of(pins).attacks:
        return None
    problem = Problem(n, pins)
    for algorithm in suitable_algorithms(problem, find_all=False):
        spec = RunSpec(algorithm(problem), seed=0)
        result = Job(spec, max_seconds=_SECONDS_FOR_ONE_SEARCH).finish()
        if result.outcome in (Outcome.SOLVED, Outcome.IMPOSSIBLE):
            return tuple(result.queens) if result.solved else None
    raise _TooSlowError
