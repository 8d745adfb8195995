"""Backtracking frees the column and one diagonal, and forgets the other."""


def count(n):
    path, cols, rising, falling = [], set(), set(), set()

    def place(row):
        if row == n:
            return 1
        total = 0
        for col in range(n):
            if col in cols or row + col in rising or row - col in falling:
                continue
            path.append(col)
            cols.add(col)
            rising.add(row + col)
            falling.add(row - col)
            total += place(row + 1)
            path.pop()
            cols.remove(col)
            falling.remove(row - col)
        return total

    return place(0)
