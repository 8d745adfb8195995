"""What the searches that improve a full board have in common: starts, restarts and endings."""

from abc import abstractmethod
from collections.abc import Generator, Mapping
from functools import cached_property
from math import floor
from random import Random
from typing import Any, ClassVar, TypeVar

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE, Event, Heartbeat, Load, Outcome, Solution
from queens_tui.engine.problem import UNSOLVABLE, Problem
from queens_tui.engine.solvers.base import BuiltIn, below
from queens_tui.engine.solvers.narrator import ABSENT, Levels, Narrator
from queens_tui.engine.solvers.options import Whole
from queens_tui.engine.sources import Search
from queens_tui.text import plural

Attempt = Generator[Event | Heartbeat, None, Outcome]
Start = Generator[Event | Heartbeat, None, Board]

HOW_IT_ENDED = {
    Outcome.LOCAL_MINIMUM: "stuck in a local minimum, where no move lowers the attacks",
    Outcome.PLATEAU: "stuck on a plateau, with the sideways moves used up",
    Outcome.FROZEN: "frozen, as that last cooling took T down past its floor",
    Outcome.OUT_OF_BUDGET: "out of budget",
}


def random_queens(problem: Problem, rng: Random) -> tuple[int, ...]:
    """A column for each row, uniformly. Every solver draws this first, so a race starts level."""
    n = problem.n
    return tuple(
        [below(rng, n) if pin == NOWHERE else pin for pin in problem.pins or [NOWHERE] * n]
    )


class LocalSearch(BuiltIn):
    """Keeps one queen in every row, and moves them until none attacks another."""

    max_n = 1000
    grows_tree = False
    finds_all = False
    takes_start = True

    @cached_property
    def pinned_rows(self) -> list[int]:
        return [row for row, col in enumerate(self.problem.pins or ()) if col != NOWHERE]

    def make_narrator(self) -> "LocalNarrator[Any]":
        return LocalNarrator(self)


class Restarting(LocalSearch):
    """Makes attempt after attempt. The pseudocode's first line starts one; its last, succeeds."""

    stuck_line = 0
    restarts = Whole(100, "how many times to start again on a new board")

    def search(self, rng: Random) -> Search:
        outcome = None
        for attempt in range(self.restarts + 1):
            if attempt == 0 and self.problem.start is not None:
                board = self.problem.board()
            else:
                board = yield from self.begin(rng, outcome)
            outcome = yield from self.improve(board, rng)
            if outcome is Outcome.SOLVED:
                yield Solution(len(self.pseudocode) - 1)
                break
            if self.n in UNSOLVABLE:
                return Outcome.IMPOSSIBLE
        assert outcome is not None
        return outcome

    def starting(self, at_random: str) -> str:
        """The pseudocode's first line."""
        if self.problem.start is None:
            return at_random
        return "start as given, later at random" if self.restarts else "start on the given board"

    @property
    def giving_up(self) -> str:
        """The pseudocode's word for what follows a failed attempt."""
        return "restart" if self.restarts else "stop"

    def random_start(self, rng: Random) -> tuple[int, ...]:
        return random_queens(self.problem, rng)

    def begin(self, rng: Random, after: Outcome | None) -> Start:
        queens = self.random_start(rng)
        yield Load(queens, after, line=self.stuck_line if after else 0)
        return Board.of(queens)

    @abstractmethod
    def improve(self, board: Board, rng: Random) -> Attempt:
        """One attempt: move the queens of `board`, and say how it ended."""

    def random_move(self, board: Board, rng: Random) -> tuple[int, int]:
        """Any queen that may move, and any other column."""
        rows = self.rows
        row, col = rows[floor(rng.random() * len(rows))], floor(rng.random() * (self.n - 1))
        return row, col + (col >= board.queens[row])


L = TypeVar("L", bound=LocalSearch)


class LocalNarrator(Narrator[L]):
    descends = True
    endings: ClassVar[Mapping[Outcome, str]] = HOW_IT_ENDED

    def cost(self, board: Board) -> int:
        """The attacks of a board that is not full yet say nothing."""
        return board.attacks if board.placed == self.n else ABSENT

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        return self.cost(board), board.placed

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Load):
            return super().explain(board, event)
        fresh = "a cleared board"
        if board.placed == self.n:
            attacks = plural(board.attacks, "attack")
            lines = self.names.row_word + f" and {self.names.col_word}" * self.solver.swaps
            fresh = f"a random board, one queen in each {lines}: {attacks}"
        if event.after is None:
            return f"Start on {fresh}."
        return f"That attempt ended {self.endings[event.after]}. Restart on {fresh}."

    def conclude(self, outcome: Outcome, board: Board, solutions: int) -> str:
        if outcome not in self.endings:
            return super().conclude(outcome, board, solutions)
        left = plural(board.attacks, "attack")
        return f"Not solved: {self.endings[outcome]}. The board still has {left}."
