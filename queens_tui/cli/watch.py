"""`watch`: the screen."""

import click

from queens_tui.cli import run_options, screen
from queens_tui.cli.run_options import RunOptions
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.session.watching import WatchSession


@click.command()
@run_options.run
@run_options.preset
@screen.step
@screen.screen_options
def command(run: RunOptions, preset: str | None, step: int | None, look: ScreenOptions) -> int:
    """Watch a search: play, pause, step and rewind it. This is the default command."""
    spec, lesson = run.showing(preset)
    config = look.config()
    session = WatchSession(spec, speed=config.speed, paused=look.paused, step=step, lesson=lesson)
    return run_screen(session, config, piped="-" in (run.start, run.pin))
