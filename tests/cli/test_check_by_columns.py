import json

import pytest

from queens_tui.answers.model import Hints
from queens_tui.answers.reading import load_board, read_board
from queens_tui.engine.phrases import By
from queens_tui.helpers.errors import QueensError

TWO_IN_A_ROW = "Q.Q.\n....\n.Q..\n...Q"
TWO_IN_A_COLUMN = "Q...\n..Q.\nQ...\n...Q"
SQUARES = {(0, 1), (1, 3), (2, 0), (3, 2)}


@pytest.mark.parametrize("text", ["2 0 3 1", "3142", "{0: 2, 1: 0, 2: 3, 3: 1}"])
def test_a_list_is_indexed_by_column(text):
    board = read_board(text, by="columns")
    assert (board.queens(), set(board.squares())) == ((2, 0, 3, 1), SQUARES)


@pytest.mark.parametrize(
    "text", [".Q..\n...Q\nQ...\n..Q.", "(0,1) (1,3) (2,0) (3,2)", "1Q2/3Q/Q3/2Q1", "b4 d3 a2 c1"]
)
def test_squares_are_read_as_they_look(text):
    board = load_board(text, Hints(by=By.COLUMNS))
    assert (board.queens(), set(board.squares())) == ((2, 0, 3, 1), SQUARES)


def test_only_the_indexed_lines_must_hold_one_queen():
    assert read_board(TWO_IN_A_ROW, by="columns").queens() == (0, 2, 0, 3)
    with pytest.raises(QueensError, match=r"row 0 holds more than one queen.*--by columns"):
        read_board(TWO_IN_A_ROW).queens()
    with pytest.raises(QueensError, match=r"column 0 holds more than one queen.*--by rows"):
        read_board(TWO_IN_A_COLUMN, by="columns").queens()
    with pytest.raises(QueensError, match=r"can show$"):
        read_board("QQ..\nQ...\n....\n....").queens()


@pytest.mark.parametrize("asked", ["rows", "columns"])
@pytest.mark.parametrize(("by", "queens"), [("rows", [1, 3, 0, 2]), ("columns", [2, 0, 3, 1])])
def test_json_keeps_its_squares(asked, by, queens):
    text = json.dumps({"version": 1, "n": 4, "by": by, "queens": queens})
    assert set(read_board(text, by=asked).squares()) == SQUARES


def test_check_names_the_real_squares(cli):
    out = cli("check", "--by", "columns", "[0, -1, 0, 3]").out
    assert "Two queens share row 0: (column 0, row 0) and (column 2, row 0)." in out
    assert "Column 1 is empty." in out
    assert " 0 [♛]───[♛] ·" in out


def test_marks_say_that_they_go_by_columns(cli, tmp_path):
    ran = cli("check", "--by", "columns", "2 0 3 1", "--json", "-o", "marks.csv")
    assert (ran.json["by"], ran.json["boards"][0]["queens"]) == ("columns", [2, 0, 3, 1])
    assert '"[2, 0, 3, 1]",columns' in (tmp_path / "marks.csv").read_text("utf-8")


def test_count_takes_pins_by_columns(cli):
    assert cli("count", "--pin", "[1, -1, -1, -1]", "--by", "columns").out == "1\n"
    assert cli("count", "--pin", TWO_IN_A_COLUMN, "--by", "columns").code == 2
