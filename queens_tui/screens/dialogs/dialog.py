"""The frame that every dialog shares."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import printable

T = TypeVar("T")


def label(text: str = "", classes: str = "", id: str | None = None) -> Static:
    """Text that is never read as markup."""
    return Static(text, markup=False, classes=classes, id=id)


class Dialog(ModalScreen[T | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", priority=True),
        Binding("ctrl+z", "app.suspend_process", priority=True),
    ]

    def __init__(self, title: str, keys: str) -> None:
        super().__init__()
        self.box = VerticalScroll(classes="dialog", can_focus=False)
        self.box.border_title, self.box.border_subtitle = title, keys
        self.ready = asyncio.Event()
        """Set once keys can be typed into it."""

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.contents()

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.set_focus(next(iter(self.query(self.AUTO_FOCUS)), None) if self.AUTO_FOCUS else None)
        self.ready.set()

    @contextmanager
    def complaining(self) -> Iterator[None]:
        """A refusal is shown, and the dialog stays open."""
        try:
            yield
        except QueensError as error:
            self.complain(str(error))

    def complain(self, problem: str) -> None:
        line = self.query_one("#problem", Static)
        line.update(printable(problem))
        line.display = bool(problem)

    def close(self, result: T | None) -> None:
        # Keys that were typed ahead may try to close it twice.
        if self.is_active:
            self.dismiss(result)

    def action_cancel(self) -> None:
        self.close(None)
