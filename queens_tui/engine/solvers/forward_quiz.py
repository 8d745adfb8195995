"""Forward checking as questions. A learner may break ties otherwise, so it keeps its own stack."""

from collections.abc import Callable
from typing import NamedTuple

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE, Outcome, Remove
from queens_tui.engine.solvers.domains import Open, struck_by, unattacked
from queens_tui.engine.solvers.forward_checking import ForwardChecking
from queens_tui.engine.solvers.questions import (
    PINNED,
    TRIED,
    TRIED_MARK,
    Mistake,
    Position,
    Question,
    Quiz,
    out_of_order,
    taken_back_wrongly,
    under_attack,
)
from queens_tui.text import plural


class _Level(NamedTuple):
    domains: Open
    untried: dict[int, list[int]]
    """The rows that may be next, each with its squares in order. One row, once it is begun."""

    def after(self, square: Square) -> "_Level":
        row, col = square
        return _Level(self.domains, {row: [one for one in self.untried[row] if one != col]})


class ForwardQuiz:
    def __init__(self, solver: ForwardChecking, narrow: Callable[[Open, Square], Open]) -> None:
        self._solver, self._narrow, self._names = solver, narrow, solver.problem.names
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
        level, event = self._level(unattacked(self._solver.problem.board())), at.event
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
        solver, sizes = self._solver, {row: len(cols) for row, cols in domains.items()}
        if not (sizes and all(sizes.values())):
            return _Level(domains, {})
        first = solver.next_row(sizes)
        tied = [row for row in sizes if solver.order == "fewest" and sizes[row] == sizes[first]]
        return _Level(domains, {row: solver.values_of(domains, row) for row in (first, *tied)})

    def _allowed(self, level: _Level) -> list[Square]:
        solver = self._solver

        def rank(row: int, col: int) -> int:
            if solver.values == "lcv":
                return struck_by(level.domains, (row, col))
            return col if solver.order == "rows" else 0

        rows = level.untried.items()
        return [(r, col) for r, cols in rows for col in cols if rank(r, col) == rank(r, cols[0])]

    def _question(self, board: Board, level: _Level, allowed: list[Square]) -> Question:
        names, solver = self._names, self._solver
        hint = self._why_back(level)
        if allowed:
            row = allowed[0][0]
            left = plural(len(level.untried[row]), "square")
            hint = f"Look at {names.row(row)}, which has {left} to try."
        which = "with the fewest open squares" if solver.order == "fewest" else "that comes next"
        square = "the least constraining square" if solver.values == "lcv" else "a square"
        prompt = (
            f"Choose {square} in a {names.row_word} {which}. "
            "At a dead end, choose the queen to take back."
        )
        return Question(
            prompt,
            hint,
            allowed or [self._stack[-1][0]],
            lambda square: self._mistake(board, level, allowed, square),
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

    def _mistake(
        self, board: Board, level: _Level, allowed: list[Square], square: Square
    ) -> Mistake:
        names, solver, (row, col), domains = self._names, self._solver, square, level.domains
        if board.queens[row] == col:
            wrongly = taken_back_wrongly(None if allowed else self._stack[-1][0], names)
            return PINNED if solver.problem.pinned(row) else wrongly
        if row not in domains:
            return Mistake(
                f"wrong {names.row_word}", f"{names.row(row).capitalize()} has its queen."
            )
        if attacked := under_attack(board, square, names):
            return attacked
        if not allowed:
            return Mistake("missed dead end", f"This is a dead end. {self._why_back(level)}")
        if col not in domains[row]:
            return Mistake("no support", "It is safe, but arc consistency has struck it out.")
        if row not in level.untried:
            due, has = allowed[0][0], plural(len(domains[row]), "open square")
            reason = f"{names.row(due).capitalize()} is to be filled first."
            if solver.order == "fewest" and len(domains[due]) < len(domains[row]):
                reason = f"It has {has}, and {names.row(due)} only {len(domains[due])}."
            return Mistake(f"wrong {names.row_word}", reason)
        if col not in level.untried[row]:
            return TRIED
        if solver.values != "lcv":
            return out_of_order(level.untried[row][0], names)
        counts = {(row, one): struck_by(domains, (row, one)) for one in level.untried[row]}
        reason = f"It strikes out {counts[square]}, and {min(counts.values())} is possible."
        return Mistake("not the best", reason, counts=counts)
