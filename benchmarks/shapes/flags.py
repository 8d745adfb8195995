def count(row):
    if row == n:
        return 1
    total = 0
    for col in range(n):
        if not (taken[col] or rising[row + col] or falling[row - col + n]):
            queens[row] = col
            taken[col] = True
            rising[row + col] = True
            falling[row - col + n] = True
            total += count(row + 1)
            taken[col] = False
            rising[row + col] = False
            falling[row - col + n] = False
    return total


n = int(input())
queens, taken = [-1] * n, [False] * n
rising, falling = [False] * 2 * n, [False] * 2 * n
print(count(0))
