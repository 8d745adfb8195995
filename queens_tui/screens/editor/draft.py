"""A board being edited by hand, with undo."""

from array import array
from collections import deque
from collections.abc import Sequence

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.problem import check_size

_QUEENS_KEPT = 20_000_000


class Draft:
    """A row holds one queen at most, so placing in a row that has one moves it."""

    def __init__(self, queens: Sequence[int]) -> None:
        self.board = Board.of(queens)
        self.taken = tuple(queens)
        """The board that was last brought in from outside."""
        self._undo: deque[Sequence[int]] = deque()
        self._redo: deque[Sequence[int]] = deque()

    def toggle(self, row: int, col: int) -> None:
        self._remember()
        here = self.board.queens[row]
        if here != NOWHERE:
            self.board.remove(row)
        if here != col:
            self.board.place(row, col)

    def replace(self, queens: Sequence[int]) -> None:
        self._remember()
        self.board = Board.of(queens)

    def take(self, queens: tuple[int, ...]) -> bool:
        """Bring in another board. Says whether it covers work by hand, which undo brings back."""
        edited = tuple(self.board.queens) not in (self.taken, queens)
        if self.board.n and tuple(self.board.queens) != queens:
            self._remember()
        self.board, self.taken = Board.of(queens), queens
        return edited

    def clear(self, n: int) -> None:
        check_size(n)
        self.replace([NOWHERE] * n)

    def undo(self) -> bool:
        return self._travel(self._undo, self._redo)

    def redo(self) -> bool:
        return self._travel(self._redo, self._undo)

    def _remember(self) -> None:
        self._redo.clear()
        self._undo.append(array("i", self.board.queens))
        while len(self._undo) * self.board.n > _QUEENS_KEPT:
            self._undo.popleft()

    def _travel(self, source: deque[Sequence[int]], other: deque[Sequence[int]]) -> bool:
        if not source:
            return False
        other.append(array("i", self.board.queens))
        self.board = Board.of(source.pop())
        return True
