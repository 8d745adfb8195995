"""From one run's spec to the next, keeping what still applies."""

from queens_tui.engine.problem import Problem, check_size
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers import ALGORITHMS, default_algorithm, make_solver
from queens_tui.errors import QueensError


def with_algorithm(spec: RunSpec, algorithm: str, given: Problem) -> RunSpec:
    """It gets those of the given queens that it can use."""
    kind = ALGORITHMS.get(algorithm.partition(":")[0])
    pins = given.pins if kind else None
    start = given.start if kind and kind.takes_start else None
    return _renewed(spec, algorithm, Problem(given.n, pins, start))


def with_size(spec: RunSpec, n: int) -> RunSpec:
    if n < 1 or not spec.solver.algorithm:
        check_size(n)
    problem = Problem(n)
    return _renewed(spec, spec.solver.algorithm or default_algorithm(problem), problem)


def with_problem(spec: RunSpec, problem: Problem) -> RunSpec:
    """The algorithm stays, if it can take this problem."""
    try:
        return _renewed(spec, spec.solver.algorithm, problem)
    except QueensError:
        return _renewed(spec, default_algorithm(problem), problem)


def restarted(spec: RunSpec, seed: int) -> RunSpec:
    """A user's solver is read from its file again. A trace is as it was."""
    if not spec.solver.algorithm:
        return spec
    return RunSpec(make_solver(spec.solver.algorithm, spec.solver.problem), seed, spec.find_all)


def _renewed(spec: RunSpec, algorithm: str, problem: Problem) -> RunSpec:
    solver = make_solver(algorithm, problem)
    return RunSpec(solver, spec.seed, spec.find_all and solver.finds_all)
