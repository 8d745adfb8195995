"""A chart in characters: curves of braille dots, with a mark of its own on each."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, floor, log10
from textwrap import wrap
from typing import NamedTuple

from rich.text import Text

from queens_tui.export.charts.model import Axis, Chart, Curve
from queens_tui.helpers.text import BRAILLE, BRAILLE_BITS, compact, round_step

_ROWS = 13
_MARGIN = 7
_COLOURS = "cyan", "yellow", "magenta", "green", "blue", "red"
_MARKS_ON_STAIRS = 4

Cell = tuple[int, int]


class _Glyphs(NamedTuple):
    marks: str
    hollow: str
    upright: str
    y_tick: str
    corner: str
    level: str
    x_tick: str
    band: str


_UNICODE = _Glyphs("●■▲◆▼★", "○□△◇▽☆", *"│┤└─┬░")
_ASCII = _Glyphs("ABCDEF", "abcdef", *"|++-+:")


class _Scale:
    """Values as places along a row or column of `cells`, the ends in the middles of theirs."""

    def __init__(self, axis: Axis, values: Iterable[float], cells: int) -> None:
        self._log, self._cells = axis.log, cells
        self.ticks = sorted(set(values))
        low, high = self.ticks[0], self.ticks[-1]
        if axis.share:
            self.ticks = [0, 0.25, 0.5, 0.75, 1]
        elif axis.log:
            self.ticks = [10.0**p for p in range(floor(log10(low)), ceil(log10(high)) + 1)]
        elif axis.from_zero:
            step = round_step((high or 1) / 4, whole=high > 2)
            self.ticks = [step * tick for tick in range(ceil((high or 1) / step) + 1)]
        elif not axis.label:
            self.ticks = [low - 1, high + 1]
        self._low, self._high = self._straight(self.ticks[0]), self._straight(self.ticks[-1])

    def _straight(self, value: float) -> float:
        return log10(value) if self._log else value

    def place(self, value: float) -> float:
        span = self._high - self._low
        along = (self._straight(value) - self._low) / span if span else 0.5
        return 0.5 + along * (self._cells - 1)


class _Canvas:
    def __init__(self, chart: Chart, width: int, ascii_only: bool) -> None:
        self._stairs, self._ascii_only = chart.stairs, ascii_only
        self.glyphs = _ASCII if ascii_only else _UNICODE
        self.x = _Scale(chart.x, (point.x for point in chart.points), width)
        tops = [(point.interval or (0, point.y))[1] for point in chart.points]
        self.y = _Scale(chart.y, [*tops, *(point.y for point in chart.points)], _ROWS)
        self.cells: dict[Cell, tuple[str, str]] = {}
        layers = [self._draw_line, self._draw_bars]
        if chart.stairs:
            layers.reverse()  # A band lies under its curve.
        for draw in (*layers, self._draw_marks):
            for number, curve in enumerate(chart.curves):
                if curve.points:
                    draw(curve, number)

    def _cell(self, x: float, y: float) -> Cell:
        return int(self.x.place(x)), int(self.y.place(y))

    def _line(self, curve: Curve) -> Iterator[tuple[float, float]]:
        corners = [(self.x.place(point.x), self.y.place(point.y)) for point in curve.points]
        if self._stairs:
            corners = [c for a, b in pairwise(corners) for c in (a, (b[0], a[1]), b)]
        for (x, y), (next_x, next_y) in pairwise(corners):
            dots = ceil(max(2 * abs(next_x - x), 4 * abs(next_y - y))) or 1
            for dot in range(dots + 1):
                yield x + (next_x - x) * dot / dots, y + (next_y - y) * dot / dots

    def _draw_line(self, curve: Curve, number: int) -> None:
        dots: dict[Cell, int] = {}
        for x, y in self._line(curve):
            cell = int(x), int(y)
            dots[cell] = dots.get(cell, 0) | BRAILLE_BITS[int(x % 1 * 2)][int(y % 1 * 4)]
        for cell, bits in dots.items():
            self.cells[cell] = "." if self._ascii_only else chr(BRAILLE + bits), _COLOURS[number]

    def _draw_bars(self, curve: Curve, number: int) -> None:
        for point in curve.points:
            if point.interval:
                (column, low), (_, high) = (self._cell(point.x, end) for end in point.interval)
                glyph = self.glyphs.band if self._stairs else self.glyphs.upright
                for row in range(low, high + 1):
                    self.cells[column, row] = glyph, _COLOURS[number]

    def _draw_marks(self, curve: Curve, number: int) -> None:
        marks = [(self._cell(point.x, point.y), point.hollow) for point in curve.points]
        if self._stairs:
            cells = list(dict.fromkeys((int(x), int(y)) for x, y in self._line(curve)))
            cells = cells or [marks[0][0]]
            apart = ceil(len(cells) / _MARKS_ON_STAIRS)
            marks = [(cell, False) for cell in cells[number % apart :: apart]]
        for cell, hollow in marks:
            glyphs = self.glyphs.hollow if hollow else self.glyphs.marks
            self.cells[cell] = glyphs[number], _COLOURS[number]


def chart_lines(chart: Chart, width: int, ascii_only: bool) -> Iterator[Text]:
    """`width` is of the whole, with its labels."""
    across = max(width - _MARGIN - 4, 10)
    canvas = _Canvas(chart, across, ascii_only)
    upright, tick = canvas.glyphs.upright, canvas.glyphs.y_tick
    yield Text(chart.title, "bold")
    yield Text(_named(chart.y), "dim")
    labels = {int(canvas.y.place(y)): _label(chart.y, y) for y in canvas.y.ticks}
    for row in reversed(range(_ROWS)):
        edge = f"{labels.get(row, ''):>{_MARGIN - 2}} {tick if row in labels else upright}"
        cells = (canvas.cells.get((column, row), " ") for column in range(across))
        line = Text.assemble((edge, "dim"), *cells)
        line.rstrip()
        yield line
    yield from (Text(line.rstrip(), "dim") for line in _floor(chart.x, canvas, across) if line)
    for mark, colour, curve in zip(canvas.glyphs.marks, _COLOURS, chart.curves, strict=False):
        for at, words in enumerate(wrap(curve.label, across + 2)):
            yield Text.assemble(" " * _MARGIN, (" " if at else mark, colour), f" {words}")
    if note := chart.note("small letter") if ascii_only else chart.note():
        yield from (Text(" " * _MARGIN + line, "dim") for line in wrap(note, across + 4))


def _floor(axis: Axis, canvas: _Canvas, across: int) -> tuple[str, str, str]:
    """The axis, its numbers and its name."""
    corner, level, tick = canvas.glyphs.corner, canvas.glyphs.level, canvas.glyphs.x_tick
    floor_, numbers = [level] * across, ""
    for x in canvas.x.ticks if axis.label else ():
        column, label = int(canvas.x.place(x)), _label(axis, x)
        start = _MARGIN + column - (len(label) - 1) // 2
        if start > len(numbers):
            floor_[column], numbers = tick, numbers.ljust(start) + label
    name = " " * _MARGIN + _named(axis).center(across) if axis.label else ""
    return corner.rjust(_MARGIN) + "".join(floor_), numbers, name


def _named(axis: Axis) -> str:
    return axis.label + (" (log scale)" if axis.log else "")


def _label(axis: Axis, value: float) -> str:
    if axis.share:
        return f"{value:.0%}"
    return compact(value) if (axis.log or axis.from_zero) and value >= 1 else f"{value:,.10g}"
