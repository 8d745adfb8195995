"""The short ways into the engine, for scripts."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from queens_tui.engine.batch import solve as policy
from queens_tui.engine.batch.job import Result
from queens_tui.engine.events import Event
from queens_tui.engine.problem import MAX_WATCHED_N, Problem
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec, draw_seed, make_solver

Given = Sequence[int] | None


def solve(
    n: int,
    algorithm: str | None = None,
    *,
    seed: int | None = None,
    pins: Given = None,
    start_from: Given = None,
    max_steps: int | None = None,
) -> Result:
    """Search for one solution. `algorithm` is an `-a` value; without it, one is chosen."""
    # Up to its limit min-conflicts stays the choice, so that a seed keeps giving the same board.
    problem, beyond = _problem(n, pins, start_from), MAX_WATCHED_N + 1
    result = policy.solve(problem, algorithm, draw_seed(seed), max_steps, compiled_from=beyond)
    return replace(result, queens=tuple(map(int, result.queens)))


def start(
    n: int,
    algorithm: str = "backtracking",
    *,
    seed: int | None = None,
    pins: Given = None,
    start_from: Given = None,
) -> Run:
    """A run at step 0, to `seek` through. Close it, or use it in a `with`."""
    return Run(_spec(n, algorithm, seed, pins, start_from))


def events(
    n: int,
    algorithm: str = "backtracking",
    *,
    seed: int | None = None,
    pins: Given = None,
    start_from: Given = None,
) -> Iterator[Event]:
    """Every step of a search. An exhaustive one goes on through all its solutions."""
    with Run(_spec(n, algorithm, seed, pins, start_from), watched=False) as run:
        while not run.finished:
            yield from run.advance()


def _problem(n: int, pins: Given, start_from: Given) -> Problem:
    pins, start_from = (None if given is None else tuple(given) for given in (pins, start_from))
    return Problem(n, pins, start_from)


def _spec(n: int, algorithm: str, seed: int | None, pins: Given, start_from: Given) -> RunSpec:
    solver = make_solver(algorithm, _problem(n, pins, start_from))
    return RunSpec(solver, draw_seed(seed))
