"""The eight rotations and reflections of a board."""

from collections.abc import Collection, Sequence

from queens_tui.engine.totals import total_solutions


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


def is_canonical(solution: tuple[int, ...]) -> bool:
    """Most are ruled out by how near to a corner the queens on the other edges stand."""
    last = len(solution) - 1
    if last < 1:
        return True
    nearest, farthest = solution[0], last - solution[0]
    return (
        nearest <= solution[last] <= farthest
        and nearest <= solution.index(0) <= farthest
        and nearest <= solution.index(last) <= farthest
        and solution == canonical(solution)
    )


def covers_by_symmetry(found: Collection[Sequence[int]], n: int) -> bool:
    """Whether these are one solution of each class, or those that start in one half of a row."""
    classes = total_solutions(n, by_class=True)
    if len({canonical(queens) for queens in found}) != classes:
        return False
    left = sum(2 * queens[0] + 1 < n for queens in found)
    middle = sum(2 * queens[0] + 1 == n for queens in found)
    is_half = left + middle == len(found) and 2 * left + middle == total_solutions(n)
    return len(found) == classes or is_half
