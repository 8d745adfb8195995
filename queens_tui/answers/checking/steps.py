"""Marking a search that was worked on paper, and typed as one board after another."""

from collections.abc import Sequence

from msgspec import Struct

from queens_tui.answers.model import Reading
from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.method_checkers import checker_for
from queens_tui.engine.method_checkers.base import BrokenRule
from queens_tui.engine.phrases import By, Convention, Numbering
from queens_tui.engine.problem import Problem
from queens_tui.helpers.errors import QueensError


class StepsCheck(Struct, frozen=True):
    boards: Sequence[Reading]
    broken: BrokenRule | None
    """Its step counts the boards from 1."""
    solved: bool

    @property
    def line(self) -> int | None:
        return self.boards[self.broken.step - 1].line if self.broken else None


def check_steps(
    boards: Sequence[Reading], algorithm: str, by: By | None, labels: Numbering | None
) -> StepsCheck:
    """Unless `by` says, a drawn search goes by rows or by columns, as its boards allow."""
    if len(boards) < 2:
        raise QueensError("a search needs two or more boards, one after another")
    ways = [by] if by else [way for way in By if not any(one.indexed(way).extras for one in boards)]
    checks = [_check(boards, algorithm, way, labels) for way in ways or [By.ROWS]]
    return max(checks, key=lambda check: check.broken.step if check.broken else len(boards) + 1)


def _check(
    boards: Sequence[Reading], algorithm: str, by: By, labels: Numbering | None
) -> StepsCheck:
    problem = Problem(boards[0].n, convention=Convention(by, labels or boards[-1].numbering))
    checker = checker_for(algorithm, problem, on_paper=True)
    for step, board in enumerate((board.indexed(by) for board in boards), 1):
        if board.extras:
            crowded = f"has two queens in {problem.names.row(board.extras[0][0])}"
            broken = checker.broken or BrokenRule(step, crowded, "Each has one at most.")
            return StepsCheck(boards, broken, False)
        queens = board.queens()
        if checker.is_local and NOWHERE in queens:
            full = "A local search moves the queens of a full board."
            return StepsCheck(
                boards, checker.broken or BrokenRule(step, "is not full", full), False
            )
        checker.see(step, queens)
    checker.finish(len(boards))
    return StepsCheck(boards, checker.broken, Board.of(queens).solved)
