"""The few shapes that every picture is made of. A square's side is 1, and y grows downwards."""

import textwrap
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells
from rich.color import blend_rgb, parse_rgb_hex

Point = tuple[float, float]
Colour = str
"""`#rrggbb`."""

PAPER = "#ffffff"

_ASCII_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "·": "-", "×": "x", "→": "->", "←": "<-", "’": "'", "…": "..."}
)

LETTER_WIDTH, BASELINE = 0.52, 0.35
"""As shares of the size of a text: its mean letter, and the drop from its middle to its line."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: Colour


class Disc(NamedTuple):
    centre: Point
    radius: float
    fill: Colour


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: Colour


class Polyline(NamedTuple):
    """A stroke with round ends."""

    start: Point
    end: Point
    width: float
    colour: Colour


class Anchor(StrEnum):
    START = "start"
    MIDDLE = "middle"
    END = "end"


class Text(NamedTuple):
    """One line, centred vertically on its point."""

    at: Point
    text: str
    size: float
    colour: Colour
    anchor: Anchor = Anchor.MIDDLE


class Figure(NamedTuple):
    """Shapes around (0, 0) that fit one square, and that a back end defines only once."""

    name: str
    shapes: tuple[Disc | Polygon | Polyline, ...]


class Stamp(NamedTuple):
    figure: Figure
    centre: Point


Shape = Box | Disc | Polygon | Polyline | Text | Stamp


class Drawing(NamedTuple):
    width: float
    height: float
    title: str
    shapes: list[Shape]

    def figures(self) -> Iterator[Figure]:
        stamps = (shape for shape in self.shapes if isinstance(shape, Stamp))
        return iter({stamp.figure.name: stamp.figure for stamp in stamps}.values())


def moved(shape: Shape, by: Point = (0, 0), scale: float = 1) -> Shape:
    """Scaled about (0, 0) first."""

    def to(point: Point) -> Point:
        return point[0] * scale + by[0], point[1] * scale + by[1]

    match shape:
        case Text():
            return Text(to(shape.at), shape.text, shape.size * scale, shape.colour, shape.anchor)
        case Box(x, y, width, height, fill):
            return Box(*to((x, y)), width * scale, height * scale, fill)
        case Disc(centre, radius, fill):
            return Disc(to(centre), radius * scale, fill)
        case Polygon(points, fill):
            return Polygon(tuple(map(to, points)), fill)
        case Polyline(start, end, width, colour):
            return Polyline(to(start), to(end), width * scale, colour)
        case Stamp(figure, centre):
            return Stamp(figure if scale == 1 else _scaled_figure(figure, scale), to(centre))


@lru_cache(maxsize=64)
def _scaled_figure(figure: Figure, by: float) -> Figure:
    # The name of a TeX macro has only letters.
    name = figure.name + "".join(chr(ord("a") + int(digit)) for digit in str(round(1000 * by)))
    parts = (moved(part, scale=by) for part in figure.shapes)
    return Figure(name, tuple(one for one in parts if isinstance(one, Disc | Polygon | Polyline)))


def text_width(text: str, size: float) -> float:
    """An estimate. A Chinese letter is as wide as two others."""
    return LETTER_WIDTH * size * cell_len(text)


def wrapped(text: str, width: float, size: float, most: int = 99) -> list[str]:
    """At most `most` lines, of which the last ends in an ellipsis if more was left."""
    room = max(4, int(width / (LETTER_WIDTH * size)))
    if cell_len(text) <= room:
        return [text.strip()] if text.strip() else []
    lines = textwrap.wrap(text[: room * (most + 1)], room, break_on_hyphens=False)
    lines = [part for line in lines for part in chop_cells(line, room)]
    return lines if len(lines) <= most else [*lines[: most - 1], f"{lines[most - 1]} …"]


def short(number: float) -> str:
    """A coordinate, as SVG and TeX want it."""
    return f"{number:.3f}".rstrip("0").rstrip(".")


def blend(start: Colour, end: Colour, share: float) -> Colour:
    return blend_rgb(parse_rgb_hex(start[1:]), parse_rgb_hex(end[1:]), share).hex


def needs_font(text: str) -> bool:
    """Whether `in_ascii` would lose letters of it."""
    return not text.translate(_ASCII_SIGNS).isascii()


def in_ascii(text: str) -> str:
    """Text that any font can show."""
    letters = unicodedata.normalize("NFKD", text.translate(_ASCII_SIGNS))
    kept = (char for char in letters if not unicodedata.combining(char))
    return "".join(char if " " <= char <= "~" else "?" for char in kept)
