"""An ordinary program, with no events in it. Watch it with: queens-tui examples/homework.py"""


def is_safe(path, col):
    row = len(path)
    return all(abs(col - c) not in (0, row - r) for r, c in enumerate(path))


def extend(path, n, found):
    if len(path) == n:
        found.append(path[:])
        return
    for col in range(n):
        if is_safe(path, col):
            path.append(col)
            extend(path, n, found)
            path.pop()


def queens(n):
    found = []
    extend([], n, found)
    return found


if __name__ == "__main__":
    print(len(queens(8)), "solutions")
