"""Doubts, flaws, encodings, limits and the BOARD argument."""

import io
import json
import random
import subprocess
import sys

import pytest

from queens_tui.answers.model import Hints
from queens_tui.answers.reading import load_board, read_board, read_boards
from queens_tui.answers.reading.loading import contents_in
from queens_tui.helpers.errors import QueensError
from tests.support import DATA

SAMPLES = sorted((DATA / "boards").iterdir())
GRID = ".Q..\n...Q\nQ...\n..Q.\n"
MATRIX = "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n"
FIRST, SECOND = (1, 3, 0, 2), (2, 0, 3, 1)


def read(text, **hints):
    return [board.queens() for board in read_boards(text, **hints)]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_samples(path):
    board = load_board(str(path), Hints())
    assert (board.queens(), board.doubt) == ((0, 2, 4, 1, 3), None)


@pytest.mark.parametrize(
    ("queens", "texts"),
    [
        ((), ["[]", "[[]]"]),
        (
            (0,),
            ["Q", "0", "1", "[0]", '[["Q"]]', "a1", "[(0,0)]", "N = 1\nQ", "+---+\n| Q |\n+---+"],
        ),
        ((0, 1), ["0 1", "[1, 2]", "01", "Q.\n.Q", "X.\n.X", "1,0\n0,1", "Q1/1Q", "a2 b1"]),
        ((0, 2, 1), ["021", "1 3 2", "0\n2\n1", "Q..\n..Q\n.Q.", "Answer: 0, 2, 1"]),
        ((-1, 3, -1, -1), ["-1,3,-1,-1", "[-1, 3, -1, -1]", "[None, 3, None, None]", "_ 3 _ _"]),
        (
            FIRST,
            [
                "The answer is 2413.",
                "Ann Lee\n20231187\n\n2413",
                "{'A': 1, 'B': 3, 'C': 0, 'D': 2}",
                "(0,1) (1,3)\n(2,0) (3,2)",
                "1\n\n3\n\n0\n\n2",
                "row,col\n0,1\n\n1,3\n2,0\n3,2",
                "row,col\n0,1\n1,3\n   \n2,0\n3,2",
                "row,col\n0,1\n1,3\n2,0\n3,2\n\n4,2\n5,10\n6,4",
                "# Solution 1: [1, 3, 0, 2]",
                f"OK\n{GRID}OK",
                GRID.replace("\n", "\n\n", 1),
                "board = [0] * n\nfor i in range(0, n):\n    cols = []\n[1, 3, 0, 2]",
                "Total: 1,234,567,890 nodes\n1 3 0 2 cost 0",
                "q = array2d(1..4, 1..4, [0,1,0,0,0,0,0,1,1,0,0,0,0,0,1,0]);",
                '[FEN "1q2/3q/q3/2q1 b - - 0 1"]',
                GRID.replace(".", " "),
                GRID.replace(".", "~"),
                "######\n" + "".join(f"#{row}#\n" for row in GRID.split()) + "######",
                MATRIX.replace("0", "0.000e+00").replace("1", "1.000e+00"),
                "name,q3,q2,q1,q0\nAnn,2,0,3,1\nTotal,7,9,3,1",
            ],
        ),
    ],
)
def test_small_and_unusual_boards(queens, texts):
    for text in texts:
        assert read(text) == [queens], text


