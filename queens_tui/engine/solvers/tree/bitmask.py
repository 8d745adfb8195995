"""Backtracking on three bit masks, going straight to the open squares."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import NamedTuple

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Outcome, Place, Remove, Solution
from queens_tui.engine.solvers.diagrams import Diagram, Mask, Masks, Tone
from queens_tui.engine.solvers.narrator import Marks, ShownVariables, facts_of
from queens_tui.engine.solvers.tree.base import Exhaustive, ExhaustiveNarrator
from queens_tui.engine.sources import Search
from queens_tui.helpers.text import plural

ENTER, REPORT, OPEN, LOOP, PLACE, ADD, RECURSE, UNDO = range(8)


class NextRow(NamedTuple):
    open_squares: int


class Bitmask(Exhaustive):
    name = "bitmask"
    summary = "Backtracking that finds a row's safe squares with three bit masks."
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
        # Each has the bits from a chosen column on.
        chosen = [-1 << col for _, col in reversed(self.branch)]
        while untried or stack:
            depth = len(stack)
            if not untried:
                cols, left, right, untried, width, col = stack.pop()
                yield Remove(rows[depth - 1], col, UNDO, 0, facts[width])
                continue
            if chosen:
                untried &= chosen.pop()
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
    diagram_name = "masks"

    def marks(self, board: Board, event: Event | None) -> Marks:
        if isinstance(event, Place) and not facts_of(event, NextRow).open_squares:
            return Marks(dead_row=self.solver.row_after(event.row))
        return Marks()

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Place):
            return super().explain(board, event)
        square = self.names.square((event.row, event.col))
        placed = f"Place a queen at {square}, the lowest bit of open that is not yet tried"
        if (below := self.solver.row_after(event.row)) is None:
            return f"{placed}. That fills the board."
        left = plural(facts_of(event, NextRow).open_squares, "safe square")
        return f"{placed}. The masks leave {left} in {self.names.row(below)}."

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        if not 0 <= (depth := self._depth_shown(board, event)) < len(self.solver.rows):
            return [(self.names.reword("cols"), "full")]
        masks = self._masks(board.queens, depth)
        names = self.names.reword("cols"), "left", "right", "open"
        return [(name, f"{bits:0{self.n}b}"[::-1]) for name, bits in zip(names, masks, strict=True)]

    def _depth_shown(self, board: Board, event: Event | None) -> int:
        """That of the call which made this step, so that code and picture show the same masks."""
        return self.solver.depth(board) - isinstance(event, Place | Solution)

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        entered = ENTER, REPORT, OPEN
        if isinstance(event, Place):
            *_, open_bits = self._masks(board.queens, self.solver.depth(board) - 1)
            first = open_bits & -open_bits == 1 << event.col
            return *(entered if first else ()), LOOP, PLACE, ADD, RECURSE
        if not isinstance(event, Remove):
            return ENTER, REPORT
        if self.solver.row_after(event.row) is None:
            return (UNDO,)
        queens = [*board.queens[: event.row], event.col]
        *_, open_bits = self._masks(queens, self.solver.depth(board) + 1)
        return *(() if open_bits else entered), LOOP, UNDO

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        rows, names = self.solver.rows, self.names
        depth = self._depth_shown(board, event)
        if not 0 <= depth < len(rows):
            return None
        row, cols_name = rows[depth], names.reword("cols")
        cols, left, right, open_bits = self._masks(board.queens, depth)
        pinned = (1 << self.n) - 1 & ~self.solver.allowed[depth]
        masks = [
            Mask(cols_name, cols, Tone.BAD, names.row(row)),
            Mask("left", left, Tone.BAD),
            Mask("right", right, Tone.BAD),
            *([Mask("pins", pinned, Tone.BAD)] if pinned else []),
            Mask("open", open_bits, Tone.GOOD),
        ]
        if event is None:
            return Masks(masks, 0)
        col = event.col if isinstance(event, Remove) else board.queens[row]
        tried = col + isinstance(event, Remove)
        masks.append(Mask("untried", open_bits >> tried << tried, Tone.GOOD))
        if not isinstance(event, Remove):
            masks.append(Mask("bit", 1 << col, Tone.NEW))
            if depth + 1 < len(rows):
                cols, left, right, open_bits = self._masks(board.queens, depth + 1)
                gap = rows[depth + 1] - row
                masks += [
                    Mask(f"{cols_name}|bit", cols, Tone.BAD, names.row(row + gap)),
                    Mask(f"(left|bit)>>{gap}", left, Tone.BAD),
                    Mask(f"(right|bit)<<{gap}", right, Tone.BAD),
                    Mask("next open", open_bits, Tone.GOOD),
                ]
        return Masks(masks, col)

    def _masks(self, queens: Sequence[int], depth: int) -> tuple[int, int, int, int]:
        """The three masks with which the search came to this depth, and what they leave open."""
        rows, cols, left, right = self.solver.rows, 0, 0, 0
        for row, below in pairwise(rows[: depth + 1]):
            bit, gap = 1 << queens[row], below - row
            cols, left, right = cols | bit, (left | bit) >> gap, (right | bit) << gap
        right &= (1 << self.n) - 1
        return cols, left, right, self.solver.allowed[depth] & ~(cols | left | right)
