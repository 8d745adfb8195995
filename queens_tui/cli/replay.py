"""`replay`: watch a trace."""

from pathlib import Path

import click

from queens_tui.cli import options, screen
from queens_tui.cli.screen import run_screen
from queens_tui.config import Config
from queens_tui.formats.trace_reader import open_trace
from queens_tui.session.watching import WatchSession


@click.command()
@click.argument("path", type=options.FILE, metavar="RUN.jsonl")
@screen.step
@screen.screen_options
def command(
    path: Path,
    step: int | None,
    speed: float | None,
    paused: bool,
    ascii: bool,
    theme: str | None,
) -> int:
    """Watch a trace, made by `record` or by a program in any language."""
    spec = open_trace(path)

    def make_session(config: Config) -> WatchSession:
        return WatchSession(spec, speed=config.speed, paused=paused, step=step)

    return run_screen(make_session, ascii=ascii, theme=theme, speed=speed)
