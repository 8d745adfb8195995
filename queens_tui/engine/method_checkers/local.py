"""Checking hill climbing, annealing and min-conflicts. Only full boards count."""

from abc import abstractmethod
from math import comb, factorial, log
from typing import Any, ClassVar

from queens_tui.engine.board import Board, Queens, Square, is_permutation
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.method_checkers.base import BrokenRule, RuleChecker, Sign
from queens_tui.engine.method_checkers.costs import COSTS, PAIRS, scored_by
from queens_tui.engine.phrases import change_in_attacks
from queens_tui.engine.solvers.local.neighbours import Neighbours
from queens_tui.engine.solvers.local.scoring import LEVEL, Scores, at_most, lowest, move_scores
from queens_tui.helpers.text import plural

_LONG_CLIMB = 20
"""No climb that only improves is this long at a size that is judged, so a limit has ended it."""
_BY_CHANCE = 1e-4
_COLD_SHARE, _ENOUGH_LOG_ODDS = 0.3, 16


def _is_unshuffled(board: Board) -> bool:
    """Such as `list(range(n))` or `[0] * n`, which a program makes before its first board."""
    return list(board.queens) == list(range(board.n)) or len(set(board.queens)) == 1


class LocalChecker(RuleChecker):
    is_local = goes_by_cost = True

    def __init__(self, solver: Any, on_paper: bool, cost: str) -> None:
        super().__init__(solver, on_paper, cost)
        self._board: Board | None = None
        self._moves = self._all_moves = self._restarts = self._placed = 0
        self._kinds: list[str] = (
            [solver.given["moves"]] if "moves" in solver.given else ["queen", "swap"]
        )
        """The kinds of move that it may use. Its first move settles which."""
        self._by_kind = {"queen": solver}
        if hasattr(solver, "moves"):
            given = {name: str(value) for name, value in solver.given.items()}
            make = type(solver)
            self._by_kind = {k: make(solver.problem, given | {"moves": k}) for k in self._kinds}
        self._kinds, self._cost = list(self._by_kind), COSTS[cost]
        for each in self._by_kind.values() if cost != PAIRS else ():
            each.neighbours = scored_by(self._cost, each.neighbours)

    def see(self, step: int, queens: Queens, draws: int = 0) -> None:
        before, after = self._board, Board.of(queens)
        if before is None and after.placed < self._placed:
            self._break(
                step, "takes a queen back", "A local search moves the queens of a full board."
            )
        self._placed = after.placed
        if NOWHERE in queens or self.broken or (before and tuple(before.queens) == queens):
            return
        self._board = after
        if before is None or before.solved:
            self._moves = 0
            return
        rows = [row for row, col in enumerate(queens) if col != before.queens[row]]
        swapped = len(rows) == 2 and is_permutation(before) and is_permutation(after)
        kind = "queen" if len(rows) == 1 else "swap" if swapped else ""
        if len(rows) > 1 and not (self._moves or self._on_paper) and _is_unshuffled(before):
            return
        if kind not in self._kinds:
            self._restart(step, f"changes {plural(len(rows), 'queen')} at once", before, draws)
            return
        square, names = (rows[0], queens[rows[0]]), self._names
        action = f"swaps the queens of {names.row(rows[0])} and {names.row(rows[-1])}"
        if kind == "queen":
            action = f"moves the queen of {names.row(rows[0])} to {names.col(square[1])}"
        if reason := self._against_move(self._by_kind[kind], before, square, after):
            self._refuse(BrokenRule(step, action, reason), before, draws)
        else:
            self._moves += 1
            self._all_moves += 1
            # What looks like one kind of move may be a restart of a search with the other kind.
            self._kinds = [one for one in self._kinds if one == kind or self._is_stuck(one, before)]
            self._weigh_moves()

    def finish(self, step: int, draws: int = 0) -> None:
        # A trace on paper may end anywhere.
        board = None if self._on_paper else self._board
        if board and board.attacks and (reason := self._against_stopping(board, draws)):
            self._break(step, f"stops with {plural(board.attacks, 'attack')} left", reason)

    def _restart(self, step: int, action: str, before: Board, draws: int) -> None:
        self._restarts += 1
        self._weigh_moves()
        if reason := self._against_stopping(before, draws):
            self._break(step, f"{action}, which is not a move but a restart", reason)
        elif self._restarts > (most := self._solver.given.get("restarts", self._restarts)):
            self._break(step, action, f"That is a restart, and restarts={most} allows no more.")
        self._moves = 0

    def _is_stuck(self, kind: str, board: Board) -> bool:
        return False

    def _scores(self, board: Board) -> Scores:
        """Of moving each queen."""
        if self._cost is COSTS[PAIRS]:
            return move_scores(board)
        return scored_by(self._cost, Neighbours(self._solver.problem)).scores(board)

    def _weigh_moves(self) -> None:
        """Among many random boards, a few are one move apart by chance."""
        self.signs &= ~Sign.SEARCH
        if 2 * self._all_moves > self._restarts:
            self.signs |= Sign.SEARCH

    def _refuse(self, broken: BrokenRule, before: Board, draws: int) -> None:
        self.broken = broken

    @abstractmethod
    def _against_move(self, solver: Any, before: Board, square: Square, after: Board) -> str: ...

    def _against_stopping(self, board: Board, draws: int) -> str:
        """It may have a limit on its steps, though not one that is over at once."""
        if self._moves >= board.n or self._has_tried(draws):
            return ""
        return f"This attempt has made only {plural(self._moves, 'move')}."

    def _has_tried(self, draws: int) -> bool:
        """Whether it drew more random numbers than a new board takes."""
        return draws > 2 * self._names.n + 1


