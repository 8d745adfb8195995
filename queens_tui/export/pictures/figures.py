"""The palette, the queen and the marks. Each differs from the others in shape, not only colour."""

from collections.abc import Iterator
from math import cos, pi, sin

from queens_tui.export.pictures.shapes import PAPER, Colour, Disc, Figure, Point, Polygon, Polyline

INK = "#1c2230"
FAINT_INK = "#596273"
LIGHT = "#f6f1e4"
DARK = "#c9d1c0"
ALARM = "#c23b0c"
ACCENT = "#0b63a8"
HEAT = "#7ab1df"
HIGHLIGHT = "#ffd95e"
GOLD = "#f5b921"
SUCCESS = "#00764f"
SHADOW = "#7f8ca6"
RULE = "#7d8594"
WASH = "#e6e9ef"

_TIPS = ((-0.335, -0.185), (-0.178, -0.275), (0, -0.31), (0.178, -0.275), (0.335, -0.185))
_NOTCHES = ((-0.175, 0.03), (-0.062, 0.0), (0.062, 0.0), (0.175, 0.03))


def _curve(start: Point, control: Point, end: Point) -> Iterator[Point]:
    for step in range(9):
        t = step / 8
        a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
        yield a * start[0] + b * control[0] + c * end[0], a * start[1] + b * control[1] + c * end[1]


def _queen(colour: Colour, scale: float, lift: float = 0) -> tuple[Disc | Polygon, ...]:
    """A five-pointed crown with pearls, a band and a flared foot."""
    zigzag = [point for pair in zip(_TIPS, _NOTCHES, strict=False) for point in pair]
    crown = [*zigzag, _TIPS[-1], *_curve((0.235, 0.165), (0, 0.105), (-0.235, 0.165))]
    band = [
        *_curve((-0.228, 0.192), (0, 0.132), (0.228, 0.192)),
        *_curve((0.208, 0.256), (0, 0.206), (-0.208, 0.256)),
    ]
    foot = [
        *_curve((-0.212, 0.283), (0, 0.233), (0.212, 0.283)),
        *_curve((0.212, 0.283), (0.235, 0.33), (0.28, 0.36)),
        *_curve((0.28, 0.36), (0, 0.425), (-0.28, 0.36)),
        *_curve((-0.28, 0.36), (-0.235, 0.33), (-0.212, 0.283)),
    ]

    def placed(point: Point) -> Point:
        return point[0] * scale, point[1] * scale - lift

    return (
        *(Polygon(tuple(map(placed, part)), colour) for part in (crown, band, foot)),
        *(Disc(placed(tip), 0.052 * scale, colour) for tip in _TIPS),
    )


def _burst(outer: float, inner: float, spikes: int, colour: Colour) -> Polygon:
    corners = ((pi * k / spikes, inner if k % 2 else outer) for k in range(2 * spikes))
    return Polygon(tuple((r * sin(turn), -r * cos(turn)) for turn, r in corners), colour)


def _cross(reach: float, width: float, colour: Colour) -> tuple[Polyline, Polyline]:
    return (
        Polyline((-reach, -reach), (reach, reach), width, colour),
        Polyline((-reach, reach), (reach, -reach), width, colour),
    )


QUEEN = Figure("queen", _queen(INK, 1, 0.015))
ATTACKED_QUEEN = Figure("attacked", (_burst(0.47, 0.39, 12, ALARM), *_queen(PAPER, 0.7, 0.02)))
ADDED_QUEEN = Figure("added", (Disc((0, 0), 0.46, ACCENT), *_queen(PAPER, 0.75, 0.02)))
# On a large board a crown is too small to make out.
DOT = Figure("dot", (Disc((0, 0), 0.4, INK),))
ATTACKED_DOT = Figure("attackeddot", (Disc((0, 0), 0.5, PAPER), *_cross(0.34, 0.28, ALARM)))
PIN = Figure("pin", (Polygon(((-0.5, -0.5), (-0.2, -0.5), (-0.5, -0.2)), ACCENT),))
PINNED_CELL = Figure("pinnedcell", (Disc((0, 0), 0.5, PAPER), _burst(0.45, 0.32, 2, INK)))
REFUSAL = Figure("refusal", _cross(0.24, 0.11, ALARM))
STRUCK = Figure("struck", _cross(0.11, 0.05, INK))
BEST = Figure("best", (Disc((0, 0), 0.4, SUCCESS), Disc((0, 0), 0.31, PAPER)))
LEAST = Figure("least", (Disc((0, 0), 0.38, RULE), Disc((0, 0), 0.345, PAPER)))
ORIGIN = Figure("origin", (Disc((0, 0), 0.15, ACCENT), Disc((0, 0), 0.09, PAPER)))
