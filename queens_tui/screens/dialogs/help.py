"""Help: the puzzle, the marks, and the keys as they are really bound."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, zip_longest
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from queens_tui.screens.dialogs.dialog import Dialog
from queens_tui.screens.keys import Group, bindings_of
from queens_tui.widgets.board.legend import legend_lines
from queens_tui.widgets.canvas import Line, Pen, palette_in

_COLUMN = 70
_TURNS = "→ every key", "↑↓ scroll · → names for the config file · ← back", "↑↓ scroll · ← back"
_ASCII_ARROWS = str.maketrans({"←": "left", "→": "right", "↑": "up", "↓": "down"})
_PUZZLE = (
    "Place N queens on an N by N board so that no two share a row, column or diagonal. "
    "Each pair of queens that shares one counts as one attack."
)
_MOUSE = (
    "Click a square to ask about it. Click the timeline, a tab, a node or a solution to go there. "
    "The wheel zooms. Paste a board to open it. ctrl+p searches all commands, including those "
    "that have no key."
)


class Help(Dialog[None]):
    """It opens on one page of what matters most. Every key is on the second.

    The third has them again, with the ids by which a config file changes them.
    """

    AUTO_FOCUS = ".dialog"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("?,q,enter", "cancel"),
        Binding("right,tab,space", "turn(1)", priority=True),
        Binding("left", "turn(-1)", priority=True),
    ]

    def __init__(
        self,
        groups: Sequence[Group],
        labels: Mapping[str, list[str]],
        essentials: Sequence[tuple[str, str]],
        key_for: Callable[..., str],
    ) -> None:
        super().__init__("Help", "")
        self.box.can_focus = True
        self._groups, self._labels, self._page = groups, labels, 0
        self._essentials = [(key_for(*ids.split()), words) for ids, words in essentials]

    def contents(self) -> ComposeResult:
        yield Static()

    def action_turn(self, by: int) -> None:
        self._page = (self._page + by) % len(_TURNS)
        self.on_resize()

    def on_resize(self) -> None:
        pen, box = Pen(palette_in(self.app)), self.box
        columns = 2 if self._page and self.size.width >= 2 * _COLUMN + 12 else 1
        box.styles.width = columns * (_COLUMN + 4) + 4
        box.scroll_home(animate=False, immediate=True)
        box.border_subtitle = f"{_TURNS[self._page]} · esc close"
        lines = self._all_keys(pen, columns) if self._page else self._first_page(pen)
        rows = [Text.assemble(*((run.text, run.style or "") for run in line)) for line in lines]
        self.query_one(Static).update(Text("\n", no_wrap=True).join(rows))

    def _first_page(self, pen: Pen) -> list[Line]:
        width = max(20, min(_COLUMN + 2, self.size.width - 7))
        keys = [
            pen.fit([pen(f"{key:>5} ", pen.palette.accent, True), pen(words)], _COLUMN // 2)
            for key, words in self._essentials
        ]
        if width >= _COLUMN:
            half = len(keys) // 2
            keys = [[*left, *right] for left, right in zip(keys[:half], keys[half:], strict=True)]
        return [
            [pen("The puzzle", pen.palette.primary, True)],
            *pen.paragraph(_PUZZLE, width),
            [],
            [pen("The marks", pen.palette.primary, True)],
            *legend_lines(pen, width),
            [pen("The main keys", pen.palette.primary, True)],
            *keys,
        ]

    def _all_keys(self, pen: Pen, columns: int) -> list[Line]:
        blocks = [self._block(*group, pen) for group in self._groups]
        blocks.append(pen.paragraph(_MOUSE, _COLUMN, pen.palette.muted))
        lines = [line for block in blocks for line in block]
        if columns == 2:
            cut = min(accumulate(map(len, blocks)), key=lambda start: abs(2 * start - len(lines)))
            pairs = zip_longest(lines[:cut], lines[cut:], fillvalue=Line())
            lines = [[*pen.fit(left, _COLUMN + 4), *right] for left, right in pairs]
        return lines

    def _block(self, title: str, bindings: Sequence[Binding], pen: Pen) -> list[Line]:
        lines = [[pen(title, pen.palette.primary, True)]]
        for id, binding in bindings_of([(title, bindings)]).items():
            keys = " ".join(self._labels[id]) or "(ctrl+p)"
            keys = keys.translate(_ASCII_ARROWS) if pen.palette.ascii else keys
            left = [pen(f"{keys:<15}", pen.palette.accent, True), pen(binding.description)]
            lines.append(pen.spread(left, [pen.muted(id)] if self._page == 2 else [], _COLUMN))
        return [*lines, []]
