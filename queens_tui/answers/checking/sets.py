"""Marking a claimed list of all solutions."""

from collections.abc import Iterator, Sequence, Set
from functools import cache
from itertools import chain, islice

from msgspec import Struct

from queens_tui.compute.counting import count_solutions
from queens_tui.compute.jobs import solutions
from queens_tui.engine.board import Queens
from queens_tui.engine.problem import MAX_LISTED_N
from queens_tui.engine.symmetry import canonical, images
from queens_tui.helpers.errors import QueensError

_EXAMPLES = 3


class SetCheck(Struct, frozen=True):
    n: int
    up_to_symmetry: bool
    expected: int
    missing: int
    invalid: int
    repeats: dict[int, int]
    """The place in the list of each repeated board, and of the board that it repeats."""
    examples: tuple[Queens, ...]
    """Some of the missing solutions."""

    @property
    def complete(self) -> bool:
        return not (self.missing or self.invalid or self.repeats)


def require_markable(n: int) -> None:
    if n > MAX_LISTED_N:
        raise QueensError(f"--all takes N up to {MAX_LISTED_N}, not {n:,}")


def check_set(
    n: int, claimed: Sequence[Queens | None], *, unique: bool, pins: Queens | None = None
) -> SetCheck:
    """`claimed` holds the list's solutions, with None for each board that is not one."""
    require_markable(n)
    first_place: dict[Queens, int] = {}
    repeats = {}
    for place, board in enumerate(claimed):
        if board is not None:
            first = first_place.setdefault(canonical(board) if unique else board, place)
            if first != place:
                repeats[place] = first
    expected = _total(n, unique, pins)
    missing = expected - len(first_place)
    examples = islice(_missing(n, first_place.keys(), unique, pins), min(missing, _EXAMPLES))
    invalid = claimed.count(None)
    return SetCheck(n, unique, expected, missing, invalid, repeats, tuple(sorted(examples)))


@cache
def _total(n: int, unique: bool, pins: Queens | None) -> int:
    count = count_solutions(n, pins=pins, unique=unique)
    return count.solutions if count.unique is None else count.unique


def _missing(n: int, present: Set[Queens], unique: bool, pins: Queens | None) -> Iterator[Queens]:
    # A missing board is most often a turn of one that is there, which saves the search.
    turns = () if unique or pins else chain.from_iterable(map(images, present))
    named = set()
    for board in chain(turns, solutions(n, pins=pins)):
        key = canonical(board) if unique else board
        if key not in present and key not in named:
            named.add(key)
            yield key
