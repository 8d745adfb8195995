"""Asking for one line of text."""

from collections.abc import Callable
from contextlib import suppress

from textual.app import ComposeResult
from textual.suggester import Suggester
from textual.widgets import Input

from queens_tui.helpers.files import expand_home
from queens_tui.screens.dialogs.dialog import Dialog, label


class _Paths(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        cut = max(value.rfind("/"), value.rfind("\\")) + 1
        with suppress(OSError, ValueError):
            for path in sorted(expand_home(value[:cut]).iterdir()):
                if value[cut:] and path.name.startswith(value[cut:]) and path.name.isprintable():
                    return value[:cut] + path.name + ("/" if path.is_dir() else "")
        return None


class Prompt(Dialog[None]):
    AUTO_FOCUS = "Input"

    def __init__(
        self, title: str, advice: str, value: str, accept: Callable[[str], None], paths: bool
    ) -> None:
        super().__init__(title, ("→ complete · " if paths else "") + "enter accept · esc cancel")
        self._advice, self._value, self._accept, self._paths = advice, value, accept, paths

    def contents(self) -> ComposeResult:
        yield Input(self._value, compact=True, suggester=_Paths() if self._paths else None)
        yield label(self._advice, "advice")
        yield label(id="problem")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.is_active:
            with self.complaining():
                self._accept(event.value.strip())
                self.close(None)
