"""What is to be counted, and its division into numbered jobs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count
from math import gcd
from typing import Protocol, Self

from queens_tui.compute.counting.cases import Case, split_by_first_row, split_by_halves
from queens_tui.engine.arguments import queens_of, whole
from queens_tui.engine.board import Square, attack
from queens_tui.engine.problem import MAX_COUNTED_N
from queens_tui.helpers.errors import QueensError

MAX_PLAIN_ROWS = 12
"""Python counts this many free rows in less time than it takes to load the kernel."""

_LEAST_JOBS = 64

DIVISION = 1
"""Raise this whenever a job's number comes to mean other solutions than it did before."""

Runner = Callable[[Iterator[int]], Iterator[tuple[int, int]]]
"""Takes the numbers of jobs, and gives each back once with its count, in any order."""


class CaseCounter(Protocol):
    def count(self, case: Case, part: int, parts: int) -> int: ...


@dataclass(frozen=True)
class Task:
    n: int
    pinned: frozenset[Square] = frozenset()

    @classmethod
    def checked(cls, n: int, pins: Sequence[int | None] | None = None) -> Self:
        n = whole(n, "N")
        if not 0 <= n <= MAX_COUNTED_N:
            raise QueensError(f"count takes N from 0 to {MAX_COUNTED_N}, not {n:,}")
        if pins is None:
            return cls(n)
        pins = queens_of(pins, "the pins")
        if len(pins) != n:
            raise QueensError(f"the pinned board has {len(pins):,} rows, but N is {n}")
        pinned = [(row, col) for row, col in enumerate(pins) if col != -1]
        for row, col in pinned:
            if not 0 <= col < n:
                raise QueensError(f"the pin in row {row} is off the board, in column {col}")
        for first, second in combinations(pinned, 2):
            if attack(first, second):
                raise QueensError(
                    f"the pinned queens at row {first[0]}, column {first[1]} "
                    f"and row {second[0]}, column {second[1]} attack each other"
                )
        return cls(n, frozenset(pinned))

    @property
    def compiled(self) -> bool:
        return self.n - len(self.pinned) > MAX_PLAIN_ROWS

    @cached_property
    def cases(self) -> list[Case]:
        if self.pinned or self.n == 0:
            return [Case(self.n, self.pinned)]
        return split_by_halves(self.n) if self.compiled else split_by_first_row(self.n)

    @cached_property
    def parts(self) -> int:
        """Into how many parts each case is cut: every `parts`-th split of the columns is one."""
        if not self.compiled:
            return 1
        width = len(self.cases[0].free_columns())
        split_bits_per_part = min(12, max(4, 30 - width))
        return max(1 << (width - split_bits_per_part), _LEAST_JOBS // len(self.cases)) | 1

    @property
    def jobs(self) -> int:
        return len(self.cases) * self.parts

    def run(self, job: int, counter: CaseCounter) -> int:
        turn, case = divmod(job, len(self.cases))
        return counter.count(self.cases[case], turn * self._hop % self.parts, self.parts)

    @cached_property
    def _hop(self) -> int:
        """Hopping by the golden ratio makes the jobs done a fair sample of the jobs left."""
        return next(
            hop for hop in count(self.parts * 618_034 // 10**6) if gcd(hop, self.parts) == 1
        )
