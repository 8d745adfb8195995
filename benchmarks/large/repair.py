import random


def conflicts(queens, row, col):
    count = 0
    for other in range(len(queens)):
        if other != row and abs(queens[other] - col) in (0, abs(other - row)):
            count += 1
    return count


def min_conflicts(n):
    queens = [random.randrange(n) for _ in range(n)]
    for _ in range(100 * n):
        attacked = [row for row in range(n) if conflicts(queens, row, queens[row])]
        if not attacked:
            return queens
        row = random.choice(attacked)
        scores = [conflicts(queens, row, col) for col in range(n)]
        queens[row] = random.choice([col for col in range(n) if scores[col] == min(scores)])
    return None
