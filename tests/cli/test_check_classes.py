"""A class's spreadsheet or folder: nobody goes missing, and nobody gets another's mark."""

import csv
import io
import os
import random
from pathlib import Path

import pytest
from openpyxl import Workbook

NAMES = [
    *("Sum", "Mean", "Lee, Ann", "O'Neil", 'Bo "Ace" Ng', "Pat\nExample", "Ali\u200cReza"),
    *("Mª Luz", "王伟", "Test Student", "Queen", "Nan", "Q", "Row 1", "Mark  Steps", "#1 Fan"),
    "Ed; Jr",
]  # fmt: skip
ANSWERS = {
    "2413": "right",
    "[1, 3, 0, 2]": "right",
    "3142": "right",
    "3,1,4,2": "right",
    ".Q..\n...Q\nQ...\n..Q.": "right",
    "I think it is 2 4 1 3": "right",
    "1234": "wrong",
    "1122": "wrong",
    "(0,0) (1,1) (2,3) (3,2)": "wrong",
    "": "unreadable",
    "no idea": "unreadable",
    "1": "unreadable",
    "2 4 9 3": "unreadable",
}
TITLES = [
    [],
    [["Homework 3"], []],
    [["Course name", "CS 101"], ["Due", "2024-03-12"], ["Key", "2413"]],
]
WHO = ["name", "Student", "Full Name", "What is your name?", "姓名", "Teilnehmer"]
WHAT = ["answer", "What is your solution?", "Place 4 queens (as 1, 2, 3, 4)", "Q3", "Antwort"]


def marks(cli, *args):
    ran = cli("check", *args, "-o", "marks.csv", "--force")
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as stream:
        return ran, [(row.get("name"), row["result"]) for row in csv.DictReader(stream)]


def save_csv(rows, rng):
    text, delimiter = io.StringIO(), rng.choice(",;\t")
    text.write(rng.choice(["", "", f"sep={delimiter}\r\n"]))
    width = rng.choice([0, 7])
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text, delimiter=delimiter, quoting=quoting)
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    Path("class.csv").write_bytes(
        text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    )
    return "class.csv"


def save_xlsx(rows, rng=None):
    book = Workbook()
    for row in rows:
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save("class.xlsx")
    return "class.xlsx"


@pytest.mark.parametrize("save", [save_csv, save_xlsx])
@pytest.mark.parametrize("seed", range(40))
def test_rows_in_equal_rows_out(cli, save, seed):
    rng = random.Random(seed)
    students = [(name, rng.choice(list(ANSWERS))) for name in rng.sample(NAMES, 6)]
    students.insert(rng.randint(0, 6), ("Kim Demo", "3142"))
    others = {"Timestamp": "3/12/2024 10:30:00", "Year": "2023", "Mark": "1", "Student ID": "1302"}
    extra = rng.sample(list(others), rng.randint(0, 3))
    order = rng.sample(range(2 + len(extra)), 2 + len(extra))
    table = [[rng.choice(WHO), rng.choice(WHAT), *extra]]
    table += [[*student, *map(others.get, extra)] for student in students]
    rows = [[row[at] for at in order] for row in table]
    rows.insert(rng.randint(1, 8), [])
    _, found = marks(cli, save(rng.choice(TITLES) + rows, rng))
    assert found == [(name, ANSWERS[answer]) for name, answer in students], rows


@pytest.mark.parametrize(
    "sheet",
    [
        "Ann,2413\nBo,\nCy,1234",
        "Bo,no idea\nAnn,2,4,1,3\nCy,1,2,3,4",
        "name,answer,lab\nAnn,2,4,1,3,B\nBo,,A\nCy,1,2,3,4,B",
        "answer,name\n2,4,1,3,Ann\n,Bo\n1234,Cy",
        "Name,Row 1,Row 2,Row 3,Row 4\nAnn,2,4,1,3\nBo,,,,\nCy,1,2,3,4\nTotal,3,6,4,7",
        "name,Q1,Q2,Q3\nAnn,yes,2413,7\nBo,no,,3\nCy,no,1234,1",
        "name,answer,,,\nAnn,2,4,1,3\nBo,,,,\nCy,1,2,3,4",
        "```csv\nname,answer\nAnn,2413\nBo,\nCy,1234\n```",
        "name,Number the squares that you use\nAnn,2413.0\nBo,\nCy,1234.0",
        "name,answer\nAnn,2413\nBo,[0]\nCy,1234",
        "name,answer,correct\nAnn,2413,yes\nBo,,no\nCy,1234,no",
        "Lab A\nname,answer\nAnn,2413\n\nLab B:\nname,answer\nBo\nCy,1234",
        "| Name | Answer |\n|---|---|\n| Ann | 2 4 1 3 |\n| Bo | |\n| Cy | 1234 |",
        'name,answer\nAnn,2413\nBo,"3142\nCy,1234',
        'name,answer\nAnn,"2413" \nBo,"3142\nCy,"1234"',
    ],
)
def test_ways_to_lay_out_a_class(cli, sheet):
    Path("class.csv").write_text(sheet)
    assert dict(marks(cli, "class.csv")[1]) == {"Ann": "right", "Bo": "unreadable", "Cy": "wrong"}


