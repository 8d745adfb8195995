"""What the searches that try everything have in common."""

from bisect import bisect_right
from typing import TypeVar

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Outcome, Reject, Remove
from queens_tui.engine.solvers.base import BuiltIn
from queens_tui.engine.solvers.narrator import Levels, Narrator
from queens_tui.engine.solvers.questions import (
    Position,
    Quiz,
)
from queens_tui.engine.solvers.tree.domains import Ordering
from queens_tui.engine.solvers.tree.rule import TreeRule
from queens_tui.helpers.text import plural


class Exhaustive(BuiltIn):
    """Places only safe queens, and goes on past each solution until nothing is left to try."""

    max_n = 1000
    randomised = False
    takes_branch = True

    def depth(self, board: Board) -> int:
        return board.placed - (self.n - len(self.rows))

    def row_after(self, row: int) -> int | None:
        index = bisect_right(self.rows, row)
        return self.rows[index] if index < len(self.rows) else None

    def rule(self, free: bool = False) -> TreeRule:
        """With `free`, it leaves open whatever no option has fixed."""
        choices = ("order", "values", "pruning") if free else ()
        return TreeRule(self.problem, Ordering(self.n, mrv=False, lcv=False), "", choices)

    def quiz(self, at: Position) -> Quiz:
        return self.rule().quiz(at)


E = TypeVar("E", bound=Exhaustive)


class ExhaustiveNarrator(Narrator[E]):
    metrics = ("attacked squares", "depth")

    def __init__(self, solver: E) -> None:
        super().__init__(solver)
        self._pinned = self.n - len(solver.rows)

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        if type(event) is Reject:
            return None
        return self.covered(board), board.placed - self._pinned

    def explain(self, board: Board, event: Event) -> str:
        if isinstance(event, Remove):
            below = self.solver.row_after(event.row)
            why = "Look for another solution"
            if below is not None:
                why = f"Dead end: {self.names.row(below)} has no safe square left to try"
            return f"{why}, so take back the queen at {self.names.square((event.row, event.col))}."
        return super().explain(board, event)

    def conclude(self, outcome: Outcome, board: Board, solutions: int) -> str:
        return all_tried(self.solver, solutions)


def all_tried(
    solver: BuiltIn, solutions: int, each: str = "branch", fails: str = "is a dead end"
) -> str:
    """How a search that tries everything ends."""
    if solutions:
        return f"The search has tried every {each}, and found {plural(solutions, 'solution')}."
    if len(solver.rows) < solver.n:
        return f"Impossible: every {each} {fails}, so no solution keeps the pinned queens."
    return f"Impossible: every {each} {fails}, so N = {solver.n} has no solution."
