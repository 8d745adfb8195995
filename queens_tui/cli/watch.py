"""`watch`: the screen."""

from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from queens_tui.cli.options import Base, Pin, Size
from queens_tui.cli.run_options import Algorithm, All, From, Seed, read_problem, read_setup
from queens_tui.cli.screen import Ascii, Paused, Speed, Step, Theme, run_screen
from queens_tui.config import Config
from queens_tui.engine.presets import PRESETS, find_preset
from queens_tui.errors import QueensError

if TYPE_CHECKING:
    from queens_tui.screens.watch import WatchScreen


def command(
    n: Size = None,
    algorithm: Algorithm = None,
    seed: Seed = None,
    find_all: All = False,
    start: From = None,
    pin: Pin = None,
    base: Base = None,
    speed: Speed = None,
    paused: Paused = False,
    step: Step = None,
    preset: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=", ".join(PRESETS), autocompletion=lambda: list(PRESETS)),
    ] = None,
    ascii: Ascii = False,
    theme: Theme = None,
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
