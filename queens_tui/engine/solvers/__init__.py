"""The registry of algorithms. The commands, the number keys, settings and help follow from it."""

from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.base import BuiltIn
from queens_tui.engine.solvers.local.annealing import Annealing
from queens_tui.engine.solvers.local.beam import LocalBeam
from queens_tui.engine.solvers.local.genetic import Genetic
from queens_tui.engine.solvers.local.hill_climbing import HillClimbing
from queens_tui.engine.solvers.local.min_conflicts import MinConflicts
from queens_tui.engine.solvers.local.tabu import Tabu
from queens_tui.engine.solvers.tree.backtracking import Backtracking
from queens_tui.engine.solvers.tree.bitmask import Bitmask
from queens_tui.engine.solvers.tree.breadth_first import BreadthFirst
from queens_tui.engine.solvers.tree.brute_force import BruteForce
from queens_tui.engine.solvers.tree.forward_checking import ForwardChecking
from queens_tui.engine.solvers.tree.las_vegas import LasVegas
from queens_tui.helpers.errors import QueensError

_IN_KEY_ORDER: tuple[type[BuiltIn], ...] = (
    Backtracking,
    HillClimbing,
    Annealing,
    MinConflicts,
    Bitmask,
    ForwardChecking,
    Genetic,
    LocalBeam,
    Tabu,
    LasVegas,
    BreadthFirst,
    BruteForce,
)
ALGORITHMS = {algorithm.name: algorithm for algorithm in _IN_KEY_ORDER}

SWAP_REPAIR = "swap-repair"
"""Compiled and without events, so it is no `Solver`: only `solve` runs it."""
_BACKTRACKING_UP_TO = 12
_FEW_ROWS = 200


def make_built_in(algorithm: str, problem: Problem) -> BuiltIn:
    """The solver that an `-a` value names: `NAME[:key=value,...]`."""
    name, _, options = algorithm.strip().partition(":")
    if name == SWAP_REPAIR:
        raise QueensError(
            f"{SWAP_REPAIR} is compiled, with no steps to show and no options: only "
            f"`solve -a {SWAP_REPAIR}` runs it"
        )
    if name not in ALGORITHMS:
        known = ", ".join([*ALGORITHMS, SWAP_REPAIR])
        raise QueensError(
            f"there is no algorithm {name!r}: choose from {known}, or a program's file"
        )
    return ALGORITHMS[name](problem, _split(options))


def name_of(algorithm: str) -> str:
    """An `-a` value without its options."""
    return algorithm.partition(":")[0]


def default_algorithm(problem: Problem) -> str:
    """What to watch when none is named: the first that takes this problem."""
    for name, algorithm in ALGORITHMS.items():
        if problem.n <= algorithm.max_n and (algorithm.takes_start or problem.start is None):
            return name
    return max(ALGORITHMS, key=lambda name: ALGORITHMS[name].max_n)


def suitable_algorithms(problem: Problem, find_all: bool) -> list[type[BuiltIn]]:
    """What to solve with when none is named, the likeliest to succeed first."""
    if problem.start is not None:
        return [MinConflicts]
    if problem.pins is None:
        if find_all:
            return [Bitmask]
        return [Backtracking if problem.n <= _BACKTRACKING_UP_TO else MinConflicts]
    if find_all:
        return [ForwardChecking]
    if problem.n > ForwardChecking.max_n:
        return [MinConflicts]
    few = len(problem.free_rows()) <= _FEW_ROWS
    return [ForwardChecking, MinConflicts] if few else [MinConflicts, ForwardChecking]


def _split(options: str) -> dict[str, str]:
    given: dict[str, str] = {}
    for option in filter(str.strip, options.split(",")):
        name, _, value = (part.strip() for part in option.partition("="))
        if name in given:
            raise QueensError(f"the option {name!r} is given twice")
        given[name] = value
    return given
