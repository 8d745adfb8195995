"""What the searches that improve a full board have in common: starts, restarts and endings."""

from abc import abstractmethod
from collections.abc import Collection, Generator, Mapping
from functools import cached_property
from random import Random
from typing import Any, ClassVar, TypeVar

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Heartbeat, Load, Outcome, Solution
from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.engine.solvers.base import BuiltIn, below
from queens_tui.engine.solvers.diagrams import Spread
from queens_tui.engine.solvers.local.neighbours import Neighbours, SwapNeighbours
from queens_tui.engine.solvers.local.scoring import LEVEL, tally
from queens_tui.engine.solvers.narrator import ABSENT, Narrator
from queens_tui.engine.solvers.options import Choice, Whole
from queens_tui.engine.sources import Search
from queens_tui.helpers.text import plural

TIES = Choice(("random", "first"), "which of several equally good moves is made")
"""The first is the one in the lowest row, and there in the lowest column."""

Attempt = Generator[Event | Heartbeat, None, Outcome]
Start = Generator[Event | Heartbeat, None, Board]

HOW_IT_ENDED = {
    Outcome.LOCAL_MINIMUM: "No move lowers the attacks: this is a local minimum.",
    Outcome.PLATEAU: "No move lowers the attacks, and no sideways move is left: this is a plateau.",
    Outcome.FROZEN: "The temperature has fallen to its floor.",
    Outcome.OUT_OF_BUDGET: "The attempt has reached its step limit.",
}


class LocalSearch(BuiltIn):
    """Keeps one queen in every row, and moves them until none attacks another."""

    max_n = 1000
    grows_tree = False
    finds_all = False
    takes_start = True

    @cached_property
    def swaps(self) -> bool:
        return self.given.get("moves") == "swap"

    @cached_property
    def takes_first(self) -> bool:
        return self.given.get("ties") == "first"

    def among(self, tied: int, rng: Random) -> int:
        """Which of so many equally good choices is taken."""
        return 0 if self.takes_first else below(rng, tied)

    @cached_property
    def neighbours(self) -> Neighbours:
        return (SwapNeighbours if self.swaps else Neighbours)(self.problem)

    def refusal(self) -> str:
        if self.takes_first and (pick := self.given.get("pick")) in ("stochastic", "first-choice"):
            return f"pick={pick} chooses at random, so ties=first cannot go with it"
        if self.swaps and self.problem.start and len(set(self.problem.start)) < self.n:
            return (
                "moves=swap needs a start with one queen in every "
                f"{self.problem.names.col_word}, since no swap separates two that share one"
            )
        return ""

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
                outcome = yield from self.go_on(self.problem.board(), rng)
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

    @property
    def starting(self) -> str:
        """The pseudocode's first line."""
        if self.problem.start is None:
            return f"start on a random {'permutation' if self.swaps else 'board'}"
        return "given board, then random ones" if self.restarts else "start on the given board"

    @property
    def giving_up(self) -> str:
        """The pseudocode's word for what follows a failed attempt."""
        return "restart" if self.restarts else "stop"

    def begin(self, rng: Random, after: Outcome | None) -> Start:
        queens = self.neighbours.random_board(self.problem, rng)
        yield Load(queens, after, line=self.stuck_line if after else 0)
        return Board.of(queens)

    @abstractmethod
    def improve(self, board: Board, rng: Random) -> Attempt:
        """One attempt: move the queens of `board`, and say how it ended."""

    def go_on(self, board: Board, rng: Random) -> Attempt:
        """The attempt that starts on a given board."""
        return self.improve(board, rng)

    def random_move(self, board: Board, rng: Random) -> tuple[int, int]:
        """Any queen that may move, and any other column."""
        return self.neighbours.draw(board, rng)


L = TypeVar("L", bound=LocalSearch)


class LocalNarrator(Narrator[L]):
    metrics = ("attacks", "queens")
    graphed: tuple[int, ...] = (0, 1)
    descends, scrolls, overlay = True, False, "none"
    endings: ClassVar[Mapping[Outcome, str]] = HOW_IT_ENDED

    def cost(self, board: Board) -> int:
        """The attacks of a board that is not full yet say nothing."""
        return board.attacks if board.placed == self.n else ABSENT

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Load):
            return super().explain(board, event)
        fresh = "an empty board"
        if board.placed == self.n:
            fresh = f"a random board, which has {plural(board.attacks, 'attack')}"
        if event.after:
            return f"{self.endings[event.after]} Restart on {fresh}."
        lines = self.names.row_word + (f" and {self.names.col_word}" if self.solver.swaps else "")
        return f"Start on {fresh}. Each {lines} holds one queen."

    def spread(self, board: Board, forbidden: Collection[int] | None = None) -> Spread | None:
        """`forbidden` holds positions among the scores."""
        neighbours = self.solver.neighbours
        if board.placed < self.n or not neighbours.count:
            return None
        scores = neighbours.scores(board)
        counts = tally(scores, neighbours.count)
        span = range(min(counts), max(counts) + 1)
        barred = [int(scores[position]) for position in forbidden or ()]
        return Spread(
            span[0] - LEVEL,
            [counts.get(score, 0) - barred.count(score) for score in span],
            board.solved,
            neighbours.noun,
            None if forbidden is None else [barred.count(score) for score in span],
        )

    def conclude(self, outcome: Outcome, board: Board, solutions: int) -> str:
        if outcome not in self.endings:
            return super().conclude(outcome, board, solutions)
        left = plural(board.attacks, "attack")
        return f"Not solved. {self.endings[outcome]} The board still has {left}."
