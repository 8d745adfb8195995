path, used = [], set()


def count(n, row=0):
    if row == n:
        return 1
    found = 0
    for col in range(n):
        if col in path or row + col in used:
            continue
        if all(r - c != row - col for r, c in enumerate(path)):
            path.append(col)
            used.add(row + col)
            found += count(n, row + 1)
            path.pop()
    return found
