"""The safety test looks along only one of the two diagonals."""


def count(n, path=()):
    row = len(path)
    if row == n:
        return 1
    total = 0
    for col in range(n):
        if all(col - c not in (0, row - r) for r, c in enumerate(path)):
            total += count(n, (*path, col))
    return total
