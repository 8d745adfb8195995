"""What is counted on a board, whatever its size."""

from msgspec import Struct

from queens_tui.engine.board import Square
from queens_tui.helpers.errors import QueensError

LISTED = 10
"""How many attacks or empty rows are named before the rest are only counted."""


class Tally(Struct, frozen=True):
    attacks: int
    attacked: list[Square]
    """Enough of the attacked queens to name the first attacks."""
    empty: int
    first_empty: list[int]


def off_the_board(row: int, col: object, n: int) -> QueensError:
    return QueensError(f"row {row} holds {col!r}, but the columns are 0 to {n - 1}, or -1 for none")