@pytest.mark.parametrize(
    "text",
    [
        "1 3 0 2\n2 0 3 1",
        "1 3 0 2; 2 0 3 1",
        "1302 2031",
        "row,col\n0,1\n1,3\n2,0\n3,2\n\n0,2\n1,0\n2,3\n3,1",
        "1 2413\n2 3142",
        "1,1,3,0,2\n2,2,0,3,1",
        "   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1",
        "[[2,4,1,3],[3,1,4,2]]",
        "[[(0,1),(1,3),(2,0),(3,2)],[(0,2),(1,0),(2,3),(3,1)]]",
        GRID + "..Q.\nQ...\n...Q\n.Q..",
        GRID + "----------\n..Q.\nQ...\n...Q\n.Q..\n----------\n==========",
        "1. .Q..\n2. ...Q\n3. Q...\n4. ..Q.\n=====\n1. ..Q.\n2. Q...\n3. ...Q\n4. .Q..",
        "\n".join(
            f"x[{r},{c}] = {c == q[r]}" for q in (FIRST, SECOND) for r in range(4) for c in range(4)
        ),
        MATRIX + "[2, 0, 3, 1]",
        '{"version": 1, "n": 4, "queens": [1,3,0,2], "solutions": [[1,3,0,2], [2,0,3,1]]}',
    ],
)
def test_two_boards(text):
    assert read(text) == [FIRST, SECOND]
    assert "first of 2 boards" in read_board(text).doubt


def test_as_many_lists_as_rows_are_not_a_matrix():
    lists = [FIRST, SECOND, (0, 1, 2, 3), (3, 2, 1, 0)]
    assert read("\n".join(" ".join(map(str, queens)) for queens in lists)) == lists


@pytest.mark.parametrize(
    ("text", "flag", "guess", "hints", "settled"),
    [
        ("1 2 3 3", "--base", (1, 2, 3, 3), {"base": 1}, (0, 1, 2, 2)),
        ("(0,1), (1,3), (2,0)", "-n", (1, 3, 0, -1), {"n": 5}, (1, 3, 0, -1, -1)),
        ("a2 b4 c1", "-n", (1, -1, 0, 2), {"n": 5}, (-1, 1, -1, 0, 2)),
        ("b4 d5", "-n", (-1, -1, -1, 3, 1, -1, -1, -1), {"n": 5}, (3, 1, -1, -1, -1)),
        ("(0, 1)", "-n", (0, 1), {"n": 4}, (1, -1, -1, -1)),
        ("N = 4\n(1,2) (2,3)", "--base", (-1, 2, 3, -1), {"base": 1}, (1, 2, -1, -1)),
    ],
)
def test_a_doubt_names_the_flag_that_settles_it(text, flag, guess, hints, settled):
    unsure, sure = read_board(text), read_boards(text, **hints)[0]
    assert unsure.queens() == guess
    assert f"{flag} settles it" in unsure.doubt
    assert (sure.queens(), sure.doubt) == (settled, None)


@pytest.mark.parametrize(
    "text",
    ["#.##\n###.\n.###\n##.#", "xQ..\n...Q\nQ...\n..Q.", MATRIX.replace("0 0 0 1", "0 0 0 2")],
)
def test_odd_symbols_are_a_doubt(text):
    board = read_board(text)
    assert board.queens() == FIRST
    assert "taken for" in board.doubt


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Title\n1 3 0 9", 2, "9 is out of range"),
        ("[1, 3, 0, 4]", 1, "4 is out of range"),
        ("[1, 3, -2, 2]", 1, "-2 is out of range"),
        ("1\n3\n7\n2", 3, "7 is out of range"),
        ("1302\n2031\n2091", 3, "9 is out of range"),
        ("1122\n1199", 2, "9 is out of range"),
        ("[1, 3, 0, 2]\n[200, 0, 300, 100]", 2, "300 is out of range"),
        ("row,col\n#DIV/0!,1\n1,3\n2,0\n3,2", 2, "'#DIV/0!'"),
        ("row,col\n,1\n1,3\n2,0\n3,2", 2, "'' is not a row"),
        ("Try 1: 1 3 0 2\nTry 2: 2 0\nTry 3: 2 0 3 1", 2, "list of 2 numbers"),
        ("[1, 3, x, 2]", 1, "'x'"),
        ("1 3 five 0 2 4", 1, "'five'"),
        ("[1.5, 3, 0, 2]", 1, "'1.5'"),
        ("[1,3,0,2]\n[2,0,3,1\n", 2, "never closed"),
        (GRID + "\n.Q..\n...Q.\nQ...\n..Q.", 7, "5 squares"),
        (GRID + "\n.Q..\n...Q\nQ...\n", 6, "3 rows of 4"),
        (".Q..\n...Q\n...\n..Q.", 3, "3 squares"),
        (MATRIX[:-3], 4, "3 squares"),
        ('[[".Q..",\n"...Q",\n"Q..",\n"..Q."]]', 3, "3 squares"),
        ("\n1Q2/3Q/Q3/2Q2", 2, "'2Q2' covers 5"),
        ("1Q2/3K/Q3/2Q1", 1, "'K'"),
        ("(0,1), (1,3), (2,0), (3,9)", 1, "9 is out of range"),
        ("0 1\n1 3\n2\n3 2", 3, "not a row and a column"),
        ("a2 b4 c1 d9", 1, "d9 is out of range"),
        ("row,col\n0,1\n1,#REF!\n2,0\n3,2", 3, "#REF!"),
        ("letting n = 4\nletting init = [[0, 4]]", 2, "4 is out of range"),
        ('{"version": 1, "n": 5, "queens": [1, 3, 0, 2]}', 1, "n is 5"),
    ],
)
def test_a_flaw_is_reported_with_its_line(text, line, cause):
    with pytest.raises(QueensError, match=f"^cannot read ann.txt: line {line}: ") as caught:
        read_boards(text, source="ann.txt")
    assert cause in str(caught.value)


