"""This program's own documents, whose numbers are known to count from 0."""

import csv
import re

from msgspec import DecodeError, Raw, Struct, json

from queens_tui.engine.phrases import By
from queens_tui.errors import QueensError
from queens_tui.formats.reading.long_lists import read_numbers
from queens_tui.formats.reading.model import Contents, Flaw, Hints, Reading

_JSON_START = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)
_MARKS_START = "source,line,result,"


class _Checked(Struct):
    queens: Raw = Raw()


class _Document(Struct):
    """Lists are left as text, since a Python list of a huge board would not fit in memory."""

    version: int
    n: int | None = None
    by: By = By.ROWS
    queens: Raw = Raw()
    solutions: list[Raw] | None = None
    boards: list[_Checked] = []


def read_document(text: str) -> Contents | None:
    """The boards of our JSON or of a table of marks; None if the text is something else."""
    if text.startswith(_MARKS_START):
        return _read_marks(text)
    if (document := _decode(text)) is None:
        return None
    if document.version != 1:
        raise QueensError(f"it is JSON of version {document.version}, and only 1 can be read")
    raws = document.solutions
    if raws is None:
        raws = [document.queens, *(board.queens for board in document.boards)]
        raws = [raw for raw in raws if bytes(memoryview(raw)[:4]) not in (b"", b"null")]
        if not raws and document.n is None:
            return None
        if not raws:
            raise QueensError("this JSON document holds no board")
    results = (_read_board(raw, place, document) for place, raw in enumerate(raws, 1))
    return Contents.of(results, document.n)


def _decode(text: str) -> _Document | None:
    """Notes from standard error may stand before and after the document."""
    start = _JSON_START.search(text, 0, 4096)
    if start is None:
        return None
    end = text.rfind("}") + 1
    alone = not text[: start.start()].strip() and not text[end:].strip()
    try:
        return json.decode(text if alone else text[start.start() : end], type=_Document)
    except (DecodeError, RecursionError, UnicodeError):
        return None


def _read_board(raw: Raw, place: int, document: _Document) -> Reading | Flaw:
    n = document.n
    name = f"board {place:,} of the document"
    text = str(memoryview(raw), "utf-8")
    if not text.startswith("["):
        return Flaw(1, f"{name} is not a list")
    result = read_numbers(text, 1, len(text) - 1, "JSON document", 1, Hints(0, n, by=document.by))
    if isinstance(result, Flaw):
        return Flaw(1, f"{name}: {result.problem}")
    if n is not None and result.n != n:
        return Flaw(1, f"{name} has {result.n:,} rows, but n is {n:,}")
    return result


def _read_marks(text: str) -> Contents:
    try:
        rows = list(csv.DictReader(text.split("\n")))
    except csv.Error as error:
        raise QueensError(f"this table of marks is damaged: {error}") from error
    cells = [row.get("queens") for row in rows]
    if not any(cells):
        raise QueensError("this table of marks holds no board")
    hints = Hints(base=0, by=By.COLUMNS if rows[0].get("by") == By.COLUMNS else By.ROWS)
    return Contents.of(
        read_numbers(cell, 1, len(cell) - 1, "table of marks", line, hints)
        for line, cell in enumerate(cells, 2)
        if cell
    )
