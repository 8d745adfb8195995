"""`watch`: the screen."""

import click

from queens_tui.cli import run_options, screen
from queens_tui.cli.run_options import RunOptions
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.base import Origin
from queens_tui.helpers.errors import QueensError
from queens_tui.session.watching import Opening, WatchSession


@click.command(cls=run_options.Searching)
@run_options.run
@screen.view_options
@screen.paused
@click.option("--reload", is_flag=True, help="Run your program again each time that it is saved.")
@screen.screen_options
def command(run: RunOptions, view: Opening, paused: bool, reload: bool, look: ScreenOptions) -> int:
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
    if reload and spec.solver.origin is not Origin.FILE:
        raise QueensError("--reload is for a program: add -a PROGRAM.py")
    chosen = run.named or run.lesson or run.start or run.pin or run.find_all or run.at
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
    session.reloads = reload
    return run_screen(session, config, piped="-" in (run.start, run.pin))
