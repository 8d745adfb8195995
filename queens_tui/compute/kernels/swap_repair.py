"""Sosic and Gu's search: a greedy start on a random permutation, then repair by swaps.

Rows above `placed` hold queens that are safe from each other, with their diagonals marked in a
bitset. The rows from `placed` on hold the spare columns. Each kernel does a bounded slice of
work, so that its caller can report progress and be interrupted.
"""

import numpy as np
from numpy.typing import NDArray

from queens_tui.compute.kernels.compiler import compiled
from queens_tui.compute.kernels.instructions import prefetch
from queens_tui.compute.kernels.layout import Words

QueensArray = NDArray[np.int32]

_AHEAD = 32
"""How many candidates early a diagonal's cache line is asked for."""


@compiled
def shuffle(queens: QueensArray, start: int, stop: int, key: int) -> int:
    """Grow a random permutation of the columns below `start` to one of those below `stop`."""
    for row in range(start, stop):
        other = _draw(key, row, row + 1)
        queens[row] = queens[other]
        queens[other] = row
    return stop  # Every kernel gives a number.


@compiled
def place(queens: QueensArray, taken: Words, placed: int, start: int, stop: int) -> int:
    """Offer the spare columns in `queens[start:stop]`, in turn, to the first row without a queen.

    They are in random order already, so reading them in sequence is as good as drawing them, and
    tells early which diagonals will be looked at. Returns the new `placed`.
    """
    n = len(queens)
    for spare in range(start, stop):
        upcoming = queens[np.uint64(min(spare + _AHEAD, n - 1))]
        prefetch(taken, _rising(n, placed, upcoming) >> 6)
        prefetch(taken, _falling(n, placed, upcoming) >> 6)
        col, displaced = queens[np.uint64(spare)], queens[np.uint64(placed)]
        # Arithmetic in place of a branch, which would be mispredicted a third of the time.
        safe = _is_safe(taken, n, placed, col)
        _flip(taken, n, placed, col, safe)
        change = (col ^ displaced) & -safe
        queens[np.uint64(spare)], queens[np.uint64(placed)] = col ^ change, displaced ^ change
        placed += safe
    return placed


@compiled
def repair(queens: QueensArray, taken: Words, row: int, tries: int, key: int) -> bool:
    """Make `row`, the first without a queen, safe by swapping columns with a random row."""
    n, col = len(queens), queens[row]
    for attempt in range(tries):
        other = _draw(key, attempt, n)
        offered = queens[other]
        if not _is_safe(taken, n, row, offered):
            continue
        if other < row:
            if not _is_safe(taken, n, other, col) or row - other == abs(col - offered):
                continue
            _flip(taken, n, other, offered, 1)
            _flip(taken, n, other, col, 1)
        _flip(taken, n, row, offered, 1)
        queens[row], queens[other] = offered, col
        return True
    return False


@compiled
def _draw(key: int, index: int, bound: int) -> int:
    """The `index`-th number of SplitMix64's stream for `key`, scaled to below `bound`."""
    bits = np.uint64(key) + np.uint64(index) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits >> np.uint64(32))) * bound >> 32


@compiled
def _rising(n: int, row: int, col: int) -> int:
    return row + col


@compiled
def _falling(n: int, row: int, col: int) -> int:
    return 3 * n + row - col


@compiled
def _is_safe(taken: Words, n: int, row: int, col: int) -> int:
    rising, falling = _rising(n, row, col), _falling(n, row, col)
    first: int = taken[np.uint64(rising >> 6)] >> (rising & 63)
    second: int = taken[np.uint64(falling >> 6)] >> (falling & 63)
    return ~(first | second) & 1


@compiled
def _flip(taken: Words, n: int, row: int, col: int, bit: int) -> None:
    """If `bit` is 1, take the square's diagonals, or give them back."""
    rising, falling = _rising(n, row, col), _falling(n, row, col)
    taken[np.uint64(rising >> 6)] ^= bit << (rising & 63)
    taken[np.uint64(falling >> 6)] ^= bit << (falling & 63)
