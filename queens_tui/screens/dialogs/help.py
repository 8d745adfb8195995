"""Help, made from the real bindings, with a legend for the board."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, zip_longest
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from queens_tui.screens.dialogs.dialog import Dialog
from queens_tui.screens.keys import Command, Group
from queens_tui.widgets.canvas import Line, Pen, palette_in
from queens_tui.widgets.legend import legend_lines

_COLUMN = 70
_ASCII_ARROWS = str.maketrans({"←": "left", "→": "right", "↑": "up", "↓": "down"})
_MOUSE = (
    "Click a square to ask why not there; click the timeline, a tab, a node or a thumbnail to go "
    "there. The wheel zooms. Paste a board to open it. ctrl+p lists every command. The names on "
    "the right are the ids by which a config file changes keys."
)


class Help(Dialog[None]):
    AUTO_FOCUS = ".dialog"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("?,q,enter", "cancel")]

    def __init__(self, groups: Sequence[Group], labels: Mapping[str, list[str]]) -> None:
        super().__init__()
        self._groups, self._labels = groups, labels

    def compose(self) -> ComposeResult:
        with self.box("Help", "↑↓ scroll · esc close", focusable=True):
            yield Static()

    def on_resize(self) -> None:
        pen = Pen(palette_in(self.app))
        columns = 2 if self.size.width >= 2 * _COLUMN + 12 else 1
        self.query_one(".dialog").styles.width = columns * (_COLUMN + 4) + 4
        blocks = [self._block(title, commands, pen) for title, commands in self._groups]
        blocks.append(
            [[pen("The board", pen.palette.primary, True)], *legend_lines(pen, _COLUMN), []]
        )
        blocks.append(pen.paragraph(_MOUSE, _COLUMN, pen.palette.muted))
        lines = [line for block in blocks for line in block]
        if columns == 2:
            cut = min(accumulate(map(len, blocks)), key=lambda start: abs(2 * start - len(lines)))
            pairs = zip_longest(lines[:cut], lines[cut:], fillvalue=Line())
            lines = [[*pen.fit(left, _COLUMN + 4), *right] for left, right in pairs]
        rows = [Text.assemble(*((run.text, run.style or "") for run in line)) for line in lines]
        self.query_one(Static).update(Text("\n", no_wrap=True).join(rows))

    def _block(self, title: str, commands: Sequence[Command], pen: Pen) -> list[Line]:
        lines = [[pen(title, pen.palette.primary, True)]]
        for command in commands:
            keys = " ".join(self._labels[command.id])
            keys = keys.translate(_ASCII_ARROWS) if pen.palette.ascii else keys
            left = [pen(f"{keys:<14}", pen.palette.accent, True), pen(command.title)]
            lines.append(pen.spread(left, [pen.muted(command.id)], _COLUMN))
        return [*lines, []]
