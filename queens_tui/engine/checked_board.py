"""The `Board` of the library's users. The engine's own trusts its callers, to stay quick."""

from collections.abc import Sequence
from typing import Self

from queens_tui.engine import board as trusting
from queens_tui.engine.arguments import line_of, queens_of, whole
from queens_tui.engine.board import Square
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.problem import MAX_SOLVED_N
from queens_tui.helpers.errors import QueensError


class _AnyBoard(type):
    """The board of a run is the engine's own, and is a `Board` to users too."""

    def __instancecheck__(cls, instance: object) -> bool:
        return type.__instancecheck__(trusting.Board if cls is Board else cls, instance)


class Board(trusting.Board, metaclass=_AnyBoard):
    """At most one queen a row, with its attacks counted. A refused call changes nothing."""

    __slots__ = ()

    def __init__(self, n: int) -> None:
        if not 0 <= (n := whole(n, "N")) <= MAX_SOLVED_N:
            raise QueensError(f"a board takes N from 0 to {MAX_SOLVED_N:,}, not {n:,}")
        super().__init__(n)

    @classmethod
    def of(cls, queens: Sequence[int | None]) -> Self:
        return super().of(queens_of(queens))

    def place(self, row: int, col: int) -> None:
        row, col = self._square(row, col)
        if (here := self.queens[row]) != NOWHERE:
            raise QueensError(f"row {row} has a queen already, in column {here}: move or remove it")
        super().place(row, col)

    def remove(self, row: int) -> None:
        if self.queens[row := line_of(row, "row", self.n)] == NOWHERE:
            raise QueensError(f"there is no queen in row {row}")
        super().remove(row)

    def move(self, row: int, col: int) -> None:
        super().move(*self._square(row, col))

    def load(self, queens: Sequence[int | None]) -> None:
        columns = queens_of(queens)
        if len(columns) != self.n:
            raise QueensError(f"the board has {len(columns):,} rows, but N is {self.n:,}")
        for row, col in enumerate(columns):
            if not NOWHERE <= col < self.n:
                raise QueensError(f"row {row} has its queen in column {col}, off the board")
        super().load(columns)

    def conflicts(self, row: int, col: int) -> int:
        return super().conflicts(*self._square(row, col))

    def delta(self, row: int, col: int) -> int:
        return super().delta(*self._square(row, col))

    def attackers(self, row: int, col: int) -> list[Square]:
        return super().attackers(*self._square(row, col))

    def open_columns(self, row: int) -> list[int]:
        return super().open_columns(line_of(row, "row", self.n))

    def lines_along(self, row: int) -> tuple[Sequence[int], Sequence[int], Sequence[int]]:
        return super().lines_along(line_of(row, "row", self.n))

    def _square(self, row: int, col: int) -> Square:
        return line_of(row, "row", self.n), line_of(col, "column", self.n)
