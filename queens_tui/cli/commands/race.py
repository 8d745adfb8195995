"""`race`: algorithms side by side."""

import click

from queens_tui.cli import options, run_options, screen
from queens_tui.cli.options import BoardOptions
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.engine.phrases import By, Numbering
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import draw_seed
from queens_tui.helpers.errors import QueensError
from queens_tui.learn.lessons import open_lesson
from queens_tui.session.racing import DEFAULT_RACE, RaceSession, race_from, race_specs


@click.command(cls=run_options.Searching)
@options.size
@run_options.algorithms
@run_options.entry
@run_options.board
@run_options.seed
@run_options.start
@options.pin
@run_options.lesson
@options.base
@options.by
@options.labels
@screen.paused
@screen.screen_options
def command(
    n: int | None,
    algorithms: tuple[str, ...],
    entry: str | None,
    expression: str | None,
    seed: int | None,
    start: str | None,
    pin: str | None,
    lesson: str | None,
    base: int | None,
    by: By | None,
    labels: Numbering | None,
    paused: bool,
    look: ScreenOptions,
) -> int:
    """Race two to four algorithms side by side. Give -a once for each."""
    options.refuse_idle_base(base, "--from or --pin", start, pin)
    config, given = look.config(), BoardOptions(base, None, by, labels)
    problem = given.given_problem(n, start, pin, config.convention)
    if lesson:
        if start or pin or n is not None:
            raise QueensError("a lesson sets N and the board: leave those out")
        opened = open_lesson(lesson).unless(None, by, labels)
        with Run(opened.spec(config.convention), watched=False) as run:
            run.seek(opened.stop.step)
            _, problem, its_seed = race_from(run)
        seed = its_seed if seed is None else seed
    rivals = run_options.with_program_options(algorithms or DEFAULT_RACE, entry, expression)
    specs = race_specs(rivals, problem, draw_seed(seed))
    # The config's speed is in steps, and a race's is in evaluations.
    session = RaceSession(specs, speed=look.speed, paused=paused)
    return run_screen(session, config, piped="-" in (start, pin))
