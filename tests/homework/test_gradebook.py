import csv
import re
from pathlib import Path

import pytest

from queens_tui.answers.model import Student
from queens_tui.helpers.errors import QueensError
from queens_tui.homework.gradebook import Gradebook
from queens_tui.homework.marks import Mark, System
from tests.support import ROOT

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Queens (5521)
    Points Possible,,,,,10
"Example, Pat",4211,7,=1+1,"a ""b""
c",{}
"Müller, Jo",7,4211,jm,CS1,3
"""
MOODLE = """ID,"Vollständiger Name",Bewertung,"Zuletzt geändert"
Teilnehmer/in4211,"Pat Example",{},-
Teilnehmer/in7,"Jo Müller",,-"""
BLACKBOARD = """"Last Name","First Name","Username","Queens [Total Pts: 10 Score] |1344236"
"Example","Pat","4211","{}"
"Müller","Jo","jm","4211"
"""


def filled(tmp_path, data, item, marks):
    (path := tmp_path / "export.csv").write_bytes(data)
    gradebook = Gradebook(path, item)
    return gradebook.fill(marks, 10), gradebook.data()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    ("export", "item", "system"),
    [
        (CANVAS, "Queens (5521)", System.CANVAS),
        (MOODLE, "Bewertung", System.MOODLE),
        (BLACKBOARD, "queens", System.BLACKBOARD),
    ],
)
def test_one_cell_changes_and_no_other_byte(
    tmp_path, export, item, system, delimiter, ending, encoding
):
    def saved(cell):
        text = export.replace(",", delimiter).replace("\n", ending)
        return text.format(cell).encode(encoding)

    marks = [Mark(Student("Pat Example", "4211"), 0.75, system=system)]
    points = "7,5" if delimiter == ";" else "7.5"
    assert filled(tmp_path, saved(""), item, marks) == ([], saved(points))


def test_nobody_is_guessed_and_an_undecided_mark_leaves_its_cell(tmp_path):
    export = b"Name,ID,Quiz\nLi Wei,1,\nLi Wei,2,\nPat Example,3,\nJo Day,4,9\nAl Bo,5,\n"
    names = {"Wei, Li": 1, "examplepat": 1, "Jo Day": None, "Pat": 1, "Al Bo": 0, "bo al": 1}
    marks = [Mark(Student(name), share) for name, share in names.items()]
    unmatched, data = filled(tmp_path, export, "Quiz", marks)
    assert data == export.replace(b"3,", b"3,10")
    assert unmatched == [
        "Wei, Li matches 2 rows",
        "Pat matches no row",
        "Al Bo matches the same row as another student",
        "bo al matches the same row as another student",
    ]


def test_a_namesake_with_another_id_gets_nothing(tmp_path):
    marks = [Mark(Student("Al Bo", "001"), 1), Mark(Student("Jo Day", "8"), 1)]
    unmatched, data = filled(tmp_path, b"Name,ID,Quiz\nAl Bo,1\nJo Day,4,\n", "Quiz", marks)
    assert unmatched == ["Jo Day (8) matches no row"]
    assert data == b"Name,ID,Quiz\nAl Bo,1,10\nJo Day,4,\n"


@pytest.mark.parametrize(
    ("data", "item", "system", "problem"),
    [
        (CANVAS, "Quiz", None, "no column 'Quiz': give --item .*'Queens \\(5521\\)'"),
        (CANVAS, None, None, "needs --item"),
        (CANVAS, "ID", None, "says who a student is"),
        (CANVAS, "Queens", System.MOODLE, "from Moodle, but .* lacks the IDs"),
        (BLACKBOARD, "Queens", System.CANVAS, "from Canvas, but .* lacks the IDs"),
        ("ID,Q (1),Q (2)\n1,,\n", "Q", None, "several such columns"),
        ("PK\x03\x04", "Q", None, "export it as CSV"),
        ("", "Q", None, "is empty"),
    ],
)
def test_what_cannot_be_filled_is_refused(tmp_path, data, item, system, problem):
    with pytest.raises(QueensError, match=problem):
        filled(tmp_path, data.encode(), item, [Mark(Student("x", "7"), 1, system=system)])


def test_an_excused_student_stays_so_and_changed_points_are_named(tmp_path):
    (path := tmp_path / "export.csv").write_text("Name,Quiz\nAl Bo,EX\nZoë Núñez,3\n", "utf-8")
    gradebook, marks = (
        Gradebook(path, "Quiz"),
        [Mark(Student(n), 1) for n in ("Al Bo", "Zoe Nunez")],
    )
    assert gradebook.fill(marks, 10) == ["Al Bo is excused there"]
    assert gradebook.replaced == ["Zoe Nunez, from 3 to 10"]
    assert gradebook.data().decode().split() == ["Name,Quiz", "Al", "Bo,EX", "Zoë", "Núñez,10"]


def entered(tmp_path, export, item, marks):
    """The item's cells, and who was not entered."""
    unmatched, data = filled(tmp_path, export.encode(), item, marks)
    return [row[item] for row in csv.DictReader(data.decode().splitlines())], unmatched


