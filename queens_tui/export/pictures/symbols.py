"""The one table of what can be on a board: each kind's shapes, and its meaning in a key."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import dist
from typing import NamedTuple

from queens_tui.export.pictures import figures
from queens_tui.export.pictures.figures import ACCENT, ALARM, GOLD, HIGHLIGHT, INK, LIGHT, SUCCESS
from queens_tui.export.pictures.shapes import (
    PAPER,
    Box,
    Colour,
    Disc,
    Figure,
    Point,
    Polyline,
    Shape,
    Stamp,
    Text,
    moved,
    text_width,
)

_CENTRE = 0, 0


class Symbol(NamedTuple):
    """All that a mark is, apart from its place."""

    kind: str
    text: str = ""
    fill: Colour = ""
    note: str = ""
    """The meaning of a shade or a number, which depends on the overlay."""
    reach: Point = _CENTRE
    """How far to the right and down its other end is."""
    width: float = 0.05
    aside: bool = False
    """Whether the middle of its square is left to another mark."""

    @property
    def meaning(self) -> str:
        return self.note or KINDS[self.kind].meaning


Draw = Callable[[Symbol], Iterable[Shape]]


class Kind(NamedTuple):
    meaning: str
    draw: Draw
    zoom: float = 1
    """How much larger it must be in a key."""


def _square(colour: Colour) -> Box:
    return Box(-0.5, -0.5, 1, 1, colour)


def _filled(symbol: Symbol) -> Iterator[Shape]:
    yield _square(symbol.fill)


def _fixed(*shapes: Shape) -> Draw:
    return lambda _: shapes


def _stamp(figure: Figure) -> Draw:
    return _fixed(Stamp(figure, _CENTRE))


def _edges(reach: Point = _CENTRE, inset: float = 0.025) -> Iterator[tuple[Point, Point]]:
    """The outline of some squares, just inside them."""
    low, right, bottom = inset - 0.5, reach[0] + 0.5 - inset, reach[1] + 0.5 - inset
    return pairwise([(low, low), (right, low), (right, bottom), (low, bottom), (low, low)])


def _outline(colour: Colour, width: float) -> Iterator[Shape]:
    return (Polyline(*edge, width, colour) for edge in _edges(inset=width / 2))


def _dashes(start: Point, end: Point, width: float, colour: Colour) -> Iterator[Shape]:
    parts = 2 * round(dist(start, end) / (5 * width)) + 1
    (x, y), across, down = start, (end[0] - start[0]) / parts, (end[1] - start[1]) / parts
    points = [(x + across * part, y + down * part) for part in range(parts + 1)]
    return (Polyline(*ends, width, colour) for ends in zip(points[::2], points[1::2], strict=True))


def _dashed(colour: Colour) -> Draw:
    return lambda symbol: _dashes(_CENTRE, symbol.reach, symbol.width, colour)


def _attack(symbol: Symbol) -> Iterator[Shape]:
    yield Polyline(_CENTRE, symbol.reach, 0.8 * symbol.width, ALARM)


def _dead_line(symbol: Symbol) -> Iterator[Shape]:
    for edge in _edges(symbol.reach):
        yield from _dashes(*edge, symbol.width, ALARM)


def _origin(symbol: Symbol) -> Iterator[Shape]:
    yield Stamp(figures.ORIGIN, (-0.33, 0.33) if symbol.aside else _CENTRE)


def _number(symbol: Symbol) -> Iterator[Shape]:
    text = symbol.text
    if symbol.aside:
        width = max(0.32, text_width(text, 0.32) + 0.08)
        yield Box(-0.5, -0.5, width, 0.34, PAPER)
        yield Text((width / 2 - 0.5, -0.33), text, 0.32, INK)
        return
    if symbol.fill:
        yield Disc(_CENTRE, 0.22, symbol.fill)  # It keeps lines off the number.
    yield Text(_CENTRE, text, min(0.38, 1.3 / len(text)), INK)


def _badge(symbol: Symbol) -> Iterator[Shape]:
    yield Disc(_CENTRE, 0.3, ALARM)
    yield Text(_CENTRE, symbol.text, min(0.38, 0.8 / len(symbol.text)), PAPER)


def _corners(_: Symbol) -> Iterator[Shape]:
    for x, y in product((-0.45, 0.45), repeat=2):
        yield Polyline((x, y), (x / 2, y), 0.09, ACCENT)
        yield Polyline((x, y), (x, y / 2), 0.09, ACCENT)


KINDS = {
    "ground": Kind("", _filled),
    "shade": Kind("", _filled),
    "shadow": Kind("attacked square", _filled),
    "asked": Kind("what the question is about", _fixed(_square(HIGHLIGHT), *_outline(INK, 0.03))),
    "last": Kind("just placed or moved", _fixed(_square(HIGHLIGHT), *_outline(INK, 0.05))),
    "solved": Kind("queen of a solution", _fixed(_square(GOLD), *_outline(PAPER, 0.04))),
    "attack": Kind("line of attack", _attack),
    "reason": Kind("why it is attacked", _dashed(ALARM)),
    "move": Kind("the move", _dashed(ACCENT)),
    "dead": Kind("no safe square left", _dead_line),
    "best": Kind("best move", _stamp(figures.BEST)),
    "least": Kind("best move, but no better", _stamp(figures.LEAST)),
    "struck": Kind("just ruled out", _stamp(figures.STRUCK), 1.5),
    "tabu": Kind("tabu for this many moves", _badge, 1.5),
    "unsupported": Kind("removed by arc consistency", _badge, 1.5),
    "tried": Kind("tried already", _fixed(Disc(_CENTRE, 0.24, INK), Disc(_CENTRE, 0.17, PAPER))),
    "barred": Kind("ruled out for now", _badge, 1.5),
    "blamed": Kind("the wrong step", _fixed(*_outline(ACCENT, 0.05))),
    "origin": Kind("square just left", _origin, 1.5),
    "pin": Kind("pinned queen", _stamp(figures.PIN)),
    "given": Kind("queen", _stamp(figures.QUEEN)),
    "queen": Kind("safe queen", _stamp(figures.QUEEN)),
    "attacked": Kind("attacked queen", _stamp(figures.ATTACKED_QUEEN)),
    "added": Kind("your queen", _stamp(figures.ADDED_QUEEN)),
    "dot": Kind("safe queen", _stamp(figures.DOT)),
    "attacked-dot": Kind("attacked queen", _stamp(figures.ATTACKED_DOT)),
    "pinned-cell": Kind("", _stamp(figures.PINNED_CELL)),
    "attacked-cell": Kind("", _stamp(figures.ATTACKED_DOT)),
    "refused": Kind("refused square", _stamp(figures.REFUSAL)),
    "marked": Kind("marked square", _corners),
    "chosen": Kind("your answer", _fixed(*_outline(ACCENT, 0.12))),
    "right": Kind("right answer", _fixed(*_outline(SUCCESS, 0.12))),
    "number": Kind("", _number, 2),
}
"""From the bottom layer to the top."""
LAYERS = {kind: layer for layer, kind in enumerate(KINDS)}


@lru_cache(maxsize=4096)
def shapes_of(symbol: Symbol) -> tuple[Shape, ...]:
    """With the centre of its square at (0, 0)."""
    return tuple(KINDS[symbol.kind].draw(symbol))


def sample_of(symbol: Symbol) -> list[Shape]:
    """The same shapes, fitted on one square for a key."""
    length = 0.8 if symbol.reach != _CENTRE and symbol.kind != "dead" else 0
    fitted = symbol._replace(reach=(length, 0), width=0.07, aside=False)
    if symbol.kind == "number":
        fitted = fitted._replace(fill="")
    shapes: list[Shape] = [_square(LIGHT)]
    for shape in shapes_of(fitted):
        parts = shape.figure.shapes if isinstance(shape, Stamp) else [shape]
        shapes += (moved(part, (-length / 2, 0), KINDS[symbol.kind].zoom) for part in parts)
    return shapes
