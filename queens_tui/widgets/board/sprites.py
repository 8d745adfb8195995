"""The queen at every size, in block elements: the only shapes that every terminal fits to a cell.

A picture is a bitmap of eight by eight bits to a cell. It can be moved by part of a cell, and each
cell then takes the block element that differs from it least.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import dist
from typing import NamedTuple

from queens_tui.helpers.text import EIGHTHS

BITS = 8
Bitmap = tuple[int, ...]
"""A number for each row of bits, whose lowest bit is the leftmost."""


class Block(NamedTuple):
    char: str
    reversed: bool = False
    """Whether ink and paper change places, as they must for a cell's upper eighths."""


# By width and height. A digit stands for so many upper eighths of a cell.
_DRAWN = {
    (4, 2): ("▚▟▙▞", " 66 "),
    (5, 2): ("▗▖▆▗▖", " 666 "),
    (7, 3): (" ▖ ▅ ▗ ", " ▝▙█▟▘ ", " ▝555▘ "),
    (9, 4): (" ▗  ▅  ▖ ", " ▝▙▗█▖▟▘ ", "  ▜███▛  ", " ▝44444▘ "),
    (11, 5): ("     ▄     ", " ▝▌ ▗█▖ ▐▘ ", "  ▜▙███▟▛  ", "   ▜███▛   ", "  ▝55555▘  "),
}
_ASCII = {
    2: ("\\^/", "[Q]"),
    3: ("o o o", "\\Q/", "==="),
    4: ("o  o  o", "\\ | /", "\\Q/", "====="),
}
# Of the right half of a large queen, in a square from -0.5 to 0.5 with y downwards.
_PEARLS = (0, -0.35), (0.18, -0.31), (0.35, -0.21)
_SPIKE_FEET = 0, 0.09, 0.19


def _mask(inside: Callable[[int, int], object]) -> int:
    return sum(1 << (BITS * y + x) for y in range(BITS) for x in range(BITS) if inside(x, y))


@cache
def _masks() -> dict[Block, int]:
    masks = {}
    for bits, char in enumerate(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"):
        masks[Block(char)] = _mask(lambda x, y, bits=bits: bits >> (x // 4 + y // 4 * 2) & 1)  # type: ignore[misc]
    for eighths, char in enumerate(EIGHTHS[1:-1], 1):
        upper = (1 << BITS * (BITS - eighths)) - 1
        masks[Block(char, True)], masks[Block(char)] = upper, masks[Block("█")] ^ upper
    return masks


@lru_cache(maxsize=4096)
def _nearest(mask: int) -> Block:
    masks = _masks()
    return min(masks, key=lambda block: (masks[block] ^ mask).bit_count())


@cache
def _bitmap(width: int, height: int) -> Bitmap:
    across, down = BITS * width, BITS * height
    if art := _DRAWN.get((width, height)):
        upper = {
            str(BITS - eighths): Block(char, True) for eighths, char in enumerate(EIGHTHS[1:-1], 1)
        }
        cells = [[_masks()[upper.get(char, Block(char))] for char in line] for line in art]
        return tuple(
            sum((mask >> BITS * y & 255) << BITS * x for x, mask in enumerate(line))
            for line in cells
            for y in range(BITS)
        )
    # Across, a block element changes only at half a cell.
    return tuple(
        sum(
            15 << x
            for x in range(0, across, 4)
            if _in_queen(abs((x + 2) / across - 0.5), (y + 0.5) / down - 0.5)
        )
        for y in range(down)
    )


@lru_cache(maxsize=512)
def queen(width: int, height: int, shift: tuple[int, int] = (0, 0)) -> list[list[Block]]:
    """The cells of a square of two lines or more, with her moved down and across by some bits."""
    down, across = shift
    bitmap = _bitmap(width, height)
    rows = [bitmap[y - down] if 0 <= y - down < len(bitmap) else 0 for y in range(len(bitmap))]
    rows = [row << across if across > 0 else row >> -across for row in rows]

    def cell(x: int, y: int) -> Block:
        part = enumerate(rows[BITS * y : BITS * (y + 1)])
        return _nearest(sum((row >> BITS * x & 255) << BITS * at for at, row in part))

    return [[cell(x, y) for x in range(width)] for y in range(height)]


def ascii_queen(height: int) -> tuple[str, ...]:
    return _ASCII[min(height, 4)]


def _in_queen(x: float, y: float) -> bool:
    if y > 0.1:
        return y < 0.39 and x < (0.25 - (y - 0.1) * 0.3 if y < 0.3 else 0.29)
    for (tip_x, tip_y), foot in zip(_PEARLS, _SPIKE_FEET, strict=True):
        down = (y - tip_y) / (0.1 - tip_y)
        on_spike = down >= 0 and abs(x - tip_x - (foot - tip_x) * down) < 0.02 + 0.045 * down
        if on_spike or dist((x, y), (tip_x, tip_y)) < 0.05:
            return True
    return False
