"""Choosing one of a few things, each with a description."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static

from queens_tui.screens.dialogs import Item
from queens_tui.screens.dialogs.dialog import Dialog, label
from queens_tui.text import without_backticks

_KEYS = "1234567890"


class Menu(Dialog[str]):
    AUTO_FOCUS = "OptionList"

    def __init__(self, title: str, items: Sequence[Item], current: str) -> None:
        super().__init__(title, "enter choose · esc cancel")
        self._items, self._current = items, current

    def contents(self) -> ComposeResult:
        ids, keys = [id for id, _, _ in self._items], _KEYS.ljust(len(self._items))
        rows = [Content(f" {key}  {item[1]}") for key, item in zip(keys, self._items, strict=False)]
        options = OptionList(*rows, compact=True)
        options.highlighted = ids.index(self._current) if self._current in ids else 0
        yield options
        yield label(classes="advice", id="description")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        description = without_backticks(self._items[event.option_index][2])
        self.query_one("#description", Static).update(description)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(self._items[event.option_index][0])

    def on_key(self, event: events.Key) -> None:
        if item := dict(zip(_KEYS, self._items, strict=False)).get(event.key):
            event.stop()
            self.close(item[0])
