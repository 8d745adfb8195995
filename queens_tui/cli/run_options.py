"""The arguments that describe a run."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from queens_tui.cli import options
from queens_tui.cli.output import note
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.problem import DEFAULT_N, Problem
from queens_tui.engine.runs.spec import RunSpec, draw_seed, make_solver
from queens_tui.engine.solvers import ALGORITHMS, default_algorithm
from queens_tui.errors import QueensError
from queens_tui.lessons import LESSONS, Lesson, find_lesson
from queens_tui.text import parse_whole

F = TypeVar("F", bound=Callable[..., Any])


def parse_seed(text: str) -> int:
    return parse_whole(text, "the seed")


def _names(context: object, parameter: object, incomplete: str) -> list[str]:
    return [name for name in ALGORITHMS if name.startswith(incomplete)]


def _only_one(context: object, parameter: object, algorithms: tuple[str, ...]) -> str | None:
    if len(algorithms) > 1:
        raise QueensError("this takes one -a: `race` and `compare` take several")
    return algorithms[0] if algorithms else None


_algorithm = partial(
    click.option,
    "-a",
    "--algorithm",
    multiple=True,
    metavar="NAME[:KEY=VALUE,...]",
    shell_complete=_names,
    help=f"{', '.join(ALGORITHMS)}, or your own FILE.py.",
)
algorithms = _algorithm("algorithms")
seed = click.option(
    "--seed", type=parse_seed, metavar="S", help="Fixes the draws; drawn if not given."
)
preset = click.option(
    "--preset",
    metavar="NAME",
    help=f"A lesson: {', '.join(LESSONS)}.",
    shell_complete=lambda _, __, typed: [name for name in LESSONS if name.startswith(typed)],
)


def run(command: F) -> F:
    """N, and everything else that fixes a single run."""
    for option in (
        options.base,
        options.pin,
        click.option("--from", "start", metavar="BOARD", help="Where local search starts."),
        click.option("--all", "find_all", is_flag=True, help="Go on past the first solution."),
        seed,
        _algorithm(callback=_only_one),
        options.size,
    ):
        command = option(command)
    return command


def read_problem(n: int | None, start: str | None, pin: str | None, base: int | None) -> Problem:
    """A given board sets N, which must then agree with any N beside it."""
    boards: list[tuple[int, ...] | None] = []
    for flag, argument in (("--from", start), ("--pin", pin)):
        if argument is None:
            boards.append(None)
            continue
        from queens_tui.formats.reading import load_board

        reading = load_board(argument, base=base, n=n)
        note(f"{flag}: {reading.account}")
        n = reading.n
        boards.append(reading.queens())
    queens, pins = boards
    pins = pins if pins and max(pins) != NOWHERE else None
    return Problem(DEFAULT_N if n is None else n, pins, queens)


def read_showing(
    n: int | None,
    algorithm: str | None,
    seed: int | None,
    find_all: bool,
    start: str | None,
    pin: str | None,
    base: int | None,
    preset: str | None,
) -> tuple[RunSpec, Lesson | None]:
    """A run that is to be looked at, and the preset that it comes from, if any."""
    if preset is not None:
        lesson = find_lesson(preset)
        if algorithm or start or pin or find_all or n not in (None, lesson.n):
            raise QueensError("a preset sets N, the algorithm and the board, so leave those out")
        return (lesson if seed is None else replace(lesson, seed=draw_seed(seed))).spec(), lesson
    problem = read_problem(n, start, pin, base)
    if problem.n < 1:
        raise QueensError("a board to look at needs N of 1 or more; `solve 0` gives the empty one")
    solver = make_solver(algorithm or default_algorithm(problem), problem)
    return RunSpec(solver, draw_seed(seed), find_all), None
