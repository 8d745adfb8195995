"""The two neighbourhoods of a full board: one queen moves, or two swap."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property, partial
from itertools import product
from random import Random
from typing import TypeVar

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import Facts, Move, Swap
from queens_tui.engine.solvers.diagrams import Spread
from queens_tui.engine.solvers.local import LocalNarrator, Restarting
from queens_tui.engine.solvers.options import Choice
from queens_tui.engine.solvers.questions import PINNED, Mistake, Question
from queens_tui.engine.solvers.scoring import LEVEL, Scores, move_scores, swap_scores, tally
from queens_tui.engine.solvers.swaps import random_permutation, swap, swap_delta, two_of
from queens_tui.text import plural

Neighbour = tuple[int, int]
"""A row and the column that its queen goes to; or, for a swap, two rows."""
WhyNot = Callable[[Square], str]
"""What forbids a move to this square, whatever its score."""


class Moving(Restarting):
    """Goes from a board to one of its neighbours, of the kind that `moves` names."""

    moves = Choice(("queen", "swap"), "a move slides one queen, or swaps the columns of two")

    @cached_property
    def swaps(self) -> bool:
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

    def neighbour_at(self, board: Board, square: Square) -> Neighbour:
        """The one that brings a queen to this square."""
        if not self.swaps:
            return square
        row, other = sorted((square[0], board.queens.index(square[1])))
        return row, other

    def question(
        self, board: Board, positions: Iterable[int], rule: str, stuck: str, why_not: WhyNot
    ) -> Question:
        """`positions` are those of the allowed moves among the scores; with none, it is stuck."""
        names, scores, n = self.problem.names, self.scores(board), self.n
        moves, queens = {divmod(int(at), n) for at in positions}, list(board.squares())
        after = {}
        for square in product(range(n), range(n)):
            row, to = self.neighbour_at(board, square)
            fixed = self.problem.pinned(row) or (self.swaps and self.problem.pinned(to))
            if square not in queens and not fixed:
                after[square] = board.attacks + int(scores[row * n + to]) - LEVEL
        allowed = [square for square in after if self.neighbour_at(board, square) in moves]
        best = min((after[square] for square in allowed), default=board.attacks)

        def mistake(square: Square) -> Mistake:
            if square in queens:
                way = f"a move that leaves {plural(best, 'attack')} is allowed"
                return Mistake("not stuck", f"It is not stuck: {way}.")
            if square not in after:
                return PINNED
            leaves, counts = (
                f"That leaves {plural(after[square], 'attack')}",
                {square: after[square]},
            )
            if objection := why_not(square):
                return Mistake("tabu move", objection, counts=counts)
            if not allowed:
                return Mistake("missed being stuck", f"{leaves}. {stuck}", counts=counts)
            lines = [(queen, square) for queen in board.attackers(*square) if not self.swaps]
            return Mistake("not the best", f"{leaves}, and {best} is possible.", lines, counts)

        how = "that a swap brings a queen to" if self.swaps else f"for its {names.row_word}'s queen"
        return Question(
            f"{rule} Choose the square {how}, or say that it is stuck.",
            f"Look along {names.row(allowed[0][0])}." if allowed else stuck,
            allowed or queens,
            mistake,
            {"stuck": queens[0]},
            reason=f"It leaves {plural(after[allowed[0]], 'attack')}." if allowed else "",
        )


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
