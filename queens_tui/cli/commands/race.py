"""`race`: algorithms side by side."""

import click

from queens_tui.cli import options, run_options, screen
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.engine.phrases import By, Numbering
from queens_tui.engine.problem import DEFAULT_N
from queens_tui.engine.runs.spec import draw_seed
from queens_tui.session.racing import DEFAULT_RACE, RaceSession, race_specs


@click.command(cls=run_options.Searching)
@options.size
@run_options.algorithms
@run_options.entry
@run_options.board
@run_options.seed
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
    by: By | None,
    labels: Numbering | None,
    paused: bool,
    look: ScreenOptions,
) -> int:
    """Race two to four algorithms side by side. Give -a once for each."""
    size = DEFAULT_N if n is None else n
    config = look.config()
    convention = config.convention.unless(by, labels)
    rivals = run_options.with_program_options(algorithms or DEFAULT_RACE, entry, expression)
    specs = race_specs(rivals, size, draw_seed(seed), convention)
    # The config's speed is in steps, and a race's is in evaluations.
    return run_screen(RaceSession(specs, speed=look.speed, paused=paused), config)
