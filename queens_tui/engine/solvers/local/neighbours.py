"""The two neighbourhoods of a full board: one queen moves, or two swap columns."""

from collections.abc import Callable
from math import floor
from random import Random

from queens_tui.engine.board import Board, Queens, Square, swap, swap_delta
from queens_tui.engine.events import NOWHERE, Facts, Move, Swap
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.base import below
from queens_tui.engine.solvers.local.scoring import Scores, move_scores, swap_scores
from queens_tui.engine.solvers.options import Choice

Neighbour = tuple[int, int]
"""A row and the column that its queen goes to; or, for a swap, two rows."""

MOVES = Choice(("queen", "swap"), "a move slides one queen, or swaps the columns of two")
"""The option by which a search chooses its neighbourhood."""


def random_queens(problem: Problem, rng: Random) -> Queens:
    """A column for each row, uniformly. Every solver draws this first, so a race starts level."""
    n = problem.n
    return tuple(
        [below(rng, n) if pin == NOWHERE else pin for pin in problem.pins or [NOWHERE] * n]
    )


def random_permutation(problem: Problem, rng: Random) -> Queens:
    """One queen in every row and every column, uniformly."""
    pins = problem.pins or [NOWHERE] * problem.n
    unused = sorted(set(range(problem.n)) - set(pins))
    return tuple([unused.pop(below(rng, len(unused))) if pin == NOWHERE else pin for pin in pins])


def two_of(rng: Random, bound: int) -> tuple[int, int]:
    """Two different draws from range(bound), the lower first."""
    one, other = below(rng, bound), below(rng, bound - 1)
    return (one, other + 1) if other >= one else (other, one)


class Neighbours:
    """The boards that differ from a board in the column of one queen."""

    noun = "move"
    random_board = staticmethod(random_queens)
    delta: Callable[[Board, int, int], int] = staticmethod(Board.delta)
    """The change in attacks that a neighbour would bring."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.n, self.rows = problem, problem.n, problem.free_rows()
        self.pinned_rows = [row for row, col in enumerate(problem.pins or ()) if col != NOWHERE]
        self.count = len(self.rows) * (self.n - 1)

    def draw(self, board: Board, rng: Random) -> Neighbour:
        rows = self.rows
        row, col = rows[floor(rng.random() * len(rows))], floor(rng.random() * (self.n - 1))
        return row, col + (col >= board.queens[row])

    def scores(self, board: Board) -> Scores:
        """`LEVEL` plus the change in attacks, with neighbour (a, b) at `a * n + b`."""
        return move_scores(board, self.pinned_rows)

    def move_to(
        self, board: Board, row: int, to: int, line: int = NOWHERE, work: int = 0, facts: Facts = ()
    ) -> Move | Swap:
        """Change the board into this neighbour, and give the event."""
        origin = board.queens[row]
        board.move(row, to)
        return Move(row, to, origin, line, work, facts)

    def reaching(self, board: Board, square: Square) -> Neighbour:
        """The neighbour that has a queen on this square."""
        return square


class SwapNeighbours(Neighbours):
    """The permutations that differ from a permutation in the columns of two queens."""

    noun = "swap"
    random_board = staticmethod(random_permutation)
    delta = staticmethod(swap_delta)

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.count = len(self.rows) * (len(self.rows) - 1) // 2

    def draw(self, board: Board, rng: Random) -> Neighbour:
        one, other = two_of(rng, len(self.rows))
        return self.rows[one], self.rows[other]

    def scores(self, board: Board) -> Scores:
        return swap_scores(board, self.pinned_rows)

    def move_to(
        self, board: Board, row: int, to: int, line: int = NOWHERE, work: int = 0, facts: Facts = ()
    ) -> Move | Swap:
        swap(board, row, to)
        return Swap(row, to, line, work, facts)

    def reaching(self, board: Board, square: Square) -> Neighbour:
        row, other = sorted((square[0], board.queens.index(square[1])))
        return row, other
