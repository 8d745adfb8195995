"""`replay`: watch a trace."""

from pathlib import Path

import click

from queens_tui.cli import options, screen
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.formats.trace_reader import open_trace
from queens_tui.session.watching import WatchSession


@click.command()
@click.argument("path", type=options.FILE, metavar="RUN.jsonl")
@options.encoding
@screen.step
@screen.screen_options
def command(path: Path, encoding: str | None, step: int | None, look: ScreenOptions) -> int:
    """Watch a trace, made by `record` or by a program in any language."""
    spec, config = open_trace(path, encoding), look.config()
    return run_screen(WatchSession(spec, speed=config.speed, paused=look.paused, step=step), config)
