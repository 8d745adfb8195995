"""Keeping track of the attacked queens without searching the board for them."""

from collections.abc import Generator
from random import Random
from typing import Self

from queens_tui.engine.board import Board, filled
from queens_tui.engine.events import Heartbeat
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.base import below


class AttackedQueens:
    """A list that holds every attacked queen that may move, and some that no longer are."""

    def __init__(self, board: Board, problem: Problem) -> None:
        n = board.n
        self._board = board
        self._problem = problem
        self._rows: list[int] = []
        self._listed = bytearray(n)
        # Each line holds the XOR of its queens' rows, which is the row itself if it has just one.
        self._owners = filled(0, n, n), filled(0, 2 * n, n), filled(0, 2 * n, n)

    @classmethod
    def of(cls, board: Board, problem: Problem) -> Generator[Heartbeat, None, Self]:
        attacked = cls(board, problem)
        for row, col in enumerate(board.queens):
            attacked._toggle(row, col)
            if board.conflicts(row, col):
                attacked._add(row)
            if row % 1000 == 999:
                yield Heartbeat()
        return attacked

    def draw(self, rng: Random) -> int:
        """The row of an attacked queen, uniformly. There must be one."""
        rows, board = self._rows, self._board
        while True:
            index = below(rng, len(rows))
            row = rows[index]
            if board.conflicts(row, board.queens[row]):
                return row
            self._listed[row] = False
            rows[index] = rows[-1]
            rows.pop()

    def worst(self) -> Generator[Heartbeat, None, list[int]]:
        """The rows of the queens with the most attackers."""
        board, most = self._board, 1
        tied: list[int] = []
        for looked, row in enumerate(self._rows, 1):
            attackers = board.conflicts(row, board.queens[row])
            if attackers > most:
                most, tied = attackers, []
            if attackers == most:
                tied.append(row)
            if looked % 5000 == 0:
                yield Heartbeat()
        return tied

    def lift(self, row: int) -> None:
        self._toggle(row, self._board.queens[row])
        self._board.remove(row)

    def put(self, row: int, col: int) -> None:
        board = self._board
        lines = col, row + col, col - row + board.n - 1
        counts = board.columns, board.sums, board.differences
        for line, count, owners in zip(lines, counts, self._owners, strict=True):
            if count[line] == 1:
                self._add(owners[line])
        self._add(row)
        self._toggle(row, col)
        board.place(row, col)

    def _toggle(self, row: int, col: int) -> None:
        columns, sums, differences = self._owners
        columns[col] ^= row
        sums[row + col] ^= row
        differences[col - row + self._board.n - 1] ^= row

    def _add(self, row: int) -> None:
        if not self._listed[row] and not self._problem.pinned(row):
            self._listed[row] = True
            self._rows.append(row)