class ClimbChecker(LocalChecker):
    visible_options: ClassVar = {"pick", "sideways", "restarts", "moves", "ties"}

    def __init__(self, solver: Any, on_paper: bool, cost: str) -> None:
        super().__init__(solver, on_paper, cost)
        self._sideways = 0
        self._uphill: list[BrokenRule] = []

    def _against_move(self, solver: Any, before: Board, square: Square, after: Board) -> str:
        sideways = self._sideways if self._moves else 0
        change = self._cost(after) - self._cost(before)
        if change > 0:
            rise = change_in_attacks(before.attacks, after.attacks)
            return f"{rise}, but hill climbing never accepts a worse board."
        # With no option given any better move will do, which saves scoring all the others.
        if solver.given.keys() - {"moves"} or not change:
            question = solver.question(before, sideways, free=True)
            if square not in question.allowed:
                return str(question.violation(square).reason)
        self._sideways = 0 if change else sideways + 1
        return ""

    def _is_stuck(self, kind: str, board: Board) -> bool:
        if self._on_paper or (kind == "swap" and not is_permutation(board)):
            return False
        question = self._by_kind[kind].question(board, 0, free=True)
        return question.words["stuck"] in question.allowed

    def _refuse(self, broken: BrokenRule, before: Board, draws: int) -> None:
        """A stuck climb may restart by moving one queen at random.

        Any other worse move is a restart only by chance, as happens on a small board.
        """
        if self._on_paper or self._against_stopping(before, draws):
            self.broken = broken
            return
        if not draws or lowest(self._scores(before)) < LEVEL:
            self._uphill.append(broken)
        n, count = before.n, len(self._uphill)
        boards = n**n if "queen" in self._kinds else factorial(n)
        if comb(self._restarts + 1, count) * (n * (n - 1) / boards) ** count < _BY_CHANCE:
            self.broken = self._uphill[0]
        self._restart(broken.step, broken.action, before, draws)

    def _against_stopping(self, board: Board, draws: int) -> str:
        given, sideways = self._solver.given, self._sideways if self._moves else 0
        tries_at_random = given.get("pick", "first-choice") == "first-choice"
        at_its_limit = self._moves >= _LONG_CLIMB or (sideways and "sideways" not in given)
        if (tries_at_random and self._has_tried(draws)) or (at_its_limit and not self._on_paper):
            return ""
        kinds = [kind for kind in self._kinds if kind == "queen" or is_permutation(board)]
        reasons = []
        for kind in kinds:
            question = self._by_kind[kind].question(board, sideways, free=True)
            if (stuck := question.words["stuck"]) in question.allowed:
                return ""
            reasons.append(str(question.violation(stuck).reason))
        return reasons[0] if reasons else "Swaps need one queen in every row and every column."


class RepairChecker(LocalChecker):
    visible_options: ClassVar = {"pick", "restarts", "ties"}
    needs = Sign.SEARCH | Sign.ONE_QUEEN

    def _against_move(self, solver: Any, before: Board, square: Square, after: Board) -> str:
        row, here = square[0], before.queens[square[0]]
        if row not in solver.movable_rows(before):
            attacked = before.conflicts(row, here)
            return "Another queen has more attackers." if attacked else "No queen attacks that one."
        scores, n = self._scores(before), before.n
        if scores[row * n + square[1]] > lowest(scores):
            self.signs |= Sign.ONE_QUEEN
        elif self._cost(after) == self._cost(before):
            self.signs |= Sign.LEVEL_MOVE
        # Many programs leave out the square that she is on, so that she must move.
        if scores[row * n + square[1]] == min(scores[row * n : row * n + n]):
            return ""
        violation = solver.question(before, row).violation(square)
        return str(violation.reason) if violation else "Another square costs less."

    def _against_stopping(self, board: Board, draws: int) -> str:
        """A queen who stays where she is uses up a step, unseen."""
        for row in self._solver.movable_rows(board):
            if (row, board.queens[row]) in self._solver.question(board, row).allowed:
                return ""
        return super()._against_stopping(board, draws)


class AnnealingChecker(LocalChecker):
    """Its temperature and its draws are not seen, so any one move is allowed."""

    visible_options: ClassVar = {"moves", "restarts"}
    goes_by_cost = False
    needs = Sign.SEARCH | Sign.WORSE_MOVE | Sign.SELECTION

    def __init__(self, solver: Any, on_paper: bool, cost: str) -> None:
        super().__init__(solver, on_paper, cost)
        self._log_odds = 0.0

    def _against_move(self, solver: Any, before: Board, square: Square, after: Board) -> str:
        """A CUSUM test of a cold search, which makes few worse moves, against a random walk."""
        neighbours, worse = solver.neighbours, after.attacks > before.attacks
        scores = neighbours.scores(before)
        chance = 1 - len(at_most(scores, LEVEL)) / neighbours.count
        if _COLD_SHARE < chance < 1:
            ratio = _COLD_SHARE / chance if worse else (1 - _COLD_SHARE) / (1 - chance)
            self._log_odds = max(0, self._log_odds + log(ratio))
        # From a local minimum, it may be a restart.
        if lowest(scores) < LEVEL and all(cost(after) > cost(before) for cost in COSTS.values()):
            self.signs |= Sign.WORSE_MOVE
        if self._log_odds > _ENOUGH_LOG_ODDS:
            self.signs |= Sign.SELECTION
        return ""
