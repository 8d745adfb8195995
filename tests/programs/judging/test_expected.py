import json
import shutil
from pathlib import Path

import pytest

from tests.support import DATA

EXPECTED = json.loads((DATA / "programs-expected.json").read_text())


@pytest.mark.parametrize(
    ("name", "case"), [(name, case) for name, cases in EXPECTED.items() for case in cases], ids=str
)
def test_a_program_as_it_is_really_written(cli, name, case):
    flags = case.get("flags", "").split()
    ran = cli("judge", DATA / "programs" / name, "-n", case.get("n", 6), *flags, "--json")
    (size,) = ran.json["programs"][0]["sizes"]
    assert (
        size["verdict"] != "right"
        if case["verdict"] == "not right"
        else size["verdict"] == case["verdict"]
    ), size
    assert ran.code == (case["verdict"] != "right")


EVERY_SQUARE = """
def solve(n):
    board = [[0] * n for _ in range(n)]
    squares = [(i, j) for i in range(n) for j in range(n)]
    def attacked(i, j):
        return any(board[k][m] and (k == i or m == j or abs(k - i) == abs(m - j)) for k, m in squares)
    def place(left):
        for i, j in squares:
            if not attacked(i, j):
                board[i][j] = 1
                if left == 1 or place(left - 1):
                    return True
                board[i][j] = 0
        return False
    place(n)
    return board
"""


def test_backtracking_may_try_every_square_at_each_level(cli, tmp_path):
    (tmp_path / "any.py").write_text(EVERY_SQUARE)
    assert cli("judge", "any.py", "-n", 4, "--as", "backtracking").code == 0


COUNTER = """
def count(path, n):
    if len(path) == n:
        return 1
    total = 0
    for col in range(n):
        if all(c != col and abs(c - col) != len(path) - r for r, c in enumerate(path)):
            total += count([*path, col], n)
    return total
"""
PERMUTATIONS = """from itertools import permutations
def queens(n):
    apart = lambda p, way: len({p[i] + way * i for i in range(n)}) == n
    return [list(p) for p in permutations(range(n)) if apart(p, 1) and apart(p, -1)]
print(queens(8))
"""


@pytest.mark.parametrize(
    ("source", "allowed"),
    [
        (COUNTER + "for n in range(4, 9):\n    print(count([], n), 'solutions')", {"right"}),
        (COUNTER + "for k in 4, 6:\n    print(count([], k), 'solutions')", {"right"}),
        (PERMUTATIONS, {"unsure", "wrong"}),
    ],
)
def test_several_sizes_in_one_run_and_whole_boards_mislead_no_verdict(cli, source, allowed):
    Path("one.py").write_text(source)
    (program,) = cli("judge", "one.py", "-n", "5,7", "--as", "backtracking", "--json").json[
        "programs"
    ]
    assert {one["verdict"] for one in program["sizes"]} <= allowed


HAND_INS = json.loads((DATA / "hand-ins-expected.json").read_text())


@pytest.mark.parametrize("name", HAND_INS)
def test_a_hand_in_gets_no_verdict_that_rests_on_a_guess(cli, name):
    case, folder = HAND_INS[name], DATA / "hand-ins" / name
    if not (shutil.which("javac") and shutil.which("c++")) and not any(folder.glob("*py*")):
        pytest.skip("its compiler is not installed")
    (program,) = cli("judge", folder, *case["flags"].split(), "--trust", "--json").json["programs"]
    for size in program["sizes"]:
        assert size["verdict"] in case["verdicts"], size
        assert case.get("never_says", "\0") not in (size["cause"] or "")
