"""Spreadsheet exports: using a header to keep only the columns that hold the board."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from queens_tui.formats.reading.cells import is_axis, is_number
from queens_tui.formats.reading.model import Find, Flaw, Reading, excerpt
from queens_tui.formats.reading.rows import Row

_ROW_NAMES = ("row", "rows", "r", "y", "rank", "行")
_COLUMN_NAMES = ("col", "cols", "column", "columns", "c", "x", "file", "列")
_NUMBERED_NAME = re.compile(r"(\D{0,12}?)[ _\[]?(\d{1,9})\]?")
TOTALS = ("total", "sum", "mean", "average")
_LONGEST_HEADER = 20_000


def take_headers(rows: list[Row]) -> tuple[list[Find], list[Row]]:
    """The tables' flawed rows, and all other rows, with those of a table cut down to its board."""
    results: list[Row | Flaw] = []
    place = 0
    while place < len(rows):
        header = rows[place]
        body = list(_table_under(header, rows, place + 1)) if _may_be_header(header) else []
        kept = [result for result in body if result is not None] or [header]
        if body and isinstance(kept[0], Row):
            kept[0] = replace(kept[0], after_gap=True)
        results += kept
        place += 1 + len(body)
    flaws = [Find(result) for result in results if isinstance(result, Flaw)]
    return flaws, [result for result in results if isinstance(result, Row)]


def without_numbered_header(finds: list[Find]) -> list[Find]:
    """pandas heads unnamed columns `0,1,2,3`, which reads as a board of its own."""
    if len(finds) < 2:
        return finds
    header, first = finds[0].result, finds[1].result
    if not (isinstance(header, Reading) and isinstance(first, Reading)):
        return finds
    adjoining = (header.line, first.line, header.n) == (1, 2, first.n)
    if not adjoining or header.n < 4 or list(header.columns) != list(range(header.n)):
        return finds
    doubt = "line 1 was taken for a header; if it is a board, put a title above it"
    return [Find(first.doubting(doubt)), *finds[2:]]


def _table_under(header: Row, rows: list[Row], start: int) -> Iterator[Row | Flaw | None]:
    """For each row of the table: its board's columns, its flaw, or None for a rule or a total."""
    delimiter = next((mark for mark in "\t;,|" if mark in header.text), " ")
    names = _fields(header, delimiter)
    wanted = _board_columns(names)
    for place in range(start, len(rows) if wanted else start):
        row = rows[place]
        fields = _fields(row, delimiter)
        if len(fields) == len(names) + 1 and delimiter == " ":
            del fields[0]  # pandas prints an index that has no name
        if not fields or not row.text.strip("-:|+=,;\t ") or fields[0].lower() in TOTALS:
            yield None
            continue
        if len(fields) != len(names):
            return
        strays = [fields[at] for at in wanted if not _is_value(fields[at])]
        if 2 * len(strays) > len(wanted):
            return
        if strays:
            yield Flaw(row.line, f"{excerpt(strays[0])} is not a row or column number")
        else:
            yield replace(row, text=", ".join(fields[at] or "-1" for at in wanted))


def _may_be_header(row: Row) -> bool:
    text = row.text
    if row.bracket or len(text) > _LONGEST_HEADER:
        return False
    return not text[0].isdecimal() and (text[0] != " " or text.startswith("  "))


def _fields(row: Row, delimiter: str) -> list[str]:
    if delimiter == " " or len(row.text) > _LONGEST_HEADER:
        return row.text.split()
    fields = next(csv.reader([row.text], delimiter=delimiter, skipinitialspace=True))
    return [field.strip() for field in fields]


def _is_value(field: str) -> bool:
    return not field or is_number(field.removesuffix(".0"))


def _board_columns(names: list[str]) -> list[int]:
    """Where the header says the board is: under `row` and `col`, or under `q0`, `q1` and so on."""
    lowered = [name.lower() for name in names]
    row = next((at for at, name in enumerate(lowered) if name in _ROW_NAMES), None)
    col = next((at for at, name in enumerate(lowered) if name in _COLUMN_NAMES), None)
    if row is not None and col is not None:
        return [row, col]
    numbered = [(at, _NUMBERED_NAME.fullmatch(name)) for at, name in enumerate(names)]
    for stem, family in groupby(numbered, lambda item: item[1] and item[1][1]):
        members = [(at, found[2]) for at, found in family if found]
        members.sort(key=lambda member: int(member[1]))
        counts_up = len(members) > 2 and members[0][1] in ("0", "1")
        named = stem or (names[0] == "" or lowered[0].rstrip(":") in (*_ROW_NAMES, "name", "id"))
        if counts_up and named and is_axis([number for _, number in members]):
            return [at for at, _ in members]
    return []
