"""Any bytes give a board or a clear error."""

import random

from hypothesis import given
from hypothesis import strategies as st

from queens_tui.answers.checking.board import check_board
from queens_tui.answers.reading import read_boards
from queens_tui.helpers.errors import QueensError
from tests.support import DATA

SAMPLES = sorted((DATA / "boards").iterdir())


def gives_a_board_or_one_line(data, **hints):
    try:
        boards = read_boards(data, **hints)
    except QueensError as error:
        assert str(error).isprintable()
        return False
    for board in boards:
        check_board(board.columns, extras=board.extras)  # raises if a queen is off the board
    return True


@given(st.binary())
def test_any_bytes(data):
    gives_a_board_or_one_line(data)


def test_damaged_files():
    rng = random.Random(4)
    seeds = [path.read_bytes() for path in SAMPLES]
    seeds += [b"0 1 0\n0 0 1\n1 0 0", b"1Q2/3Q/Q3/2Q1", b"{0: 1, 1: 3}", b"2413", b"row,col\n0,1"]
    outcomes = set()
    for _ in range(2000):
        data = bytearray(rng.choice(seeds))
        for _ in range(rng.randint(1, 5)):
            at, other = rng.randint(0, len(data)), rng.choice(seeds)
            patch = rng.choice([rng.randbytes(1), other[rng.randrange(len(other)) :][:8], b""])
            data[at : at + rng.choice([0, 1, 20])] = patch
        hints = {"base": rng.choice([None, 0, 1]), "n": rng.choice([None, None, 0, 5])}
        outcomes.add(gives_a_board_or_one_line(bytes(data), **hints))
    assert outcomes == {True, False}
