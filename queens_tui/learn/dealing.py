"""Dealing a puzzle: a few given queens that exactly one solution keeps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice
from random import Random

from queens_tui.engine.board import Queens, Square
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.engine.solvers.base import below
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural

MAX_DEALT_N = 30
ALL_LISTED_UP_TO = 10
_PLACEMENTS = 400_000
"""The work that one deal may take. It is no time limit, so a seed deals the same on any machine."""
_PLACEMENTS_FOR_ONE_SEARCH = 5000


def deal(n: int, given: int, seed: int) -> Queens:
    """`given` queens with exactly one completion: a column for each row, or -1."""
    if not 4 <= n <= MAX_DEALT_N:
        why = f"N = {n} has no solution, so " if n in UNSOLVABLE else ""
        raise QueensError(f"{why}--given takes N from 4 to {MAX_DEALT_N}")
    if not 1 <= given < n:
        raise QueensError(f"--given takes from 1 to {n - 1} queens at N = {n}, not {given:,}")
    choose = _among_all if n <= ALL_LISTED_UP_TO else _by_lifting
    columns = dict(choose(n, given, Random(seed)))
    return tuple(columns.get(row, NOWHERE) for row in range(n))


def completion(queens: Queens) -> list[Square]:
    """Of a puzzle that was dealt."""
    given = [(row, col) for row, col in enumerate(queens) if col != NOWHERE]
    return next(completions(len(queens), given))


def completions(n: int, queens: list[Square]) -> Iterator[list[Square]]:
    """Every solution that keeps these safe queens, for N up to `ALL_LISTED_UP_TO`."""
    return _Completer(n).completions(queens, _PLACEMENTS)


def _among_all(n: int, given: int, rng: Random) -> Sequence[Square]:
    puzzles = _all_puzzles(n, given)
    return puzzles[below(rng, len(puzzles))]


@lru_cache(1)
def _all_puzzles(n: int, given: int) -> Sequence[Sequence[Square]]:
    solutions = list(completions(n, []))
    for size in range(given, n):
        counts = Counter(part for one in solutions for part in combinations(sorted(one), size))
        if unique := sorted(part for part, count in counts.items() if count == 1):
            break
    if size > given:
        raise QueensError(
            f"at N = {n}, no puzzle with {plural(given, 'queen')} has exactly one completion: "
            f"give --given {size} or more"
        )
    return unique


def _by_lifting(n: int, given: int, rng: Random) -> Sequence[Square]:
    """From a random solution, lift one queen after another while no second completion appears."""
    completer, fewest = _Completer(n), n - 1
    while completer.placements < _PLACEMENTS:
        kept = completer.random_solution(rng)
        for queen in sorted(kept, key=lambda _: rng.random()):
            rest = [other for other in kept if other != queen]
            if completer.has_one_completion(rest):
                kept, fewest = rest, min(fewest, len(rest))
            if len(kept) == given:
                return kept
    raise QueensError(
        f"at N = {n}, no puzzle with {plural(given, 'queen')} and exactly one completion was "
        f"found: try --given {fewest} or more"
    )


class _Completer:
    """Forward checking on bit masks. It counts its placements, so that it can be limited."""

    def __init__(self, n: int) -> None:
        self.n, self.placements, self._limit = n, 0, 0

    def has_one_completion(self, queens: list[Square]) -> bool:
        """False too if that takes too long to prove."""
        found = list(islice(self.completions(queens, _PLACEMENTS_FOR_ONE_SEARCH), 2))
        return len(found) == 1 and self.placements < self._limit

    def random_solution(self, rng: Random) -> list[Square]:
        """Empty if this try finds none."""
        return next(self.completions([], _PLACEMENTS_FOR_ONE_SEARCH, rng), [])

    def completions(
        self, queens: list[Square], placements: int, rng: Random | None = None
    ) -> Iterator[list[Square]]:
        self._limit = self.placements + placements
        safe = dict.fromkeys(range(self.n), (1 << self.n) - 1)
        for queen in queens:
            safe = self._place(safe, *queen)
        return self._extend(queens, safe, rng)

    def _extend(
        self, queens: list[Square], safe: dict[int, int], rng: Random | None
    ) -> Iterator[list[Square]]:
        if not safe:
            yield queens
            return
        row = min(safe, key=lambda row: safe[row].bit_count())
        cols = [col for col in range(self.n) if safe[row] >> col & 1]
        while cols and self.placements < self._limit:
            col = cols.pop(below(rng, len(cols)) if rng else 0)
            yield from self._extend([*queens, (row, col)], self._place(safe, row, col), rng)

    def _place(self, safe: dict[int, int], row: int, col: int) -> dict[int, int]:
        self.placements += 1
        bit = 1 << col
        return {
            other: mask & ~(bit | bit << abs(other - row) | bit >> abs(other - row))
            for other, mask in safe.items()
            if other != row
        }
