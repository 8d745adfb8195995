"""From one run's setup to the next, keeping what still applies."""

from queens_tui.engine.draft import check_size
from queens_tui.engine.problem import Problem
from queens_tui.engine.setup import Setup
from queens_tui.engine.solvers import ALGORITHMS, default_algorithm, make_solver
from queens_tui.errors import QueensError


def with_algorithm(setup: Setup, spec: str, given: Problem) -> Setup:
    """It gets those of the given queens that it can use."""
    algorithm = ALGORITHMS.get(spec.partition(":")[0])
    pins = given.pins if algorithm else None
    start = given.start if algorithm and algorithm.takes_start else None
    return _renewed(setup, spec, Problem(given.n, pins, start))


def with_size(setup: Setup, n: int) -> Setup:
    if n < 1 or not setup.solver.spec:
        check_size(n)
    problem = Problem(n)
    return _renewed(setup, setup.solver.spec or default_algorithm(problem), problem)


def with_problem(setup: Setup, problem: Problem) -> Setup:
    """The algorithm stays, if it can take this problem."""
    try:
        return _renewed(setup, setup.solver.spec, problem)
    except QueensError:
        return _renewed(setup, default_algorithm(problem), problem)


def restarted(setup: Setup, seed: int) -> Setup:
    """A user's solver is read from its file again. A trace is as it was."""
    if not setup.solver.spec:
        return setup
    return Setup(make_solver(setup.solver.spec, setup.solver.problem), seed, setup.find_all)


def _renewed(setup: Setup, spec: str, problem: Problem) -> Setup:
    solver = make_solver(spec, problem)
    return Setup(solver, setup.seed, setup.find_all and solver.finds_all)
