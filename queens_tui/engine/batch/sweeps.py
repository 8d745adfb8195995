"""Sweeps: one `-a` value that stands for several."""

from collections.abc import Sequence
from itertools import islice, product

from queens_tui import ranges
from queens_tui.engine.batch.trials import contestant
from queens_tui.engine.outside.naming import FileName
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.base import Solver
from queens_tui.errors import QueensError

MAX_ROWS = 1000
"""Of sizes times algorithms."""


def contestants(sizes: Sequence[int], algorithms: Sequence[str]) -> list[Solver]:
    """By N and then by algorithm."""
    swept = [one for algorithm in algorithms for one in _sweep(algorithm)]
    if len(sizes) * len(swept) > MAX_ROWS:
        raise QueensError(
            f"compare takes up to {MAX_ROWS:,} rows, one for each N and algorithm: "
            "give the ranges a larger step, as in 0..1000..100"
        )
    return [contestant(algorithm, Problem(n)) for n in sizes for algorithm in swept]


def _sweep(algorithm: str) -> list[str]:
    """Every combination of the options' values, the last option's changing fastest."""
    name, _, options = algorithm.partition(":")
    if not options or FileName.parse(algorithm):
        return [algorithm]
    settings = [
        [key + equals + value for value in ranges.words(values, key.strip(), MAX_ROWS)]
        for key, equals, values in (option.partition("=") for option in options.split(","))
    ]
    return [f"{name}:{','.join(one)}" for one in islice(product(*settings), MAX_ROWS + 1)]
