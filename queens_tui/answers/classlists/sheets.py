"""Spreadsheets as rows of cells, exactly as they were saved: CSV in any dialect, and `.xlsx`."""

import csv
import html
import re
import warnings
from collections.abc import Iterator, Mapping
from datetime import date, time, timedelta
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, NamedTuple

from queens_tui.answers.model import MAX_LINES, MAX_TEXT
from queens_tui.helpers.errors import QueensError

ZIP_SIGNATURE = b"PK\x03\x04"
A_DATE = "the spreadsheet turned this answer into a date: make the cell text, and type it again"
NO_VALUE = "this cell has a formula with no stored value: open the workbook and save it again"
AN_ARCHIVE = "it is an archive or an Office file: save the board as text, CSV or .xlsx"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s*$', re.I)
_TAG = re.compile(r"<(/?[a-z]\w*)(?: [^<>]*=[^<>]*)? ?/?>", re.I)
_TAGS_AS_TEXT = {"/td": "|", "tr": "|"} | dict.fromkeys(("br", "/p", "/div", "/li", "/tr"), "\n")
_PART = re.compile(r"(?:^|; )(?!row|col|queen)[^\W\d]+ \d+: ?(\w{0,3})(?=; |;?$)", re.I)
_SAMPLE = 200_000
_LONGEST_ROW = 60_000
"""A longer line is one huge board, which would be slow to cut into cells."""


class SheetRow(NamedTuple):
    line: int
    cells: list[str]
    delimiter: str = ","
    problem: str = ""
    unreadable: Mapping[int, str] = {}
    """Why a cell does not hold what was typed into it, by its place."""

    def trimmed(self) -> "SheetRow":
        """Without the empty cells that a spreadsheet adds to every row, to match its widest."""
        filled = [at for at, cell in enumerate(self.cells, 1) if cell.strip()]
        return self._replace(cells=self.cells[: max(filled, default=1)])


class Worksheet(NamedTuple):
    title: str
    rows: list[SheetRow]
    hidden: bool = False


def as_typed(cell: str) -> str:
    """Undo what an export did to a cell: HTML, escapes, numbered parts, and a number's `.0`."""
    text = _TAG.sub(lambda tag: _TAGS_AS_TEXT.get(tag[1].lower(), ""), cell.replace(">\n<", "><"))
    text = html.unescape(text).replace("\\,", ",").replace("\\n", "\n").rstrip()
    if len(parts := _PART.findall(text)) > 2 and not _PART.sub("", text).strip("; "):
        return f"[{', '.join(part or '_' for part in parts)}]"
    text = text.lstrip("\n") if "\n" in text else text.lstrip()
    return re.sub(r"""^(?:'|=")?(\d+)(?:\.0|")?$|^-$""", r"\1", text)


def rows_of(text: str, *, is_sheet: bool) -> Iterator[Iterator[SheetRow]]:
    """The rows as each likely delimiter cuts them, the one that is on most lines first."""
    sample = text[:_SAMPLE].splitlines()
    if len(text) > MAX_TEXT or not sample or max(map(len, sample)) > _LONGEST_ROW:
        return
    declared = _DECLARED.match(sample[0])
    lines = {mark: sum(mark in line for line in sample) for mark in "\t;|,"}
    for mark in [declared[1]] if declared else sorted(lines, key=lambda mark: -lines[mark]):
        if declared or lines[mark] or (is_sheet and mark == ","):
            yield islice(_rows(text, mark), bool(declared), None)


def _rows(text: str, delimiter: str) -> Iterator[SheetRow]:
    lines = StringIO(text, newline=None).readlines()
    place = 0
    while place < len(lines):
        rest = (lines[at] for at in range(place, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True)
        try:
            cells, used = next(reader), reader.line_num
            if cells and (used > 1 or cells[-1].endswith("\n") or place + used == len(lines)):
                # A quote that is left open swallows the rows below it.
                whole = [line.rstrip(" \n") + "\n" for line in lines[place : place + used]]
                next(csv.reader(whole, delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error as error:
            cells, used = lines[place][:_SAMPLE].replace('"', "").split(delimiter), 1
            unclosed = lines[place].count('"') % 2
            problem = "a quote opens here and is never closed" if unclosed else str(error)
            yield SheetRow(place + 1, cells, delimiter, problem)
        else:
            yield SheetRow(place + 1, cells, delimiter)
        place += used


def sheets_of(data: bytes) -> list[Worksheet]:
    from zipfile import ZipFile

    try:
        parts = {part.filename: part.file_size for part in ZipFile(BytesIO(data)).infolist()}
        if "xl/workbook.xml" not in parts:
            raise QueensError(AN_ARCHIVE)
        if sum(size for name, size in parts.items() if name.endswith(".xml")) > MAX_TEXT:
            raise QueensError(f"this workbook unpacks to more than {MAX_TEXT >> 20} MiB")
        with warnings.catch_warnings(action="ignore"):  # of styles, which are not read
            return list(_worksheets(data))
    except QueensError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise QueensError(f"it is a damaged archive or Office file ({error})") from None


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    from openpyxl import load_workbook

    # One reading gives the stored values, and the other shows which cells are formulas.
    books = (load_workbook(BytesIO(data), read_only=True, data_only=only) for only in (True, False))
    for values, formulas in zip(*(book.worksheets for book in books), strict=True):
        if values.sheet_state != "visible":
            yield Worksheet(values.title, [], hidden=True)
            continue
        values.reset_dimensions()  # some programs state them wrongly
        formulas.reset_dimensions()
        both = islice(zip(values.iter_rows(), formulas.iter_rows(), strict=True), MAX_LINES)
        rows = [_row(line, *cells) for line, cells in enumerate(both, 1)]
        _fill_merged(rows, values)
        yield Worksheet(values.title, rows)


def _row(line: int, values: Any, formulas: Any) -> SheetRow:
    unreadable = {}
    for at, (cell, source) in enumerate(zip(values, formulas, strict=True)):
        if isinstance(cell.value, date | time | timedelta):
            unreadable[at] = A_DATE
        elif source.data_type == "f" and cell.value is None and cell.data_type == "n":
            unreadable[at] = NO_VALUE
    cells = [_shown(cell.value, cell.number_format) for cell in values]
    return SheetRow(line, cells, unreadable=unreadable)


def _fill_merged(rows: list[SheetRow], sheet: Any) -> None:
    """A merged cell counts for each of its rows that holds anything else."""
    from openpyxl.utils import range_boundaries

    # openpyxl lists merged cells only if it builds every one of them in memory.
    with sheet._get_source() as source:
        ranges = re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', source.read())
    for cells in ranges:
        left, top, _, bottom = map(int, map(str, range_boundaries(cells.decode())))
        first = rows[top - 1].cells[left - 1 : left] if top <= len(rows) else []
        for row in rows[top:bottom]:
            if first and any(row.cells):
                row.cells.extend([""] * (left - len(row.cells)))
                row.cells[left - 1] = first[0]


def _shown(value: object, number_format: str | None) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        padded = number_format and set(number_format) == {"0"}
        return str(int(value)).zfill(len(number_format or "") if padded else 0)
    return "" if value is None else str(value)


def as_text(rows: list[SheetRow]) -> str:
    """A sheet that is no class list, as it would be saved in CSV."""
    width = max((len(row.cells) for row in rows), default=0)
    padded = (row.cells + [""] * (width - len(row.cells)) for row in rows)
    listed = re.compile(r"^([-\d ]+(?:,[-\d ]+){3,})$")
    return "\n".join(",".join(listed.sub(r"[\1]", cell) for cell in cells) for cells in padded)
