"""A question that only `y` agrees to."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from queens_tui.helpers.text import printable
from queens_tui.screens.dialogs.dialog import Dialog, label


class Confirm(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y", "agree"), Binding("n", "cancel")]

    def __init__(self, title: str, question: str, keys: str) -> None:
        super().__init__(title, keys)
        self._question = question

    def contents(self) -> ComposeResult:
        yield label(printable(self._question))

    def action_agree(self) -> None:
        self.close(True)
