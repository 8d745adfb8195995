"""Picking an algorithm that suits the problem, when none is named."""

from collections.abc import Callable

from queens_tui.engine.batch.job import Job
from queens_tui.engine.events import Outcome
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers.backtracking import Backtracking
from queens_tui.engine.solvers.base import BuiltIn
from queens_tui.engine.solvers.bitmask import Bitmask
from queens_tui.engine.solvers.forward_checking import ForwardChecking
from queens_tui.engine.solvers.min_conflicts import MinConflicts

COMPILED_FROM = 100_000
"""From this N on, loading the compiled search repays itself."""
_TEXTBOOK_UP_TO = 12
_FEW_ROWS = 200


def candidates(problem: Problem, find_all: bool) -> list[type[BuiltIn]]:
    """The algorithms worth trying, the likeliest first."""
    if problem.start is not None:
        return [MinConflicts]
    if problem.pins is None:
        if find_all:
            return [Bitmask]
        return [Backtracking if problem.n <= _TEXTBOOK_UP_TO else MinConflicts]
    if find_all:
        return [ForwardChecking]
    if problem.n > ForwardChecking.max_n:
        return [MinConflicts]
    few = len(problem.free_rows()) <= _FEW_ROWS
    return [ForwardChecking, MinConflicts] if few else [MinConflicts, ForwardChecking]


def settle(
    specs: list[RunSpec], max_steps: int | None, on_progress: Callable[[Run], None] | None = None
) -> Job:
    """Give each a turn, with ever more steps, until one settles the matter. Gives that job.

    Only exhaustive search can show that pins have no completion, and only local search finds one
    among hundreds of free rows, so neither may be left to run for ever on its own.
    """
    budget = 2000 + 6 * len(specs[0].solver.problem.free_rows())
    while True:
        last_round = len(specs) == 1 or (max_steps is not None and budget >= max_steps)
        for spec in specs:
            job = Job(spec, max_steps if last_round else budget, on_progress=on_progress)
            if job.finish().outcome in (Outcome.SOLVED, Outcome.IMPOSSIBLE):
                return job
        if last_round:
            return job
        budget *= 4
