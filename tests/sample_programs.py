"""Ordinary N-Queens programs, one for each way of holding the board."""

import textwrap

from queens_tui.engine.runs.run import Run
from tests.support import ROOT, spec_of

HOMEWORK = ROOT / "examples" / "homework.py"
MISTAKES = ROOT / "examples" / "mistakes"

SAFE = """
def safe(q, row, col):
    return all(abs(q[r] - col) not in (0, row - r) for r in range(row))
"""

COST = """
import math, random
def cost(b):
    return sum(abs(b[i] - b[j]) in (0, i - j) for i in range(len(b)) for j in range(i))
"""

# Each is the sentence that must be said of it, and its source. All find every solution.
BACKTRACKERS = {
    "stale entries": ("`q`, by rows, from 0", SAFE + """
def count(n):
    q = [0] * n
    def go(row):
        total = 0
        for col in range(n):
            if safe(q, row, col):
                q[row] = col
                total += 1 if row == n - 1 else go(row + 1)
        return total
    return go(0)
"""),
    "reset to zero": ("`q`, by rows, from 0", SAFE + """
def go(q, row, n):
    if row == n:
        print(q)
        return
    for col in range(n):
        if safe(q, row, col):
            q[row] = col
            go(q, row + 1, n)
            q[row] = 0
n = int(input("N? "))
go([0] * n, 0, n)
"""),
    "padded, from 1": ("`x`, by rows, from 1", """
import sys
n = int(sys.argv[1])
x = [0] * 20
def fits(k, i):
    return all(abs(x[j] - i) not in (0, k - j) for j in range(1, k))
def go(k):
    for i in range(1, n + 1):
        if fits(k, i):
            x[k] = i
            if k == n:
                print(*x[1 : n + 1])
            else:
                go(k + 1)
go(1)
"""),
    "matrix by columns": ("`board`, by columns, from 0", """
N = 6
def safe(board, r, c):
    return not any(board[i][j] and abs(i - r) in (0, c - j) for i in range(N) for j in range(c))
def go(board, c):
    if c == N:
        for line in board:
            print(*line)
        print()
        return
    for r in range(N):
        if safe(board, r, c):
            board[r][c] = 1
            go(board, c + 1)
            board[r][c] = 0
go([[0] * N for _ in range(N)], 0)
"""),
    "list by columns": ("`rows`, by columns, from 0", SAFE + """
def solve(n, rows=()):
    if len(rows) == n:
        yield rows
    for row in range(n if len(rows) < n else 0):
        if safe(rows, len(rows), row):
            yield from solve(n, (*rows, row))
"""),
    "LeetCode, row strings": ("`lines`, by rows, from 0", """
class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:
        out = []
        def go(lines):
            r = len(lines)
            if r == n:
                return out.append(lines)
            for c in range(n):
                if all(abs(s.index("Q") - c) not in (0, r - i) for i, s in enumerate(lines)):
                    go(lines + ["." * c + "Q" + "." * (n - c - 1)])
        go([])
        return out
"""),
    "dict": ("`placed`, by rows, from 0", SAFE + """
def go(n, placed):
    row = len(placed)
    if row == n:
        return 1
    total = 0
    for col in range(n):
        if safe(placed, row, col):
            placed[row] = col
            total += go(n, placed)
            del placed[row]
    return total
def count(n):
    return go(n, {})
"""),
    "objects in an attribute": ("`self.queens`, by rows, from 0", """
class Queen:
    def __init__(self, row, col):
        self.row, self.col = row, col
class Puzzle:
    def __init__(self, size):
        self.size, self.queens = size, []
    def count(self):
        row, total = len(self.queens), 0
        if row == self.size:
            return 1
        for col in range(self.size):
            if all(abs(q.col - col) not in (0, row - q.row) for q in self.queens):
                self.queens.append(Queen(row, col))
                total += self.count()
                self.queens.pop()
        return total
"""),
    "NumPy": ("`grid`, by rows, from 0", """
import numpy as np
def go(grid, row):
    if row == len(grid):
        return print(grid)
    for col in range(len(grid)):
        if all(abs(c - col) not in (0, row - r) for r, c in np.argwhere(grid)):
            grid[row, col] = 1
            go(grid, row + 1)
            grid[row, col] = 0
def main(n):
    go(np.zeros((n, n)), 0)
"""),
    "sets alone": ("`cols`, by rows, from 0", """
def count(n):
    cols, up, down = set(), set(), set()
    def go(r):
        if r == n:
            return 1
        total = 0
        for c in range(n):
            if c not in cols and r + c not in up and r - c not in down:
                cols.add(c), up.add(r + c), down.add(r - c)
                total += go(r + 1)
                cols.remove(c), up.remove(r + c), down.remove(r - c)
        return total
    return go(0)
"""),
    "bit masks alone": ("`cols`, by rows, from 0", """
def count(n, cols=0, left=0, right=0):
    full = (1 << n) - 1
    if cols == full:
        return 1
    total, free = 0, full & ~(cols | left | right)
    while free:
        bit = free & -free
        free ^= bit
        total += count(n, cols | bit, (left | bit) << 1, (right | bit) >> 1)
    return total
"""),
    "nested generators": ("`state`, by rows, from 0, but the last queen", SAFE + """
def queens(n, state=()):
    for pos in range(n):
        if safe(state, len(state), pos):
            if len(state) == n - 1:
                yield (pos,)
            else:
                for rest in queens(n, state + (pos,)):
                    yield (pos,) + rest
print(len(list(queens(6))))
"""),
}  # fmt: skip