def test_a_ragged_board_leaves_its_neighbours_readable():
    contents = contents_in(f"{GRID}\n.Q..\n...Q\nQ..\n..Q.\n\n{GRID}", Hints())
    assert [(board.line, board.queens()) for board in contents.boards] == [(1, FIRST), (11, FIRST)]
    assert [part.line for part in contents.malformed] == [8]


def test_two_queens_in_a_row_are_kept_but_are_no_list():
    board = read_board(".Q.Q\n....\nQ...\n..Q.")
    assert sorted(board.squares()) == [(0, 1), (0, 3), (2, 0), (3, 2)]
    with pytest.raises(QueensError, match="row 0 holds more than one"):
        board.queens()


def test_another_n_is_an_error():
    with pytest.raises(QueensError, match="N = 4, but N = 8"):
        read_boards(GRID, n=8)


def test_our_json_counts_from_0_whatever_it_holds():
    text = 'Chose a solver.\n{"version": 1, "n": 4, "queens": [1, 2, 3, 3]}'
    assert (read(text, base=1), read_board(text).doubt) == ([(1, 2, 3, 3)], None)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, ending):
    text = f"解１：\n{GRID.replace('Q', '●').replace('.', '□')}\n（２，０，３，１）\n"
    data = text.replace("\n", ending).encode(encoding)
    assert read(data, encoding=encoding) == [FIRST, SECOND]
    # In so short a text chardet cannot tell these, and no board may then be dropped in silence.
    if encoding in ("utf-16-le", "utf-16-be") and ending == "\r":
        with pytest.raises(QueensError, match="--encoding"):
            read(data)
    elif encoding != "gbk":
        assert read(data) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "text", ["２４１３", "（１，３，０，２）", "［２，４，１，３］", "１ ３ ０ ２"]
)
def test_short_gbk_in_full_width_digits(text):
    assert read(text.encode("gbk"), encoding="gbk") == [FIRST]


def test_gbk_with_a_few_words_is_told_apart():
    text = f"第一个解：\n{GRID.replace('Q', '●').replace('.', '□')}\n（２，０，３，１）\n"
    assert read(text.encode("gbk")) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "symbols", ["●○", "■□", "Q□", "★☆", "后口", "Q·", "Ｑ．", "Q＊", "Q×", "Q—", "１０"]
)
@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("queens", [FIRST, (0, 4, 7, 5, 2, 6, 1, 3), (0, 0, 4, 1, 2)])
def test_an_untitled_gbk_grid_of_symbols(symbols, gap, queens):
    rows = (gap.join(symbols[col != queen] for col in range(len(queens))) for queen in queens)
    assert read("\n".join(rows).encode("gbk"), encoding="gbk") == [queens]


