import csv
import io
import json
import tracemalloc
from io import BytesIO
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from queens_tui.answers.reading import read_boards
from queens_tui.export.spreadsheet import write_rows
from queens_tui.export.writing import FORMATS, choose_format, write_board, write_boards
from queens_tui.helpers.errors import QueensError

TEXT_FORMATS = [name for name, format in FORMATS.items() if not format.is_picture]

boards = st.integers(1, 30).flatmap(
    lambda n: st.lists(st.integers(-1, n - 1), min_size=n, max_size=n).map(tuple)
)


def board_text(format, queens):
    write_board(stream := BytesIO(), format, queens)
    return stream.getvalue().decode()


def read_back(data, format):
    return [board.queens() for board in read_boards(data, source=f"board.{format}")]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("txt", ".Q..\n...Q\n....\nQ...\n"),
        ("list", "[1, 3, -1, 0]\n"),
        ("json", '{"version": 1, "n": 4, "by": "rows", "attacks": 0, "queens": [1, 3, -1, 0]}\n'),
        ("csv", "0,1,0,0\n0,0,0,1\n0,0,0,0\n1,0,0,0\n"),
        ("leetcode", '[[".Q..", "...Q", "....", "Q..."]]\n'),
        ("fen", "1Q2/3Q/4/Q3 w - - 0 1\n"),
    ],
)
def test_each_format(format, text):
    assert board_text(format, [1, 3, -1, 0]) == text
    assert board_text(format, np.array([1, 3, -1, 0], np.int32)) == text


@pytest.mark.parametrize("format", TEXT_FORMATS)
@given(queens=boards)
def test_any_board_is_read_back(format, queens):
    assert read_back(board_text(format, queens), format) == [queens]


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_every_tiny_board_is_read_back(format):
    for n in (1, 2, 3):
        for queens in product(range(-1, n), repeat=n):
            assert read_back(board_text(format, queens), format) == [queens]


@pytest.mark.parametrize("format", TEXT_FORMATS)
@pytest.mark.parametrize("count", [1, 2, 5, 120])
def test_many_boards_are_read_back(format, count):
    wanted = list(permutations(range(5)))[:count]
    stream = io.BytesIO()
    write_boards(stream, format, 5, iter(wanted))
    assert read_back(stream.getvalue(), format) == wanted


def test_json_holds_the_record_of_a_run():
    stream = io.BytesIO()
    record = {"algorithm": 'my "own".py', "attacks": 0, "stats": {"steps": 27}}
    write_board(stream, "json", (1, 3, 0, 2), record=record)
    assert (
        json.loads(stream.getvalue())
        == {"version": 1, "n": 4, "by": "rows", "queens": [1, 3, 0, 2]} | record
    )


@pytest.mark.parametrize("format", ["list", "json"])
def test_a_huge_board_is_streamed(format, tmp_path):
    queens = np.arange(1_000_000, dtype=np.int32)[::-1]
    path = tmp_path / "board"
    with path.open("wb") as stream:
        tracemalloc.start()
        write_board(stream, format, queens, record={"attacks": 0})
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < path.stat().st_size * 0.7
    assert np.array_equal(read_boards(path.read_bytes())[0].columns, queens)


@pytest.mark.parametrize(
    ("path", "name", "n", "chosen"),
    [
        (None, None, 8, "txt"),
        (None, None, 1000, "list"),
        ("board", None, 8, "txt"),
        ("board.PNG", None, 10**8, "png"),
        ("board.svg", "fen", 8, "fen"),
        ("board.dat", "list", 8, "list"),
    ],
)
def test_choosing_a_format(path, name, n, chosen):
    assert choose_format(path and Path(path), name, n) == chosen


@pytest.mark.parametrize(
    ("path", "name", "n", "message"),
    [
        ("board.doc", None, 8, r"'\.doc'.*\.txt.*--format"),
        (None, "yaml", 8, "'yaml': use txt, list"),
        ("board.csv", None, 10**7, "up to 3,000.*use list, json, svg, png, tex or pdf"),
    ],
)
def test_a_refused_format_names_those_that_work(path, name, n, message):
    with pytest.raises(QueensError, match=message):
        choose_format(path and Path(path), name, n)


def test_a_spreadsheet_keeps_text_as_text():
    stream = io.BytesIO()
    write_rows(stream, ["name"], [["=1+1", " @x", "-2", -2, 0.5, None, 'é,"', "a\nb\udcff"]])
    assert stream.getvalue().startswith(b"\xef\xbb\xbfname\r\n")
    _, row = csv.reader(io.StringIO(stream.getvalue().decode("utf-8-sig")))
    assert row == ["'=1+1", "' @x", "'-2", "-2", "0.5", "", 'é,"', "a\nb\\udcff"]
