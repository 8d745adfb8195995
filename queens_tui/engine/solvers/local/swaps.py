"""Swaps: two rows trade columns, so a board with one queen in every column stays so."""

from random import Random

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.base import below


def random_permutation(problem: Problem, rng: Random) -> tuple[int, ...]:
    """One queen in every row and every column, uniformly."""
    pins = problem.pins or [NOWHERE] * problem.n
    unused = sorted(set(range(problem.n)) - set(pins))
    return tuple([unused.pop(below(rng, len(unused))) if pin == NOWHERE else pin for pin in pins])


def is_permutation(board: Board) -> bool:
    return board.placed == board.n and 0 not in board.columns


def two_of(rng: Random, bound: int) -> tuple[int, int]:
    """Two different draws from range(bound), the lower first."""
    one, other = below(rng, bound), below(rng, bound - 1)
    return (one, other + 1) if other >= one else (other, one)


def swap(board: Board, row: int, other: int) -> None:
    col = board.queens[row]
    board.move(row, board.queens[other])
    board.move(other, col)


def swap_delta(board: Board, row: int, other: int) -> int:
    """The change in attacks if two rows traded columns. Only the diagonals can change."""
    col, its = board.queens[row], board.queens[other]
    if col == its:
        return 0
    sums, differences, shift = board.sums, board.differences, board.n - 1
    gained = sums[row + its] + differences[its - row + shift]
    gained += sums[other + col] + differences[col - other + shift]
    lost = sums[row + col] + differences[col - row + shift] - 2
    lost += sums[other + its] + differences[its - other + shift] - 2
    # If the two attack each other they still will, which `lost` counts twice and `gained` never.
    return gained - lost + 2 * (abs(row - other) == abs(col - its))
