"""What the searches that try everything have in common."""

from bisect import bisect_right
from typing import TypeVar

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE, Event, Outcome, Place, Remove
from queens_tui.engine.solvers.base import BuiltIn
from queens_tui.engine.solvers.narrator import Narrator
from queens_tui.engine.solvers.questions import (
    PINNED,
    TRIED,
    TRIED_MARK,
    Position,
    Question,
    Quiz,
    Violation,
    out_of_order,
    taken_back_wrongly,
    under_attack,
)
from queens_tui.text import plural


class Exhaustive(BuiltIn):
    """Places only safe queens, and goes on past each solution until nothing is left to try."""

    max_n = 1000
    randomised = False

    def depth(self, board: Board) -> int:
        return board.placed - (self.n - len(self.rows))

    def row_after(self, row: int) -> int | None:
        index = bisect_right(self.rows, row)
        return self.rows[index] if index < len(self.rows) else None

    def quiz(self, at: Position) -> Quiz:
        board = at.board
        while isinstance(event := at.lead(), Place | Remove):
            yield self._question(board, event)
            if isinstance(event, Place):
                board.place(event.row, event.col)
            else:
                board.remove(event.row)
        return Outcome.SOLVED if event else Outcome.IMPOSSIBLE

    def _question(self, board: Board, event: Place | Remove) -> Question:
        names, right, places = self.problem.names, (event.row, event.col), type(event) is Place
        next_row = next((row for row in self.rows if board.queens[row] == NOWHERE), None)
        hint = "The board is full: to find another solution, a queen must go."
        if next_row is not None:
            left = "still has a" if places else "has no"
            hint = f"{names.row(next_row).capitalize()} {left} safe square that is untried."

        def violation(square: Square) -> Violation:
            row, col = square
            if board.queens[row] == col and self.problem.pinned(row):
                return PINNED
            if board.queens[row] == col:
                return taken_back_wrongly(None if places else right, names)
            if row != next_row:
                due = "none is left" if next_row is None else f"{names.row(next_row)} is next"
                return Violation(
                    f"wrong {names.row_word}",
                    f"It fills the {names.row_word}s in order, and {due}.",
                )
            later = places and col > event.col
            safe = out_of_order(event.col, names) if later else TRIED
            return under_attack(board, square, names) or safe

        prompt = "Which square takes the next queen? At a dead end, choose the queen to take back."
        tried, reason = {}, ""
        if next_row is not None:
            before = (col for col in board.open_columns(next_row) if not places or col < event.col)
            tried = {(next_row, col): TRIED_MARK for col in before}
        if places:
            reason = f"It is the first safe square of {names.row(event.row)} that is untried."
        return Question(prompt, hint, [right], violation, barred=tried, reason=reason)


E = TypeVar("E", bound=Exhaustive)


class ExhaustiveNarrator(Narrator[E]):
    metrics = ("attacked in row", "depth")
    graphed = (1, 0)

    def explain(self, board: Board, event: Event) -> str:
        if isinstance(event, Remove):
            below = self.solver.row_after(event.row)
            why = "Look for more"
            if below is not None:
                why = f"Dead end: {self.names.row(below)} has nothing left"
            return f"{why}, so take back the queen at {self.names.square((event.row, event.col))}."
        return super().explain(board, event)

    def conclude(self, outcome: Outcome, board: Board, solutions: int) -> str:
        if solutions:
            return f"Every branch has been searched: {plural(solutions, 'solution')} in all."
        if len(self.solver.rows) < self.n:
            return "Impossible: every branch is a dead end, so these pins have no completion."
        return f"Impossible: every branch is a dead end, so N = {self.n} has no solution."
