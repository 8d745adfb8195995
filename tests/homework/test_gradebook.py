import pytest

from queens_tui.answers.model import Student
from queens_tui.errors import QueensError
from queens_tui.homework.gradebook import Gradebook
from queens_tui.homework.marks import Mark, System

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (55),Queens (5521),Total
    Points Possible,,,,,5,10,(read only)
"Example, Pat",4211,7,pexample,CS1,=1+1,{},"a ""b""
c"
"Müller, Jo",7,4211,jm,CS1,2,3,5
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

    marks = [Mark(Student("x", "4211"), 0.75, system=system)]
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
