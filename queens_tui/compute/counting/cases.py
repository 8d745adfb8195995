"""Splitting a count into cases, so that symmetry spares most of the work."""

from dataclasses import dataclass

from queens_tui.engine.board import Square, attack


@dataclass(frozen=True)
class Case:
    """The solutions that hold `queens` and avoid `closed`; each stands for `weight` of them."""

    n: int
    queens: frozenset[Square] = frozenset()
    closed: frozenset[Square] = frozenset()
    weight: int = 1
    mirrored: bool = False
    """The case is its own left-right mirror image, so half of it need be counted."""
    long_diagonals_double: bool = False
    """Each queen on one of the two long diagonals doubles a solution's weight."""

    def free_rows(self) -> list[int]:
        return sorted(set(range(self.n)) - {row for row, _ in self.queens})

    def free_columns(self) -> list[int]:
        return sorted(set(range(self.n)) - {col for _, col in self.queens})

    def open_columns(self, row: int) -> list[int]:
        return [
            col
            for col in range(self.n)
            if (row, col) not in self.closed
            and not any(attack((row, col), queen) for queen in self.queens)
        ]


def split_by_first_row(n: int) -> list[Case]:
    """Spare half of the work, in a way that needs only `queens` and `weight`."""
    return [
        Case(n, frozenset({(0, col)}), weight=1 if 2 * col + 1 == n else 2)
        for col in range((n + 1) // 2)
    ]


def split_by_halves(n: int) -> list[Case]:
    """Spare most of the work, in a way that leaves the top and bottom halves independent."""
    return _odd_cases(n) if n % 2 else [_even_case(n)]


def _even_case(n: int) -> Case:
    """Keep the long diagonals' queens in the bottom half.

    One such queen is there in half of the solutions. Two are together at the bottom, top, left
    or right, in a quarter of the solutions each.
    """
    closed = frozenset((row, col) for row in range(n // 2) for col in (row, n - 1 - row))
    return Case(n, closed=closed, mirrored=True, long_diagonals_double=True)


def _odd_cases(n: int) -> list[Case]:
    """Tell the eight images apart by the queens of the middle row and the middle column.

    Unless they are one queen, they stand at different distances from the centre. In exactly one
    image the nearer is to the left of the centre and the farther is above it.
    """
    middle = n // 2
    cases = [Case(n, frozenset({(middle, middle)}), mirrored=True)]
    for col in range(1, middle):
        closed = frozenset((row, middle) for row in range(col, n))
        cases.append(Case(n, frozenset({(middle, col)}), closed, weight=8))
    return cases
