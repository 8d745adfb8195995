"""`race`: algorithms side by side."""

from typing import TYPE_CHECKING

from queens_tui.cli.options import Size
from queens_tui.cli.run_options import DEFAULT_N, Algorithms, Seed, seed_or_drawn
from queens_tui.cli.screen import Ascii, Paused, Speed, Theme, run_screen
from queens_tui.config import Config
from queens_tui.engine.race import DEFAULT_RIVALS, race_setups

if TYPE_CHECKING:
    from queens_tui.screens.race import RaceScreen


def command(
    n: Size = None,
    algorithms: Algorithms = None,
    seed: Seed = None,
    speed: Speed = None,
    paused: Paused = False,
    ascii: Ascii = False,
    theme: Theme = None,
) -> int:
    """Race two to four algorithms, by equal work. Give -a once for each."""
    size = DEFAULT_N if n is None else n
    setups = race_setups(algorithms or DEFAULT_RIVALS, size, seed_or_drawn(seed))

    def make_screen(config: Config) -> "RaceScreen":
        from queens_tui.screens.race import RaceScreen

        # The config's speed is in steps, and a race's is in evaluations.
        return RaceScreen(setups, speed=speed, paused=paused)

    return run_screen(make_screen, ascii=ascii, theme=theme, speed=speed)
