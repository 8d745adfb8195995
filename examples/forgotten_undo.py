"""A classic slip. Find it with: queens-tui -a examples/forgotten_undo.py"""

from collections.abc import Iterator
from random import Random

from queens_tui import Place, Reject


def solve(n: int, rng: Random) -> Iterator[Place | Reject]:
    yield from fill(n, [])


def fill(n: int, queens: list[int]) -> Iterator[Place | Reject]:
    row = len(queens)
    if row == n:
        return
    for col in range(n):
        if any(abs(c - col) in (0, row - r) for r, c in enumerate(queens)):
            yield Reject(row, col)
        else:
            yield Place(row, col)
            yield from fill(n, [*queens, col])
