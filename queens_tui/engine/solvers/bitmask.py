"""Backtracking on three bit masks, going straight to the open squares."""

from functools import cached_property
from random import Random
from typing import NamedTuple

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Outcome, Place, Remove, Solution
from queens_tui.engine.solvers.exhaustive import Exhaustive, ExhaustiveNarrator
from queens_tui.engine.solvers.narrator import Levels, Variables, facts_of
from queens_tui.engine.sources import Search
from queens_tui.text import plural

REPORT, PLACE, UNDO = 1, 4, 7
_SHOWN_BITS = 24


class NextRow(NamedTuple):
    open_squares: int


class Bitmask(Exhaustive):
    name = "bitmask"
    summary = "Backtracking that finds a row's open squares with three bit masks."
    definition = "rows top down, lowest open bit first; only open squares are evaluated"
    pseudocode = (
        "solve(cols, left, right):",
        "  if cols is full: a solution",
        "  open = ~(cols | left | right)",
        "  for each bit of open:",
        "    place a queen on bit",
        "    add bit to the three masks",
        "    shift diagonals; solve()",
        "    remove the queen",
    )

    @cached_property
    def allowed(self) -> list[int]:
        """For each row to fill, the squares that no pin attacks."""
        pins = self.problem.board()
        if not pins.placed:
            return [(1 << self.n) - 1] * self.n
        return [sum(1 << col for col in pins.open_columns(row)) for row in self.rows]

    def search(self, rng: Random) -> Search:
        """Bit c is column c."""
        n, rows, allowed = self.n, self.rows, self.allowed
        if not rows:
            yield Solution(REPORT)
            return Outcome.SOLVED
        facts = [NextRow(count) for count in range(n + 1)]
        stack: list[tuple[int, int, int, int, int, int]] = []
        cols = left = right = 0
        untried = allowed[0]
        width = untried.bit_count()
        while untried or stack:
            depth = len(stack)
            if not untried:
                cols, left, right, untried, width, col = stack.pop()
                yield Remove(rows[depth - 1], col, UNDO, 0, facts[width])
                continue
            bit = untried & -untried
            row, col = rows[depth], bit.bit_length() - 1
            stack.append((cols, left, right, untried ^ bit, width, col))
            if depth + 1 == len(rows):
                yield Place(row, col, PLACE, 1, facts[n])
                yield Solution(REPORT)
                untried = 0
                continue
            gap = rows[depth + 1] - row
            cols, left, right = cols | bit, (left | bit) >> gap, (right | bit) << gap
            untried = allowed[depth + 1] & ~(cols | left | right)
            width = untried.bit_count()
            yield Place(row, col, PLACE, 1, facts[width])
        return Outcome.IMPOSSIBLE

    def make_narrator(self) -> "BitmaskNarrator":
        return BitmaskNarrator(self)


class BitmaskNarrator(ExhaustiveNarrator[Bitmask]):
    def levels(self, board: Board, event: Event | None) -> Levels | None:
        solver = self.solver
        if event is None:
            return (self.n - solver.allowed[0].bit_count() if solver.rows else 0), 0
        if type(event) is Solution:
            return None
        return self.n - facts_of(event, NextRow).open_squares, solver.depth(board)

    def dead_row(self, event: Event | None) -> int | None:
        dead = isinstance(event, Place) and not facts_of(event, NextRow).open_squares
        return self.solver.row_after(event.row) if dead and isinstance(event, Place) else None

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Place):
            return super().explain(board, event)
        square = self.names.square((event.row, event.col))
        placed = f"Place a queen at {square}, the lowest open bit not yet tried"
        if (below := self.solver.row_after(event.row)) is None:
            return f"{placed}. That fills the board."
        left = plural(facts_of(event, NextRow).open_squares, "open square")
        return f"{placed}. The masks leave {left} in {self.names.row(below)}."

    def variables(self, board: Board, event: Event | None) -> Variables:
        depth = self.solver.depth(board)
        if depth == len(self.solver.rows):
            return [("cols", "full")]
        row = self.solver.rows[depth]
        masks = [lines[:_SHOWN_BITS] for lines in board.lines_along(row)]
        open_squares = [not any(counts) for counts in zip(*masks, strict=True)]
        gap = " " if self.n <= _SHOWN_BITS // 2 else ""
        more = "…" if self.n > _SHOWN_BITS else ""
        header = [col % 10 for col in range(len(open_squares))]
        names = (self.names.row(row), "cols", "left", "right", "open")
        return [
            (name, gap.join(str(int(bit)) for bit in bits) + more)
            for name, bits in zip(names, (header, *masks, open_squares), strict=True)
        ]
