"""Choosing one of a few things, each with a description."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from queens_tui.helpers.text import without_backticks
from queens_tui.screens.dialogs import Groups, Item
from queens_tui.screens.dialogs.dialog import Dialog, label

_KEYS = "1234567890"


class Menu(Dialog[str]):
    AUTO_FOCUS = "OptionList"

    def __init__(self, title: str, items: Sequence[Item], current: str, groups: Groups) -> None:
        super().__init__(title, "enter choose · esc cancel")
        self._items, self._current, self._groups = items, current, groups

    def contents(self) -> ComposeResult:
        """An item's key follows from its place among the items, whatever its group."""
        keyed = zip(_KEYS.ljust(len(self._items)), self._items, strict=False)
        rows = {id: Option(Content(f" {key}  {title}"), id) for key, (id, title, _) in keyed}
        listed: list[Option] = []
        for heading, ids in self._groups.items():
            listed += [Option(Content.styled(heading, "bold"), disabled=True), *map(rows.pop, ids)]
        options = OptionList(*listed, *rows.values(), compact=True)
        ids = [id for id, _, _ in self._items]
        options.highlighted = options.get_option_index(
            self._current if self._current in ids else ids[0]
        )
        yield options
        yield label(classes="advice", id="description")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        description = next(words for id, _, words in self._items if id == event.option.id)
        self.query_one("#description", Static).update(without_backticks(description))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(event.option.id)

    def on_key(self, event: events.Key) -> None:
        if item := dict(zip(_KEYS, self._items, strict=False)).get(event.key):
            event.stop()
            self.close(item[0])
