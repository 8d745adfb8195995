"""Checking backtracking and forward checking."""

from typing import ClassVar

from queens_tui.engine.board import Queens, Square
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.method_checkers.base import BrokenRule, RuleChecker, Sign
from queens_tui.engine.solvers.tree.base import Exhaustive


class TreeChecker(RuleChecker):
    visible_options: ClassVar = {"order", "values", "propagate"}

    def __init__(self, solver: Exhaustive, on_paper: bool, cost: str) -> None:
        super().__init__(solver, on_paper, cost)
        self._rule = solver.rule(free=True)
        self._tested: tuple[int, Square] | None = None
        """A queen on an attacked square. To place her, test her and lift her is to refuse it."""
        self._early: BrokenRule | None = None
        """A queen taken back too soon, which is no fault in a search that is only returning."""
        self._has_solved = False
        self._in_order = True
        self._reach = 0
        """The last row or column that has held a queen."""

    def see(self, step: int, queens: Queens, draws: int = 0) -> None:
        if self._tested and queens[self._tested[1][0]] != self._tested[1][1]:
            self._tested = None
        path = self._rule.path
        if len(path) == self._names.n and NOWHERE not in queens and not self._on_paper:
            changed = sum(queens[row] != col for row, col in path)
            if changed > 1 and Sign.SEARCH not in self.signs:
                one_by_one = "Backtracking places and takes back one queen at a time."
                self._break(step, "goes from one full board straight to another", one_by_one)
        # A board that appears whole was not built square by square.
        self._in_order &= len(queens) - queens.count(NOWHERE) <= len(path) + 1
        for square in [(row, col) for row, col in reversed(path) if queens[row] != col]:
            self._take_back(step, square)
        for square in enumerate(queens):
            known = square[1] in (NOWHERE, self._rule.board.queens[square[0]])
            if not (known or self.broken or (self._tested and self._tested[1] == square)):
                self._place(step, square)

    def finish(self, step: int, draws: int = 0) -> None:
        if not self._has_solved:
            self.broken = self.broken or self._early
        if self._on_paper and self._tested and self._rule.board.placed + 1 == self._names.n:
            self._keep_tested()

    def _take_back(self, step: int, square: Square) -> None:
        action = f"takes back the queen at {self._names.square(square)}"
        if square != self._rule.path[-1]:
            latest = self._names.square(self._rule.path[-1])
            self._break(step, action, f"The latest queen, at {latest}, must go first.")
            return
        if not self._early and (violation := self._rule.violation(square)):
            left = self._rule.question().allowed
            is_smaller = all(max(one) > self._reach for one in left)
            doubt = "it leaves out the board's last lines, as in a search at another N"
            self._early = BrokenRule(step, action, violation.reason, doubt if is_smaller else "")
        if not self._has_solved:
            self.signs |= Sign.SEARCH
        self._rule.play(square)

    def _place(self, step: int, square: Square) -> None:
        rule = self._rule
        if self._has_solved and not rule.path and (self._early or rule.violation(square)):
            self._rule = rule = self._solver.rule(free=True)  # A second search has begun.
            self._early, self._reach = None, 0
        self.broken = self.broken or self._early
        self._keep_tested()
        if self.broken:
            return
        if rule.board.conflicts(*square):
            self._tested = step, square
            return
        if not self._on_paper:
            rule.reopen(square)
        if violation := rule.violation(square):
            self._break(step, f"places a queen at {self._names.square(square)}", violation.reason)
        else:
            self._in_order &= square[1] == rule.board.open_columns(square[0])[0]
            self._reach = max(self._reach, *square)
            rule.play(square)
            self._has_solved |= rule.board.solved
            if rule.board.solved and self._in_order:
                self.signs |= Sign.SEARCH

    def _keep_tested(self) -> None:
        """The search goes on with the attacked queen still there."""
        if self._tested and (violation := self._rule.violation(self._tested[1])):
            step, square = self._tested
            action = f"keeps a queen at {self._names.square(square)}"
            self._break(step, action, violation.reason)
