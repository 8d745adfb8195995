"""The one policy for `solve`: which algorithm suits a problem, when none is named."""

from collections.abc import Callable, Sequence
from typing import cast

from queens_tui.engine.batch.job import Job, Result
from queens_tui.engine.events import NOWHERE, Outcome
from queens_tui.engine.kernels import kernels_available
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec, make_solver
from queens_tui.engine.runs.state import Stats
from queens_tui.engine.solvers import SWAP_REPAIR
from queens_tui.engine.solvers.backtracking import Backtracking
from queens_tui.engine.solvers.base import BuiltIn
from queens_tui.engine.solvers.bitmask import Bitmask
from queens_tui.engine.solvers.forward_checking import ForwardChecking
from queens_tui.engine.solvers.min_conflicts import MinConflicts
from queens_tui.errors import QueensError
from queens_tui.text import plural

COMPILED_FROM = 100_000
"""From this N on, loading the compiled search repays itself."""
_TEXTBOOK_UP_TO = 12
_FEW_ROWS = 200


def solve(
    problem: Problem,
    algorithm: str | None,
    seed: int,
    max_steps: int | None = None,
    *,
    echo: bool = False,
    compiled_from: int = COMPILED_FROM,
    on_steps: Callable[[Run], None] | None = None,
    on_share: Callable[[float, float], None] | None = None,
) -> Result:
    """One solution. A search with steps reports to `on_steps`, and the compiled one `on_share`."""
    plain = problem.pins is None and problem.start is None and max_steps is None
    if algorithm is None and plain and problem.n >= compiled_from and kernels_available():
        algorithm = SWAP_REPAIR
    if algorithm == SWAP_REPAIR and plain:
        return _swap_repair(problem.n, seed, on_share)
    return _settle(specs_for(problem, algorithm, seed, False, echo), max_steps, on_steps).result()


def specs_for(
    problem: Problem, algorithm: str | None, seed: int, find_all: bool, echo: bool
) -> list[RunSpec]:
    """The named search with steps, or else those worth trying."""
    if algorithm == SWAP_REPAIR:
        raise QueensError(f"{SWAP_REPAIR} takes no --all, --from, --pin or --max-steps")
    names = (
        [one.name for one in candidates(problem, find_all)] if algorithm is None else [algorithm]
    )
    return [RunSpec(make_solver(name, problem), seed, find_all, echo) for name in names]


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


def _settle(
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


def _swap_repair(n: int, seed: int, on_share: Callable[[float, float], None] | None) -> Result:
    from queens_tui.engine.batch.huge import solve_huge

    huge = solve_huge(n, seed, on_share)
    queens: Sequence[int] = cast(Sequence[int], huge.queens)
    outcome, message, placed = Outcome.SOLVED, f"Solved and verified: {plural(n, 'queen')}.", n
    if huge.queens is None:
        outcome, message = Outcome.IMPOSSIBLE, f"Impossible: N = {n} has no solution."
        queens, placed = (NOWHERE,) * n, 0
    stats = Stats(placements=placed, moves=huge.swaps, restarts=huge.restarts)
    return Result(n, SWAP_REPAIR, seed, outcome, message, queens, 0, huge.seconds, stats)
