"""Drawing one square of the board, at any size."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import chain, groupby, product
from typing import NamedTuple

from msgspec import Struct
from rich.segment import Segment

from queens_tui.widgets.board import sprites
from queens_tui.widgets.palette import style


class Piece(Enum):
    QUEEN = auto()
    ATTACKED = auto()
    PINNED = auto()


class SquareStyle(Struct, frozen=True):
    """All that decides how a square is drawn."""

    paper: str
    ink: str
    piece: Piece | None = None
    text: tuple[str, ...] = ()
    strokes: str = ""
    """The lines that cross it, of `│─╲╱`."""
    stroke_ink: str = ""
    links: frozenset[tuple[int, int]] = frozenset()
    """The steps, down and across, to the neighbouring squares that a line of attack leads to."""
    corners: bool = False
    bold: bool = False
    shift: tuple[int, int] = (0, 0)
    """How many lines and cells a sliding queen is from the middle."""


class Drawn(NamedTuple):
    lines: tuple[tuple[Segment, ...], ...]
    half: tuple[str, ...]
    """The colours of the half-line that a square of a line and a half shares with the next."""


_GLYPHS = {Piece.QUEEN: "♛Q", Piece.ATTACKED: "♛X", Piece.PINNED: "♛P"}
_BADGES = {Piece.ATTACKED: "×X", Piece.PINNED: "•P"}


@lru_cache(maxsize=8192)
def draw_square(look: SquareStyle, width: int, halves: int, odd_row: bool, ascii: bool) -> Drawn:
    height = halves // 2
    cells = [[(" ", look.ink)] * width for _ in range(height)]

    def write(y: int, x: int, text: str, ink: str = look.ink) -> None:
        for at, char in enumerate(text, x):
            if char != " " and 0 <= y < height and 0 <= at < width:
                cells[y][at] = char, ink

    def on_stroke(x: int, y: int) -> bool:
        return any(_on_stroke(stroke, x, y, width, halves) for stroke in look.strokes)

    skipped = halves % 2 * odd_row
    if ascii:
        for stroke in look.strokes:
            for y in range(height):
                write(y, *_ascii_stroke(stroke, y, width, height), look.stroke_ink)
    elif look.strokes:
        quarters = sprites.quarters(width, height, lambda x, y: on_stroke(x, y + skipped))
        for y, line in enumerate(quarters):
            write(y, 0, line, look.stroke_ink)
    for y, text in enumerate(look.text[:height], max(0, (height - len(look.text)) // 2)):
        write(y, max(0, (width - len(text) + (width == 3)) // 2), text)
    if look.corners and width > 2:
        corners = product((0, height - 1), (0, width - 1))
        for (y, x), mark in zip(corners, "┌┐└┘" if height > 1 else "[]", strict=False):
            write(y, x, mark)
    if look.piece:
        down, across = look.shift
        if height == 1:
            write(down, (width - 1) // 2 + across, _GLYPHS[look.piece][ascii])
        for y, line in enumerate(sprites.queen(width, height, ascii) if height > 1 else ()):
            write(y + down, across, line)
        # The badge has a corner to itself, clear of the queen.
        if look.piece in _BADGES and not (ascii and height == 1):
            write(0, width - 1, _BADGES[look.piece][ascii])
    for down, across in look.links:
        # No square lies between the two, so the line is drawn in the margin beside the queen.
        y = (height - 1) // 2 if not down else height - 1 if down > 0 else 0
        x = width - 1 if across > 0 or width == 2 else 0
        x = width // 2 if not across and height > 6 else x
        write(y, x, "━" if not down else "┃" if not across else "╲" if down == across else "╱")
    bold = look.bold or look.piece is not None
    lines = tuple(
        tuple(
            Segment("".join(char for char, _ in run), style(ink, look.paper, bold))
            for ink, run in groupby(line, key=lambda cell: cell[1])
        )
        for line in cells
    )
    shared = 0 if odd_row else halves - 1
    crossed = (on_stroke(2 * x, shared) and on_stroke(2 * x + 1, shared) for x in range(width))
    return Drawn(lines, tuple(look.stroke_ink if one else look.paper for one in crossed))


def joined(squares: Iterable[Drawn]) -> list[list[Segment]]:
    """The lines of a row of squares."""
    return [list(chain(*parts)) for parts in zip(*(one.lines for one in squares), strict=True)]


def _on_stroke(stroke: str, x: int, y: int, width: int, halves: int) -> bool:
    """In pixels of half a cell by half a line. A diagonal goes from corner to corner."""
    if stroke == "│":
        return x in (width - 1, width)
    if stroke == "─":
        return y == (halves - 1) // 2
    x = x if stroke == "╲" else 2 * width - 1 - x
    return y * 2 * width < (x + 1) * halves and x * halves < (y + 1) * 2 * width


def _ascii_stroke(stroke: str, y: int, width: int, height: int) -> tuple[int, str]:
    if stroke == "─":
        return 0, "-" * width if y == (height - 1) // 2 else ""
    if stroke == "│":
        return (width - 1) // 2, "|"
    first, last = y * width // height, (y + 1) * width // height
    if stroke == "╲":
        return first, "\\".ljust(last - first, "_")
    return width - last, "/".rjust(last - first, "_")
