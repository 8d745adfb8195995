"""`watch`: the screen."""

import click

from queens_tui.cli import run_options, screen
from queens_tui.cli.run_options import read_showing
from queens_tui.cli.screen import run_screen
from queens_tui.config import Config
from queens_tui.session.watching import WatchSession


@click.command()
@run_options.run
@run_options.preset
@screen.step
@screen.screen_options
def command(
    n: int | None,
    algorithm: str | None,
    seed: int | None,
    find_all: bool,
    start: str | None,
    pin: str | None,
    base: int | None,
    preset: str | None,
    step: int | None,
    speed: float | None,
    paused: bool,
    ascii: bool,
    theme: str | None,
) -> int:
    """Watch a search: play, pause, step and rewind it. This is the default command."""
    spec, lesson = read_showing(n, algorithm, seed, find_all, start, pin, base, preset)

    def make_session(config: Config) -> WatchSession:
        return WatchSession(spec, speed=config.speed, paused=paused, step=step, lesson=lesson)

    piped = "-" in (start, pin)
    return run_screen(make_session, ascii=ascii, theme=theme, speed=speed, board_was_piped=piped)
