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
    from_zero: bool = False
    share: bool = False
    """From 0 to 1, shown as a percentage."""


class Chart(Struct, frozen=True):
    title: str
    x: Axis
    y: Axis
    curves: Sequence[Curve]
    remark: str = ""
    stairs: bool = False
    """Each curve keeps its height until its next point, and its intervals make a band."""

    def note(self, unsolved_mark: str = "hollow mark") -> str:
        if any(point.hollow for point in self.points):
            return f"A {unsolved_mark} includes trials that ended unsolved. {self.remark}".strip()
        return self.remark

    @property
    def points(self) -> list[DataPoint]:
        return [point for curve in self.curves for point in curve.points]
