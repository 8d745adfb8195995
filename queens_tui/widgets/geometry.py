"""How large a board's squares can be in a given space."""

from msgspec import Struct

from queens_tui.engine.board import Square
from queens_tui.engine.view.scene import Window


class Geometry(Struct, frozen=True):
    """Squares of `width` by `height` cells; with a height of 0, pixels, two to a cell."""

    side: int
    """How many squares or pixels a side."""
    width: int
    height: int
    gutter: int
    """Columns for the row numbers."""
    header: int
    """Lines for the column numbers."""

    @property
    def columns(self) -> int:
        return self.gutter + self.side * self.width

    @property
    def lines(self) -> int:
        return self.header + (self.side * self.height or (self.side + 1) // 2)

    def square_at(self, x: int, y: int, window: Window) -> Square | None:
        """The square under a cell, counted from the board's own top left corner."""
        x, y = x - self.gutter, y - self.header
        across, down = x // self.width, y // self.height if self.height else 2 * y
        if not (0 <= across < self.side and 0 <= down < self.side):
            return None
        row, col = (-(-cell * window.span // self.side) for cell in (down, across))
        return window.top + row, window.left + col


def fit_board(n: int, span: int, columns: int, lines: int) -> Geometry:
    """The largest squares that fit. A cell is about twice as tall as wide."""
    gutter = len(str(n - 1)) + 1
    room = columns - gutter
    for height in range((lines - 1) // span, 0, -1):
        # An odd width has a middle, for the queen and for a digit.
        if (2 * height + 1) * span <= room and (height > 1 or span <= 24):
            return Geometry(span, 2 * height + 1, height, gutter, 1)
        if height == 2 and 4 * span <= room:
            return Geometry(span, 4, 2, gutter, 1)
    if span <= lines and 2 * span <= room:
        return Geometry(span, 2, 1, gutter, int(span < lines))
    return Geometry(max(1, min(span, room, 2 * (lines - 1))), 1, 0, gutter, 1)
