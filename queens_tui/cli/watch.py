"""`watch`: the screen."""

import click

from queens_tui.cli import run_options, screen
from queens_tui.cli.run_options import RunOptions
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.session.watching import Opening, WatchSession


@click.command()
@run_options.run
@run_options.preset
@screen.view_options
@screen.screen_options
def command(run: RunOptions, preset: str | None, view: Opening, look: ScreenOptions) -> int:
    """Watch a search: play, pause, step and rewind it. This is the default command."""
    config = look.config()
    spec, lesson = run.showing(preset, config.convention)
    habit = config.convention.unless(run.by, run.labels)
    session = WatchSession(
        spec, view, speed=config.speed, paused=look.paused, lesson=lesson, habit=habit
    )
    return run_screen(session, config, piped="-" in (run.start, run.pin))
