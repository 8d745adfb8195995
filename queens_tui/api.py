"""The short ways into the engine, for scripts."""

from collections.abc import Iterator, Sequence

from queens_tui.engine.batch.job import Job, Result
from queens_tui.engine.batch.solve import candidates, settle
from queens_tui.engine.events import Event
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec, draw_seed
from queens_tui.engine.solvers import make_solver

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
    if algorithm is not None:
        return Job(_spec(n, algorithm, seed, pins, start_from), max_steps).finish()
    problem, seed = _problem(n, pins, start_from), draw_seed() if seed is None else seed
    specs = [RunSpec(chosen(problem), seed) for chosen in candidates(problem, find_all=False)]
    return settle(specs, max_steps).result()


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
    return Problem(n, *(None if given is None else tuple(given) for given in (pins, start_from)))


def _spec(n: int, algorithm: str, seed: int | None, pins: Given, start_from: Given) -> RunSpec:
    solver = make_solver(algorithm, _problem(n, pins, start_from))
    return RunSpec(solver, draw_seed() if seed is None else seed)