@pytest.mark.parametrize("symbols", ["Q·", "×·", "Q×", "ØÖ", "Q°"])
def test_western_symbols_stay_one_to_a_square(symbols):
    queens = (0, 4, 7, 5, 2, 6, 1, 3)
    rows = ("".join(symbols[col != queen] for col in range(8)) for queen in queens)
    assert read("\n".join(rows).encode("cp1252")) == [queens]


def test_western_punctuation_is_not_taken_for_gbk():
    assert read(GRID.replace(".", "·").encode("cp1252")) == [FIRST]
    ellipses = GRID.replace("...", "…").encode("cp1252")
    assert read(ellipses, encoding="cp1252") == [FIRST]
    with pytest.raises(QueensError, match="--encoding"):  # With no words, chardet cannot tell.
        read(ellipses)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"I gave up on N = 8, sorry.", "no board"),
        (b"Q1\nQ2\nQ3", "line 1|no board"),
        (b"\x89PNG\r\n", "picture"),
        (b'<svg xmlns="">1 3 0 2</svg>', "picture"),
        (b"PK\x03\x04", "Office"),
        (bytes(range(256)), "not a text file"),
        (b"[" * 100_000, "nest more than 100"),
        (b'{"version": 1, "a": ' + b"[" * 100_000 + b"}", "nest more than 100"),
        (b'{"version": 2, "n": 1, "queens": [0]}', "version 2"),
        (b'{"version": 1, "n": 3, "queens": null}', "holds no board"),
        (b"letting n = 999999999999\nletting init = []", "more than 100,000,000"),
        (b"(0, 1), (1, 3), (99999999, 0)", "out of range"),
        (b"Q\n" * 2_000_001, "more than 2,000,000 lines"),
        (b"9" * 70_000, "not a column number"),
        (b"1, " * 30_000 + b"3000000000", "not a column number"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(QueensError, match=cause):
        read_boards(data)


def test_a_file_beyond_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as stream:
        stream.truncate(2**30 + 1)
    with pytest.raises(QueensError, match="larger than 1 GiB"):
        load_board(str(tmp_path / "huge.txt"), Hints())


def test_code_is_never_run(tmp_path):
    witness = tmp_path / "ran"
    with pytest.raises(QueensError):
        read_boards(f"[open({str(witness)!r}, 'w') and 0 for i in 'ab']")
    assert not witness.exists()


@pytest.mark.parametrize(
    "write",
    [
        str,
        lambda queens: json.dumps({"board": queens}, indent=1),
        lambda queens: "答案: " + " ".join(str(col + 1) for col in queens) + "\nDone in 3 s",
        lambda queens: "Columns\r\n" + "\r\n".join(map(str, queens)),
    ],
)
def test_long_lists(write):
    queens = random.Random(1).sample(range(60_000), 60_000)
    text = write(queens)
    long, short = read_boards(f"{text}\n\n{GRID}")
    assert (list(long.queens()), short.line) == (queens, text.count("\n") + 3)


def test_the_board_argument(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GRID.encode("utf-16"))))
    (tmp_path / "1302").write_text("2 0 3 1")
    for argument in ("-", "1,3,0,2", "1Q2/3Q/Q3/2Q1", "/".join(GRID.split()), "a2 b4 c1 d3"):
        assert load_board(argument, Hints()).queens() == FIRST
    for argument in ("1302", "~/1302"):
        assert load_board(argument, Hints()).queens() == SECOND
    for argument in ("1302.txt", "answers/2413", "board", "~/2413", "q8", "a\0b"):
        with pytest.raises(QueensError, match="no such file"):
            load_board(argument, Hints())
    with pytest.raises(QueensError, match="folder"):
        load_board(".", Hints())


def test_small_jobs_import_nothing_heavy():
    script = (
        "import sys; from queens_tui.answers import reading;"
        "from queens_tui.export import writing;"
        "import io; writing.write_board(io.BytesIO(), 'json', "
        "reading.read_board('2413').queens());"
        "print([name for name in ('numpy', 'PIL', 'rich', 'chardet') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
