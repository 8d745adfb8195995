"""Laying a case out in arrays, and counting it with the kernel."""

from collections import Counter
from math import perm
from typing import Self

from queens_tui.compute.counting.cases import Case
from queens_tui.compute.kernels.arrays import Array
from queens_tui.compute.kernels.layout import (
    MAX_BYTES,
    MAX_INNER_ROWS,
    MAX_KEY_BITS,
    MAX_TABLE_COLUMNS,
    PAGE,
    STACK_FIELDS,
    STRIDE,
    TILE_BITS,
    Half,
    Matcher,
    Sorted,
    Table,
    Workspace,
)
from queens_tui.compute.kernels.native import count_splits

Diagonal = tuple[int, int]
"""A slope of 1 or -1, and the column at which the diagonal would cross row 0."""
OpenSquares = dict[int, list[int]]
"""The open columns of each row of a half, outermost row first."""

_TABLE_SIZE = sum(perm(MAX_TABLE_COLUMNS, rows) for rows in range(MAX_INNER_ROWS + 1)) + STRIDE
_SMALLEST_BLOCK, _LARGEST_BLOCK, _WAYS_IN_ALL = 1 << 14, 1 << 20, 1 << 21


class CompiledCounter:
    """Counts cases on one thread at a time, listing at most `block` ways of a half at once."""

    def __init__(self, block: int) -> None:
        self._stop = Array(1)
        self._workspaces: dict[Case, Workspace] = {}
        self._latest: Case | None = None
        self._unsorted = Array(block)
        self._tops, self._bottoms = (
            Sorted(Array(block), Array((1 << MAX_KEY_BITS) + 2)) for _ in range(2)
        )
        self._tables = [
            Table(Array(_TABLE_SIZE), Array((1 << MAX_TABLE_COLUMNS) + 1), Array(1))
            for _ in range(2)
        ]
        self._lookups = Array(MAX_BYTES * PAGE)

    @classmethod
    def one_of(cls, threads: int) -> Self:
        """A counter with its share of the memory. Larger blocks are faster from N = 21 on."""
        return cls(min(_LARGEST_BLOCK, max(_SMALLEST_BLOCK, _WAYS_IN_ALL // threads)))

    def count(self, case: Case, part: int, parts: int) -> int:
        if case not in self._workspaces:
            self._workspaces[case] = self._lay_out(case)
        if case != self._latest:
            self._latest = case
            for table in self._tables:
                table.columns.items[0] = 0
        return case.weight * count_splits(self._workspaces[case], part, parts, self._stop)

    def stop(self) -> None:
        """Make `count` return at once, now and from now on, with a meaningless number."""
        self._stop.items[0] = 1

    def _lay_out(self, case: Case) -> Workspace:
        rows = case.free_rows()
        top = {row: case.open_columns(row) for row in rows[: len(rows) // 2]}
        bottom = {row: case.open_columns(row) for row in reversed(rows[len(rows) // 2 :])}
        above, below = _squares_per_diagonal(top), _squares_per_diagonal(bottom)
        shared = sorted(above.keys() & below.keys(), key=lambda d: (above[d] * below[d], d))
        doubling = [(1, 0), (-1, case.n - 1)] if case.long_diagonals_double else []
        return Workspace(
            columns=_bits(case.free_columns()),
            mirrored=case.mirrored,
            top=_half(case.n, top, shared + doubling, self._tables[0]),
            bottom=_half(case.n, bottom, shared + doubling, self._tables[1]),
            matcher=Matcher(len(shared), len(doubling), self._lookups, Array(TILE_BITS, code="B")),
            unsorted=self._unsorted,
            tops=self._tops,
            bottoms=self._bottoms,
        )


def warm_up() -> None:
    """Compile the kernel, or read it from the cache."""
    CompiledCounter(block=TILE_BITS).count(Case(4), 0, 1)


def _half(n: int, squares: OpenSquares, lowest: list[Diagonal], table: Table) -> Half:
    """Give the `lowest` diagonals the low bits, and the inner rows' other diagonals the rest."""
    rows = list(squares)
    outer_rows = len(rows) - min(MAX_INNER_ROWS, 2 * len(rows) // 3)
    inner = _squares_per_diagonal({row: squares[row] for row in rows[outer_rows:]})
    bits = {diagonal: 1 << bit for bit, diagonal in enumerate(dict.fromkeys([*lowest, *inner]))}
    diagonals = [
        sum(bits.get(diagonal, 0) for diagonal in _diagonals(row, col))
        for row in rows
        for col in range(n)
    ]
    return Half(
        rows=Array.of(rows),
        open_columns=Array.of([_bits(squares[row]) for row in rows]),
        diagonals=Array.of(diagonals, len(rows), n),
        outer_rows=outer_rows,
        table=table,
        slots=Array(n),
        stack=Array(outer_rows, STACK_FIELDS),
    )


def _diagonals(row: int, col: int) -> tuple[Diagonal, Diagonal]:
    return (1, col - row), (-1, col + row)


def _squares_per_diagonal(squares: OpenSquares) -> Counter[Diagonal]:
    return Counter(
        diagonal
        for row, cols in squares.items()
        for col in cols
        for diagonal in _diagonals(row, col)
    )


def _bits(positions: list[int]) -> int:
    return sum(1 << position for position in positions)
