import json
import re
import shutil
from collections import Counter
from itertools import chain, combinations, product
from pathlib import Path
from unittest.mock import Mock

import pytest

from queens_tui.answers.classlists.sheets import rows_of
from queens_tui.answers.classlists.students import roster
from queens_tui.export.pictures import fonts
from queens_tui.homework.worksheets import marking
from queens_tui.homework.worksheets.line import LETTERS, AnswerLine, lines_in, write_line
from tests.support import DATA

CLASS = 'Student,ID,Section,Quiz (7)\n    Points Possible,,,10\n"Example, Pat",11,A,\n"Day, Jo",12,A,\nAl Bo,13,B,\n'  # noqa: E501
ASKING = ["backtracking", "forward-checking", "hill-climbing", "annealing", "min-conflicts", "tabu"]


def made(cli, words, folder="hw"):
    Path("class.csv").write_text(CLASS)
    assert cli("worksheet", *words.split(), "-o", folder).code == 0
    return json.loads(Path(folder, "key.json").read_text())["sheets"]


def marked(cli, answers, *more):
    ran = cli("check", answers, "--key", "hw/key.json", "--json", *more)
    return {one["name"]: one for one in ran.json["students"]}


def attacks(queens):
    placed = [(row, col) for row, col in enumerate(queens) if col >= 0]
    return sum(b == d or abs(a - c) == abs(b - d) for a, b in placed for c, d in placed if a < c)


def after(queens, row, col):
    return attacks([*queens[:row], col, *queens[row + 1 :]])


@pytest.mark.parametrize("what", [*(f"-a {name}" for name in ASKING), "--given 3"])
def test_sheets_differ_have_one_mix_of_kinds_and_come_again_with_their_seed(cli, what):
    sheets = made(cli, f"{what} --copies 12 --seed 3")
    assert len({str(sorted(one["queens"] for one in s["questions"])) for s in sheets}) == 12
    mixes = [Counter(one["kind"] for one in sheet["questions"]) for sheet in sheets]
    assert all(mix == mixes[0] for mix in mixes) and len(mixes[0]) > 1
    assert made(cli, f"{what} --copies 12 --seed 3", "again") == sheets
    Path("lines.txt").write_text("\n".join(sheet["line"] for sheet in sheets))
    assert [one["points"] for one in marked(cli, "lines.txt").values()] == [10] * 12


def test_the_key_of_hill_climbing_holds_every_best_move_and_no_other(cli):
    sheets = made(cli, "6 -a hill-climbing --copies 5 --seed 1")
    for question in (one for sheet in sheets for one in sheet["questions"]):
        queens = question["queens"]
        moves = {s: after(queens, *s) for s in product(range(6), repeat=2) if queens[s[0]] != s[1]}
        best = {square for square, left in moves.items() if left == min(moves.values())}
        is_stuck = min(moves.values()) > attacks(queens)
        assert set(map(tuple, question["answers"])) == (
            set(enumerate(queens)) if is_stuck else best
        )


def test_every_tie_is_right_and_a_wrong_answer_gets_its_reason(cli):
    (sheet,) = made(cli, "-a hill-climbing --copies 1 --seed 1 --questions 4")
    squares = [one["answers"][-1] for one in sheet["questions"]]
    assert squares != [one["answers"][0] for one in sheet["questions"]]
    assert (
        cli("check", write_line(sheet["code"], list(chain(*squares))), "--key", "hw/key.json").code
        == 0
    )
    at, question = next(one for one in enumerate(sheet["questions"]) if one[1]["kind"] == "tie")
    queens = question["queens"]
    moves = (square for square in product(range(8), repeat=2) if queens[square[0]] != square[1])
    squares[at] = worst = max(moves, key=lambda square: after(queens, *square))
    line = write_line(sheet["code"], [number for square in squares for number in square])
    (student,) = marked(cli, line, "--points", 8).values()
    assert (student["points"], student["right"]) == (6, False)
    assert f"That leaves {after(queens, *worst)} attacks" in student["wrong"][0]["reason"]


def test_one_pass_over_a_run_gives_the_reason_for_every_wrong_answer(cli, monkeypatch):
    sheets = made(cli, "6 -a backtracking --copies 5 --seed 1 --questions 4")
    Path("lines.txt").write_text("\n".join(write_line(one["code"], [0, 0] * 4) for one in sheets))
    monkeypatch.setattr(marking, "positions_from", passes := Mock(wraps=marking.positions_from))
    wrong = [one for student in marked(cli, "lines.txt").values() for one in student["wrong"]]
    assert len(wrong) > 10 and passes.call_count == 1
    assert not [one for one in wrong if re.match(r"[^.]*\. Right:", one["reason"])]


