"""One solution for a huge board, by the compiled `swap-repair` search."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from queens_tui.compute.kernels import require_kernels
from queens_tui.engine.problem import MAX_SOLVED_N, UNSOLVABLE
from queens_tui.helpers.errors import QueensError

QueensArray = NDArray[np.int32]
Progress = Callable[[float, float], None]

_BYTES_PER_QUEEN = 6
"""Four for the board, and two while it is verified."""
_BYTES_FOR_NUMBA = 200_000_000
_SLICE = 1 << 20
_REPAIR_TRIES_PER_ROW, _MOST_REPAIR_TRIES = 4, 1 << 20


@dataclass(frozen=True)
class Huge:
    queens: QueensArray | None
    """None if there is no solution, as for N = 2 and 3."""
    seconds: float
    """The search alone, without compiling or verifying."""
    swaps: int
    """The rows that the greedy start left over, each of which took one swap to repair."""
    restarts: int


def solve_huge(n: int, seed: int, progress: Progress | None = None) -> Huge:
    """Find and verify a solution. The same `n` and `seed` give the same board on any machine."""
    check_fits(n)
    require_kernels("swap-repair")
    _warm_up()

    def stage(start: float, stop: float) -> Callable[[float], None]:
        return lambda share: progress(start + share * (stop - start), 100) if progress else None

    started = time.perf_counter()
    queens, keys = np.zeros(n, np.int32), _keys(seed)
    restarts = 0
    while (swaps := _attempt(queens, keys, stage(0, 25), stage(25, 60))) is None:
        if n in UNSOLVABLE:
            return Huge(None, time.perf_counter() - started, 0, 0)
        restarts += 1
    seconds = time.perf_counter() - started
    if not is_solution(queens, stage(60, 100)):
        raise QueensError(
            f"swap-repair made a wrong board for N = {n:,}, seed {seed}: this is a bug"
        )
    return Huge(queens, seconds, swaps, restarts)


def check_fits(n: int) -> None:
    """Refuse an N beyond the limit or the free memory, before any of it is spent."""
    if not 0 <= n <= MAX_SOLVED_N:
        raise QueensError(f"swap-repair takes N from 0 to {MAX_SOLVED_N:,}, not {n:,}")
    needed, free = n * _BYTES_PER_QUEEN + _BYTES_FOR_NUMBA, _free_memory()
    if needed > free:
        raise QueensError(
            f"N = {n:,} needs {needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB is available"
        )


def is_solution(queens: QueensArray, report: Callable[[float], None] = lambda share: None) -> bool:
    """Whether the queens take N different columns and N different diagonals each way.

    It shares no code and no state with the search.
    """
    n = len(queens)
    for family, (slope, offset) in enumerate([(0, 0), (1, 0), (-1, n)]):
        seen = np.zeros(2 * n if slope else n, np.bool_)
        for start, stop in _slices(0, n):
            cols = queens[start:stop]
            if cols.min() < 0 or cols.max() >= n:
                return False
            seen[cols + slope * np.arange(start, stop) + offset] = True
            report((family + stop / n) / 3)
        if np.count_nonzero(seen) != n:
            return False
        del seen
    return True


def _attempt(
    queens: QueensArray,
    keys: Iterator[int],
    shuffling: Callable[[float], None],
    placing: Callable[[float], None],
) -> int | None:
    """Search from a fresh permutation. Returns the swaps made, or None at a dead end."""
    from queens_tui.compute.kernels.native import place, repair, shuffle

    n, key = len(queens), next(keys)
    for start, stop in _slices(0, n):
        shuffle(queens, start, stop, key)
        shuffling(stop / n)

    taken = np.zeros(4 * n // 64 + 1, np.int64)  # A bit for each diagonal.
    tries = min(_REPAIR_TRIES_PER_ROW * n, _MOST_REPAIR_TRIES)
    placed = swaps = 0
    while placed < n:
        before = placed
        for start, stop in _slices(placed, n):
            placed = place(queens, taken, placed, start, stop)
            placing(placed / n)
        if placed == before:
            if not repair(queens, taken, placed, tries, next(keys)):
                return None
            placed, swaps = placed + 1, swaps + 1
    return swaps


def _warm_up() -> None:
    from queens_tui.compute.kernels.native import place, repair, shuffle

    queens, taken = np.zeros(1, np.int32), np.zeros(1, np.int64)
    shuffle(queens, 0, 0, 0)
    place(queens, taken, 0, 0, 0)
    repair(queens, taken, 0, 0, 0)


def _keys(seed: int) -> Iterator[int]:
    """Independent 64-bit keys for the kernels' random streams, from a seed of any size or sign."""
    for index in count():
        digest = hashlib.sha256(f"{seed:x} {index}".encode()).digest()
        yield int.from_bytes(digest[:8], "little", signed=True)


def _slices(start: int, stop: int) -> Iterator[tuple[int, int]]:
    return ((first, min(first + _SLICE, stop)) for first in range(start, stop, _SLICE))


def _free_memory() -> int:
    import psutil

    free = psutil.virtual_memory().available
    # In a container, psutil sees the whole host.
    with suppress(OSError, ValueError):
        free = min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return free
