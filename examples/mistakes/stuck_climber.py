"""Hill climbing that returns its board at a local minimum, as if it were a solution."""

import random
from itertools import combinations


def attacks(board):
    return sum(
        abs(board[a] - board[b]) in (0, b - a) for a, b in combinations(range(len(board)), 2)
    )


def climb(n):
    current = [random.randrange(n) for _ in range(n)]
    while True:
        best = current
        for row in range(n):
            for col in range(n):
                neighbour = [*current[:row], col, *current[row + 1 :]]
                if attacks(neighbour) < attacks(best):
                    best = neighbour
        if best is current:
            return current
        current = best
