"""Boards that are easily taken for titles and labels, and the other way round."""

import pytest

from queens_tui.answers.reading import read_boards

SOLVED = [1, 3, 0, 2]


def read(text):
    return [list(board.queens()) for board in read_boards(text)]


@pytest.mark.parametrize("title", ["Start", "Empty", "Run 1", "Init"])
@pytest.mark.parametrize("row", ["0 0 0 0", "0,0,0,0", ". . . ."])
def test_an_empty_board_under_a_short_title_is_one_board_and_no_answer(title, row):
    empty = f"{title}\n" + f"{row}\n" * 4
    assert read(empty) == [[-1] * 4]
    assert read(f"{empty}\nSolution\n1 3 0 2\n") == [SOLVED]


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("Start\n0 1 2 3\nEnd\n1 3 0 2", [SOLVED]),
        ("Start\n1 3 0 2\n2 0 3 1\nEnd", [SOLVED, [2, 0, 3, 1]]),
        ("a,c,e,b,d", [[0, 2, 4, 1, 3]]),
        ("a,b,c,d,e", [[0, 1, 2, 3, 4]]),
        ("Answer: D C B A", [[3, 2, 1, 0]]),
        ("[a, a, a, a]", [[0, 0, 0, 0]]),
        ("b,d,a,c\na,b,c,d", [SOLVED, [0, 1, 2, 3]]),
        ("a,b,c,d\n1,3,0,2", [SOLVED]),
        ("a b c d\n.Q..\n...Q\nQ...\n..Q.", [SOLVED]),
        ('name,answer\nAnn,"a,b,c,d"\nBo,"b,d,a,c"', [[0, 1, 2, 3], SOLVED]),
    ],
)
def test_what_is_read(text, boards):
    assert read(text) == boards
