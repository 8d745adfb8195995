"""Plotting in braille dots, eight to a cell."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from operator import itemgetter

from queens_tui.helpers.text import BRAILLE, BRAILLE_BITS
from queens_tui.widgets.canvas import Line, Pen

_RUNS = [
    [[sum(bits[low : high + 1]) for high in range(4)] for low in range(4)] for bits in BRAILLE_BITS
]


class Dots:
    """Dots are counted from the bottom left. A cell has one colour: that of the last drawn."""

    def __init__(self, columns: int, lines: int, pen: Pen) -> None:
        self.width, self.height = 2 * columns, 4 * lines
        self._pen = pen
        self._cells: list[list[tuple[int | str, str]]] = [[(0, "")] * columns for _ in range(lines)]

    def upright(self, x: int, low: int, high: int, ink: str) -> None:
        runs, column = _RUNS[x & 1], x >> 1
        for line in range(low >> 2, (high >> 2) + 1):
            bits = runs[max(low - 4 * line, 0)][min(high - 4 * line, 3)]
            held, its_ink = self._cells[line][column]
            if its_ink == ink and type(held) is int:
                bits |= held
            self._cells[line][column] = bits, ink

    def write(self, column: int, line: int, text: str, ink: str) -> None:
        """Text in place of dots, at a cell counted from the bottom left."""
        cells = self._cells[line]
        for x, char in enumerate(text, column):
            if 0 <= x < len(cells):
                cells[x] = char, ink

    def lines(self) -> list[Line]:
        pen, glyphs = self._pen, _glyphs(self._pen.palette.ascii)

        def text(run: Iterable[tuple[int | str, str]]) -> str:
            return "".join([glyphs[held] if isinstance(held, int) else held for held, _ in run])

        rows = (groupby(cells, itemgetter(1)) for cells in reversed(self._cells))
        return [[pen(text(run), ink) for ink, run in row] for row in rows]


@cache
def _glyphs(ascii: bool) -> str:
    def plain(bits: int) -> str:
        heights = [y for y in range(4) if bits & (BRAILLE_BITS[0][y] | BRAILLE_BITS[1][y])]
        return "|" if len(heights) > 2 else "_.-'"[heights[-1]]

    return " " + "".join(plain(bits) if ascii else chr(BRAILLE + bits) for bits in range(1, 256))
