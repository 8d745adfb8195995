"""Who the students of a table are: which columns name them, and a list with nothing else."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from queens_tui.answers.classlists.sheets import SheetRow, as_typed
from queens_tui.answers.model import Student
from queens_tui.answers.notations.page import has_words

_NAME = re.compile(
    r"(?:(?:what is|what's|please|enter|your|student'?s?|first|last|full|given|family|middle|"
    r"preferred|display|team|group|and|sur|fore|vor|nach) ?)*names? ?\d?(?: of (?:the )?student)?"
    r"|students?|pupil|learner|participant|candidate|who|(?:pré)?nom|nombre|apellidos?|nome|naam"
    r"|姓名|名字|学生|氏名|имя|фамилия|фио"
)
_ID = re.compile(
    r"(?!section|course|question)(?:\w+ ){0,2}id|(?:student|id|roll) ?(?:id|number|no)"
    r"|identifier|user ?(?:name)?|login|学号|.{0,20}\be ?mail\b.{0,10}"
)
_SUMMARY = re.compile(r"(?:\w+ )?(?:totals?|average)\W*|points possible|合计|平均|.*:.*", re.I)
_BARE_ID = re.compile(r"[^\s@:：]*\d[^\s@:：]*")
_COLON = re.compile("[:：]")
_ID_LAST = re.compile(r"([^:：]+?) ?(?:[:：(<]| [-–] ) ?([^\s:()<>]*[\d@][^\s:()<>]*)[)>]?")
_ID_FIRST = re.compile(r"([^\s:：]*\d[^\s:：]*) ?(?:[:：]| [-–] ) ?([^:：]+)")
_NAME_AND_USERNAME = re.compile(r"([^:：]+?) ?[:：] ?(\S+)")
_HEADER_WITHIN = 10


def heading_of(cell: str) -> str:
    bare = re.sub(r"\(.*\)|[:*?.#]", "", cell)
    return " ".join(re.sub("[-_]", " ", bare).lower().split())


def headings_of(row: SheetRow) -> list[str]:
    return list(map(heading_of, row.trimmed().cells))


def naming_columns(headings: list[str]) -> tuple[list[int], list[int]]:
    """Those that hold students' names, and those that hold their IDs or addresses."""
    names = [at for at, heading in enumerate(headings) if _NAME.fullmatch(heading)]
    return names, [at for at, heading in enumerate(headings) if _ID.fullmatch(heading)]


def is_summary(name: str) -> bool:
    """Whether it heads a note or a total."""
    return bool(_SUMMARY.fullmatch(name.strip())) and has_words(name)


def roster(rows: Iterable[SheetRow]) -> tuple[list[Student], list[SheetRow]]:
    """The students of a course system's export or a bare list, and the rows that are notes."""
    typed = (
        row._replace(cells=[" ".join(as_typed(cell).split()) for cell in row.cells]) for row in rows
    )
    filled = [row.trimmed() for row in typed if re.search(r"^(?!```).*\w", "".join(row.cells))]
    top = enumerate(map(headings_of, filled[:_HEADER_WITHIN]))
    at, headings = next((row for row in top if any(naming_columns(row[1]))), (-1, []))
    body = filled[at + 1 :]
    if len(headings) < 2:
        students = _of_bare_rows(body)
    else:
        names, ids = naming_columns(headings)
        cells = [_fitted(row, len(headings), names) for row in body]
        names = names or guessed_names(cells, set(ids), lambda _: False)
        students = students_of(headings, cells, names, ids)
    both = list(zip(students, body, strict=True))
    notes = [row for student, row in both if not _is_student(student)]
    return list(filter(_is_student, students)), notes


def _is_student(student: Student) -> bool:
    return bool(student.label) and bool(student.id or student.email or not is_summary(student.name))


def _fitted(row: SheetRow, width: int, names: list[int]) -> list[str]:
    """`Example, Pat` without quotes takes two cells."""
    cells = [cell.strip() for cell in row.cells]
    if len(cells) == width + 1 and len(names) == 1:
        cells[names[0] : names[0] + 2] = [", ".join(cells[names[0] : names[0] + 2])]
    return cells + [""] * (width - len(cells))


def _of_bare_rows(rows: list[SheetRow]) -> list[Student]:
    # Where most lines have a colon, it parts the cells, even if the IDs have no digits.
    colons = 2 * sum(bool(_COLON.search("".join(row.cells))) for row in rows) > len(rows)
    return [_of_bare_row(row, colons) for row in rows]


def _of_bare_row(row: SheetRow, colons: bool) -> Student:
    """An email or a word with a digit is an ID, if punctuation sets it apart from the name."""
    cells = [part for cell in row.cells for part in _parts(cell) if part]
    email = next((cell for cell in cells if "@" in cell), "")
    id = next((cell for cell in cells if _BARE_ID.fullmatch(cell)), "")
    name = ", ".join(cell for cell in cells if cell not in (email, id)) or id or email
    if colons and not id and (found := _NAME_AND_USERNAME.fullmatch(name)):
        name, id = found.groups()
    if is_summary(name) or all(_is_heading(text) for text in (name, id or name)):
        return Student()
    return Student(name, id, email, name)


def _parts(cell: str) -> list[str]:
    found = _ID_LAST.fullmatch(cell) or _ID_FIRST.fullmatch(cell)
    return list(found.groups()) if found else [cell]


def _is_heading(text: str) -> bool:
    return any(naming_columns([heading_of(text)]))


def guessed_names(
    cells: list[list[str]], used: set[int], is_answer: Callable[[str], bool]
) -> list[int]:
    """Under a heading that we do not know: the first column of a few words that mostly differ."""
    for at, column in enumerate(zip(*cells, strict=False)):
        short = {cell for cell in column if len(cell.split()) < 6 and not re.search(r"\d:\d", cell)}
        names = sum(has_words(cell) and not is_answer(cell) for cell in short)
        if at not in used and 2 * names > len(cells):
            return [at]
    return []


def students_of(
    headings: list[str], cells: list[list[str]], names: list[int], ids: list[int]
) -> list[Student]:
    def is_counter(at: int) -> bool:
        """A form numbers its responses, and heads those numbers `ID`."""
        from_1 = [row[at] for row in cells] == [str(k + 1) for k in range(len(cells))]
        return headings[at] == "id" and (from_1 or "start time" in headings)

    numbers = [at for at in ids if "mail" not in headings[at] and not is_counter(at)]
    numbers.sort(key=lambda at: headings[at] not in ("id", "username"))  # A course system's own.
    people = []
    for row in cells:
        name = " ".join(dict.fromkeys(row[at] for at in names if row[at]))
        id = next((row[at] for at in numbers if row[at] and "@" not in row[at]), "")
        email = next((cell for cell in row if re.fullmatch(r"[^@\s]+@[^@\s]+\.\w+", cell)), "")
        people.append((name, id, email, id or email or next((row[at] for at in ids), "")))
    uses = Counter(name for name, *_ in set(people))
    return [
        Student(name, id, email, name if name and uses[name] == 1 else f"{name} {other}".strip())
        for name, id, email, other in people
    ]