def test_any_one_slip_of_the_hand_is_noticed():
    line = write_line("7KQ2", [3, 4, 0, 7, 31, 31, 1, 1])
    letters = line.replace("-", "")
    slips = {
        f"{letters[:at]}{one}{letters[at + 1 :]}" for at in range(18) for one in [*LETTERS, ""]
    }
    slips |= {f"{letters[:at]}{letters[at : at + 2][::-1]}{letters[at + 2 :]}" for at in range(17)}
    assert not [slip for slip in slips - {letters} if list(lines_in(slip, 8))]
    retyped = (
        f"my line:\n{line.lower().replace('0', 'o').replace('1', 'l').replace('-', ' – ')}. Bye"
    )
    assert list(lines_in(retyped, 8)) == [AnswerLine("7KQ2", (3, 4, 0, 7, 31, 31, 1, 1))]


def test_a_mistyped_line_and_another_students_are_named_and_not_marked(cli):
    pat, jo, _ = made(cli, "-a backtracking --for class.csv --seed 1")
    slip = jo["line"][:-1] + ("2" if jo["line"][-1] != "2" else "3")
    rows = [f"Pat Example,{pat['line']}", f"jo day,{slip}", f"Al Bo,{pat['line']}", "Zed,hello"]
    Path("form.csv").write_text("\n".join(["Your name,Paste it here", *rows]))
    students = marked(
        cli, "form.csv", *["--gradebook", "class.csv", "--item", "Quiz", "-o", "out.csv"]
    )
    assert [one["points"] for one in students.values()] == [10, None, None, None]
    assert "mistyped" in students["Day, Jo"]["reason"]
    assert students["Al Bo"]["reason"] == "the line is from the sheet of Example, Pat (11)"
    assert Path("out.csv").read_text() == CLASS.replace("11,A,", "11,A,10")


def test_lines_are_found_in_a_download_and_the_absent_are_listed(cli):
    pat, *_ = made(cli, "6 --given 1 --for class.csv --seed 1 --questions 2")
    Path("canvas").mkdir()
    Path("canvas/examplepat_11_text.html").write_text(f"<p><b>NQ</b>{pat['line'][2:]}&nbsp;</p>")
    students = marked(cli, "canvas")
    assert [one["points"] for one in students.values()] == [10, None, None]
    assert students["Al Bo"]["reason"] == "no answer line was handed in"


def test_two_students_with_one_numbered_sheet_are_both_named(cli):
    one, two = (sheet["line"] for sheet in made(cli, "-a annealing --copies 2 --seed 1"))
    Path("form.csv").write_text(f"name,answer\nAnn,{one}\nBob,{one}\nCy,{two}\n")
    assert [one["points"] for one in marked(cli, "form.csv").values()] == [None, None, 10]


def test_a_line_of_a_class_list_that_gets_no_sheet_is_named(cli):
    Path("class.txt").write_text("Jo Day: 17\nNote: bring a pen\n")
    ran = cli("worksheet", "-a", "tabu", "--for", "class.txt", "--questions", 1, "-o", "hw")
    assert "No sheet for line 2, 'Note: bring a pen'" in ran.err and "Wrote 1 sheet " in ran.err


def test_a_page_holds_neither_its_answers_nor_its_seed(cli):
    sheet, *_ = made(cli, "-a hill-climbing --for class.csv --seed 987654")
    page = Path("hw", sheet["file"]).read_text()
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
    assert "987654" not in page and sheet["line"][8:] not in page and "Day" not in page
    for shown, question in zip(data["questions"], sheet["questions"], strict=True):
        queens = [list(square) for square in enumerate(question["queens"])]
        assert shown == {
            "prompt": data["questions"][0]["prompt"],
            "queens": queens,
            "marks": [[0, *square] for square in queens],
            "words": {"stuck": queens[0]},
            "wordsOnly": False,
        }
    assert [meaning for meaning, _ in data["board"]["key"]] == ["your answer", "queen"]


def said_by(cli, algorithm):
    (sheet,) = made(cli, f"-a {algorithm} --copies 1 --seed 1 --force")
    return Path("hw", sheet["file"]).read_text("utf-8"), sheet["questions"]


@pytest.mark.parametrize("name", ["hill-climbing", "tabu", "min-conflicts"])
def test_a_sheet_allows_any_tie_only_if_its_key_does(cli, name):
    assert "any of them is right" in said_by(cli, name)[0]
    page, questions = said_by(cli, f"{name}:ties=first")
    assert "is right" not in page.split("<main")[0] and "In a tie, take the first" in page
    assert "The first row is row 0." in page
    assert {len(asked["answers"]) for asked in questions if "minimum" not in asked["kind"]} == {1}


