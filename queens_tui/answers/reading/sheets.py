"""Spreadsheets as rows of cells, exactly as they were saved: CSV in any dialect, and `.xlsx`."""

import csv
import re
import warnings
from collections.abc import Iterator
from io import BytesIO, StringIO
from itertools import islice
from typing import NamedTuple

from queens_tui.answers.reading.model import MAX_LINES, MAX_TEXT
from queens_tui.errors import QueensError

AN_ARCHIVE = "it is an archive or an Office file: save the board as text, CSV or .xlsx"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s*$', re.I)
_SAMPLE = 200_000
_LONGEST_ROW = 60_000
"""A longer line is one huge board, which would be slow to cut into cells."""


class Record(NamedTuple):
    line: int
    cells: list[str]
    delimiter: str = ","
    problem: str = ""


def records_of(text: str) -> Iterator[Iterator[Record]]:
    """The rows as each likely delimiter cuts them, the one that is on most lines first."""
    text = text.removeprefix("\ufeff")
    sample = text[:_SAMPLE].splitlines()
    if len(text) > MAX_TEXT or not sample or max(map(len, sample)) > _LONGEST_ROW:
        return
    declared = _DECLARED.match(sample[0])
    lines = {mark: sum(mark in line for line in sample) for mark in "\t;|,"}
    for mark in [declared[1]] if declared else sorted(lines, key=lambda mark: -lines[mark]):
        if declared or lines[mark]:
            yield islice(_records(text, mark), bool(declared), None)


def _records(text: str, delimiter: str) -> Iterator[Record]:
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
            yield Record(place + 1, cells, delimiter, problem)
        else:
            yield Record(place + 1, cells, delimiter)
        place += used


def sheets_of(data: bytes) -> dict[str, list[Record]]:
    """The visible sheets of a workbook, by their titles."""
    from zipfile import ZipFile

    try:
        parts = {part.filename: part.file_size for part in ZipFile(BytesIO(data)).infolist()}
        if "xl/workbook.xml" not in parts:
            raise QueensError(AN_ARCHIVE)
        if sum(size for name, size in parts.items() if name.endswith(".xml")) > MAX_TEXT:
            raise QueensError(f"this workbook unpacks to more than {MAX_TEXT >> 20} MiB")
        with warnings.catch_warnings(action="ignore"):  # of styles, which are not read
            return dict(_visible_sheets(data))
    except QueensError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise QueensError(f"it is a damaged archive or Office file ({error})") from None


def _visible_sheets(data: bytes) -> Iterator[tuple[str, list[Record]]]:
    from openpyxl import load_workbook

    for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = enumerate(islice(sheet.iter_rows(), MAX_LINES), 1)
            yield (
                sheet.title,
                [
                    Record(line, [_shown(cell.value, cell.number_format) for cell in row])
                    for line, row in rows
                ],
            )


def _shown(value: object, number_format: str | None) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        padded = number_format and set(number_format) == {"0"}
        return str(int(value)).zfill(len(number_format or "") if padded else 0)
    return "" if value is None else str(value)


def as_text(records: list[Record]) -> str:
    """A sheet that is no class's list, as it would be saved in CSV."""
    width = max((len(record.cells) for record in records), default=0)
    rows = (record.cells + [""] * (width - len(record.cells)) for record in records)
    return "\n".join(
        ",".join(
            f"[{cell}]" if re.fullmatch(r"[-\d ]+(,[-\d ]+){3,}", cell) else cell for cell in row
        )
        for row in rows
    )
