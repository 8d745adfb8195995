"""No verdict depends on a program's identifiers, its words, its lines or its counters."""

import os
import random

import pytest

from queens_tui.programs.judging.programs import Terms, judge
from queens_tui.programs.naming import ProgramName
from queens_tui.programs.plan import Form, Task
from queens_tui.sandbox.limits import Limits
from tests.disguises import disguised
from tests.sample_programs import COST, HOMEWORK, write

ROUNDS = int(os.environ.get("QUEENS_TUI_DISGUISES", 2))
SEARCH = """
def is_safe(board, row, col):
    for other in range(row):
        if board[other] == col or abs(board[other] - col) == row - other:
            return False
    return True
def solve(board, row, n, found):
    if row == n:
        found.append(board[:])
        return
    for col in range(n):
        if is_safe(board, row, col):
            board.append(col)
            solve(board, row + 1, n, found)
            board.pop()
"""
ASKS = "n = int(input('Enter the number of queens: '))\nfound = []\nsolve([], 0, n, found)\n"
FIXED = "SIZE = 8\nfound = []\nsolve([], 0, SIZE, found)\n"
LISTS = """for number, board in enumerate(found, 1):
    print(f'Solution {number}:')
    for col in board:
        print(' '.join('Q' if at == col else '.' for at in range(len(board))))
print('Total solutions:', len(found))
"""
FIRST = "print('Solution:', found[0]) if found else print('No solution exists')\n"
COUNTS = "print('There are', len(found), 'solutions')\n"
CLIMBS = """
def climb(n):
    board = [random.randrange(n) for _ in range(n)]
    while True:
        best = min((board[:r] + [c] + board[r + 1 :] for r in range(n) for c in range(n)), key=cost)
        if cost(best) >= cost(board):
            return board
        board = best
board = climb(int(input('Board size: ')))
print('Final board:', board)
print('Conflicts:', cost(board))
"""
BUGS = [
    ("abs(board[other] - col)", "board[other] - col"),
    ("for col in range(n)", "for col in range(1, n)"),
]


def with_bugs(*sources):
    return [*sources, *(source.replace(*bug) for source in sources for bug in BUGS)]


CLASSES = {
    "any answer": (
        Task(),
        [
            *with_bugs(SEARCH + ASKS + LISTS, SEARCH + FIXED + COUNTS),
            SEARCH + ASKS + FIRST,
            HOMEWORK.read_text(),
        ],
    ),
    "a count": (
        Task(expect=Form.COUNT),
        [*with_bugs(SEARCH + ASKS + COUNTS), SEARCH + FIXED + LISTS, SEARCH + ASKS + FIRST],
    ),
    "backtracking": (Task(method="backtracking"), [SEARCH + ASKS + LISTS, SEARCH + FIXED + FIRST]),
    "a climb": (
        Task(method="hill-climbing"),
        [COST + CLIMBS, COST + CLIMBS.replace("board = best", "return best")],
    ),
}


def standing(program):
    if program.right:
        return "right"
    return "unsure" if program.undecided else "failed"


@pytest.mark.parametrize("name", CLASSES)
def test_a_disguise_makes_no_right_program_fail_and_no_wrong_one_right(tmp_path, name):
    (task, sources), rng = CLASSES[name], random.Random(name)
    originals = {}
    for number, source in enumerate(sources):
        original = write(tmp_path, source, f"{number}.py")
        copies = (
            write(tmp_path, disguised(source, rng), f"{number}-{at}.py") for at in range(ROUNDS)
        )
        originals |= dict.fromkeys([original, *copies], original)
    terms = Terms([6, 7], task, limits=Limits(seconds=3))
    judged = {one.name.path: one for one in judge(list(map(ProgramName, originals)), terms, 1)}
    pairs = {
        path: (standing(judged[original]), standing(judged[path]))
        for path, original in originals.items()
        if path != original
    }
    changed = {
        path: (*pair, judged[path].failures[:1])
        for path, pair in pairs.items()
        if pair[0] != pair[1]
    }
    assert standing(judged[next(iter(originals))]) == "right"
    assert all(after == "unsure" for _, after, _ in changed.values()), changed
    assert len(changed) <= len(pairs) / 10, changed
