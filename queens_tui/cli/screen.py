"""What the commands that open a screen share."""

import asyncio
import gc
import os
import shutil
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, TextIO

import click
from msgspec import Struct
from msgspec.structs import replace

from queens_tui.cli.options import bundle, overlay
from queens_tui.cli.output import note
from queens_tui.cli.waiting import waiting_line
from queens_tui.config import Config, load_config, parse_speed
from queens_tui.engine.events import Outcome
from queens_tui.engine.solvers.diagrams import DIAGRAM_NAMES
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import remove_temporary_files
from queens_tui.helpers.text import listed
from queens_tui.session.racing import RaceSession
from queens_tui.session.watching import Opening, WatchSession
from queens_tui.view.request import Panel

if TYPE_CHECKING:
    from queens_tui.app import QueensApp

_PANELS = [panel.value for panel in Panel]


def _panel(_: object, __: object, name: str | None) -> Panel | None:
    return Panel.PICTURE if name in DIAGRAM_NAMES else Panel(name) if name else None


view_options = bundle(
    "view",
    Opening,
    click.option("--step", type=click.IntRange(0), metavar="K", help="Open at this step, paused."),
    click.option(
        "--panel",
        type=click.Choice([*_PANELS, *DIAGRAM_NAMES], False),
        callback=_panel,
        metavar="NAME",
        help=f"Open with this panel: {listed(_PANELS)}. "
        f"The picture is the algorithm's own: {listed(DIAGRAM_NAMES)}.",
    ),
    overlay,
)


class ScreenOptions(Struct, frozen=True):
    speed: float | None
    ascii: bool
    theme: str | None

    def config(self) -> Config:
        """The config file, with the flags winning over it."""
        # Textual reads this on import. It paints on a timer, whose period delays every key.
        os.environ.setdefault("TEXTUAL_FPS", "240")
        if sys.stderr.isatty():
            gc.disable()  # Until the first frame: start-up makes much, and throws little away.
        from queens_tui.screens.remapping import check_keys
        from queens_tui.widgets.themes import check_theme

        config = load_config(check_theme, check_keys)
        theme = check_theme(self.theme) if self.theme else config.theme
        speed, ascii = self.speed or config.speed, self.ascii or config.ascii or not _has_glyphs()
        return replace(config, ascii=ascii, theme=theme, speed=speed)


paused = click.option("--paused", is_flag=True, help="Start paused.")
screen_options = bundle(
    "look",
    ScreenOptions,
    click.option(
        "--speed",
        type=parse_speed,
        metavar="PER_S|max",
        help="Steps a second. In a race, evaluations a second.",
    ),
    click.option("--ascii", is_flag=True, help="Draw with ASCII characters only."),
    click.option("--theme", metavar="NAME", help="dark, light, or one of Textual's themes."),
)


def run_screen(
    session: WatchSession | RaceSession,
    config: Config,
    piped: bool = False,
    save: Callable[[], None] = lambda: None,
) -> int:
    """Run the app, and give the exit code.

    `piped` says that standard input held a board. `save` is called at the end, even if the
    terminal has been closed.
    """
    from queens_tui.app import QueensApp

    if piped:
        _take_back_keyboard()
    if not (sys.stdin and os.isatty(0) and (stream := _drawn_on()) and stream.isatty()):
        session.player.close()
        raise QueensError("the screen needs a terminal; without one, use: queens-tui solve")
    app = QueensApp(session, config, partial(_take_over_the_process, save))
    waiting_line.stop()
    quit_message = app.run()
    save()
    if quit_message is not None:
        columns, rows = shutil.get_terminal_size()
        if 0 < len(quit_message.queens) <= min(rows - 3, columns):
            from queens_tui.export.writing import grid_text

            print(grid_text(quit_message.queens, quit_message.convention).rstrip(), flush=True)
        note(quit_message.summary)
    broken = quit_message is not None and quit_message.outcome is Outcome.ERROR
    return app.return_code or (2 if broken else 0)


def _take_over_the_process(save: Callable[[], None], app: "QueensApp") -> None:
    """Turn signals into an orderly exit, do not outlive the terminal, and keep keys quick."""
    loop = asyncio.get_running_loop()

    def leave(number: int, _: object) -> None:
        loop.call_soon_threadsafe(partial(app.exit, return_code=128 + number))

    def hang_up(*_: object) -> None:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        try:
            save()
        finally:
            remove_temporary_files()
            os._exit(129)

    signal.signal(signal.SIGTERM, leave)
    signal.signal(signal.SIGINT, leave)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, hang_up)
        app.set_interval(1, lambda: None if os.isatty(0) else hang_up())
    # The threads that read keys and write frames must not wait long behind the search.
    sys.setswitchinterval(0.0005)
    # What start-up made lives to the end; a full collection of it would drop a frame.
    app.call_after_refresh(gc.freeze)
    app.call_after_refresh(gc.enable)


def _drawn_on() -> TextIO | None:
    """The stream that Textual writes its frames to."""
    return sys.__stdout__ if sys.platform == "win32" else sys.__stderr__


def _has_glyphs() -> bool:
    """Whether the terminal's encoding holds what the screen is drawn with."""
    try:
        "♛╭▀⣿".encode(stream.encoding if (stream := _drawn_on()) else "ascii")
    except UnicodeError:
        return False
    return True


def _take_back_keyboard() -> None:
    with suppress(OSError):
        os.dup2(os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR), 0)
