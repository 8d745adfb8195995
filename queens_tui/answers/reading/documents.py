"""Files that say what they are: our own documents, which count from 0, traces and notebooks."""

import csv
import re
from io import StringIO
from itertools import chain

from msgspec import DecodeError, Raw, Struct, field, json
from msgspec.structs import replace

from queens_tui.answers.reading.long_lists import read_numbers
from queens_tui.answers.reading.model import Contents, Flaw, Hints, Reading
from queens_tui.engine.phrases import By
from queens_tui.errors import QueensError

_JSON_START = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)
_MARKS_START = re.compile(r'"?source"?([,;\t])(?:"?name"?\1)?"?line"?\1"?result"?\1')
_TRACE_START = re.compile(r'\s*(?:\{.*\}\s+)?\{.*"event" *: *"|\s*\{.*"writer" *: *"queens')


class _Checked(Struct):
    queens: Raw = Raw()
    name: str | None = None


class _Unreadable(Struct):
    source: str = ""


class _Document(Struct):
    """Lists are left as text, since a Python list of a huge board would not fit in memory."""

    version: int | None = None
    n: int | None = None
    by: By | None = None
    queens: Raw = Raw()
    solutions: list[Raw] | None = None
    boards: list[_Checked] = []
    unreadable: list[_Unreadable] | None = None


class _Shown(Struct, rename={"text": "text/plain"}):
    text: str | list[str] = ""


class _Output(Struct):
    text: str | list[str] = ""
    data: _Shown = field(default_factory=_Shown)


class _Cell(Struct):
    outputs: list[_Output] = []


class _Notebook(Struct):
    nbformat: int
    cells: list[_Cell]


def notebook_outputs(text: str) -> str | None:
    """What a Jupyter notebook's cells printed; None if the text is no notebook."""
    if '"cells"' not in text[:4096] and '"nbformat"' not in text[:4096]:
        return None
    try:
        cells = json.decode(text.lstrip("\ufeff"), type=_Notebook).cells
    except (DecodeError, RecursionError, UnicodeError) as error:
        if '"cell_type"' in text:
            raise QueensError(f"it is a damaged notebook: {error}") from None
        return None
    printed = [
        "".join(chain(*(output.text or output.data.text for output in cell.outputs)))
        for cell in cells
    ]
    if not any(printed):
        raise QueensError("it is a notebook with no output: run it and save it again")
    return "\n\n".join(output.rstrip("\n") for output in printed if output)


def read_document(text: str) -> Contents | None:
    """The boards of our JSON or of a table of marks; None if the text is something else."""
    if header := _MARKS_START.match(text):
        return _read_marks(text, header[1])
    if _TRACE_START.match(text, 0, 65536):
        raise QueensError("it is a trace of a search, not an answer: `replay` plays it")
    document = _decode(text)
    if document is None or (document.version is None and document.by is None):
        return None
    if document.version not in (1, None):
        raise QueensError(f"it is JSON of version {document.version}, and only 1 can be read")
    if document.unreadable is not None:
        return _read_json_marks(document)
    raws = document.solutions
    if raws is None:
        raws = list(filter(_is_given, [document.queens, *(one.queens for one in document.boards)]))
        if not raws and (document.n is None or document.version is None):
            return None
        if not raws:
            raise QueensError("this JSON document holds no board")
    results = (_read_board(raw, place, document) for place, raw in enumerate(raws, 1))
    return Contents.of(results, document.n)


def _is_given(raw: Raw) -> bool:
    return bytes(memoryview(raw)[:4]) not in (b"", b"null")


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
    result = read_numbers(
        text, 1, len(text) - 1, "JSON document", 1, Hints(0, n, by=document.by or By.ROWS)
    )
    if isinstance(result, Flaw):
        return Flaw(1, f"{name}: {result.problem}")
    if n is not None and result.n != n:
        return Flaw(1, f"{name} has {result.n:,} rows, but n is {n:,}")
    return result


def _read_json_marks(document: _Document) -> Contents:
    results = [
        replace(_read_board(board.queens, place, document), name=board.name or "")
        for place, board in enumerate(document.boards, 1)
    ]
    results += [Flaw(1, f"{file.source} was unreadable") for file in document.unreadable or ()]
    return Contents.of(results)._replace(is_marks=True)


def _read_marks(text: str, delimiter: str) -> Contents:
    results: list[Reading | Flaw] = []
    rows = csv.DictReader(StringIO(text), delimiter=delimiter, restval="")
    try:
        for row in rows:
            cell, line = row.get("queens"), rows.line_num
            hints = Hints(base=0, by=By.COLUMNS if row.get("by") == By.COLUMNS else By.ROWS)
            result: Reading | Flaw = Flaw(line, f"these marks give no board for {row['source']}")
            if cell:
                result = read_numbers(cell, 1, len(cell) - 1, "table of marks", line, hints)
            results.append(replace(result, name=row.get("name", "")))
    except csv.Error as error:
        raise QueensError(f"this table of marks is damaged: {error}") from error
    return Contents.of(results)._replace(is_marks=True)
