def safe(path, col):
    row = len(path)
    return not any(c == col or r - c == row - col or c - r == col - row for r, c in enumerate(path))


def queens(n, path=()):
    if len(path) == n:
        return path
    for col in range(n):
        if safe(path, col) and (found := queens(n, (*path, col))):
            return found
    return None
