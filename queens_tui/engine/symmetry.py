"""The eight rotations and reflections of a board."""

from collections.abc import Sequence


def images(solution: Sequence[int]) -> list[tuple[int, ...]]:
    """The eight images of a board with one queen in every row and column, repeats included."""
    last = len(solution) - 1
    transposed = [0] * len(solution)
    for row, col in enumerate(solution):
        transposed[col] = row
    found = []
    for board in (tuple(solution), tuple(transposed)):
        mirrored = tuple([last - col for col in board])
        found += [board, board[::-1], mirrored, mirrored[::-1]]
    return found


def canonical(solution: Sequence[int]) -> tuple[int, ...]:
    """The one board that stands for this solution's whole class."""
    return min(images(solution))
