"""A run's graphs as a list of shapes, one above the other, over its steps."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import ceil
from typing import NamedTuple

from queens_tui.engine.runs.series import Range
from queens_tui.export.pictures.figures import ACCENT, ALARM, FAINT_INK, INK, RULE, WASH
from queens_tui.export.pictures.shapes import (
    PAPER,
    Anchor,
    Box,
    Colour,
    Disc,
    Drawing,
    Polyline,
    Shape,
    Text,
    blend,
    text_width,
)
from queens_tui.helpers.text import compact, plural, round_step

_LEFT, _WIDTH, _SIZE = 2.2, 20, 0.5
_HEIGHTS = 6.5, 3.6
_MOST_DOTS = 60
_MOST_RESTARTS = 40


class GraphData(NamedTuple):
    label: str
    counts_attacks: bool
    ranges: Sequence[Range]
    """The lowest and highest value in each of some equal spans; low above high if it has none."""


def draw_graph(
    title: str,
    curves: Sequence[GraphData],
    steps: int,
    restarts: Sequence[int],
    changes: Sequence[int],
) -> Drawing:
    shapes: list[Shape] = []
    top, shown = 0.0, restarts if len(restarts) <= _MOST_RESTARTS else ()
    for curve, height in zip(curves, _HEIGHTS, strict=False):
        plot = _Plot(curve, steps, top + 1.6, height)
        shapes += (*plot.axes(), *plot.restarts(shown), *plot.changes(changes), *plot.curve())
        top += height + 2.3
    middle = _LEFT + _WIDTH / 2
    shapes.append(Text((middle, top + 0.6), "step", _SIZE, INK))
    captions = [f"{title}."]
    if restarts:
        how = ", dotted." if shown else ": too many to mark."
        captions.append(plural(len(restarts), "restart") + how)
    if changes:
        captions.append("At a dashed line, the search was changed.")
    if (spans := len(curves[0].ranges)) <= steps:
        captions.append(f"The lowest and highest value in each of {spans} spans of steps.")
    for number, caption in enumerate(captions):
        size = min(_SIZE, _WIDTH / text_width(caption, 1))
        shapes.append(Text((middle, top + 1.6 + 0.75 * number), caption, size, FAINT_INK))
    return Drawing(_LEFT + _WIDTH + 1.3, top + 1.7 + 0.75 * len(captions), title, shapes)


class _Plot:
    def __init__(self, curve: GraphData, steps: int, top: float, height: float) -> None:
        self._curve, self._steps, self._top, self._height = curve, steps, top, height
        values = [value for low, high in curve.ranges if low <= high for value in (low, high)]
        peak = max(values, default=0) or 1
        self._tick = round_step(peak / round(height), all(value % 1 == 0 for value in values))
        self._ticks = ceil(peak / self._tick)
        self._ink: Colour = ALARM if curve.counts_attacks else ACCENT

    def _x(self, step: float) -> float:
        return _LEFT + _WIDTH * step / max(self._steps, 1)

    def _y(self, value: float) -> float:
        return self._top + self._height * (1 - value / (self._tick * self._ticks))

    def axes(self) -> Iterator[Shape]:
        yield Text((_LEFT, self._top - 0.7), self._curve.label, 1.2 * _SIZE, INK, Anchor.START)
        for tick in range(self._ticks + 1):
            value = round(tick * self._tick, 9)
            y, label = self._y(value), compact(value) if value >= 1 else f"{value:g}"
            yield Polyline((_LEFT, y), (_LEFT + _WIDTH, y), 0.03, WASH if tick else INK)
            yield Text((_LEFT - 0.3, y), label, _SIZE, FAINT_INK, Anchor.END)
        floor = self._y(0)
        for step in range(0, self._steps + 1, int(round_step(self._steps / 8))):
            yield Polyline((self._x(step), floor), (self._x(step), floor + 0.16), 0.03, INK)
            yield Text((self._x(step), floor + 0.6), f"{step:,}", _SIZE, FAINT_INK)

    def restarts(self, steps: Sequence[int]) -> Iterator[Shape]:
        for step in steps:
            for dot in range(round(self._height * 5)):
                yield Disc((self._x(step), self._top + dot / 5), 0.035, RULE)

    def changes(self, steps: Sequence[int]) -> Iterator[Shape]:
        for x, dash in product(map(self._x, steps), range(int(self._height * 2))):
            yield Polyline((x, self._top + dash / 2), (x, self._top + dash / 2 + 0.25), 0.05, INK)

    def curve(self) -> Iterator[Shape]:
        ranges = self._curve.ranges
        pitch = self._steps / max(len(ranges) - 1, 1)
        points = [
            (self._x(index * pitch), self._y(low), self._y(high))
            for index, (low, high) in enumerate(ranges)
            if low <= high
        ]
        span, pale = _WIDTH / len(ranges), blend(PAPER, self._ink, 0.35)
        for x, low, high in points:
            if high < low:
                yield Box(x - 0.6 * span, high, 1.2 * span, low - high, pale)
        width = 0.07 if len(ranges) <= 200 else 0.04
        for (x, *before), (next_x, *after) in pairwise(points):
            for y, next_y in sorted(set(zip(before, after, strict=True))):
                yield Polyline((x, y), (next_x, next_y), width, self._ink)
        for x, low, _ in points if len(ranges) <= _MOST_DOTS else ():
            yield Disc((x, low), 0.11, self._ink)
