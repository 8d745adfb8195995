"""A drawing as SVG."""

from html import escape

from queens_tui.export.pictures.shapes import (
    BASELINE,
    PAPER,
    Box,
    Disc,
    Drawing,
    Figure,
    Polygon,
    Polyline,
    Shape,
    Stamp,
    Text,
    short,
)
from queens_tui.helpers.text import printable

_WIDTH = 640
# Some viewers lay out text badly at font sizes below 1, so a square is 100 units here.
UNIT = 100


def svg_of(drawing: Drawing, width: int = _WIDTH) -> bytes:
    height = round(width * drawing.height / drawing.width)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" viewBox="0 0 {_at(drawing.width, drawing.height)}" '
        f'font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" role="img">',
        f"<title>{_text(drawing.title)}</title>",
        "<defs>",
        *map(definition, drawing.figures()),
        "</defs>",
        element(Box(0, 0, drawing.width, drawing.height, PAPER)),
        *map(element, drawing.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines).encode("ascii", "xmlcharrefreplace")


def definition(figure: Figure) -> str:
    return f'<g id="{figure.name}">{"".join(map(element, figure.shapes))}</g>'


def element(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height, fill):
            size = f'width="{_at(width)}" height="{_at(height)}"'
            return f'<rect {_xy(x, y)} {size} fill="{fill}" shape-rendering="crispEdges"/>'
        case Disc((x, y), radius, fill):
            return f'<circle cx="{_at(x)}" cy="{_at(y)}" r="{_at(radius)}" fill="{fill}"/>'
        case Polygon(points, fill):
            return f'<polygon points="{" ".join(_at(*point) for point in points)}" fill="{fill}"/>'
        case Polyline(start, end, width, colour):
            stroke = f'stroke="{colour}" stroke-width="{_at(width)}"'
            return f'<path d="M{_at(*start)}L{_at(*end)}" {stroke}/>'
        case Text((x, y), text, size, colour, anchor):
            style = f'font-size="{_at(size)}" fill="{colour}" text-anchor="{anchor.value}"'
            return f"<text {_xy(x, y + BASELINE * size)} {style}>{_text(text)}</text>"
        case Stamp(figure, centre):
            return f'<use xlink:href="#{figure.name}" {_xy(*centre)}/>'


def _at(*numbers: float) -> str:
    return " ".join(short(round(number * UNIT, 1)) for number in numbers)


def _xy(x: float, y: float) -> str:
    return f'x="{_at(x)}" y="{_at(y)}"'


def _text(text: str) -> str:
    return escape(printable(text))
