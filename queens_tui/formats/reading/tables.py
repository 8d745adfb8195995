"""Spreadsheet exports: using a header to keep only the columns that hold the board."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from queens_tui.formats.reading.cells import is_axis, is_number
from queens_tui.formats.reading.rows import Row

_ROW_NAMES = ("row", "rows", "r", "y", "rank", "行")
_COLUMN_NAMES = ("col", "cols", "column", "columns", "c", "x", "file", "列")
_NUMBERED_NAME = re.compile(r"(\D{0,12}?)[ _\[]?(\d{1,9})\]?")
_LONGEST_HEADER = 20_000


def without_headers(rows: list[Row]) -> Iterator[Row]:
    """The rows, with each table's header dropped and its other rows cut down to their board."""
    place = 0
    while place < len(rows):
        header = rows[place]
        place += 1
        delimiter = next((mark for mark in "\t;,|" if mark in header.text), " ")
        names = _fields(header, delimiter) if _may_be_header(header) else []
        wanted = _board_columns(names)
        start = place
        while wanted and place < len(rows):
            row = rows[place]
            fields = _fields(row, delimiter)
            if len(fields) == len(names) + 1 and delimiter == " ":
                del fields[0]  # pandas prints an index that has no name
            if len(fields) == len(names) and all(_is_value(fields[at]) for at in wanted):
                if any(fields):
                    yield replace(row, text=", ".join(fields[at] or "-1" for at in wanted))
            elif row.text.strip("-:|+= "):
                break
            place += 1
        if place == start:
            yield header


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
        counts_up = len(members) > 2 and members[0][1] in ("0", "1")
        named = stem or (names[0] == "" or lowered[0].rstrip(":") in (*_ROW_NAMES, "name", "id"))
        if counts_up and named and is_axis([number for _, number in members]):
            return [at for at, _ in members]
    return []
