"""A chart, apart from how it is drawn."""

from collections.abc import Sequence

from msgspec import Struct

MAX_CURVES = 6
"""As many as stay apart without their colours."""


class DataPoint(Struct, frozen=True):
    x: float
    y: float
    interval: tuple[float, float] | None = None
    hollow: bool = False


class Curve(Struct, frozen=True):
    label: str
    points: Sequence[DataPoint]


class Axis(Struct, frozen=True):
    label: str
    """Empty where places along it mean nothing."""
    log: bool = False
    share: bool = False
    """From 0 to 1, shown as a percentage."""


class Chart(Struct, frozen=True):
    title: str
    x: Axis
    y: Axis
    curves: Sequence[Curve]
    has_intervals: bool = False
    has_unsolved: bool = False

    def note(self, unsolved_mark: str = "hollow mark") -> str:
        if self.has_unsolved:
            return f"A {unsolved_mark} includes trials that ended unsolved."
        return "Bars are 95% Wilson intervals." if self.has_intervals else ""

    stairs: bool = False
    """Each curve keeps its height until its next point."""

    @property
    def points(self) -> list[DataPoint]:
        return [point for curve in self.curves for point in curve.points]
