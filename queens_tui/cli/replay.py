"""`replay`: watch a trace."""

from pathlib import Path

import click

from queens_tui.cli import options, screen
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.engine.phrases import By, Numbering
from queens_tui.formats.trace_reader import open_trace
from queens_tui.session.watching import Opening, WatchSession


@click.command()
@click.argument("path", type=options.FILE, metavar="RUN.jsonl")
@options.encoding
@options.by
@options.labels
@screen.view_options
@screen.screen_options
def command(
    path: Path,
    encoding: str | None,
    by: By | None,
    labels: Numbering | None,
    view: Opening,
    look: ScreenOptions,
) -> int:
    """Watch a trace, made by `record` or by a program in any language."""
    config = look.config()
    habit = config.convention.unless(by, labels)
    spec = open_trace(path, encoding, habit, by)
    session = WatchSession(spec, view, speed=config.speed, paused=look.paused, habit=habit)
    return run_screen(session, config)
