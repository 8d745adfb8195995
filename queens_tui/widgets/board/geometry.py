"""How large a board's squares can be in a given box, and where they then lie."""

from collections.abc import Iterator

from msgspec import Struct

from queens_tui.engine.board import Square
from queens_tui.view.scene import Window

_WIDEST_STRETCH = 16
"""Up to this many squares a side, those of one line are stretched to three cells."""


class Geometry(Struct, frozen=True):
    """Squares of `width` cells by `height` lines. With no height, a square is half a cell."""

    side: int
    """How many squares or pixels a side."""
    width: int
    height: int
    gutter: int
    """Cells for the rows' labels."""

    @property
    def halves(self) -> int:
        """A square's height in half-lines."""
        return 2 * self.height or 1

    @property
    def lines(self) -> int:
        return (self.side * self.halves + 1) // 2

    @property
    def box_width(self) -> int:
        return self.gutter + self.side * self.width + 2

    def square_at(self, x: int, y: int, window: Window) -> Square | None:
        """The square under a cell, counted from the top left corner of the first square."""
        across, down = x // self.width, 2 * y // self.halves
        if not (0 <= across < self.side and 0 <= down < self.side):
            return None
        row, col = (-(-cell * window.span // self.side) for cell in (down, across))
        return window.top + row, window.left + col


def fit_board(n: int, span: int, width: int, height: int, titled: bool = False) -> Geometry:
    """The largest squares that fit a box with its frame, whose lower edge holds the labels.

    Unless it must be `titled`, a large board gains a size at the cost of the upper edge.
    """
    gutter = len(str(n)) + 1
    room = width - gutter - 2
    for lines, cells in _sizes((height - 1) // span, span):
        geometry = Geometry(span, cells, lines, gutter)
        has_heading = titled or span <= 12 or lines > 1
        if cells * span <= room and geometry.lines <= height - 1 - has_heading:
            return geometry
    return Geometry(max(1, min(span, room, 2 * (height - 2))), 1, 0, gutter)


def _sizes(most: int, span: int) -> Iterator[tuple[int, int]]:
    """A cell is about twice as tall as wide. An odd width has a middle, for the queen."""
    for lines in range(most, 1, -1):
        yield lines, 2 * lines + 1
    yield 2, 4
    yield from [(1, 3)] if span <= _WIDEST_STRETCH else []
    yield 1, 2
