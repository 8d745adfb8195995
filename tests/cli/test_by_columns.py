"""One queen per column, through what the commands read and write."""

import json

import pytest

from queens_tui.engine.runs.run import Run
from queens_tui.traces.reading import open_trace

BOOK = "........\n........\n........\n...Q....\nQ...Q...\n.Q...Q.Q\n..Q...Q.\n........\n"


def test_the_books_grid_starts_a_search_and_is_written_as_it_looks(cli, tmp_path):
    (tmp_path / "book.txt").write_text(BOOK)
    assert "--by columns" in cli("solve", "--from", "book.txt").err
    ran = cli("solve", "--from", "book.txt", "--by", "columns", "--max-steps", 0, "--json").json
    assert (ran["by"], ran["queens"], ran["attacks"]) == ("columns", [4, 5, 6, 3, 4, 5, 6, 5], 17)
    assert cli("convert", str(ran["queens"]), "--by", "columns", "--base", 0).out == BOOK


@pytest.mark.parametrize("format", ["txt", "json", "csv", "leetcode", "fen"])
def test_what_is_written_by_columns_reads_back_as_the_same_squares(cli, format):
    assert cli("solve", 5, "--by", "columns", "-o", f"board.{format}").code == 0
    assert cli("convert", f"board.{format}", "--format", "list").out == "[0, 3, 1, 4, 2]\n"


def test_a_picture_is_turned_and_labelled(cli):
    def picture(board, *flags):
        return cli("convert", board, "--format", "svg", "--base", 0, *flags).out

    assert picture("0 2 4 1 3", "--by", "columns") == picture("0 3 1 4 2") != picture("0 2 4 1 3")
    assert ">e<" in picture("0 2 4 1 3", "--labels", "chess")


def test_a_trace_holds_real_squares_and_replays_by_columns(cli, tmp_path):
    cli("record", 4, "--by", "columns", "-o", "run.jsonl")
    header, *events = map(json.loads, (tmp_path / "run.jsonl").read_text().splitlines())
    assert header["by"] == "columns" and (events[3]["row"], events[3]["col"]) == (2, 1)
    with Run(open_trace(tmp_path / "run.jsonl")) as run:
        run.seek(4)
        assert run.sentence().startswith("Place a queen at column 1, row 2")
        run.seek(99)
        assert run.board.solved
