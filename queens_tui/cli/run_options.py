"""The arguments that describe a run."""

from typing import Annotated

import typer

from queens_tui.cli.output import note
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.problem import Problem
from queens_tui.engine.setup import MAX_SEED, Setup, draw_seed
from queens_tui.engine.solvers import ALGORITHMS, default_algorithm, make_solver
from queens_tui.engine.solvers.base import Solver

DEFAULT_N = 8


def _names(incomplete: str) -> list[str]:
    return [name for name in ALGORITHMS if name.startswith(incomplete)]


_ALGORITHM = typer.Option(
    "-a",
    "--algorithm",
    metavar="NAME[:KEY=VALUE,...]",
    autocompletion=_names,
    help=f"{', '.join(ALGORITHMS)}, or your own FILE.py.",
)
Algorithm = Annotated[str | None, _ALGORITHM]
Algorithms = Annotated[list[str] | None, _ALGORITHM]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=MAX_SEED, metavar="S", help="Fixes the draws; drawn if not given."),
]
All = Annotated[bool, typer.Option("--all", help="Go on past the first solution.")]
From = Annotated[
    str | None, typer.Option("--from", metavar="BOARD", help="The board local search starts on.")
]
MaxSteps = Annotated[int | None, typer.Option(min=0, metavar="K", help="Give up after K steps.")]


def read_problem(n: int | None, start: str | None, pin: str | None, base: int | None) -> Problem:
    """A given board sets N, which must then agree with any N beside it."""
    boards: list[tuple[int, ...] | None] = []
    for flag, argument in (("--from", start), ("--pin", pin)):
        if argument is None:
            boards.append(None)
            continue
        from queens_tui.formats.reading import load_board

        reading = load_board(argument, base=base, n=n)
        note(f"{flag}: read as {reading.read_as}. {reading.doubt or ''}".strip())
        n = reading.n
        boards.append(reading.queens())
    queens, pins = boards
    pins = pins if pins and max(pins) != NOWHERE else None
    return Problem(DEFAULT_N if n is None else n, pins, queens)


def seed_or_drawn(seed: int | None) -> int:
    return draw_seed() if seed is None else seed


def headless_solver(spec: str, problem: Problem) -> Solver:
    """With no screen to protect, what a user's solver prints goes to standard error."""
    solver = make_solver(spec, problem)
    solver.echo = True
    return solver


def read_setup(problem: Problem, algorithm: str | None, seed: int | None, find_all: bool) -> Setup:
    solver = make_solver(algorithm or default_algorithm(problem), problem)
    return Setup(solver, seed_or_drawn(seed), find_all)
