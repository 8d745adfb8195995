"""`replay`: watch a trace."""

import os
from pathlib import Path

import click

from queens_tui.cli import options, screen
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.helpers.errors import QueensError
from queens_tui.session.watching import Opening, WatchSession
from queens_tui.traces.piped import Pipe
from queens_tui.traces.reading import open_trace


@click.command()
@click.argument("trace", type=options.FILE, metavar="RUN.jsonl|-")
@options.given_size
@options.board_options
@screen.view_options
@screen.paused
@screen.screen_options
def command(
    trace: Path,
    n: int | None,
    notation: options.BoardOptions,
    view: Opening,
    paused: bool,
    look: ScreenOptions,
) -> int:
    """Watch a trace, from the record command or from any program.

    With -, it plays standard input as it comes: trace events, or a list of columns on each line.
    """
    config = look.config()
    preferred = notation.convention(config.convention)
    piped = str(trace) == "-"
    if piped and os.isatty(0):
        raise QueensError("replay - plays what is piped in, as in: program | queens-tui replay -")
    # The screen takes standard input back for the keyboard, so the pipe needs a descriptor apart.
    pipe = Pipe(os.dup(0), notation.encoding) if piped else None
    spec = open_trace(pipe or trace, notation.encoding, preferred, notation.by, n, notation.base)
    session = WatchSession(spec, view, speed=config.speed, paused=paused, preferred=preferred)
    return run_screen(session, config, piped)
