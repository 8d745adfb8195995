"""The two neighbourhoods of a full board: one queen moves, or two swap."""

from collections.abc import Callable, Collection
from functools import cached_property, partial
from random import Random
from typing import TypeVar

from queens_tui.engine.board import Board
from queens_tui.engine.events import Facts, Move, Swap
from queens_tui.engine.solvers.diagrams import Spread
from queens_tui.engine.solvers.local import LocalNarrator, Restarting
from queens_tui.engine.solvers.options import Choice
from queens_tui.engine.solvers.scoring import LEVEL, Scores, move_scores, swap_scores, tally
from queens_tui.engine.solvers.swaps import random_permutation, swap, swap_delta, two_of

Neighbour = tuple[int, int]
"""A row and the column that its queen goes to; or, for a swap, two rows."""


class Moving(Restarting):
    """Goes from a board to one of its neighbours, of the kind that `moves` names."""

    moves = Choice(("queen", "swap"), "a move slides one queen, or swaps the columns of two")

    @cached_property
    def swaps(self) -> bool:  # type: ignore[override]
        return self.moves == "swap"

    @cached_property
    def neighbours(self) -> int:
        free = len(self.rows)
        return free * (free - 1) // 2 if self.swaps else free * (self.n - 1)

    def refusal(self) -> str:
        if self.swaps and self.problem.start and len(set(self.problem.start)) < self.n:
            return (
                "moves=swap needs a start with one queen in every "
                f"{self.problem.names.col_word}, since no swap can part two that share one"
            )
        return ""

    def random_start(self, rng: Random) -> tuple[int, ...]:
        return random_permutation(self.problem, rng) if self.swaps else super().random_start(rng)

    def random_swap(self, board: Board, rng: Random) -> Neighbour:
        one, other = two_of(rng, len(self.rows))
        return self.rows[one], self.rows[other]

    def sampler(
        self, board: Board
    ) -> tuple[Callable[[Board, Random], Neighbour], Callable[[int, int], int]]:
        """How to draw one neighbour, and how to find its change in attacks."""
        if self.swaps:
            return self.random_swap, partial(swap_delta, board)
        return self.random_move, board.delta

    def scores(self, board: Board) -> Scores:
        """`LEVEL` plus the change in attacks, with neighbour (a, b) at `a * n + b`."""
        return (swap_scores if self.swaps else move_scores)(board, self.pinned_rows)

    def go(
        self, board: Board, row: int, to: int, line: int, work: int, facts: Facts
    ) -> Move | Swap:
        """Make the move, and give its event."""
        if self.swaps:
            swap(board, row, to)
            return Swap(row, to, line, work, facts)
        origin = board.queens[row]
        board.move(row, to)
        return Move(row, to, origin, line, work, facts)


M = TypeVar("M", bound=Moving)


class MovingNarrator(LocalNarrator[M]):
    @property
    def noun(self) -> str:
        return "swap" if self.solver.swaps else "move"

    def spread(self, board: Board, forbidden: Collection[int] | None = None) -> Spread | None:
        """`forbidden` holds positions among the scores."""
        if board.placed < self.n or not self.solver.neighbours:
            return None
        scores = self.solver.scores(board)
        counts = tally(scores, self.solver.neighbours)
        span = range(min(counts), max(counts) + 1)
        barred = [int(scores[position]) for position in forbidden or ()]
        return Spread(
            span[0] - LEVEL,
            [counts.get(score, 0) - barred.count(score) for score in span],
            board.solved,
            self.noun,
            None if forbidden is None else [barred.count(score) for score in span],
        )
