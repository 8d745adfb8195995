"""A drawing as a vector PDF, with its font embedded."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import BinaryIO

from reportlab.lib.colors import HexColor
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from queens_tui.export.pictures.fonts import NARROWING, OWN_FONT, font_with
from queens_tui.export.pictures.shapes import (
    BASELINE,
    PAPER,
    Anchor,
    Box,
    Colour,
    Disc,
    Drawing,
    Point,
    Polygon,
    Polyline,
    Shape,
    Stamp,
    Text,
)
from queens_tui.helpers.text import printable

_FONT = "DejaVuSans"
_ROUND, _NON_ZERO = 1, 1
"""PDF's numbers for the end of a line, and for the rule by which a path is filled."""
_colour = cache(HexColor)

registerFont(TTFont(_FONT, OWN_FONT))


def write_pdf(stream: BinaryIO, drawings: Sequence[Drawing], points: float = 480) -> None:
    """A page for each, `points` wide."""
    # Its default font is not embedded. The type stubs take the name of a font for a number.
    canvas = Canvas(stream, invariant=True, initialFontName=_FONT)  # type: ignore[arg-type]
    canvas.setTitle(printable(drawings[0].title))
    figures = {figure.name: figure for drawing in drawings for figure in drawing.figures()}
    for drawing in drawings:
        unit = points / drawing.width
        canvas.setPageSize((points, drawing.height * unit))
        canvas.transform(unit, 0, 0, -unit, 0, drawing.height * unit)
        _draw(canvas, [Box(0, 0, drawing.width, drawing.height, PAPER), *drawing.shapes])
        canvas.showPage()
    for name, figure in figures.items():
        canvas.beginForm(name, -1, -1, 1, 1)
        _draw(canvas, figure.shapes)
        canvas.endForm()
    canvas.save()


def _draw(canvas: Canvas, shapes: Iterable[Shape]) -> None:
    canvas.setLineCap(_ROUND)
    for shape in shapes:
        match shape:
            case Box(x, y, width, height, fill):
                canvas.setFillColor(_colour(fill))
                canvas.rect(x, y, width, height, stroke=0, fill=1)
            case Disc((x, y), radius, fill):
                canvas.setFillColor(_colour(fill))
                canvas.circle(x, y, radius, stroke=0, fill=1)
            case Polygon(points, fill):
                _fill(canvas, [points], fill)
            case Polyline(start, end, width, colour):
                canvas.setStrokeColor(_colour(colour))
                canvas.setLineWidth(width)
                canvas.line(*start, *end)
            case Text():
                _write(canvas, shape)
            case Stamp(figure, centre):
                canvas.saveState()
                canvas.translate(*centre)
                canvas.doForm(figure.name)
                canvas.restoreState()


def _fill(canvas: Canvas, curves: Iterable[Sequence[Point]], colour: Colour) -> None:
    path = canvas.beginPath()
    for first, *others in curves:
        path.moveTo(*first)
        for point in others:
            path.lineTo(*point)
    canvas.setFillColor(_colour(colour))
    canvas.drawPath(path, stroke=0, fill=1, fillMode=_NON_ZERO)


def _write(canvas: Canvas, shape: Text) -> None:
    text, (x, y) = printable(shape.text), shape.at
    if not all(map(_needs_no_typesetting, text)):
        from queens_tui.export.pictures.typesetting import outlines

        _fill(canvas, outlines(shape), shape.colour)
        return
    size = shape.size * NARROWING
    left = x - canvas.stringWidth(text, _FONT, size) * list(Anchor).index(shape.anchor) / 2
    canvas.setFillColor(_colour(shape.colour))
    line = canvas.beginText()
    line.setFont(_FONT, size)
    line.setTextTransform(1, 0, 0, -1, left, y + BASELINE * shape.size)
    line.textOut(text)
    canvas.drawText(line)


@cache
def _needs_no_typesetting(letter: str) -> bool:
    """Whether the embedded font has it, and it is written from left to right."""
    return font_with(letter) == OWN_FONT and unicodedata.bidirectional(letter) not in ("R", "AL")
