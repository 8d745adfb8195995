"""`watch`: the screen."""

import click

from queens_tui.cli import run_options, screen
from queens_tui.cli.run_options import RunOptions
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.engine.problem import Problem
from queens_tui.session.watching import Opening, WatchSession


@click.command(cls=run_options.Searching)
@run_options.run
@screen.view_options
@screen.paused
@screen.screen_options
def command(run: RunOptions, view: Opening, paused: bool, look: ScreenOptions) -> int:
    """Watch a search, a lesson or your own program. This is the default."""
    config = look.config()
    preferred = run.convention(config.convention)
    if untrusted := run.untrusted_lesson():
        session = WatchSession.waiting(
            Problem(untrusted.stop.n, convention=preferred), config.speed
        )
        session.due = untrusted
        return run_screen(session, config)
    spec, lesson = run.showing(config.convention)
    chosen = run.named or run.lesson or run.start or run.pin or run.find_all
    newcomer = not chosen and view == Opening()
    session = WatchSession(
        spec,
        view,
        speed=config.speed,
        paused=paused,
        lesson=lesson,
        preferred=preferred,
        welcoming=newcomer,
    )
    return run_screen(session, config, piped="-" in (run.start, run.pin))
