"""The simplest trace: a list of columns on each line, as a program prints its board."""

import re
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import NamedTuple

from queens_tui.engine.events import NOWHERE, Event, Load, Move, Place, Remove
from queens_tui.engine.runs.event_checker import IllegalEventError
from queens_tui.traces.lines import refuse_if_too_long
from queens_tui.traces.piped import Lines

_CELL = r"(?:-?\d{1,9}|None|null|nil|_)"
_CELLS = rf"\s*(?:{_CELL}(?:[\s,;]+{_CELL})*[\s,;]*)?"
_LIST = re.compile(rf"{_CELLS}|[^\[({{]*[\[({{]({_CELLS})[\])}}][^\[({{]*")
_SAMPLE_LINES = 5000
_SAMPLE_SECONDS = 1.0


class Listing(NamedTuple):
    n: int
    base: int


def numbers_in(text: str) -> list[int] | None:
    """A line's list: bare, or in brackets with any words around them. None if it has none."""
    refuse_if_too_long(text)
    if not (found := _LIST.fullmatch(text.strip())):
        return None
    cells = re.findall(_CELL, found[0] if found[1] is None else found[1])
    return [int(cell) if cell[-1].isdigit() else NOWHERE for cell in cells]


def survey(lines: Lines, n: int | None, base: int | None) -> Listing | None:
    """N and the first column's number, as far as the first lists show them."""
    longest, lowest, highest, seen, due = 0, 1, 0, 0, None
    for _, text in lines:
        if '"event":' in text:
            return None  # Events in some other form of JSON, whose numbers are no boards.
        if numbers := numbers_in(text):
            longest, seen = max(longest, len(numbers)), seen + 1
            lowest, highest = min(lowest, *numbers), max(highest, *numbers)
            due = due or monotonic() + _SAMPLE_SECONDS
        if (
            seen >= _SAMPLE_LINES
            or (due and monotonic() > due)
            or (seen and n and base is not None)
        ):
            break
    if not seen:
        return None
    if base is None:
        # A list from 1 may mark an empty row with 0, and then only its highest column tells.
        size = n or longest
        base = int(highest >= size if lowest > 0 else lowest == 0 and highest == size)
    return Listing(n or max(longest, highest + 1 - base), base)


def changes(held: Sequence[int], numbers: list[int], listing: Listing) -> Iterator[Event]:
    """The events that turn the board into this list. The caller plays each as it comes."""
    n, base = listing
    if len(numbers) > n or max(numbers, default=0) >= n + base:
        raise IllegalEventError(
            f"this list does not fit N = {n} with columns from {base}; -n and --base set those"
        )
    queens = [max(number - base, NOWHERE) for number in numbers] + [NOWHERE] * (n - len(numbers))
    rows = [row for row in range(n) if queens[row] != held[row]]
    if NOWHERE not in queens and len(rows) > 1 and sum(held[r] == NOWHERE for r in rows) in (0, n):
        yield Load(tuple(queens))
    elif NOWHERE not in queens and NOWHERE not in held:
        yield from (Move(row, queens[row]) for row in rows)
    else:
        yield from [Remove(row, held[row]) for row in reversed(rows) if held[row] != NOWHERE]
        yield from (Place(row, queens[row]) for row in rows if queens[row] != NOWHERE)
