"""Phrases about squares and lines that every solver's sentences share."""

from collections.abc import Iterable
from itertools import islice

from queens_tui.engine.board import Square
from queens_tui.text import plural


def at(square: Square) -> str:
    return f"row {square[0]:,}, column {square[1]:,}"


def shared_line(one: Square, other: Square) -> str:
    """The line on which two squares lie, such as `the diagonal row + col = 5`."""
    (row, col), (other_row, other_col) = one, other
    if col == other_col:
        return f"column {col:,}"
    if row + col == other_row + other_col:
        return f"the diagonal row + col = {row + col:,}"
    return f"the diagonal row - col = {row - col:,}"


def solved(n: int) -> str:
    return f"Solved: {plural(n, 'queen')}, and no two share a line."


def clash(one: Square, other: Square) -> str:
    return f"at {at(one)} and at {at(other)} share {shared_line(one, other)}"


def change_in_attacks(before: int, after: int) -> str:
    if before == after:
        return f"Attacks stay at {after:,}"
    return f"Attacks {'fall' if after < before else 'rise'} from {before:,} to {after:,}"


def brief(numbers: Iterable[int], most: int = 40) -> str:
    """Numbers in a row, cut short if there are many."""
    shown = [str(number) for number in islice(numbers, most + 1)]
    return " ".join(shown if len(shown) <= most else [*shown[:most], "…"])
