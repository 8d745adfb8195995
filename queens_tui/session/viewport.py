"""Which part of the board is in view, and what is laid over it."""

from collections.abc import Collection

from queens_tui.engine.board import Square
from queens_tui.engine.phrases import Numbering
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural
from queens_tui.view.request import ViewRequest
from queens_tui.view.scene import OverlayKind, Window


class Viewport:
    def __init__(self, n: int, selected: Square | None = None) -> None:
        self.n, self.selected = n, selected
        self.overlay = OverlayKind.NONE
        self.window = Window(0, 0, n)
        self.follow = False
        self._types_column = False
        self.is_mistyped = False
        """Whether the selected square is not the one that was typed."""

    @property
    def zoomed(self) -> bool:
        return self.window.span < self.n

    def request(self, cells: int) -> ViewRequest:
        return ViewRequest(self.window, cells, self.overlay, self.selected, self.follow)

    def next_overlay(self, without: Collection[OverlayKind] = ()) -> None:
        kinds = [kind for kind in OverlayKind if kind is self.overlay or kind not in without]
        self.overlay = kinds[(kinds.index(self.overlay) + 1) % len(kinds)]

    def zoom(self, inwards: bool, towards: Square | None = None) -> None:
        """By powers of two, or of four while single squares are far off."""
        spans = [span for span in (8, 16, 32, 64, *(4**k for k in range(4, 11))) if span < self.n]
        now = self.window.span
        if inwards:
            span = max((span for span in spans if span < now), default=now)
        else:
            span = min((span for span in spans if span > now), default=self.n)
        self.window = Window.around(towards or self.selected or self.window.centre, span, self.n)

    def zoom_on(self, inwards: bool, busy: Square | None) -> None:
        """The first zoom goes to the `busy` square, and so does each while following it."""
        first = inwards and not self.zoomed and not self.selected
        self.zoom(inwards, busy if first or self.follow else None)

    def toggle_following(self, busy: Square | None) -> None:
        self.follow = not self.follow
        if self.follow and not self.zoomed and self.n > 32:
            while self.window.span > 16:
                self.zoom(True, busy)

    def pan(self, down: int, across: int) -> None:
        (row, col), stride = self.window.centre, max(1, self.window.span // 4)
        centre = row + down * stride, col + across * stride
        self.window, self.follow = Window.around(centre, self.window.span, self.n), False

    def select(self, square: Square | None) -> None:
        self.selected, self._types_column, self.is_mistyped = square, False, False
        if square:
            self.window, self.follow = self.window.showing(square, self.n), False

    def move_selection(self, down: int, across: int, first: Square | None = None) -> None:
        if self.selected is None:
            self.select(first or self.window.centre)
            return
        row, col = self.selected[0] + down, self.selected[1] + across
        self.select((max(0, min(row, self.n - 1)), max(0, min(col, self.n - 1))))

    def takes_digits(self, labels: Numbering) -> bool:
        """Whether every row and column is named by one digit."""
        return labels is not Numbering.CHESS and self.n + (labels is Numbering.FROM_1) <= 10

    def type_label(self, digit: str, labels: Numbering) -> None:
        """One digit chooses the row of the selected square, and the next its column."""
        is_column, index = self._types_column, int(digit) - (labels is Numbering.FROM_1)
        if not (self.selected and self.takes_digits(labels) and 0 <= index < self.n):
            self.is_mistyped = True
            raise QueensError(f"{digit} names no square here: use the arrows or the mouse")
        row, col = self.selected
        self.select((row, index) if is_column else (index, col))
        self._types_column = not is_column

    def describe(self) -> str:
        """What part of the board is in view."""
        if not self.zoomed:
            return plural(self.n, "queen")
        return f"{self.window.span:,} of {self.n:,} rows" + (", following" if self.follow else "")
