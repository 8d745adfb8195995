"""A series of any length in bounded memory."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from math import inf

from queens_tui.engine.solvers.narrator import Levels

_BUCKETS = 1024

Range = tuple[float, float]
Readings = dict[int, Levels]
"""The metrics over a batch: at its first step, and at each later one where they may have moved."""


class Series:
    """Keeps the lowest and highest value of each bucket; buckets double as the series grows.

    A negative value stands for none. A bucket with no other has a low above its high.
    """

    def __init__(self) -> None:
        self.length = 0
        self.skipped = 0
        """The positions before its first value, which take no room."""
        self._width = 1
        self._lows: list[float] = []
        self._highs: list[float] = []

    @property
    def peak(self) -> float:
        return max(self._highs, default=0)

    def extend(self, starts: Sequence[int], values: Sequence[float], stop: int) -> None:
        """Go on up to position `stop`, with values that each hold from its start to the next."""
        if not self.length:
            firsts = (start for start, value in zip(starts, values, strict=True) if value >= 0)
            self.skipped = next(firsts, stop)
        while (at := self.skipped + self.length) < stop:
            span = min(self._room(), stop - at)
            part = values[bisect_right(starts, at) - 1 : bisect_left(starts, at + span)]
            if (low := min(part)) < 0:
                low = min((value for value in part if value >= 0), default=inf)
            self._add(low, max(part), span)

    def hold(self, value: float, span: int) -> None:
        """Add one value `span` times."""
        if value < 0 and not self.length:
            self.skipped += max(span, 0)
            return
        while span > 0:
            part = min(span, self._room())
            self._add(value if value >= 0 else inf, value, part)
            span -= part

    def cut(self, stop: int) -> None:
        """Forget the positions from `stop` on, and the values of any bucket that this cuts."""
        length = max(stop - self.skipped, 0)
        if length < self.length:
            is_split = length % self._width > 0
            self._lows[length // self._width :] = [inf] * is_split
            self._highs[length // self._width :] = [-1] * is_split
        self.skipped, self.length = min(self.skipped, stop), min(self.length, length)

    def raise_last(self, value: float) -> None:
        self._highs[-1] = max(self._highs[-1], value)

    def peaks(self) -> Iterator[tuple[int, float]]:
        """Each bucket that rises above 0: its last position, and its highest value."""
        for bucket, high in enumerate(self._highs, 1):
            if high > 0:
                yield self.skipped + min(bucket * self._width, self.length) - 1, high

    def resample(self, columns: int, axis: int, first: int = 0) -> list[Range]:
        """The range in each column, as `columns` span from `first` to `axis`, while data lasts."""
        found: list[Range] = []
        for column in range(columns):
            start = first - self.skipped + column * (axis - first) // columns
            if start >= self.length:
                break
            stop = max(start + 1, first - self.skipped + (column + 1) * (axis - first) // columns)
            buckets = slice(max(start, 0) // self._width, max(stop - 1, -1) // self._width + 1)
            found.append(
                (min(self._lows[buckets], default=inf), max(self._highs[buckets], default=-1))
            )
        return found

    def _room(self) -> int:
        return self._width - self.length % self._width

    def _add(self, low: float, high: float, span: int) -> None:
        lows, highs = self._lows, self._highs
        if self.length % self._width:
            lows[-1], highs[-1] = min(lows[-1], low), max(highs[-1], high)
        else:
            lows.append(low)
            highs.append(high)
        self.length += span
        if self.length == _BUCKETS * self._width:
            self._lows = list(map(min, lows[::2], lows[1::2]))
            self._highs = list(map(max, highs[::2], highs[1::2]))
            self._width *= 2


def extend_each(series: Sequence[Series], readings: Readings, last_step: int) -> None:
    """Add a batch to the series of each metric."""
    starts = list(readings)
    for one, values in zip(series, zip(*readings.values(), strict=True), strict=True):
        one.extend(starts, values, last_step + 1)
