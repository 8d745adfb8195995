"""The solvers of `compare`. A sweep is one `-a` value that stands for several."""

from collections.abc import Sequence
from itertools import islice, product

from queens_tui.engine.board import Queens
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.sources import Source
from queens_tui.helpers import ranges
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import expand_home
from queens_tui.helpers.text import printable
from queens_tui.programs.naming import ProgramName
from queens_tui.solving import make_solver

MAX_ROWS = 1000
"""Of sizes times algorithms."""


def swept_solvers(
    sizes: Sequence[int], algorithms: Sequence[str], start: Queens | None = None
) -> list[Solver]:
    """By N and then by algorithm."""
    swept = [one for algorithm in algorithms for one in _sweep(algorithm)]
    if len(sizes) * len(swept) > MAX_ROWS:
        raise QueensError(
            f"compare takes up to {MAX_ROWS:,} rows, one for each N and algorithm: "
            "give the ranges a larger step, as in 0..1000..100"
        )
    return [_solver(algorithm, Problem(n, start=start)) for n in sizes for algorithm in swept]


class _Unreadable(Solver):
    """Stands for a file that cannot be run, so that it has a row and stops no other."""

    origin = Origin.FILE
    definition = "a user's file that could not be run"
    randomised = False

    def __init__(self, algorithm: str, problem: Problem, reason: str) -> None:
        self.name, self._reason = printable(algorithm), reason
        self.problem, self.n, self.given = problem, problem.n, {}

    def open(self, seed: int, find_all: bool, echo: bool) -> Source:
        raise QueensError(self._reason)


def _solver(algorithm: str, problem: Problem) -> Solver:
    try:
        return make_solver(algorithm, problem, sandbox=True)
    except QueensError as error:
        name = ProgramName.parse(algorithm)
        # A name that is mistyped is better refused before the trials than after them.
        if name is None or not expand_home(name.path).is_file():
            raise
        return _Unreadable(algorithm, problem, str(error))


def _sweep(algorithm: str) -> list[str]:
    """Every combination of the options' values, the last option's changing fastest."""
    name, _, options = algorithm.partition(":")
    if not options or ProgramName.parse(algorithm):
        return [algorithm]
    settings = [
        [key + equals + value for value in ranges.words(values, key.strip(), MAX_ROWS)]
        for key, equals, values in (option.partition("=") for option in options.split(","))
    ]
    return [f"{name}:{','.join(one)}" for one in islice(product(*settings), MAX_ROWS + 1)]
