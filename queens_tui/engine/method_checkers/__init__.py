"""Holding a search that somebody else made, board by board, against an algorithm's rule.

Each rule is stated once, by its solver, and practice asks the same one. What is here turns a
sequence of boards into the choices that the rule is asked about.
"""

from queens_tui.engine.method_checkers.base import RuleChecker
from queens_tui.engine.method_checkers.costs import PAIRS
from queens_tui.engine.method_checkers.local import AnnealingChecker, ClimbChecker, RepairChecker
from queens_tui.engine.method_checkers.tree import TreeChecker
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers import make_built_in, name_of
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed

MAX_N = 32
CHECKERS: dict[str, type[RuleChecker]] = {
    "backtracking": TreeChecker,
    "forward-checking": TreeChecker,
    "hill-climbing": ClimbChecker,
    "annealing": AnnealingChecker,
    "min-conflicts": RepairChecker,
}


def checker_for(
    algorithm: str, problem: Problem, on_paper: bool = False, cost: str = PAIRS
) -> RuleChecker:
    """`algorithm` is a value of `--as`. An option that is given is required; the rest are free."""
    if (checker := CHECKERS.get(name_of(algorithm.strip()))) is None:
        raise QueensError(f"--as takes {listed(CHECKERS)}, not {algorithm!r}")
    if problem.n > MAX_N:
        raise QueensError(f"--as takes N up to {MAX_N}, not {problem.n:,}")
    solver = make_built_in(algorithm, problem)
    for option, value in solver.given.items():
        if not {option, f"{option}={value}"} & checker.visible_options:
            raise QueensError(
                f"--as cannot check {option}={value}, since the boards of a search do not show it"
            )
    return checker(solver, on_paper, cost)
