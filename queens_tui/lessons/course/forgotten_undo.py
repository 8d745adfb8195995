path, used = [], set()


def count(n, row=0):
    if row == n:
        return 1
    found = 0
    for col in range(n):
        if col in used:
            continue
        if all(abs(col - c) != row - r for r, c in enumerate(path)):
            path.append(col)
            used.add(col)
            found += count(n, row + 1)
            path.pop()
    return found
