"""What the pictures of all panels share: their lettering, heading, notes and legend."""

from collections.abc import Iterable, Sequence

from queens_tui.export.pictures.figures import FAINT_INK, INK
from queens_tui.export.pictures.legend import Entry, with_legend
from queens_tui.export.pictures.shapes import (
    Anchor,
    Colour,
    Drawing,
    Point,
    Shape,
    Text,
    moved,
    text_width,
    wrapped,
)

SIZE = 0.6
WIDTH = 17
"""The least width, so that the letters of a small picture are not huge."""
_MARGIN, _TOP = 0.5, 1.8


def label(x: float, y: float, text: str, colour: Colour = INK) -> Text:
    return Text((x, y), text, SIZE, colour, Anchor.START)


def centred(x: float, y: float, text: str, colour: Colour = INK, room: float = 99) -> Text:
    """It shrinks to fit `room`."""
    return Text((x, y), text, min(SIZE, room / (text_width(text, 1) or 1)), colour)


def framed(
    heading: str,
    shapes: Iterable[Shape],
    width: float,
    height: float,
    notes: Iterable[str] = (),
    legend: Sequence[Entry] = (),
) -> Drawing:
    """`shapes` lie between (0, 0) and (width, height). The title holds the heading and notes."""
    inner, notes = max(width, WIDTH), [note for note in notes if note]
    middle, y = inner / 2 + _MARGIN, _TOP + height + 0.7
    size = min(1.2 * SIZE, inner / text_width(heading, 1))
    placed = [moved(shape, corner_for(width)) for shape in shapes]
    placed.append(Text((middle, 0.85), heading, size, INK))
    for note in notes:
        for line in wrapped(note, inner, SIZE):
            placed.append(centred(middle, y, line, FAINT_INK))
            y += 1.4 * SIZE
    drawing = Drawing(inner + 2 * _MARGIN, y, " ".join([f"{heading}.", *notes]), placed)
    return with_legend(drawing, legend, SIZE)


def corner_for(width: float) -> Point:
    """Where `framed` puts the top left corner of its shapes."""
    return (max(width, WIDTH) - width) / 2 + _MARGIN, _TOP
