"""Files that say what they are: our own documents, which count from 0, traces and notebooks."""

import re
from typing import Any

from msgspec import DecodeError, Raw, Struct, json

from queens_tui.answers.model import Contents, Hints, Malformed, Reading
from queens_tui.answers.notations.long_lists import read_numbers
from queens_tui.engine.phrases import By
from queens_tui.helpers.errors import QueensError

_JSON_START = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)
_MARKS_START = re.compile(r'"?source"?([,;\t])(?:"?name"?\1)?"?line"?\1"?result"?\1')
_TRACE_START = re.compile(r'\s*(?:\{.*\}\s+)?\{.*"event" *: *"|\s*\{.*"writer" *: *"queens')


class EarlierMarksError(QueensError):
    """The file was written by `check`."""


class _Document(Struct):
    """Lists are left as text, since a Python list of a huge board would not fit in memory."""

    version: int | None = None
    n: int | None = None
    by: By | None = None
    queens: Raw = Raw()
    solutions: list[Raw] | None = None
    unreadable: Raw = Raw()


def notebook_outputs(text: str) -> str | None:
    """What a Jupyter notebook's cells printed; None if the text is no notebook."""
    if not re.match(r'\s*\{\s*"', text) or '"cell_type"' not in text:
        return None
    try:
        cells = json.decode(text)["cells"]
        outputs = (cell.get("outputs", ()) for cell in cells)
        printed = ["".join(map(_plain_text, cell)).rstrip("\n") for cell in outputs]
    except (DecodeError, RecursionError, UnicodeError, LookupError, TypeError, AttributeError):
        raise QueensError("it is a damaged notebook") from None
    if not any(printed):
        raise QueensError("it is a notebook with no output: run it and save it again")
    return "\n\n".join(filter(None, printed))


def _plain_text(output: Any) -> str:
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


def read_document(text: str) -> Contents | None:
    """The boards of our JSON; None if the text is something else."""
    if _TRACE_START.match(text, 0, 65536):
        raise QueensError("it is a trace of a search, not an answer: `replay` plays it")
    document = _decode(text)
    if _MARKS_START.match(text) or (document and document.version and len(document.unreadable)):
        raise EarlierMarksError("it holds the marks of an earlier check")
    if document is None or (document.version is None and document.by is None):
        return None
    if document.version not in (1, None):
        raise QueensError(f"it is JSON of version {document.version}, and only 1 can be read")
    lists = [document.queens] if document.solutions is None else document.solutions
    if document.solutions is None and bytes(memoryview(document.queens)[:4]) in (b"", b"null"):
        if document.n is None or document.version is None:
            return None
        raise QueensError("this JSON document holds no board")
    boards = (_read_board(raw, place, document) for place, raw in enumerate(lists, 1))
    return Contents.of(boards)._replace(n=document.n)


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


def _read_board(raw: Raw, place: int, document: _Document) -> Reading | Malformed:
    n = document.n
    name = f"board {place:,} of the document"
    text = str(memoryview(raw), "utf-8")
    if not text.startswith("["):
        return Malformed(1, f"{name} is not a list")
    result = read_numbers(
        text, 1, len(text) - 1, "JSON document", 1, Hints(0, n, by=document.by or By.ROWS)
    )
    if isinstance(result, Malformed):
        return Malformed(1, f"{name}: {result.problem}")
    if n is not None and result.n != n:
        return Malformed(1, f"{name} has {result.n:,} rows, but n is {n:,}")
    return result
