"""What course systems, form services and spreadsheets export."""

from datetime import datetime
from io import BytesIO

import pytest
from openpyxl import Workbook

from queens_tui.answers.classlists.sheets import rows_of
from queens_tui.answers.classlists.tables import submissions_in
from queens_tui.answers.model import Hints, Student
from queens_tui.answers.reading.loading import contents_in
from queens_tui.helpers.errors import QueensError

RIGHT, WRONG = [1, 3, 0, 2], [0, 1, 2, 3]
TIME = "3/2/2026 10:01:07"


def results(data):
    """For each student, their label and their board or problem."""
    contents = contents_in(data, Hints(), "class.csv")
    rows = [(one.line, one.student.label, list(one.columns)) for one in contents.boards]
    rows += [(one.line, one.student.label, one.problem) for one in contents.malformed]
    return [row[1:] for row in sorted(rows, key=lambda row: row[0])]


def workbook(*rows, change=lambda book: None):
    book, data = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (
            'name,id,section_id,"501: Queens, as in 1 2 3 4",1.0,502: Why?,1.0\n'
            'Pat,101,2413,"2\\,4\\,1\\,3",1,so,0\nSam,102,2413,1234,0,no,0\nKim,103,2413,,0,,0',
            ["Pat", "Sam", "Kim"],
        ),
        (
            "First name,Email address,Question 1,Response 1,Right answer 1\n"
            'Pat,p@x.edu,"Like [1, 2, 3, 4]",2413,2413\nSam,s@x.edu,"Like [1, 2, 3, 4]",1234,2413\n'
            'Kim,k@x.edu,"Like [1, 2, 3, 4]",-,2413\nOverall average,,,,',
            ["Pat", "Sam", "Kim"],
        ),
        (
            "Nachname,Vorname,E-Mail-Adresse,Antwort 1\n"
            "A,Pat,p@x.edu,Teil 1: 2; Teil 2: 4; Teil 3: 1; Teil 4: 3\n"
            'B,Sam,s@x.edu,"<p dir=""ltr"">1234<br></p>"\nC,Kim,k@x.edu,-\nGesamtdurchschnitt,,,',
            ["A Pat", "B Sam", "C Kim"],
        ),
        (
            "Id,Start time,Email,Name,Your solution,Points - Your solution\n"
            f"4,{TIME},anonymous,,2413 I think,1\n"
            f"7,{TIME},anonymous,,1234,0\n8,{TIME},anonymous,,,",
            ["4", "7", "8"],
        ),
        (f"Marca temporal,Pregunta uno\n{TIME},2 4 1 3\n{TIME},1234\n{TIME},", [""] * 3),
        (f"Timestamp,Answer,Comments?\n{TIME},2413,fun\n{TIME},1234,hard\n{TIME},,sorry", [""] * 3),
        (
            "Timestamp,Queens [Row 1],Queens [Row 2],Queens [Row 3],Queens [Row 4]\n"
            f"{TIME},B,D,A,C\n{TIME},Column 1,Column 2,Column 3,Column 4\n{TIME},,,,",
            [""] * 3,
        ),
        (
            "Email,Row 1?,Row 2?,Row 3?,Row 4?\np@x.edu,2,4,1,3\ns@x.edu,1,2,3,4\nk@x.edu,,,,",
            ["p@x.edu", "s@x.edu", "k@x.edu"],
        ),
    ],
)
def test_every_row_of_an_export_is_accounted_for(text, labels):
    assert results(text) == list(zip(labels, [RIGHT, WRONG, "no board is given"], strict=True))


def test_students_are_plain_data_whatever_the_answers_are():
    text = "ID,Email,Name,Student ID,Answer\n1,p@x.edu,Pat,007,key 1\n2,,Pat,008,\n"
    found = submissions_in(
        next(rows_of(text, is_sheet=True)), lambda cell: cell.startswith("key"), None, is_sheet=True
    )
    assert [(one.student, one.text) for one in found] == [
        (Student("Pat", "007", "p@x.edu", "Pat 007"), "key 1"),
        (Student("Pat", "008", "", "Pat 008"), ""),
    ]


def test_a_merged_cell_counts_for_all_its_rows():
    rows = ["Name", "Answer"], ["Pat", "2 4 1 3"], ["Sam"], ["Kim"]
    data = workbook(*rows, change=lambda book: book.active.merge_cells("B2:B3"))
    assert results(data) == [("Pat", RIGHT), ("Sam", RIGHT), ("Kim", "no board is given")]


def test_a_formula_with_no_value_and_a_date_are_named():
    rows = ["Name", "Answer"], ["Pat", "=C2"], ["Sam", datetime(2013, 2, 4)], ["Kim", "2/4/2013"]
    formula, *dates = (problem for _, problem in results(workbook(*rows)))
    assert "formula with no stored value" in formula
    assert len(dates) == 2 and all("into a date" in problem for problem in dates)
    with pytest.raises(QueensError, match=r"line 1: .* formula"):
        results(workbook([2, 4, "=1", 3]))


def test_a_hidden_sheet_is_named_and_not_read():
    def hide(book):
        sheet = book.create_sheet("Key")
        sheet.append(["1 2 3 4"])
        sheet.sheet_state = "hidden"

    contents = contents_in(workbook(["Name", "Answer"], ["Pat", 2413], change=hide), Hints())
    assert [list(board.columns) for board in contents.boards] == [RIGHT]
    assert list(map(str, contents.passed_over)) == ["line 1, 'Key': this sheet is hidden"]
    with pytest.raises(QueensError, match="'Key' is hidden"):
        results(workbook(change=hide))
