"""Forward checking as questions. A learner may break ties otherwise, so it keeps its own stack."""

from collections.abc import Callable
from typing import NamedTuple

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE, Outcome, Remove
from queens_tui.engine.problem import Problem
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
from queens_tui.engine.solvers.tree.domains import Open, struck_by, unattacked
from queens_tui.engine.solvers.tree.ordering import Ordering
from queens_tui.text import plural


class _Level(NamedTuple):
    domains: Open
    untried: dict[int, list[int]]
    """The rows that may be next, each with its squares in order. One row, once it is begun."""

    def after(self, square: Square) -> "_Level":
        row, col = square
        return _Level(self.domains, {row: [one for one in self.untried[row] if one != col]})


class ForwardQuiz:
    def __init__(
        self, problem: Problem, ordering: Ordering, narrow: Callable[[Open, Square], Open]
    ) -> None:
        self._problem, self._ordering, self._narrow = problem, ordering, narrow
        self._names = problem.names
        self._stack: list[tuple[Square, _Level]] = []

    def ask(self, at: Position) -> Quiz:
        board, level = at.board, self._resume(at)
        while (allowed := self._allowed(level)) or self._stack:
            square = yield self._question(board, level, allowed)
            if allowed:
                board.place(*square)
                level = self._descend(level, square)
            else:
                board.remove(square[0])
                level = self._stack.pop()[1]
            if board.solved:
                break
        return Outcome.SOLVED if board.solved else Outcome.IMPOSSIBLE

    def _resume(self, at: Position) -> _Level:
        """The search's own order says what it had tried on the way to this board."""
        level, event = self._level(unattacked(self._problem.board())), at.event
        while level.untried:
            row, cols = next(iter(level.untried.items()))
            if (col := at.board.queens[row]) != NOWHERE:
                left = _Level(level.domains, {row: cols[cols.index(col) :]})
                level = self._descend(left, (row, col))
            elif isinstance(event, Remove):
                return _Level(level.domains, {row: cols[cols.index(event.col) + 1 :]})
            else:
                break
        return level

    def _descend(self, level: _Level, square: Square) -> _Level:
        self._stack.append((square, level.after(square)))
        return self._level(self._narrow(level.domains, square))

    def _level(self, domains: Open) -> _Level:
        ordering, sizes = self._ordering, {row: len(cols) for row, cols in domains.items()}
        if not (sizes and all(sizes.values())):
            return _Level(domains, {})
        first = ordering.next_row(sizes)
        tied = [row for row in sizes if ordering.mrv and sizes[row] == sizes[first]]
        return _Level(domains, {row: ordering.values_of(domains, row) for row in (first, *tied)})

    def _allowed(self, level: _Level) -> list[Square]:
        ordering = self._ordering

        def rank(row: int, col: int) -> int:
            if ordering.lcv:
                return struck_by(level.domains, (row, col))
            return col if not ordering.mrv else 0

        rows = level.untried.items()
        return [(r, col) for r, cols in rows for col in cols if rank(r, col) == rank(r, cols[0])]

    def _question(self, board: Board, level: _Level, allowed: list[Square]) -> Question:
        names, ordering = self._names, self._ordering
        hint = self._why_back(level)
        if allowed:
            row = allowed[0][0]
            left = plural(len(level.untried[row]), "square")
            hint = f"Look at {names.row(row)}, which has {left} to try."
        which = "with the fewest open squares" if ordering.mrv else "that comes next"
        square = "the least constraining square" if ordering.lcv else "a square"
        prompt = (
            f"Choose {square} in a {names.row_word} {which}. "
            "At a dead end, choose the queen to take back."
        )
        return Question(
            prompt,
            hint,
            allowed or [self._stack[-1][0]],
            lambda square: self._violation(board, level, allowed, square),
            barred={
                (row, col): TRIED_MARK
                for row, cols in level.untried.items()
                for col in level.domains[row].difference(cols)
            },
        )

    def _why_back(self, level: _Level) -> str:
        if empty := [row for row, cols in level.domains.items() if not cols]:
            return f"{self._names.row(empty[0]).capitalize()} has no open square left."
        if not level.untried:
            return "The board is full: to find another solution, a queen must go."
        return f"Every open square of {self._names.row(min(level.untried))} has been tried."

    def _violation(
        self, board: Board, level: _Level, allowed: list[Square], square: Square
    ) -> Violation:
        names, ordering, (row, col), domains = self._names, self._ordering, square, level.domains
        if board.queens[row] == col:
            wrongly = taken_back_wrongly(None if allowed else self._stack[-1][0], names)
            return PINNED if self._problem.pinned(row) else wrongly
        if row not in domains:
            return Violation(
                f"wrong {names.row_word}", f"{names.row(row).capitalize()} has its queen."
            )
        if attacked := under_attack(board, square, names):
            return attacked
        if not allowed:
            return Violation("missed dead end", f"This is a dead end. {self._why_back(level)}")
        if col not in domains[row]:
            return Violation("no support", "It is safe, but arc consistency has struck it out.")
        if row not in level.untried:
            due, has = allowed[0][0], plural(len(domains[row]), "open square")
            reason = f"{names.row(due).capitalize()} is to be filled first."
            if ordering.mrv and len(domains[due]) < len(domains[row]):
                reason = f"It has {has}, and {names.row(due)} only {len(domains[due])}."
            return Violation(f"wrong {names.row_word}", reason)
        if col not in level.untried[row]:
            return TRIED
        if not ordering.lcv:
            return out_of_order(level.untried[row][0], names)
        counts = {(row, one): struck_by(domains, (row, one)) for one in level.untried[row]}
        reason = f"It strikes out {counts[square]}, and {min(counts.values())} is possible."
        return Violation("not the best", reason, counts=counts)
