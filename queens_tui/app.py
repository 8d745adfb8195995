"""The app: its first screen, its theme, and the keys that work everywhere."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from queens_tui.config import Config, remember_theme
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import printable
from queens_tui.screens.base import BaseScreen
from queens_tui.screens.keys import bindings_of
from queens_tui.screens.watch import WatchScreen
from queens_tui.session.controls import QuitMessage
from queens_tui.session.racing import RaceSession
from queens_tui.session.watching import WatchSession
from queens_tui.widgets.ascii import AsciiFilter
from queens_tui.widgets.themes import THEMES
from queens_tui.widgets.workarounds import Typeahead


class QueensApp(App[QuitMessage]):
    TITLE = "queens-tui"
    CSS_PATH = "app.tcss"
    # Textual's text selection crashes on a click that lands as a dialog closes.
    ALLOW_SELECT = False
    NOTIFICATION_TIMEOUT = 4
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process"),
    ]

    def __init__(
        self,
        session: WatchSession | RaceSession,
        config: Config,
        on_start: Callable[["QueensApp"], None] = lambda app: None,
    ) -> None:
        self._extra_filters = [AsciiFilter()] if config.ascii else []
        super().__init__()
        self._session, self._config, self._on_start = session, config, on_start
        self.typeahead = Typeahead(self)
        for name in self.available_themes.keys() - THEMES.keys():
            self.unregister_theme(name)
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = self._remembered = config.theme or "dark"
        self.set_class(config.ascii, "-ascii", update=False)

    def get_default_screen(self) -> Screen[Any]:
        if isinstance(self._session, WatchSession):
            return WatchScreen(self._session)
        from queens_tui.screens.race import RaceScreen

        return RaceScreen(self._session)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._extra_filters]

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if not isinstance(screen, BaseScreen):
            return
        for id, binding in bindings_of(screen.KEYS).items():
            run = partial(self.run_action, binding.action, screen)
            yield SystemCommand(f"{binding.description:<44}{screen.key_for(id)}", "", run)
        yield SystemCommand("Theme: choose from all of them", "", self.action_change_theme)

    @property
    def remapped_keys(self) -> dict[str, str]:
        return self._config.keys

    async def on_event(self, event: events.Event) -> None:
        if not self.typeahead.holds(event):
            before = self.screen_stack[-1:]
            await super().on_event(event)
            # A visit to another screen leaves the way to the lessons in view.
            if isinstance(event, events.Key | events.Paste) and self.screen_stack[-1:] == before:
                for screen in before:
                    if isinstance(screen, WatchScreen):
                        screen.end_welcome()

    def on_mount(self) -> None:
        if self._config.keys:
            self.set_keymap(self._config.keys)
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        # The terminal comes back empty, and a paused screen has no next frame to fill it.
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        if not self.is_headless:
            self._on_start(self)

    def _remember_theme(self, _: object) -> None:
        if self.theme != self._remembered:
            self._remembered = self.theme
            try:
                remember_theme(self.theme)
            except QueensError as error:
                self.notify(printable(f"The theme is not remembered: {error}"), markup=False)

    def action_flip_theme(self) -> None:
        self.theme = "light" if self.current_theme.dark else "dark"

    async def action_quit(self) -> None:
        screens = [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]
        self.exit(next(filter(None, (screen.quit_message() for screen in reversed(screens))), None))
