"""The short ways into the engine, for scripts."""

import sys
from collections.abc import Iterator, Sequence
from os import PathLike

from msgspec.structs import astuple, replace

from queens_tui import solving
from queens_tui.compute import jobs
from queens_tui.engine.arguments import queens_of, text_or_path, whole
from queens_tui.engine.events import Event
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs import job
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import MAX_SEED, RunSpec, draw_seed
from queens_tui.helpers.display import Displayed
from queens_tui.helpers.errors import QueensError

Given = Sequence[int | None] | None
Algorithm = str | PathLike[str]


class Result(job.Result, Displayed, frozen=True):
    """A result that a notebook can draw."""


class _CheckedRun(Run, Displayed):
    def seek(self, step: int) -> None:
        super().seek(_steps(step, "the step"))


def solve(
    n: int,
    algorithm: Algorithm | None = None,
    *,
    seed: int | None = None,
    pins: Given = None,
    start_from: Given = None,
    max_steps: int | None = None,
) -> Result:
    """Search for one solution. `algorithm` is an `-a` value; without it, one is chosen."""
    problem = _problem(n, pins, start_from)
    name = None if algorithm is None else text_or_path(algorithm, "the algorithm")
    if max_steps is not None and (max_steps := _steps(max_steps, "max_steps")) < 0:
        raise QueensError(f"max_steps cannot be negative, and {max_steps} is")
    result = solving.solve(problem, name, _seed(seed), max_steps)
    return Result(*astuple(replace(result, queens=tuple(map(int, result.queens)))))


def start(
    n: int,
    algorithm: Algorithm = "backtracking",
    *,
    seed: int | None = None,
    pins: Given = None,
    start_from: Given = None,
) -> Run:
    """A run at step 0, to `seek` through. Close it, or use it in a `with`."""
    return _CheckedRun(_spec(n, algorithm, seed, pins, start_from))


def events(
    n: int,
    algorithm: Algorithm = "backtracking",
    *,
    seed: int | None = None,
    pins: Given = None,
    start_from: Given = None,
) -> Iterator[Event]:
    """Every step of a search. An exhaustive one goes on through all its solutions."""
    return _events_of(_spec(n, algorithm, seed, pins, start_from))


def solutions(n: int, pins: Given = None) -> Iterator[tuple[int, ...]]:
    """Every solution, lazily, in lexicographic order."""
    problem = _problem(n, pins, None)
    return jobs.solutions(problem.n, problem.pins)


def _events_of(spec: RunSpec) -> Iterator[Event]:
    with Run(spec, watched=False) as run:
        while not run.finished:
            yield from run.advance()


def _problem(n: int, pins: Given, start_from: Given) -> Problem:
    return Problem(
        whole(n, "N"),
        None if pins is None else queens_of(pins, "the pins"),
        None if start_from is None else queens_of(start_from, "the starting board"),
    )


def _spec(n: int, algorithm: Algorithm, seed: int | None, pins: Given, start: Given) -> RunSpec:
    solver = solving.make_solver(text_or_path(algorithm, "the algorithm"), _problem(n, pins, start))
    return RunSpec(solver, _seed(seed))


def _seed(seed: float | None) -> int:
    if isinstance(seed, float) and 0 <= seed <= MAX_SEED:
        return hash(seed)  # As `random` takes `time.time()`.
    return draw_seed(None if seed is None else whole(seed, "the seed"))


def _steps(count: float, what: str) -> int:
    """People write a great many as `1e6` or `math.inf`."""
    if isinstance(count, float) and (count.is_integer() or count > sys.maxsize):
        return int(min(count, sys.maxsize))
    return whole(count, what)
