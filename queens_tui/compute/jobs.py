"""The quickest way to run a search whose events nobody wants."""

import sys
from collections.abc import Iterator

from queens_tui.compute.walker import Walker
from queens_tui.engine.board import Queens
from queens_tui.engine.events import Ending, Outcome, Solution
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.job import BaseJob, Job, Progress, Result, describe
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers.tree.backtracking import Backtracking
from queens_tui.engine.solvers.tree.bitmask import Bitmask
from queens_tui.helpers.text import plural


def can_walk(spec: RunSpec) -> bool:
    """Whether the walker gives all that stepping through this run would.

    A run with changes has a `Steered` solver, and so keeps to its steps.
    """
    return type(spec.solver) in (Backtracking, Bitmask) and bool(spec.solver.problem.free_rows())


def job_for(
    spec: RunSpec, max_steps: int | None = None, on_progress: Progress | None = None
) -> BaseJob:
    if can_walk(spec):
        return Walk(spec, max_steps, on_progress)
    return Job(spec, max_steps, on_progress=on_progress)


def solutions(n: int, pins: Queens | None = None) -> Iterator[Queens]:
    """Every solution, lazily, in lexicographic order."""
    return iter(job_for(RunSpec(Bitmask(Problem(n, pins)), seed=0, find_all=True)))


class Walk(BaseJob):
    """A search that the walker runs."""

    in_order = True

    def __init__(self, spec: RunSpec, max_steps: int | None, on_progress: Progress | None) -> None:
        self._walker = Walker(spec)
        self._last_step = sys.maxsize if max_steps is None else max_steps
        self._on_progress = on_progress
        self._first: Queens | None = None

    def __iter__(self) -> Iterator[Queens]:
        walker, narrator = self._walker, self._walker.solver.narrator
        while True:
            boards = walker.advance(self._last_step)
            if self._first is None and (first := next(boards, None)):
                self._first = first
                if not walker.spec.find_all:
                    self.ending = Ending(Outcome.SOLVED, narrator.explain(walker.board, Solution()))
                    yield first
                    return
                yield first
            yield from boards
            stats = walker.stats
            if walker.finished:
                outcome = Outcome.SOLVED if stats.solutions else Outcome.IMPOSSIBLE
                message = narrator.conclude(outcome, walker.board, stats.solutions)
                self.ending = Ending(outcome, message)
                return
            if stats.steps == self._last_step:
                self._give_up(f"its limit of {plural(stats.steps, 'step')}")
                return
            if self._on_progress:
                self._on_progress(walker)

    def result(self) -> Result:
        return describe(self._walker, self.ending, self._walker.seconds, self._first)
