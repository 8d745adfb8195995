"""Filling one column of a teacher's own export. Every other byte stays as it was."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from queens_tui.answers.classlists.sheets import ZIP_SIGNATURE
from queens_tui.answers.classlists.students import heading_of, naming_columns
from queens_tui.encodings import decode_to_edit
from queens_tui.errors import QueensError
from queens_tui.files import unreadable
from queens_tui.homework.marks import Mark, System, full_name, plain_id, spellings
from queens_tui.text import listed

MAX_MEGABYTES = 20
_HEADER_WITHIN = 5
_SYSTEM_SUFFIX = re.compile(r" (?:\(\d+\)|\[Total Pts:.*\] ?\|\d+)$")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_EXCUSED = re.compile("ex|excused|exempt(ed)?", re.IGNORECASE)
_PARTICIPANT = re.compile(r"\D+(\d+)")


class _Row:
    """Its cells as they are written, with their quotes, and what ends it."""

    def __init__(self, written: list[str], ending: str) -> None:
        self.written, self.ending = written, ending

    def __getitem__(self, at: int) -> str:
        cell = self.written[at].strip() if at < len(self.written) else ""
        return cell[1:-1].replace('""', '"').strip() if cell[:1] == '"' == cell[-1:] else cell

    def cells(self) -> list[str]:
        return [self[at] for at in range(len(self.written))]


class Gradebook:
    def __init__(self, path: Path, item: str | None) -> None:
        self._path = path
        text, self._encoding = _read(path)
        top = text[:100_000].splitlines()[:_HEADER_WITHIN]
        self._delimiter = max(",;\t", key=lambda mark: max(line.count(mark) for line in top))
        self._rows = list(_rows(text, self._delimiter))
        self._header = max(self._rows[:_HEADER_WITHIN], key=lambda row: sum(map(bool, row.cells())))
        self._header = next(filter(_names_students, self._rows[:_HEADER_WITHIN]), self._header)
        below = self._rows[self._rows.index(self._header) + 1 :]
        self._body = [row for row in below if any(row.cells())]
        self._headings = list(map(heading_of, self._header.cells()))
        self._names, self._id_columns = naming_columns(self._headings)
        self._column = self._item_column(item)
        self.replaced: list[str] = []
        """The earlier points that `fill` has changed."""

    @property
    def points_possible(self) -> float | None:
        """What the export says that the item is worth."""
        stated = re.findall(r"Total Pts: ([\d.,]+)", self._header[self._column])
        stated += [row[self._column] for row in self._body[:3] if row[0] == "Points Possible"]
        if "maximum grade" in self._headings:
            stated += [row[self._headings.index("maximum grade")] for row in self._body[:1]]
        numbers = (one.replace(",", ".") for one in stated if _NUMBER.fullmatch(one))
        return next(map(float, numbers), None)

    def rows_of(self, marks: Sequence[Mark]) -> list[list[_Row]]:
        """For each mark, the rows that may be its student's."""
        ids = {system: self._by_id(system) for system in {mark.system for mark in marks}}
        found = [
            ids[mark.system].get(plain_id(mark.student.id or mark.student.email), [])
            for mark in marks
        ]
        spelt = [(row, spellings(" ".join(row[at] for at in self._names))) for row in self._body]
        has_their_ids = any(found)
        for at, mark in enumerate(marks):
            # Two people may have one name, so a name counts only where there is no ID to go by.
            if not (mark.system or found[at] or (mark.student.id and has_their_ids)):
                wanted = spellings(mark.student.name)
                named = [row for row, known in spelt if wanted & known]
                found[at] = named or ids[None].get(plain_id(mark.student.name), [])
        return found

    def fill(self, marks: Sequence[Mark], most: float) -> list[str]:
        """Says who was not entered, and why. A mark with no points leaves its cell alone."""
        found, unmatched = self.rows_of(marks), []
        claims = Counter(rows[0] for rows in found if len(rows) == 1)
        for mark, rows in zip(marks, found, strict=True):
            if len(rows) != 1 or claims[rows[0]] > 1:
                how = {0: "no row", 1: "the same row as another student"}
                matched = how.get(len(rows), f"{len(rows)} rows")
                unmatched.append(f"{full_name(mark.student)} matches {matched}")
            elif _EXCUSED.fullmatch(rows[0][self._column]):
                unmatched.append(f"{full_name(mark.student)} is excused there")
            elif (points := mark.points(most)) is not None:
                before = rows[0][self._column]
                if _NUMBER.fullmatch(before) and float(before.replace(",", ".")) != points:
                    self.replaced.append(f"{full_name(mark.student)}, from {before} to {points}")
                self._enter(rows[0], points)
        return unmatched

    def data(self) -> bytes:
        text = "".join(self._delimiter.join(row.written) + row.ending for row in self._rows)
        return text.encode(self._encoding, "surrogateescape")

    def _enter(self, row: _Row, points: float) -> None:
        row.written += [""] * (self._column + 1 - len(row.written))
        # A spreadsheet parts cells with semicolons where the comma is the decimal mark.
        number = str(points).replace(".", "," if self._delimiter == ";" else ".")
        quoted = row.written[self._column].startswith('"') or all(
            cell.endswith('"') for cell in row.written if cell
        )
        row.written[self._column] = f'"{number}"' if quoted else number

    def _item_column(self, item: str | None) -> int:
        cells, wanted = self._header.cells(), (item or "").casefold().split()
        for spelt in cells, [_SYSTEM_SUFFIX.sub("", cell) for cell in cells]:
            found = [at for at, cell in enumerate(spelt) if cell.casefold().split() == wanted != []]
            if len(found) > 1:
                same = listed((repr(cells[at]) for at in found), "and")
                raise QueensError(f"{self._path} has several such columns: {same}")
            if found and _is_about_student(cells[found[0]]):
                raise QueensError(f"the column {cells[found[0]]!r} says who a student is")
            if found:
                return found[0]
        items = [
            repr(cell)
            for cell in cells[1:]
            if cell and cell != "Section" and not _is_about_student(cell)
        ]
        lacks = f"has no column {item!r}" if item else "needs --item"
        advice = (
            f"give --item {listed(items)}" if items else "export it with the assignment's column"
        )
        raise QueensError(f"the gradebook {self._path} {lacks}: {advice}")

    def _by_id(self, system: System | None) -> dict[str, list[_Row]]:
        rows: dict[str, list[_Row]] = {}
        for row in self._body:
            for id in {plain_id(id) for id in self._ids(row, system)} - {""}:
                rows.setdefault(id, []).append(row)
        if system and not rows:
            export = "grading worksheet" if system is System.MOODLE else "gradebook"
            raise QueensError(
                f"the hand-ins are from {system}, but {self._path} lacks the IDs of its {export}"
            )
        return rows

    def _ids(self, row: _Row, system: System | None) -> list[str]:
        if system is System.MOODLE:
            return [] if 0 in self._names else _PARTICIPANT.findall(row[0])
        if system is None:
            return [row[at] for at in self._id_columns]
        if (own := "id" if system is System.CANVAS else "username") in self._headings:
            return [row[self._headings.index(own)]]
        # Blackboard's heading is in the teacher's language.
        return [row[2]] if system is System.BLACKBOARD else []


def _is_about_student(cell: str) -> bool:
    return any(naming_columns([heading_of(cell)]))


def _names_students(row: _Row) -> bool:
    return len(row.written) > 1 and any(map(_is_about_student, row.cells()))


def _read(path: Path) -> tuple[str, str]:
    """Its text, and the encoding that gives back the same bytes."""
    try:
        with path.open("rb") as stream:
            data = stream.read((MAX_MEGABYTES << 20) + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > MAX_MEGABYTES << 20:
        raise QueensError(f"the gradebook {path} is larger than {MAX_MEGABYTES} MB")
    if not data.startswith(ZIP_SIGNATURE) and (found := decode_to_edit(data)) and found[0].strip():
        return found
    raise QueensError(f"the gradebook {path} is empty or is no CSV file: export it as CSV")


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    """The `csv` module would forget which cells had quotes."""
    bare = rf"[^{delimiter}\r\n]*"
    cell = re.compile(rf'( *"(?:[^"]|"")*+"{bare}|{bare})({delimiter}|\r\n|[\r\n]|\Z)')
    written = []
    for found in cell.finditer(text):
        written.append(found[1])
        if found[2] != delimiter:
            yield _Row(written, found[2])
            written = []
