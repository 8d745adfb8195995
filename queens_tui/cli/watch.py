"""`watch`: the screen."""

from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from queens_tui.cli import run_options, screen
from queens_tui.cli.run_options import (
    read_problem,
    read_setup,
)
from queens_tui.cli.screen import run_screen
from queens_tui.config import Config
from queens_tui.engine.presets import PRESETS, find_preset
from queens_tui.errors import QueensError

if TYPE_CHECKING:
    from queens_tui.screens.watch import WatchScreen


@click.command()
@run_options.run
@click.option(
    "--preset",
    metavar="NAME",
    help=f"A lesson: {', '.join(PRESETS)}.",
    shell_complete=lambda _, __, typed: [name for name in PRESETS if name.startswith(typed)],
)
@screen.step
@screen.screen_options
def command(
    n: int | None,
    algorithm: str | None,
    seed: int | None,
    find_all: bool,
    start: str | None,
    pin: str | None,
    base: int | None,
    preset: str | None,
    step: int | None,
    speed: float | None,
    paused: bool,
    ascii: bool,
    theme: str | None,
) -> int:
    """Watch a search: play, pause, step and rewind it. This is the default command."""
    lesson = find_preset(preset) if preset is not None else None
    if lesson is None:
        setup = read_setup(read_problem(n, start, pin, base), algorithm, seed, find_all)
    elif algorithm or start or pin or find_all or n not in (None, lesson.problem.n):
        raise QueensError("a preset sets N, the algorithm and the board, so leave those out")
    else:
        setup = (lesson if seed is None else replace(lesson, seed=seed)).setup()
    if setup.n < 1:
        raise QueensError("the screen needs N of 1 or more; `solve 0` gives the empty board")

    def make_screen(config: Config) -> "WatchScreen":
        from queens_tui.screens.watch import WatchScreen

        return WatchScreen(setup, speed=config.speed, paused=paused, step=step, preset=lesson)

    piped = "-" in (start, pin)
    return run_screen(make_screen, ascii=ascii, theme=theme, speed=speed, board_was_piped=piped)