def from_moodle(*folders):
    return [Mark(Student(name, id), share, system=System.MOODLE) for name, id, share in folders]


GROUPS = """ID,Vollständiger Name,Gruppe,Bewertung
Teilnehmer/in11,Bo Lee,Team B,
Teilnehmer/in12,Al Fox,Team A,
Teilnehmer/in13,Cy Day,Team A,
Teilnehmer/in14,Di Wu,Standardgruppe,
"""


def test_a_moodle_groups_points_go_to_its_members(tmp_path):
    marks = from_moodle(("Team A", "11", 1), ("Team B", "12", 0), ("Standardgruppe", "", 0.5))
    assert entered(tmp_path, GROUPS, "Bewertung", marks) == (["0", "10", "10", "5"], [])


def test_a_groups_number_is_never_taken_for_a_participants(tmp_path):
    cells, unmatched = entered(tmp_path, GROUPS, "Bewertung", from_moodle(("Owls", "11", 1)))
    assert not any(cells)
    assert unmatched == ["Owls (11) may be a group: that number is the row of Bo Lee"]


def test_a_participant_who_also_marks_others_is_no_group(tmp_path):
    export = GROUPS.replace("Team A", "Bo Lee")
    marks = from_moodle(("Bo Lee", "11", 1))
    assert entered(tmp_path, export, "Bewertung", marks) == (["10", "", "", ""], [])


def test_two_groups_with_one_name_get_nothing(tmp_path):
    marks = from_moodle(("Team A", "1", 1), ("Team A", "2", 0))
    cells, unmatched = entered(tmp_path, GROUPS, "Bewertung", marks)
    assert not any(cells) and "Al Fox of Team A (1) matches the same row" in unmatched[0]


@pytest.mark.parametrize("name", ["Lee Bo", "Team B-Bo Lee", "Teilnehmerin"])
def test_a_participant_is_entered_under_each_name_that_moodle_gives(tmp_path, name):
    marks = from_moodle((name, "11", 1))
    assert entered(tmp_path, GROUPS, "Bewertung", marks) == (["10", "", "", ""], [])


@pytest.mark.parametrize(
    "pair",
    [("राम", "रमा"), ("ปิติ", "ปีติ"), ("Lê Hùng", "Lê Hưng"), ("Le An", "Lê Ân"), ("かな", "がな")],
)
def test_vowel_signs_and_tone_marks_tell_names_apart(tmp_path, pair):
    marks = [Mark(Student(pair[0]), 1), Mark(Student(pair[1]), 0)]
    export = "Name,Quiz\n{},\n{},\n".format(*pair)
    assert entered(tmp_path, export, "Quiz", marks) == (["10", "0"], [])


@pytest.mark.parametrize(
    ("listed", "given"), [("राम", "रमा"), ("राम", "रम"), ("Lê Hùng", "Lê Hưng")]
)
def test_a_name_with_other_signs_is_not_entered(tmp_path, listed, given):
    found = entered(tmp_path, f"Name,Quiz\n{listed},\n", "Quiz", [Mark(Student(given), 1)])
    assert found == ([""], [f"{given} matches no row"])


@pytest.mark.parametrize(
    ("listed", "given"),
    [
        ("Łukasz Wójcik", "Lukasz Wojcik"),
        ("Ayşe Yılmaz", "Ayse Yilmaz"),
        ("Søren Kjær", "Soren Kjaer"),
        ("Ayşe Yılmaz", "Ayse Yılmaz"),
        ("Do Duc", "Đỗ Đức"),
    ],
)
def test_a_name_may_be_typed_on_an_english_keyboard(tmp_path, listed, given):
    found = entered(tmp_path, f"Name,Quiz\n{listed},\n", "Quiz", [Mark(Student(given), 1)])
    assert found == (["10"], [])


