"""The two inputs that can be huge: a long list of numbers, and our own JSON documents."""

import re
from array import array
from collections.abc import Iterator, Sequence

import msgspec

from queens_tui.errors import QueensError
from queens_tui.formats.reading.boards import from_list
from queens_tui.formats.reading.model import Contents, Find, Flaw, Hints, Reading

_LONG = 60_000
_CHUNK = 1 << 20
# The look-behinds let a search start only where a run does, which keeps it linear.
_LONG_RUN = re.compile(rf"(?<![-0-9,; \t\n])[-0-9,; \t\n]{{{_LONG},}}+")
_SEPARATOR = re.compile(r"[,; \t\n]")
_SPACES = str.maketrans(",;", "  ")
_ONE_A_LINE = re.compile(r"\s*(?:-?\d+[,; \t]*\n\s*)+-?\d*[,; \t]*")
_DOCUMENT_START = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)


def take_long_lists(text: str, hints: Hints) -> tuple[list[Find], str]:
    """The long lists, and the text without them. Every line keeps its number."""
    finds, kept = [], []
    position, line = 0, 1
    for run in _LONG_RUN.finditer(text):
        for start, end, kind in _lists_in(text, *run.span()):
            line += text.count("\n", position, start)
            breaks = text.count("\n", start, end)
            kept += [text[position:start], "\n" * breaks]
            finds.append(Find(_read_list(text, start, end, kind, line, hints)))
            position, line = end, line + breaks
    return finds, "".join(kept) + text[position:] if kept else text


def _lists_in(text: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    if not re.compile(r"\d").search(text, start, end):
        return
    if start and text[start - 1] in "[({":
        if text[end : end + 1] in ("]", ")", "}"):
            yield start, end, "list"
        return
    first_break = text.find("\n", start, end)
    first_line = start if start == 0 or first_break < 0 else first_break + 1
    sample = text[first_line : min(end, first_line + 2000)]
    if _ONE_A_LINE.fullmatch(sample) and _fit_a_column(sample, text.count("\n", start, end)):
        yield first_line, end, "list, one number a line"
        return
    while start < end:
        stop = text.find("\n", start, end)
        stop = end if stop < 0 else stop
        whole = stop < end or end == len(text)
        if stop - start >= _LONG and whole and text[start:stop].strip():
            yield start, stop, "list"
        start = stop + 1


def _fit_a_column(sample: str, lines: int) -> bool:
    """Whether these lines are rows of one board, and not a digit string each."""
    numbers = sorted(re.findall(r"\d+", sample)[:-1], key=len)
    if not numbers or any(len(number) > 1 and number[0] == "0" for number in numbers):
        return False
    return len(numbers[len(numbers) // 2]) <= len(str(lines))


def _read_list(
    text: str, start: int, end: int, kind: str, line: int, hints: Hints
) -> Reading | Flaw:
    values = array("i")
    try:
        while start < end:
            gap = _SEPARATOR.search(text, min(start + _CHUNK, end), end)
            stop = gap.end() if gap else end
            values.extend(_integers(text[start:stop]))
            start = stop
    except (ValueError, OverflowError):
        return Flaw(line, "the list that starts here holds something that is not a column number")
    return from_list(values, kind, line, hints)


def _integers(text: str) -> Sequence[int]:
    try:
        # Several times faster than int(), where the list is written as JSON would have it.
        return array("i", msgspec.json.decode(f"[{text.rstrip(', ')}]", type=list[int]))
    except msgspec.DecodeError:
        return array("i", map(int, text.translate(_SPACES).split()))


class _Document(msgspec.Struct):
    version: int
    n: int | None = None
    queens: msgspec.Raw = msgspec.Raw()
    solutions: msgspec.Raw = msgspec.Raw()


def read_document(text: str) -> Contents | None:
    """The boards of a JSON document that this program wrote; None if the text is something else."""
    start = _DOCUMENT_START.search(text, 0, 4096)
    if start is None:
        return None
    end = text.rfind("}") + 1
    whole = not text[: start.start()].strip() and not text[end:].strip()
    try:
        document = msgspec.json.decode(text if whole else text[start.start() : end], type=_Document)
        has_list = _is_list(document.solutions)
        raws = (
            msgspec.json.decode(document.solutions, type=list[msgspec.Raw])
            if has_list
            else [document.queens]
        )
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return None
    if document.version != 1:
        raise QueensError(f"it is JSON of version {document.version}, and only 1 can be read")
    if not has_list and not _is_list(document.queens):
        if document.n is None:
            return None
        raise QueensError("this JSON document holds no board")
    results = [_document_board(raw, document.n, place) for place, raw in enumerate(raws, 1)]
    return Contents(
        [result for result in results if isinstance(result, Reading)],
        [result for result in results if isinstance(result, Flaw)],
        document.n,
    )


def _is_list(raw: msgspec.Raw) -> bool:
    return bytes(memoryview(raw)[:1]) == b"["


def _document_board(raw: msgspec.Raw, n: int | None, place: int) -> Reading | Flaw:
    text = str(memoryview(raw), "utf-8")
    result = _read_list(text, 1, len(text) - 1, "JSON document", 1, Hints(base=0, n=n))
    if isinstance(result, Flaw) or text[0] != "[":
        problem = result.problem if isinstance(result, Flaw) else "it is not a list"
        return Flaw(1, f"board {place:,} of the document: {problem}")
    if n is not None and result.n != n:
        return Flaw(1, f"board {place:,} of the document has {result.n:,} rows, but n is {n:,}")
    return result
