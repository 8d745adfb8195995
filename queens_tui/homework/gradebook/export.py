"""A course system's CSV export, kept so that every byte can be written back as it was."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from queens_tui.answers.classlists.sheets import ZIP_SIGNATURE
from queens_tui.answers.classlists.students import heading_of, naming_columns
from queens_tui.helpers.encodings import decode_to_edit
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import unreadable
from queens_tui.helpers.text import listed

MAX_MEGABYTES = 20
_HEADER_WITHIN = 5
_SYSTEM_SUFFIX = re.compile(r" (?:\(\d+\)|\[[^\[\]]*\] ?\|\d+)$")


class Row:
    """Its cells as they are written, with their quotes, and what ends it."""

    def __init__(self, written: list[str], ending: str) -> None:
        self.written, self.ending = written, ending

    def __getitem__(self, at: int) -> str:
        cell = self.written[at].strip() if at < len(self.written) else ""
        return cell[1:-1].replace('""', '"').strip() if cell[:1] == '"' == cell[-1:] else cell

    def cells(self) -> list[str]:
        return [self[at] for at in range(len(self.written))]


class Export:
    def __init__(self, path: Path) -> None:
        self.path = path
        text, self._encoding = _read(path)
        top = text[:100_000].splitlines()[:_HEADER_WITHIN]
        self._delimiter = max(",;\t", key=lambda mark: max(line.count(mark) for line in top))
        self._rows = list(_rows(text, self._delimiter))
        widest = max(self._rows[:_HEADER_WITHIN], key=lambda row: sum(map(bool, row.cells())))
        self.header = next(filter(_names_students, self._rows[:_HEADER_WITHIN]), widest)
        below = self._rows[self._rows.index(self.header) + 1 :]
        self.body = [row for row in below if any(row.cells())]
        self.headings = list(map(heading_of, self.header.cells()))
        self.name_columns, self.id_columns = naming_columns(self.headings)

    @property
    def is_from_canvas(self) -> bool:
        """By the headings that Canvas itself asks of an upload."""
        first = self.headings[:2] == ["student", "id"]
        split = self.headings[:3] == ["lastname", "firstname", "id"]
        return (first or split) and "section" in self.headings

    def item_column(self, item: str | None) -> int:
        cells, wanted = self.header.cells(), (item or "").casefold().split()
        for spelt in cells, [_SYSTEM_SUFFIX.sub("", cell) for cell in cells]:
            found = [at for at, cell in enumerate(spelt) if cell.casefold().split() == wanted != []]
            if len(found) > 1:
                same = listed((repr(cells[at]) for at in found), "and")
                raise QueensError(f"{self.path} has several such columns: {same}")
            if found and _is_about_student(cells[found[0]]):
                raise QueensError(f"the column {cells[found[0]]!r} says who a student is")
            if found:
                return found[0]
        items = [repr(cell) for cell in cells[1:] if cell and not _is_about_student(cell)]
        lacks = f"has no column {item!r}" if item else "needs --item"
        advice = (
            f"give --item {listed(items)}" if items else "export it with the assignment's column"
        )
        raise QueensError(f"the gradebook {self.path} {lacks}: {advice}")

    def enter(self, row: Row, column: int, points: float) -> None:
        row.written += [""] * (column + 1 - len(row.written))
        # A spreadsheet parts cells with semicolons where the comma is the decimal mark.
        number = str(points).replace(".", "," if self._delimiter == ";" else ".")
        quoted = row.written[column].startswith('"') or all(
            cell.endswith('"') for cell in row.written if cell
        )
        row.written[column] = f'"{number}"' if quoted else number

    def data(self, without: Sequence[int]) -> bytes:
        lines = (
            self._delimiter.join(cell for at, cell in enumerate(row.written) if at not in without)
            + row.ending
            for row in self._rows
        )
        return "".join(lines).encode(self._encoding, "surrogateescape")


def _is_about_student(cell: str) -> bool:
    return cell == "Section" or any(naming_columns([heading_of(cell)]))


def _names_students(row: Row) -> bool:
    return len(row.written) > 1 and any(naming_columns(list(map(heading_of, row.cells()))))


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


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """The `csv` module would forget which cells had quotes."""
    bare = rf"[^{delimiter}\r\n]*"
    cell = re.compile(rf'( *"(?:[^"]|"")*+"{bare}|{bare})({delimiter}|\r\n|[\r\n]|\Z)')
    written = []
    for found in cell.finditer(text):
        written.append(found[1])
        if found[2] != delimiter:
            yield Row(written, found[2])
            written = []