def test_the_first_of_tied_swaps_is_the_one_that_the_sheet_describes(cli):
    page, questions = said_by(cli, "tabu:ties=first,moves=swap,tenure=0")
    assert "the first row, and then the first row to swap with" in page
    for queens, answers in ((asked["queens"], asked["answers"]) for asked in questions):
        swapped = {
            (a, b): attacks([queens[{a: b, b: a}.get(row, row)] for row in range(8)])
            for a, b in combinations(range(8), 2)
        }
        assert tuple(row for row, _ in answers) == min(swapped, key=swapped.get)


def test_a_sheet_says_what_to_do_where_no_move_lowers_the_attacks(cli):
    page, questions = said_by(cli, "hill-climbing:pick=stochastic")
    assert "sideways move" in {asked["kind"] for asked in questions}
    assert "if none does, keeps them the same" in page and "fewest" not in page
    assert page.count("it must move") == page.count("the same as answering stuck") == 1


def test_the_same_boards_by_columns_have_another_code(cli):
    words = "-a hill-climbing --copies 1 --seed 1"
    (by_rows,), (turned,) = made(cli, words), made(cli, f"{words} --by columns", "turned")
    assert by_rows["code"] == "ZW48" != turned["code"]
    (student,) = marked(cli, turned["line"]).values()
    assert (student["points"], student["reason"]) == (None, "the line is from no sheet of this key")


def test_paper_sheets_come_with_a_key_and_replace_nothing(cli):
    (sheet,) = made(cli, "-a tabu --copies 1 --format pdf --questions 4")
    for name, pages in (sheet["file"], 2), ("key.pdf", 1):
        assert f"/Count {pages}".encode() in Path("hw", name).read_bytes()
    ran = cli("worksheet", "-a", "tabu", "--copies", 1, "-o", "hw")
    assert ran.code == 2 and "key.json exists already" in ran.err


def test_a_key_of_version_1_still_marks(cli):
    shutil.copytree(DATA / "worksheet-v1", "hw")
    students = marked(cli, "hw/answers.csv")
    assert [one["points"] for one in students.values()] == [10, 5]
    assert "share" in students["Jo Day"]["reason"] or "attack" in students["Jo Day"]["reason"]


@pytest.mark.parametrize(
    ("text", "students"),
    [
        (CLASS, [("Example, Pat", "11"), ("Day, Jo", "12"), ("Al Bo", "13")]),
        ("Pat Example\n\nDay, Jo\n", [("Pat Example", ""), ("Day, Jo", "")]),
        (
            "```csv\nName,SIS ID,ID\nPoints\xa0Possible,,\nJo\xa0Day,s1,7.0\n```\n",
            [("Jo Day", "7")],
        ),
        (
            "Jo Day: 17\nDay, Al: s18\n张伟：19\n",
            [("Jo Day", "17"), ("Day, Al", "s18"), ("张伟", "19")],
        ),
        ("Name: ID\nJo Day: jday\nTotal: 1\nNote: bring a pen\n", [("Jo Day", "jday")]),
        (
            "17: Jo Day\nAl Bo (18)\nCy Wu - 19\n",
            [("Jo Day", "17"), ("Al Bo", "18"), ("Cy Wu", "19")],
        ),
        ("Teacher: Lee\nTeam 1\nJo (Joy) Day\n", [("Team 1", ""), ("Jo (Joy) Day", "")]),
        ("Name\nDay, Jo\n", [("Day, Jo", "")]),
        ("Jo Day;s17\nAl Bo;s18\n", [("Jo Day", "s17"), ("Al Bo", "s18")]),
        ("CS1\nname,id\nDay, Jo,7\n", [("Day, Jo", "7")]),
        ("Last Name\tFirst Name\tUsername\nDay\tJo\tjd\n", [("Day Jo", "jd")]),
    ],
)
def test_class_lists(text, students):
    found, _ = roster(next(rows_of(text, is_sheet=True)))
    assert [(one.name, one.id) for one in found] == students


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("--copies 2", "one of -a ALGORITHM and --given K"),
        ("-a tabu", "one of --for CLASS.csv and --copies K"),
        ("-a genetic --copies 2", "asks about backtracking"),
        ("40 -a tabu --copies 2", "N from 4 to 16"),
        ("4 --given 1 --copies 500", "too few different questions"),
        ("-a tabu --for none.csv", "no such file"),
    ],
)
def test_what_cannot_be_made_is_refused(cli, words, problem):
    ran = cli("worksheet", *words.split(), "-o", "hw")
    assert ran.code == 2 and problem in ran.err and not Path("hw").exists()


def test_a_name_that_no_font_can_print_is_pointed_out(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "_system_fonts", list)
    (tmp_path / "class.txt").write_text("Pat Example\n龘 靐\n", "utf-8")
    flags = "-a tabu --for class.txt --format pdf --questions 1 -o w"
    ran = cli("worksheet", *flags.split())
    assert "No font here has all the letters of 龘 靐, so" in ran.err
