"""A drawing as a vector PDF, with its font embedded."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from queens_tui.export.pictures.fonts import NARROWING, drawable
from queens_tui.export.pictures.shapes import (
    BASELINE,
    PAPER,
    Anchor,
    Box,
    Colour,
    Disc,
    Drawing,
    Polygon,
    Polyline,
    Shape,
    Stamp,
    Text,
    moved,
)
from queens_tui.export.pictures.typesetting import own_settings
from queens_tui.text import printable

_ANCHORS = {Anchor.START: "left", Anchor.MIDDLE: "center", Anchor.END: "right"}
_UNPAINTED = "none"


def write_pdf(stream: BinaryIO, drawings: Sequence[Drawing], points: float = 480) -> None:
    """A page for each, `points` wide."""
    about = {"Title": printable(drawings[0].title), "CreationDate": None}
    texts = (one.text for page in drawings for one in page.shapes if isinstance(one, Text))
    with own_settings("".join(texts)), PdfPages(stream, metadata=about) as pages:
        for drawing in drawings:
            pages.savefig(_page_of(drawing, points))


def _page_of(drawing: Drawing, points: float) -> Figure:
    unit = points / drawing.width
    page = Figure((points / 72, drawing.height * unit / 72), facecolor=PAPER)
    onto_page = Affine2D().scale(1 / drawing.width, -1 / drawing.height).translate(0, 1)
    transform = onto_page + page.transFigure
    painted = [path for shape in drawing.shapes for path in _paths(shape)]
    paths, fills, strokes, widths = zip(*painted, strict=True) if painted else [()] * 4
    page.add_artist(
        PathCollection(
            paths,
            facecolors=fills,
            edgecolors=strokes,
            linewidths=[width * unit for width in widths],
            capstyle="round",
            snap=False,
            transform=transform,
        )
    )
    for (x, y), text, size, colour, anchor in (s for s in drawing.shapes if isinstance(s, Text)):
        page.text(
            x,
            y + BASELINE * size,
            drawable(text),
            color=colour,
            size=size * unit * NARROWING,
            horizontalalignment=_ANCHORS[anchor],
            transform=transform,
        )
    return page


def _paths(shape: Shape) -> Iterator[tuple[Path, Colour, Colour, float]]:
    """Each with its fill, its stroke and that stroke's width. Text has none."""
    match shape:
        case Box(x, y, width, height, fill):
            corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height)
            yield from _paths(Polygon(corners, fill))
        case Disc(centre, radius, fill):
            yield Path.circle(centre, radius), fill, _UNPAINTED, 0
        case Polygon(points, fill):
            yield Path([*points, points[0]], closed=True), fill, _UNPAINTED, 0
        case Polyline(start, end, width, colour):
            yield Path([start, end]), _UNPAINTED, colour, width
        case Stamp(figure, centre):
            for part in figure.shapes:
                yield from _paths(moved(part, centre))
