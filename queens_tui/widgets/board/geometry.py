"""How large a board's squares can be in a given box, and where they then lie."""

from collections.abc import Iterator

from msgspec import Struct

from queens_tui.engine.board import Square
from queens_tui.view.scene import Window

_WIDEST_STRETCH = 16
"""Up to this many squares a side, those of one line are stretched to three cells."""


class Geometry(Struct, frozen=True):
    """Squares of `width` cells by `halves` half-lines. One half-line makes a square a pixel."""

    side: int
    """How many squares or pixels a side."""
    width: int
    halves: int
    gutter: int
    """Cells for the rows' labels."""

    @property
    def height(self) -> int:
        """The whole lines that a square has to itself."""
        return self.halves // 2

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
    for halves, cells in _sizes(2 * (height - 1) // span, span):
        geometry = Geometry(span, cells, halves, gutter)
        if cells * span <= room and geometry.lines <= height - 1 - (
            titled or span <= 12 or halves > 3
        ):
            return geometry
    return Geometry(max(1, min(span, room, 2 * (height - 2))), 1, 1, gutter)


def _sizes(most: int, span: int) -> Iterator[tuple[int, int]]:
    """A cell is about twice as tall as wide. An odd width has a middle, for the queen."""
    for halves in range(most - most % 2, 3, -2):
        yield halves, halves + 1
    yield from ((4, 4), (3, 3))
    yield from [(2, 3)] if span <= _WIDEST_STRETCH else []
    yield 2, 2
