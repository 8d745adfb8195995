"""Drawing one square of the board, at any size."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby, product
from typing import NamedTuple

from msgspec import Struct
from rich.segment import Segment

from queens_tui.helpers.text import BRAILLE, BRAILLE_BITS
from queens_tui.widgets.board import sprites
from queens_tui.widgets.board.sprites import BITS
from queens_tui.widgets.palette import style

Ray = tuple[int, int]
"""From the middle of a square towards a neighbouring one: a step down, and a step across."""
NEAR = 2
"""The length of a ray between neighbours. With no square between, it takes their margins."""
Drawn = tuple[tuple[Segment, ...], ...]


class SquareStyle(Struct, frozen=True):
    """All that decides how a square is drawn."""

    paper: str
    ink: str
    queen: str = ""
    """Her colour, if there is one."""
    badge: str = ""
    """`×` or `•`, for a queen who is attacked or pinned."""
    text: tuple[str, ...] = ()
    rays: frozenset[Ray] = frozenset()
    """The lines of attack that start on it, end on it or cross it."""
    ray_ink: str = ""
    corners: bool = False
    bold: bool = False
    shift: tuple[int, int] = (0, 0)
    """How far down and across a moving queen is from the middle, in eighths of a cell."""


class _Cell(NamedTuple):
    char: str
    ink: str
    reversed: bool = False


_Cells = dict[tuple[int, int], _Cell]
_ASCII_BADGES = {"×": "X", "•": "P"}


@lru_cache(maxsize=8192)
def draw_square(look: SquareStyle, width: int, height: int, ascii: bool) -> Drawn:
    front = _centred(look.text[:height], width, height, look.ink)
    if look.queen:
        front |= _queen(look, width, height, ascii)
    if look.corners and width > 2:
        corners = product((0, height - 1), (0, width - 1))
        marks = zip(corners, "┌┐└┘" if height > 1 else "[]", strict=False)
        front |= {place: _Cell(mark, look.ink) for place, mark in marks}
    cells = _rays(look.rays, look.ray_ink, width, height, ascii) | front
    if height > 1 and not look.corners:
        near = [ray for ray in look.rays if NEAR in map(abs, ray)]
        margins = _rays(near, look.ray_ink, width, height, ascii).items()
        cells |= {
            (y, x): cell
            for (y, x), cell in margins
            if x in (0, width - 1) and not _is_badge(front.get((y, x)))
        }
    blank, bold = _Cell(" ", look.ink), look.bold or (bool(look.queen) and height == 1)

    def line(y: int) -> Iterator[Segment]:
        row = (cells.get((y, x), blank) for x in range(width))
        for (ink, reverse), run in groupby(row, key=lambda cell: cell[1:]):
            colours = (look.paper, ink) if reverse else (ink, look.paper)
            yield Segment("".join(cell.char for cell in run), style(*colours, bold and not reverse))

    return tuple(tuple(line(y)) for y in range(height))


def joined(squares: Iterable[Drawn]) -> list[list[Segment]]:
    """The lines of a row of squares."""
    return [list(chain(*parts)) for parts in zip(*squares, strict=True)]


def _centred(lines: tuple[str, ...], width: int, height: int, ink: str) -> _Cells:
    return {
        (y, x): _Cell(char, ink)
        for y, text in enumerate(lines, (height - len(lines)) // 2)
        for x, char in enumerate(text, max(0, (width - len(text) + (width == 3)) // 2))
        if char != " "
    }


def _queen(look: SquareStyle, width: int, height: int, ascii: bool) -> _Cells:
    badge = _ASCII_BADGES.get(look.badge, "") if ascii else look.badge
    if height > 1 and not ascii:
        cells = {
            (y, x): _Cell(block.char, look.queen, block.reversed)
            for y, line in enumerate(sprites.queen(width, height, look.shift))
            for x, block in enumerate(line)
            if block.char != " "
        }
    else:
        art: tuple[str, ...]
        if ascii and height == 1:
            art, badge = (badge or "Q",), ""
        else:
            art = sprites.ascii_queen(height) if ascii else ("♛",)
        down, across = ((part + BITS // 2) // BITS for part in look.shift)
        still = _centred(art, width, height, look.queen)
        cells = {(y + down, x + across): cell for (y, x), cell in still.items()}
    if badge:
        corners = (0, width - 1), (height - 1, width - 1)
        cells[next((at for at in corners if at not in cells), corners[0])] = _Cell(badge, look.ink)
    return cells


def _is_badge(cell: _Cell | None) -> bool:
    return cell is not None and cell.char in "×•XP"


def _rays(rays: Iterable[Ray], ink: str, width: int, height: int, ascii: bool) -> _Cells:
    """Dotted lines, under all else on the square. A cell has two dots across and four down."""
    bits: dict[tuple[int, int], int] = {}
    letters = {}
    for ray in sorted(rays):
        dots = _dots(ray, 2 * width, 4 * height)
        if ray in ((NEAR, 0), (-NEAR, 0)):
            dots = [(2 * width - 1, y) for _, y in dots]
        if ascii and all(ray):
            lines = (list(run) for _, run in groupby(dots, lambda dot: dot[1] // 4))
            dots = [
                line[0 if ray[1] < 0 else -1] if abs(ray[0]) == NEAR else line[len(line) // 2]
                for line in lines
            ]
        for x, y in dots:
            cell = y // 4, x // 2
            bits[cell] = bits.get(cell, 0) | BRAILLE_BITS[x % 2][3 - y % 4]
            letters[cell] = "|" if not ray[1] else "-" if not ray[0] else "/\\"[ray[0] == ray[1]]
    chars = letters if ascii else {cell: chr(BRAILLE + dots) for cell, dots in bits.items()}
    return {cell: _Cell(char, ink) for cell, char in chars.items()}


def _dots(ray: Ray, across: int, down: int) -> list[tuple[int, int]]:
    xs = range(across // 2, across) if ray[1] > 0 else range(across // 2)
    ys = range(down // 2, down) if ray[0] > 0 else range(down // 2)
    if not ray[1]:
        return [((across - 1) // 2, y) for y in ys]
    if not ray[0]:
        return [(x, (down - 1) // 2) for x in xs]
    falling = [(x, (2 * x + 1) * down // (2 * across)) for x in xs]
    return falling if ray[0] == ray[1] else [(x, down - 1 - y) for x, y in falling]
