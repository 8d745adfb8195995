"""Counting in plain Python: small boards, and the few solutions that a rotation leaves alone.

A set of squares is one integer, with bit `row * n + col` for each.
"""

from itertools import combinations, product

from queens_tui.compute.counting.cases import Case
from queens_tui.engine.board import Square, attack


class PlainCounter:
    def count(self, case: Case, part: int, parts: int) -> int:
        """Counts the whole case, which must have only one part and use no trick but its weight."""
        n, rows = case.n, case.free_rows()
        open_squares = _squares(n, [(row, col) for row in rows for col in case.open_columns(row)])
        return case.weight * _search(n, open_squares, rows, turns=1)


def count_classes(n: int, solutions: int) -> int:
    """Burnside's lemma: the mean, over the eight symmetries, of the solutions each leaves alone.

    Past N = 1 no reflection leaves any, since a queen attacks her own mirror image.
    """
    if n < 2:
        return solutions
    return (solutions + _count_symmetric(n, turns=2) + 2 * _count_symmetric(n, turns=4)) // 8


def _count_symmetric(n: int, turns: int) -> int:
    """Count the solutions that look the same after 1 / `turns` of a full turn."""
    peaceful = [
        square
        for square in product(range(n), range(n))
        if not any(attack(*pair) for pair in combinations(_orbit(n, square, turns), 2))
    ]
    # They come in mirror pairs, told apart by the first row above the middle.
    one_of_each = [(row, col) for row, col in peaceful if row != n // 2 - 1 or col < n // 2]
    # Rows near the middle attack the most, and the top half decides the bottom.
    rows = list(reversed(range((n + 1) // 2)))
    return 2 * _search(n, _squares(n, one_of_each), rows, turns)


def _search(n: int, open_squares: int, rows: list[int], turns: int) -> int:
    """Count the ways to fill `rows` from `open_squares`, placing a whole orbit at a time."""
    row_squares = [((1 << n) - 1) << (row * n) for row in range(n)]
    board = list(product(range(n), range(n)))
    attacked = {
        queen: _squares(n, [square for square in board if attack(queen, square)]) for queen in board
    }
    moves = {}
    for square in board:
        safe, filled = -1, 0
        for queen in _orbit(n, square, turns):
            safe &= ~attacked[queen]
            filled |= 1 << rows.index(queen[0]) if queen[0] in rows else 0
        moves[_squares(n, [square])] = safe, ~filled

    def below(open_squares: int, unfilled: int) -> int:
        if not unfilled:
            return 1
        found = 0
        untried = open_squares & row_squares[rows[(unfilled & -unfilled).bit_length() - 1]]
        while untried:
            square = untried & -untried
            untried ^= square
            safe, others = moves[square]
            found += below(open_squares & safe, unfilled & others)
        return found

    return below(open_squares, (1 << len(rows)) - 1)


def _orbit(n: int, square: Square, turns: int) -> set[Square]:
    row, col = square
    quarter_turns = [(row, col), (col, n - 1 - row), (n - 1 - row, n - 1 - col), (n - 1 - col, row)]
    return set(quarter_turns[:: 4 // turns])


def _squares(n: int, squares: list[Square]) -> int:
    return sum(1 << (row * n + col) for row, col in squares)
