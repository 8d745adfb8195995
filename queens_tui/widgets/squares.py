"""Drawing one square of the board, at any size."""

from enum import Enum, auto
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from rich.segment import Segment

from queens_tui.widgets import sprites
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
    brackets: str = ""
    bold: bool = False


_GLYPHS = {Piece.QUEEN: "♛Q", Piece.ATTACKED: "♕X", Piece.PINNED: "♚P"}
_BADGES = {Piece.ATTACKED: "×X", Piece.PINNED: "●P"}

_Cell = tuple[str, str, str]
"""Character, ink and paper."""


@lru_cache(maxsize=8192)
def draw_square(
    look: SquareStyle, width: int, height: int, ascii: bool
) -> tuple[tuple[Segment, ...], ...]:
    cells: list[list[_Cell]] = [[(" ", look.ink, look.paper)] * width for _ in range(height)]

    def write(y: int, x: int, text: str, ink: str = look.ink, paper: str = look.paper) -> None:
        for offset, char in enumerate(text[: width - x]):
            if char != " ":
                cells[y][x + offset] = char, ink, paper

    for stroke in look.strokes:
        for y, x in _along(stroke, width, height):
            crossing = {cells[y][x][0], stroke} == {"╲", "╱"}
            write(y, x, "╳" if crossing else stroke, look.stroke_ink)
    if look.piece and height == 1:
        write(0, (width - 1) // 2, _GLYPHS[look.piece][ascii])
    elif look.piece:
        art, badge_line = sprites.queen(width, height, ascii)
        for y, line in enumerate(art):
            write(y, 0, line)
        if look.piece in _BADGES:
            colours = (look.ink, look.paper) if ascii else (look.paper, look.ink)
            write(badge_line, (width - 1) // 2, _BADGES[look.piece][ascii], *colours)
    for y, text in enumerate(look.text[:height], max(0, (height - len(look.text)) // 2)):
        write(y, max(0, (width - len(text) + (width == 3)) // 2), text)
    if look.brackets and width > 2:
        _bracket(cells, look)
    bold = look.bold or look.piece is not None
    return tuple(
        tuple(
            Segment("".join(cell[0] for cell in run), style(ink, paper, bold))
            for (ink, paper), run in groupby(line, key=lambda cell: cell[1:])
        )
        for line in cells
    )


def _along(stroke: str, width: int, height: int) -> list[tuple[int, int]]:
    if stroke == "─":
        return [((height - 1) // 2, x) for x in range(width)]
    if stroke == "│":
        return [(y, (width - 1) // 2) for y in range(height)]
    falling = [(y, (2 * y + 1) * width // (2 * height)) for y in range(height)]
    return falling if stroke == "╲" else [(y, width - 1 - x) for y, x in falling]


def _bracket(cells: list[list[_Cell]], look: SquareStyle) -> None:
    """In the corners of a large square, or at the sides of a small one, where there is room."""
    if len(cells) >= 3:
        marks = zip((0, 0, -1, -1), (0, -1, 0, -1), "┌┐└┘", strict=True)
    else:
        marks = zip((0, 0), (0, -1), look.brackets, strict=True)
    for y, x, char in marks:
        if cells[y][x][0] in " ─╲╱":
            cells[y][x] = char, look.ink, look.paper
