import sys
from pathlib import Path

import pytest
from PIL import Image

TWO_IN_A_ROW = ".Q.Q/..../Q.../..Q."


def test_the_result_goes_to_output_and_the_reading_to_errors(cli):
    ran = cli("convert", "2413")
    assert (ran.code, ran.out) == (0, ".Q..\n...Q\nQ...\n..Q.\n")
    assert "1-based digit string" in ran.err


def test_a_picture_takes_an_overlay(cli):
    words = "convert", "4,5,6,3,4,5,6,5", "--overlay"
    assert cli(*words, "scores", "--format", "svg").out.count(">12<") == 8
    assert "for a picture" in cli(*words, "scores").err
    assert "belong to a run" in cli(*words, "visits", "--format", "svg").err


def test_a_doubt_is_named(cli):
    assert "--base settles it" in cli("convert", "1,2,3,3").err
    assert cli("convert", "a1", "-n", 3, "--format", "list").out == "[-1, -1, 0]\n"


def test_every_board_is_converted(cli):
    ran = cli("convert", "[[2,4,1,3],[3,1,4,2]]", "--format", "json")
    assert ran.json == {
        "version": 1,
        "n": 4,
        "by": "rows",
        "solutions": [[1, 3, 0, 2], [2, 0, 3, 1]],
    }


def test_a_file_is_replaced_only_by_force(cli):
    Path("board.fen").write_text("mine")
    assert cli("convert", "2413", "-o", "board.fen").code == 2
    assert Path("board.fen").read_text() == "mine"
    assert cli("convert", "2413", "-o", "board.fen", "--force").code == 0
    assert Path("board.fen").read_text() == "1Q2/3Q/Q3/2Q1 w - - 0 1\n"


def test_a_picture_can_show_two_queens_in_a_row(cli):
    assert cli("convert", TWO_IN_A_ROW, "--format", "svg").out.count("<use") == 4
    assert cli("convert", TWO_IN_A_ROW, "-o", "board.png").code == 0
    with Image.open("board.png") as image:
        assert image.format == "PNG"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([TWO_IN_A_ROW, "-o", "board.json"], "row 0 holds more than one"),
        (["[1,3,0,2] [0,2,4,1,3]"], "differ in size"),
        (["2413", "-o", "board.doc"], "'.doc'"),
        (["2413", "-o", "nowhere/board.txt"], "no folder"),
        (["2413", "--format", "png"], "not for a terminal"),
        ([str(list(range(2000)))], "not for a terminal"),
    ],
)
def test_a_refusal_is_one_line_and_leaves_no_file(cli, monkeypatch, args, cause):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    ran = cli("convert", *args)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err
    assert not any(Path().iterdir())
