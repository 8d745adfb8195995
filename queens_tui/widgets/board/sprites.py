"""The queen at every size, and the quarter blocks that large shapes are drawn in."""

from collections.abc import Callable
from functools import cache
from math import dist

_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"

# Each keeps a margin all round, so that it never runs into its neighbour.
_SMALL = {
    2: ("◣▲◢", "▀▀▀"),
    3: ("• • •", "◣▲▲▲◢", "▀▀▀▀▀"),
    4: ("● ● ●", "▚▐▌█▐▌▞", "▜███▛", "▝▀▀▀▀▀▘"),
    5: ("●  ●  ●", "▙ ▗█▖ ▟", "▜█████▛", "▜███▛", "▝▀▀▀▀▀▘"),
    6: ("● ● ●", "●  █ █ █  ●", "▝▙▖█▄█▄█▗▟▘", "▝███████▘", "▐█████▌", "▝▀▀▀▀▀▀▀▘"),
}
_ASCII = {
    2: ("\\^/", "[Q]"),
    3: ("o o o", "\\Q/", "==="),
    4: ("o  o  o", "\\ | /", "\\Q/", "====="),
}
# Of the right half of a large queen, in a square from -0.5 to 0.5 with y downwards.
_PEARLS = (0, -0.35), (0.18, -0.31), (0.35, -0.21)
_SPIKE_FEET = 0, 0.09, 0.19


def quarters(width: int, height: int, inside: Callable[[int, int], bool]) -> list[str]:
    """Cells from a test of their pixels (x, y), of which each has two by two."""
    return [
        "".join(
            _QUARTERS[sum(inside(2 * x + bit % 2, 2 * y + bit // 2) << bit for bit in range(4))]
            for x in range(width)
        )
        for y in range(height)
    ]


@cache
def queen(width: int, height: int, ascii: bool) -> tuple[str, ...]:
    """Its lines, filling a square of two lines or more."""
    if not ascii and height not in _SMALL:

        def inside(x: int, y: int) -> bool:
            return _in_queen(abs((x + 0.5) / (2 * width) - 0.5), (y + 0.5) / (2 * height) - 0.5)

        return tuple(quarters(width, height, inside))
    art = _ASCII[min(height, 4)] if ascii else _SMALL[height]
    top = (height - len(art)) // 2
    lines = [""] * top + list(art) + [""] * (height - len(art) - top)
    return tuple((" " * ((width - len(line)) // 2) + line).ljust(width) for line in lines)


def _in_queen(x: float, y: float) -> bool:
    if y > 0.1:
        return y < 0.41 and x < (0.25 - (y - 0.1) * 0.3 if y < 0.3 else 0.29)
    for (tip_x, tip_y), foot in zip(_PEARLS, _SPIKE_FEET, strict=True):
        down = (y - tip_y) / (0.1 - tip_y)
        on_spike = down >= 0 and abs(x - tip_x - (foot - tip_x) * down) < 0.012 + 0.055 * down
        if on_spike or dist((x, y), (tip_x, tip_y)) < 0.055:
            return True
    return False
