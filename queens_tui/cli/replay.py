"""`replay`: watch a trace."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from queens_tui.cli.screen import Ascii, Paused, Speed, Step, Theme, run_screen
from queens_tui.config import Config
from queens_tui.formats.trace_reader import open_trace

if TYPE_CHECKING:
    from queens_tui.screens.watch import WatchScreen


def command(
    path: Annotated[Path, typer.Argument(metavar="RUN.jsonl", help="A trace of events.")],
    speed: Speed = None,
    paused: Paused = False,
    step: Step = None,
    ascii: Ascii = False,
    theme: Theme = None,
) -> int:
    """Watch a trace, made by `record` or by a program in any language."""
    setup = open_trace(path)

    def make_screen(config: Config) -> "WatchScreen":
        from queens_tui.screens.watch import WatchScreen

        return WatchScreen(setup, speed=config.speed, paused=paused, step=step)

    return run_screen(make_screen, ascii=ascii, theme=theme, speed=speed)