def test_an_id_and_a_name_of_two_rows_are_not_entered(tmp_path):
    marks = [Mark(Student("dayjo", "1"), 1, system=System.CANVAS)]
    found = entered(tmp_path, "Name,ID,Quiz\nAl Bo,1,\nJo Day,2,\n", "Quiz", marks)
    assert found == (["", ""], ["dayjo (1) has the ID of one row and the name of another"])


WORKSHEET = "ID,Name,Q,{}\nTeilnehmer/in11,Bo Lee,,{}\n"


@pytest.mark.parametrize(
    ("export", "most"),
    [
        ("Student,ID,Section,Q (1)\n,,,Manual Posting\n  Punkte,,,100.00\nA,1,x,3\n", 100),
        ("Student,ID,Section,Q (1)\n  Points Possible,,,0\nA,1,x,3\n", None),
        ("Student,ID,Section,Q (1)\nA,1,x,3\n", None),
        ('Name,Q\nPoints Possible,"1,000"\nA,3\n', None),
        (WORKSHEET.format("Bestwertung", '"100,00"'), 100),
        (WORKSHEET.format("Maximum grade", "25"), 25),
        (WORKSHEET.format("Max", "5.00") + "Teilnehmer/in12,Al,,5.00\nTotal,,7,\n", 5),
        ("Username,Q,Essay\njd1,,5.00\nab2,,5.00\n", None),
        ("ID,Q,Essay\nS01,,5.00\nS02,,5.00\n", None),
        ("Username,Q [Gesamtpunktzahl: 20 Punkte] |7\na,\n", 20),
        ("Username,Q [Total Pts: up to 2.5 Score] |7\na,\n", 2.5),
        ("Username,Q [Total Pts: 20 Percentage] |7\na,\n", None),
    ],
)
def test_the_items_maximum(tmp_path, export, most):
    (path := tmp_path / "export.csv").write_text(export)
    assert Gradebook(path, "Q").points_possible == most


@pytest.mark.parametrize(
    "export",
    [
        WORKSHEET.format("Scale", '"1\n2\n3"'),
        WORKSHEET.format("Skala", '"nicht bestanden\nbestanden"'),
        WORKSHEET.format("Skala", '"Fail,Pass"'),
        "Username,Q [Total Pts: 10 Letter] |7\na,\n",
    ],
)
def test_a_scale_of_words_is_refused(tmp_path, export):
    with pytest.raises(QueensError, match="graded in words"):
        filled(tmp_path, export.encode(), "Q", [])


OLD_EXPORT = """Student,ID,Section,Essay (5),Queens (6),Current Score
    Points Possible,,,5,{},(read only)
A,1,x,4,85%,80
B,2,x,,B+,70
C,3,x,1,100.00,60
"""


def judged_into(cli, export, *more):
    Path("download").mkdir()
    for name in "a_1_11", "b_2_12", "team_3_13":
        Path("download", f"{name}_q.py").write_text((ROOT / "examples/homework.py").read_text())
    Path("export.csv").write_text(export)
    words = "judge download -n 4 --gradebook export.csv --item Queens -o up.csv"
    return cli(*words.split(), *more)


def test_canvas_gets_only_the_item_out_of_its_own_maximum(cli):
    ran = judged_into(cli, OLD_EXPORT.format(100))
    assert Path("up.csv").read_text().splitlines() == [
        *("Student,ID,Section,Queens (6)", "    Points Possible,,,100"),
        *("A,1,x,100", "B,2,x,100", "C,3,x,100"),
    ]
    changes = re.findall("Changed in the gradebook: (.*)", ran.err)
    assert changes == ["a (1), from 85% to 100.", "b (2), from B+ to 100."]
    assert re.findall("by the ID alone: (.*)", ran.err) == ["team (3), in the row of C."]


def test_points_must_be_given_where_no_maximum_can_be_read(cli):
    ran = judged_into(cli, OLD_EXPORT.format(""))
    assert ran.code == 2 and "give --points" in ran.err and not Path("up.csv").exists()


def test_given_points_overrule_the_maximum_with_a_note(cli):
    ran = judged_into(cli, OLD_EXPORT.format(100), "--points", 7)
    assert "has 100 points for this item" in ran.err and "A,1,x,7" in Path("up.csv").read_text()
