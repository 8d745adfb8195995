def queens(n):
    found, path = [], []
    cols, rising, falling = set(), set(), set()

    def place(row):
        if row == n:
            found.append(path[:])
            return
        for col in range(n):
            if col in cols or row + col in rising or row - col in falling:
                continue
            path.append(col)
            cols.add(col)
            rising.add(row + col)
            falling.add(row - col)
            place(row + 1)
            path.pop()
            cols.remove(col)
            rising.remove(row + col)
            falling.remove(row - col)

    place(0)
    return found


boards = queens(int(input()))
for board in boards:
    print(board)
print(len(boards), "solutions")
