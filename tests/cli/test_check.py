import csv
import io
import os
import random
import sys
from pathlib import Path

import pytest

from queens_tui.compute.jobs import solutions
from queens_tui.engine.symmetry import canonical


def write_lists(name, boards):
    Path(name).write_text("".join(f"{list(board)}\n" for board in boards))


@pytest.fixture
def class_folder(cli):
    Path("class/late").mkdir(parents=True)
    answers = {
        "2.txt": b"2 4 1 3",
        "10.txt": b".Q.Q\n....\nQ...\n..Q.\n",
        "late/photo.png": b"\x89PNG\r\n",
        "late/some.txt": b"1 3 0 2\n1 3 9 2\n0 1 2 3\n",
        ".DS_Store": b"\0\0",
    }
    for name, data in answers.items():
        Path("class", name).write_bytes(data)


def test_a_valid_board(cli):
    ran = cli("check", "2,4,1,3")
    assert (ran.code, ran.err) == (0, "")
    assert "right  (N = 4, read as a 1-based list)" in ran.out
    assert ran.out.count("♛") == 4


def test_a_wrong_board_is_drawn_and_explained(cli):
    ran = cli("check", "0,-1,2,-1")
    assert ran.code == 1
    assert ran.out.splitlines()[1:] == [
        "      0  1  2  3",
        "   0 [♛] ·  ·  ·",
        "   1  ·  ╲  ·  ·",
        "   2  ·  · [♛] ·",
        "   3  ·  ·  ·  ·",
        "",
        "  Two queens share a falling diagonal: (row 0, column 0) and (row 2, column 2).",
        "  Rows 1 and 3 are empty.",
    ]


@pytest.mark.parametrize("board", ["0,2,4,1,3", "a5 c4 e3 b2 d1"])
def test_the_wrong_n_is_a_wrong_answer(cli, board):
    ran = cli("check", board, "-n", 4)
    assert ran.code == 1
    assert "N = 5, but N = 4" in ran.out


def test_a_doubt_is_shown_until_it_is_settled(cli):
    assert "--base settles it" in cli("check", "1,2,3,3").out
    assert "doubt" not in cli("check", "1,2,3,3", "--base", 1).out


def test_an_unreadable_file_does_not_stop_a_folder(cli, class_folder):
    ran = cli("check", "class", "gone.txt", "--json")
    assert (ran.code, ran.err.count("\n"), ran.json["version"]) == (2, 1, 1)
    assert [
        (Path(board["source"]).name, board["queens"], board["valid"], board["attacks"])
        for board in ran.json["boards"]
    ] == [
        ("2.txt", [1, 3, 0, 2], True, 0),
        ("10.txt", None, False, 1),
        ("some.txt", [1, 3, 0, 2], True, 0),
        ("some.txt", [0, 1, 2, 3], False, 6),
    ]
    photo, some, gone = (file["problem"] for file in ran.json["unreadable"])
    assert ("picture" in photo, some[:7], gone) == (True, "line 2:", "no such file")
    assert cli("check", "class").out.endswith("4 answers: 1 right, 1 wrong, 2 unreadable\n")


def test_marks_have_a_row_for_each_board_or_unreadable_file(cli, class_folder):
    Path("=1+1").write_text("1 3 0 2")
    for _ in range(2):
        assert cli("check", "=1+1", "class", "-o", "class/marks.csv", "--force").code == 2
    with Path("class/marks.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert rows[0]["source"] == "'=1+1"
    results = "right right wrong unreadable right wrong unreadable"
    assert " ".join(row["result"] for row in rows) == results
    assert "--force" in cli("check", "=1+1", "-o", "class/marks.csv").err


def test_marks_are_not_read_as_answers(cli):
    Path("marks.json").write_text(cli("check", "2413", "0,1,2", "-o", "marks.csv", "--json").out)
    for name in ("marks.json", "marks.csv"):
        ran = cli("check", name)
        assert ran.code == 2 and "marks of an earlier check" in ran.err


@pytest.mark.skipif(os.name != "posix", reason="needs pipes and free file names")
def test_odd_files_neither_hang_nor_drive_the_terminal(cli):
    Path("odd").mkdir()
    Path("odd/\x1b]0;title\x07[bold]").write_text("1 3 \x07\x9b 0 2 4 5")
    Path("odd/bell").write_text(".Q..\n...Q\nQ...\n..Q.\n".replace("Q", "\x07"))
    os.mkfifo("odd/pipe")
    ran = cli("check", "odd")
    assert (ran.out + ran.err).replace("\n", "").isprintable()
    assert r"\x1b]0;title\x07[bold]" in ran.out
    assert "not a regular file" in ran.out


def test_output_survives_an_ascii_terminal(cli, monkeypatch):
    Path("解.txt").write_text("0 1 2 3")
    raw = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(raw, "ascii"))
    assert cli("check", "解.txt").code == 1
    assert raw.getvalue().count(b"[Q]") == 4


def test_a_large_board_is_described_but_not_drawn(cli):
    write_lists("big.txt", [range(100_000)])
    ran = cli("check", "big.txt")
    assert "4,999,950,000 attacks" in ran.out
    assert len(ran.out.splitlines()) == 12


