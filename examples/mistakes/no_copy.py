"""Each solution is stored as the very list that the search goes on changing."""


def queens(n):
    found, path = [], []

    def place(row):
        if row == n:
            found.append(path)
            return
        for col in range(n):
            if all(abs(col - c) not in (0, row - r) for r, c in enumerate(path)):
                path.append(col)
                place(row + 1)
                path.pop()

    place(0)
    return found