def test_an_unclosed_quote_is_an_error_at_its_line(cli):
    Path("class.csv").write_text('name,answer\nAnn,"2413\nBo,1234\n')
    (part,) = cli("check", "class.csv", "--json").json["unreadable"][0]["parts"]
    assert part == {"line": 2, "name": "Ann", "problem": "a quote opens here and is never closed"}


@pytest.mark.parametrize(
    ("answer", "result"), [("1234", "wrong"), ("1122", "wrong"), ("", "unreadable")]
)
@pytest.mark.parametrize("key", ["correct answer", "Soll", "solution"])
def test_two_likely_columns_need_the_option(cli, key, answer, result):
    Path("class.csv").write_text(f"name,{key},student answer\nAnn,2413,{answer}\n")
    ran = cli("check", "class.csv")
    assert ran.code == 2 and f"'{key}' and 'student answer'" in ran.err and "--column" in ran.err
    for column in ("Student Answer", "C", 3):
        assert marks(cli, "class.csv", "--column", column)[1] == [("Ann", result)]
    assert "no column 'mine'" in cli("check", "class.csv", "--column", "mine").err


def test_every_student_is_printed_even_if_none_answered(cli):
    Path("class.csv").write_text("name,answer\n" + "".join(f"Kid {k},\n" for k in range(9)))
    assert cli("check", "class.csv").out.count("no board is given") >= 9
    assert len(cli("check", "class.csv", "--json").json["unreadable"][0]["parts"]) == 9


def test_a_table_of_statistics_is_no_class(cli):
    for sheet in ("nodes,2413\nsteps,77", "name,nodes visited\nAnn,2413\nBo,77"):
        Path("stats.csv").write_text(sheet)
        assert cli("check", "stats.csv", "--json").json["boards"] == []


def test_namesakes_are_told_apart_by_their_ids(cli):
    Path("class.csv").write_text("id,name,answer\n7,Ann,2413\n8,Ann,1234\n9,Bo,3142\n10,,3142")
    assert [name for name, _ in marks(cli, "class.csv")[1]] == ["Ann 7", "Ann 8", "Bo", "10"]


def test_a_first_zero_that_a_spreadsheet_dropped(cli):
    ran, found = marks(cli, save_xlsx([["name", "answer"], ["Ann", "13524"], ["Bo", "02413"]]))
    assert found == [("Ann", "right"), ("Bo", "unreadable")] and "first 0" in ran.out


def test_a_workbook_may_hold_one_board_or_be_damaged(cli):
    save_xlsx([["Q" * (col == queen) for col in range(4)] for queen in (1, 3, 0, 2)])
    assert cli("check", "class.xlsx", "--json").json["boards"][0]["queens"] == [1, 3, 0, 2]
    Path("cut.xlsx").write_bytes(Path("class.xlsx").read_bytes()[:900])
    assert "damaged" in cli("check", "cut.xlsx").err


@pytest.mark.parametrize("name", ["marks.csv", "marks.json"])
def test_earlier_marks_are_no_answer(cli, name):
    Path("class").mkdir()
    Path("class/list.csv").write_text("name,answer\nAnn,2413\nBo,\n")
    Path("marks.json").write_text(cli("check", "class", "--json", "-o", "marks.csv").out)
    assert cli("check", name).code == 2
    Path(name).rename(f"class/{name}")
    found = cli("check", "class", "--json").json
    assert len(found["boards"]) == 1 and "earlier" in found["skipped"][0]["reason"]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_linked_subfolder_is_marked_and_a_loop_is_named(cli):
    for folder, answer in (("class", "2413"), ("late", "1234")):
        Path(folder).mkdir()
        Path(folder, "answer.txt").write_text(answer)
    Path("class/late").symlink_to("../late")
    Path("late/back").symlink_to("../class")
    ran = cli("check", "class")
    assert ran.code == 1 and "class/late/back: skipped" in ran.out
    assert ran.out.endswith("2 answers: 1 right, 1 wrong\n")


def test_what_was_passed_over_is_in_every_report(cli):
    Path("ann.txt").write_text("seeds: 1 2 3 4\n[1, 3, 0, 2]")
    ran, _ = marks(cli, "ann.txt")
    assert ran.code == 0 and "Passed over line 1, '1 2 3 4'" in ran.out
    assert "line 1, '1 2 3 4'" in Path("marks.csv").read_text("utf-8")
    assert cli("check", "ann.txt", "--json").json["passed_over"][0]["text"] == "1 2 3 4"


def test_a_board_passed_over_in_a_cell_puts_the_mark_in_doubt(cli, tmp_path):
    (tmp_path / "class.csv").write_text('Name,Answer\nAl,15863724\nPi,"24748552, not 15863724"\n')
    sure, unsure = cli("check", "class.csv", "--json").json["boards"]
    assert sure["doubt"] is None and "24748552" in unsure["doubt"]
    assert "(Pi): right, in doubt" in cli("check", "class.csv").out


def test_marks_keep_the_id_that_a_gradebook_is_joined_by(cli, tmp_path):
    (tmp_path / "class.csv").write_text(
        "Email,Name,Student ID,Answer\na@x.edu,Al,007,2413\nb@x.edu,Bo,008,\n"
    )
    assert "cannot read part of class.csv" in cli("check", "class.csv", "-o", "marks.csv").err
    rows = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [(row["name"], row["id"]) for row in rows] == [("Al", "007"), ("Bo", "008")]