def test_all_solutions_in_any_order(cli):
    write_lists("all.txt", random.Random(1).sample(list(solutions(8)), 92))
    ran = cli("check", "--all", "all.txt")
    assert ran.code == 0
    assert "92 of 92 solutions, complete" in ran.out


def test_all_counts_missing_repeated_and_invalid_boards(cli):
    every = list(solutions(8))
    write_lists("some.txt", [*every[:52], every[3], range(8), (1, 3, 0, 2)])
    ran = cli("check", "--all", "some.txt")
    assert ran.code == 1
    assert "52 of 92 solutions, 40 missing, 1 repeated, 2 wrong" in ran.out
    assert "line 53 repeats board 4" in ran.out
    assert sum(str(list(board)) in ran.out for board in every[52:]) == 3
    (found,) = cli("check", "--all", "some.txt", "--json").json["sets"]
    assert (found["missing"], found["duplicates"], found["invalid"]) == (40, 1, 2)


def test_all_up_to_symmetry(cli):
    write_lists("classes.txt", {canonical(board)[::-1] for board in solutions(8)})
    assert cli("check", "--all", "--unique", "classes.txt").code == 0
    assert "80 missing" in cli("check", "--all", "classes.txt").out


def test_no_solutions_is_right_only_where_there_are_none(cli):
    assert cli("check", "--all", "-n", 3, "[]").code == 0
    assert "2 missing" in cli("check", "--all", "-n", 4, "[]").out
    assert cli("check", "--all", '{"version": 1, "n": 2, "solutions": []}').code == 0


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["answer.txt"], "answer.txt: no such file"),
        (["."], "holds no files"),
        (["2413", "--unique"], "goes with --all"),
        (["2413", "--all", "-n", 15], "up to 14"),
        ([str(list(range(15))), "--all"], "up to 14"),
        (["2413", "-o", "marks.xlsx"], ".csv"),
    ],
)
def test_bad_usage_gets_one_line(cli, args, cause):
    ran = cli("check", *args)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Ann: 15863724\nEd: 1586372\n", "line 2: 8 is out of range"),
        ("04752613\nO5726314\n06357142\n", "line 2: 'O5726314' holds a letter"),
        ("15863724\n1683742x\n", "line 2: '1683742x' holds a letter"),
    ],
)
def test_a_slip_in_a_digit_string_is_reported(cli, text, problem):
    Path("answers.txt").write_text(text)
    ran = cli("check", "answers.txt", "--json")
    assert ran.code == 2 and problem in ran.json["unreadable"][0]["problem"]


@pytest.mark.parametrize("other", ["ID: 20231187", "s1234567", "Nodes: 15720"])
def test_other_numbers_beside_a_digit_string_are_no_slip(cli, other):
    Path("answer.txt").write_text(f"{other}\nAnswer: 15863724\n")
    assert cli("check", "answer.txt").code == 0


@pytest.mark.parametrize(
    "sheet",
    [
        'Name,Answer\nAnn,2413\nCy,no idea\nDi,\n=Ed,1,2,3,4\nFlo,"..Q.\nQ...\n...Q\n.Q.."\n',
        "Student;Answer;Lab\nAnn;[1, 3, 0, 2];1\nCy;241;1\nDi;;1\n=Ed;a1 b2 c3 d4;2\nFlo;3142;2\n",
        "name,q0,q1,q2,q3\nAnn,1,3,0,2\nCy,1,x,0,2\nDi\n=Ed,0,1,2,3\nFlo,2,0,3,1\n",
    ],
)
def test_every_student_in_a_spreadsheet_is_marked_by_name(cli, sheet):
    Path("class.csv").write_text(sheet)
    ran = cli("check", "class.csv", "-n", 4, "-o", "marks.csv")
    rows = csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    assert {row["name"]: row["result"] for row in rows} == {
        "Ann": "right",
        "Cy": "unreadable",
        "Di": "unreadable",
        "'=Ed": "wrong",
        "Flo": "right",
    }
    assert ran.code == 2 and "(Cy)" in ran.out and "(=Ed)" in ran.out


@pytest.mark.parametrize(
    "text", ["4\n1\n3\n0\n2\n", "0\n1\n3\n0\n2\n", ",,,,,\n,,Q,,,\n,,,,Q,\n,Q,,,,\n,,,Q,,\n,,,,,\n"]
)
def test_a_heading_or_a_margin_is_a_doubt_that_n_settles(cli, text):
    Path("answer.txt").write_text(text)
    assert "N = 4" in cli("check", "answer.txt", "--json").json["boards"][0]["doubt"]
    (board,) = cli("check", "answer.txt", "-n", 4, "--json").json["boards"]
    assert (board["queens"], board["doubt"]) == ([1, 3, 0, 2], None)


@pytest.mark.parametrize("label", ["Pin Chen", "Ana Passos", "Solution using bit operations"])
def test_a_name_or_title_that_resembles_a_statistic_hides_no_wrong_board(cli, label):
    assert cli("check", f"{label}: [1, 3, 0, 3]\nAnn: [2, 0, 3, 1]").code == 1


@pytest.mark.parametrize("indent", ["", "    "])
def test_an_output_heading_in_a_docstring_makes_no_board_of_code(cli, indent):
    code = f'def go(q):\n    """\n{indent}Output:\n    """\nq = [0, 1, 2, 3]\ngo(q)\n'
    assert "it is a program" in cli("check", code).err
