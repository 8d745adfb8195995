"""An algorithm and its options in words, for a chart's legend and axes."""

from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.helpers.text import printable

_HYPHENATED = "min-conflicts", "breadth-first"
_NAMES = {
    "annealing": "Simulated annealing",
    "beam": "Beam search",
    "bitmask": "Backtracking with bit masks",
    "genetic": "Genetic algorithm",
    "las-vegas": "Las Vegas",
    "tabu": "Tabu search",
}
_NUMBERS = {
    "cooling": "cooling factor",
    "elite": "elite boards",
    "floor": "lowest temperature",
    "frontier": "frontier limit",
    "generations": "generation limit",
    "mutation": "mutation rate",
    "population": "population size",
    "random": "random rows",
    "restarts": "restart limit",
    "rounds": "round limit",
    "sideways": "sideways move limit",
    "steps": "steps per attempt",
    "temperature": "starting temperature",
    "tenure": "tabu tenure",
    "tournament": "tournament size",
    "width": "beam width",
}
_SETTINGS = {
    ("restarts", 0): "no restarts",
    ("sideways", 0): "no sideways moves",
    ("order", "fewest"): "row with the fewest safe squares first",
    ("order", "rows"): "rows in order",
    ("values", "fixed"): "squares in a fixed order",
    ("values", "lcv"): "least constraining square first",
    ("propagate", "forward"): "no arc consistency",
    ("propagate", "arcs"): "arc consistency",
    ("boards", "permutations"): "permutations only",
    ("moves", "queen"): "one-queen moves",
    ("ties", "first"): "first of equal moves",
    ("ties", "random"): "ties broken at random",
}
_NOUNS = {"pick": "choice", "schedule": "cooling"}


def option_in_words(option: str) -> str:
    return _NUMBERS.get(option, option)


def solver_in_words(solver: Solver, without: str = "") -> str:
    """`Hill climbing, no restarts`. A user's program keeps the name that it was given by."""
    if solver.origin is not Origin.BUILT_IN:
        return printable(solver.algorithm)
    name = solver.name if solver.name in _HYPHENATED else solver.name.replace("-", " ")
    settings = (_setting(*one) for one in solver.given.items() if one[0] != without)
    return printable(", ".join([_NAMES.get(solver.name, name.capitalize()), *settings]))


def _setting(option: str, value: str | float) -> str:
    if (option, value) in _SETTINGS:
        return _SETTINGS[option, value]
    if not isinstance(value, str):
        return f"{option_in_words(option)} {value:,}"
    return f"first boards {value}" if option == "first" else f"{value} {_NOUNS.get(option, option)}"
