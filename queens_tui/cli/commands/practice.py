"""`practice`: the learner is the algorithm."""

from pathlib import Path

import click

from queens_tui.cli import options, run_options, screen
from queens_tui.cli.output import writing
from queens_tui.cli.run_options import RunOptions
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.errors import QueensError
from queens_tui.export import versioned
from queens_tui.session.watching import WatchSession


@click.command(cls=run_options.Searching)
@run_options.run
@options.output
@options.force
@screen.screen_options
def command(run: RunOptions, output: Path | None, force: bool, look: ScreenOptions) -> int:
    """Make a search's decisions yourself, and have each one judged."""
    options.check_output("practice", output, "json", force)
    config = look.config()
    spec, lesson = run.showing(config.convention)
    preferred = config.convention.unless(run.by, run.labels)
    session = WatchSession(
        spec, speed=config.speed, paused=True, lesson=lesson, preferred=preferred
    )
    try:
        practice = session.practise(lesson.stop.step if lesson else 0)
    except QueensError:
        session.player.close()
        raise
    code = run_screen(session, config, piped="-" in (run.start, run.pin))
    if output:
        with writing(output, force) as stream:
            stream.write(versioned.document(practice.record()).encode() + b"\n")
    return code
