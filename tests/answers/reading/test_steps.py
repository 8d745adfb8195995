"""A search that is written out as one board after another."""

import pytest

from queens_tui.answers.model import Hints
from queens_tui.answers.reading import load_steps
from queens_tui.helpers.errors import QueensError

GROWING = [[1, -1, -1, -1], [1, 3, -1, -1], [1, 3, 0, -1], [1, 3, 0, 2]]


def steps(text, **options):
    return [list(board.columns) for board in load_steps(text, Hints(**options))]


@pytest.mark.parametrize(
    "text",
    [
        "[1]\n[1, 3]\n[1, 3, 0]\n[1, 3, 0, 2]",
        "[1] -> [1,3] -> [1,3,0] -> [1,3,0,2]",
        "1. [2] ok\n2. [2, 4] ok\n3. [2,4,1]\n4. [2,4,1,3] done",
        "2\n2 4\n2 4 1\n2 4 1 3",
        "(1,)\n(1, 3)\n(1, 3, 0)\n(1, 3, 0, 2)",
        "Start: [1,-1,-1,-1]\n[1,3,_,_]\n[1,3,0,None]\n[1,3,0,2]",
        "[2,0,0,0]\n[2,4,0,0]\n[2,4,1,0]\n[2,4,1,3]",
        "[(0,1)]\n[(0,1),(1,3)]\n[(0,1),(1,3),(2,0)]\n[(0,1),(1,3),(2,0),(3,2)]",
        "\n\n".join(
            "\n".join("".join(".Q"[col == queen] for col in range(4)) for queen in board)
            for board in GROWING
        ),
    ],
)
def test_partial_boards_take_the_size_and_base_of_the_whole_file(text):
    assert steps(text) == steps(text, n=4) == GROWING


def test_n_may_be_more_than_any_list_reaches():
    assert steps("[]\n[0]\n[0, 3]") == [[-1] * 4, [0, -1, -1, -1], [0, 3, -1, -1]]
    assert steps("[1]\n[1, 3]", n=5, base=1) == [[0, -1, -1, -1, -1], [0, 2, -1, -1, -1]]


def test_a_board_with_neither_0_nor_n_counts_like_the_others():
    assert steps("1111\n1411\n2413") == [[0, 0, 0, 0], [0, 3, 0, 0], [1, 3, 0, 2]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[1]\n[1, 9]\n[1, 3, 0, 2]", "line 2: 9 is out of range"), ("no\nidea", "no board")],
)
def test_a_bad_step_is_named(text, cause):
    with pytest.raises(QueensError, match=cause):
        steps(text)
