import random


def cost(b):
    total = 0
    for i in range(len(b)):
        for j in range(i):
            if b[i] == b[j] or abs(b[i] - b[j]) == i - j:
                total += 1
    return total


def around(b):
    found = []
    for row in range(len(b)):
        for col in range(len(b)):
            if col != b[row]:
                other = b[:]
                other[row] = col
                found.append(other)
    return found


def climb(n):
    current = [random.randrange(n) for _ in range(n)]
    while True:
        best = min(around(current), key=cost)
        if cost(best) >= cost(current):
            return current
        current = best
