"""`race`: algorithms side by side."""

from typing import TYPE_CHECKING

import click

from queens_tui.cli import options, run_options, screen
from queens_tui.cli.run_options import seed_or_drawn
from queens_tui.cli.screen import run_screen
from queens_tui.config import Config
from queens_tui.engine.playback.race_player import DEFAULT_RIVALS, race_specs
from queens_tui.engine.problem import DEFAULT_N

if TYPE_CHECKING:
    from queens_tui.screens.race import RaceScreen


@click.command()
@options.size
@run_options.algorithms
@run_options.seed
@screen.screen_options
def command(
    n: int | None,
    algorithms: tuple[str, ...],
    seed: int | None,
    speed: float | None,
    paused: bool,
    ascii: bool,
    theme: str | None,
) -> int:
    """Race two to four algorithms, by equal work. Give -a once for each."""
    size = DEFAULT_N if n is None else n
    specs = race_specs(algorithms or DEFAULT_RIVALS, size, seed_or_drawn(seed))

    def make_screen(config: Config) -> "RaceScreen":
        from queens_tui.screens.race import RaceScreen

        # The config's speed is in steps, and a race's is in evaluations.
        return RaceScreen(specs, speed=speed, paused=paused)

    return run_screen(make_screen, ascii=ascii, theme=theme, speed=speed)
