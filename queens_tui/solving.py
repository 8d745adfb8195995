"""From an `-a` value to a solver, and which search `solve` runs when none is named."""

from collections.abc import Callable, Sequence
from typing import cast

from queens_tui.compute.jobs import job_for
from queens_tui.compute.kernels import kernels_available
from queens_tui.engine.events import NOWHERE, Outcome
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.job import BaseJob, Progress, Result
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.runs.state import Stats
from queens_tui.engine.solvers import SWAP_REPAIR, make_built_in, suitable_algorithms
from queens_tui.engine.solvers.base import Solver
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural
from queens_tui.programs.naming import ProgramName

COMPILED_FROM = 100_000
"""From this N on, loading the compiled search repays itself."""


def make_solver(algorithm: str, problem: Problem, sandbox: bool = False) -> Solver:
    """The solver that an `-a` value names: a built-in, or a user's program."""
    if (name := ProgramName.parse(algorithm)) is None:
        return make_built_in(algorithm, problem)
    from queens_tui.programs.watching.traced_solver import open_file

    solver = open_file(name, problem)
    solver.sandboxed |= sandbox
    return solver


def solve(
    problem: Problem,
    algorithm: str | None,
    seed: int,
    max_steps: int | None = None,
    *,
    echo: bool = False,
    on_steps: Progress | None = None,
    on_share: Callable[[float, float], None] | None = None,
) -> Result:
    """One solution. A search with steps reports to `on_steps`, and the compiled one `on_share`."""
    plain = problem.pins is None and problem.start is None and max_steps is None
    if algorithm is None and plain and problem.n >= COMPILED_FROM and kernels_available():
        algorithm = SWAP_REPAIR
    if algorithm == SWAP_REPAIR and plain:
        return _swap_repair(problem.n, seed, on_share)
    return _take_turns(
        specs_for(problem, algorithm, seed, False, echo), max_steps, on_steps
    ).result()


def specs_for(
    problem: Problem, algorithm: str | None, seed: int, find_all: bool, echo: bool
) -> list[RunSpec]:
    """The named search with steps, or else those worth trying."""
    if algorithm == SWAP_REPAIR:
        raise QueensError(f"{SWAP_REPAIR} takes no --all, --from, --pin or --max-steps")
    suitable = [one.name for one in suitable_algorithms(problem, find_all)]
    names = suitable if algorithm is None else [algorithm]
    return [RunSpec(make_solver(name, problem), seed, find_all, echo) for name in names]


def _take_turns(
    specs: list[RunSpec], max_steps: int | None, on_progress: Progress | None = None
) -> BaseJob:
    """Give each a turn, with ever more steps, until one settles the matter. Gives that job.

    Only exhaustive search can show that pins have no completion, and only local search finds one
    among hundreds of free rows, so neither may be left to run for ever on its own.
    """
    budget = 2000 + 6 * len(specs[0].solver.problem.free_rows())
    while True:
        last_round = len(specs) == 1 or (max_steps is not None and budget >= max_steps)
        for spec in specs:
            job = job_for(spec, max_steps if last_round else budget, on_progress)
            if job.finish().outcome in (Outcome.SOLVED, Outcome.IMPOSSIBLE):
                return job
        if last_round:
            return job
        budget *= 4


def _swap_repair(n: int, seed: int, on_share: Callable[[float, float], None] | None) -> Result:
    from queens_tui.compute.huge import solve_huge

    huge = solve_huge(n, seed, on_share)
    queens: Sequence[int] = cast(Sequence[int], huge.queens)
    outcome, message, placed = Outcome.SOLVED, f"Solved and verified: {plural(n, 'queen')}.", n
    if huge.queens is None:
        outcome, message = Outcome.IMPOSSIBLE, f"Impossible: N = {n} has no solution."
        queens, placed = (NOWHERE,) * n, 0
    stats = Stats(placements=placed, moves=huge.swaps, restarts=huge.restarts)
    return Result(n, SWAP_REPAIR, seed, outcome, message, queens, 0, huge.seconds, stats)
