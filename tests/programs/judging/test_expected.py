import json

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