# These place queens that a plain backtracker would not, or in another order.
OTHER_EXHAUSTIVE = {
    "place, then test": ("`q`, by rows, from 0", SAFE + """
def count(n):
    q, row, total = [-1] * n, 0, 0
    while row >= 0:
        q[row] += 1
        if q[row] == n:
            q[row] = -1
            row -= 1
        elif safe(q, row, q[row]):
            if row == n - 1:
                total += 1
            else:
                row += 1
    return total
"""),
    "swaps": ("`a[:k]`, by rows, from 0", """
def go(a, k):
    if k == len(a):
        return 1
    total = 0
    for i in range(k, len(a)):
        a[k], a[i] = a[i], a[k]
        if all(abs(a[r] - a[k]) != k - r for r in range(k)):
            total += go(a, k + 1)
        a[k], a[i] = a[i], a[k]
    return total
def count(n):
    return go(list(range(n)), 0)
"""),
    "permutations": ("`p`, by rows, from 0", """
from itertools import permutations
n = 6
for p in permutations(range(n)):
    if len({p[i] + i for i in range(n)}) == len({p[i] - i for i in range(n)}) == n:
        print(p)
"""),
    "diagonals tested last": ("`path`, by rows, from 0", SAFE + """
def count(n, path=()):
    if len(path) == n:
        return int(all(safe(path, r, path[r]) for r in range(n)))
    return sum(count(n, path + (c,)) for c in range(n) if c not in path)
"""),
}  # fmt: skip

# Each prints its current board whenever that changes, which is what must be shown.
LOCAL_SEARCHES = {
    "steepest descent": ("`current`", COST + """
def neighbours(state):
    return [state[:r] + [c] + state[r + 1 :] for r in range(len(state)) for c in range(len(state))]
def climb(n):
    while True:
        current = [random.randrange(n) for _ in range(n)]
        print(current)
        while cost(best := min(neighbours(current), key=cost)) < cost(current):
            current = best
            print(current)
        if not cost(current):
            return current
"""),
    "annealing on a copy": ("`state`", COST + """
def anneal(n):
    state, heat = [random.randrange(n) for _ in range(n)], 30.0
    print(state)
    while cost(state):
        trial = state[:]
        trial[random.randrange(n)] = random.randrange(n)
        heat = max(heat * 0.97, 0.25)
        if trial != state and random.random() < math.exp(min(0, cost(state) - cost(trial)) / heat):
            state = trial
            print(state)
    return state
"""),
    "min-conflicts, tried in place": ("`board`", COST + """
def repair(n):
    board = [random.randrange(n) for _ in range(n)]
    print(board)
    while cost(board):
        row = random.randrange(n)
        was, scores = board[row], []
        for col in range(n):
            board[row] = col
            scores.append(cost(board) + 1.5 * random.random())
        board[row] = scores.index(min(scores))
        if board[row] != was:
            print(board)
    return board
"""),
    "steepest descent on a matrix": ("`grid`", COST + """
def cols(grid):
    return [line.index(1) for line in grid]
def climb(n):
    while True:
        start = [random.randrange(n) for _ in range(n)]
        grid = [[int(c == start[r]) for c in range(n)] for r in range(n)]
        while True:
            print(cols(grid))
            options = []
            for r, was in enumerate(cols(grid)):
                for c in range(n):
                    other = [line[:] for line in grid]
                    other[r][was] = 0
                    other[r][c] = 1
                    options.append((cost(cols(other)), other))
            if min(options)[0] >= cost(cols(grid)):
                break
            grid = min(options)[1]
        if not cost(cols(grid)):
            return grid
"""),
    "swaps, undone in place": ("`order`", """
import numpy as np
def cost(b):
    return sum(abs(b[i] - b[j]) == i - j for i in range(len(b)) for j in range(i))
def shuffle(n):
    order, rng = np.random.permutation(n), np.random.default_rng()
    print(order.tolist())
    while before := cost(order):
        i, j = rng.choice(n, 2, replace=False)
        order[i], order[j] = order[j], order[i]
        if cost(order) > before and rng.random() > 0.05:
            order[i], order[j] = order[j], order[i]
        else:
            print(order.tolist())
    return order
"""),
}  # fmt: skip

GENETIC = COST + """
def evolve(n):
    population = [[random.randrange(n) for _ in range(n)] for _ in range(30)]
    while cost(best := min(population, key=cost)):
        parents, children = sorted(population, key=cost)[:10], []
        for _ in range(30):
            cut = random.randrange(n)
            child = random.choice(parents)[:cut] + random.choice(parents)[cut:]
            for _ in range(2):
                child[random.randrange(n)] = random.randrange(n)
            children.append(child)
        population = children
    return best
"""  # fmt: skip

MIN_CONFLICTS = """
import random
def hits(q, row, col):
    return sum(abs(c - col) in (0, abs(r - row)) for r, c in enumerate(q) if r != row)
def repair(n):
    q = [random.randrange(n) for _ in range(n)]
    for _ in range(200):
        attacked = [row for row in range(n) if hits(q, row, q[row])]
        if not attacked:
            return q
        row = random.choice(attacked)
        scores = [hits(q, row, col) for col in range(n)]
        q[row] = random.choice([col for col in range(n) if scores[col] == min(scores)])
"""


def write(folder, source, name="program.py"):
    (folder / name).write_text(textwrap.dedent(source).lstrip("\n"), encoding="utf-8")
    return str(folder / name)


def played(algorithm, n=6, seed=1):
    """A closed run at its last step, and its events, each with the board that it left."""
    steps = []
    with Run(spec_of(str(algorithm), n, seed, find_all=True)) as run:
        while not run.finished:
            steps += [(event, tuple(run.board.queens)) for event in run.advance(1)]
    return run, steps
