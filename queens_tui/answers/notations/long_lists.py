"""Lists of millions of numbers, read straight into an array before the other readers start."""

import re
import struct
from array import array
from collections.abc import Iterator

import msgspec

from queens_tui.answers.model import Hints, Malformed, Reading
from queens_tui.answers.notations.boards import from_list

_LONG = 60_000
_CHUNK = 1 << 20
# The look-behinds let a search start only where a run does, which keeps it linear.
_LONG_RUN = re.compile(rf"(?<![-0-9,; \t\n])[-0-9,; \t\n]{{{_LONG},}}+")
_SEPARATOR = re.compile(r"[,; \t\n]")
_SPACES = str.maketrans(",;", "  ")
_ONE_A_LINE = re.compile(r"\s*(?:-?\d+[,; \t]*\n\s*)+-?\d*[,; \t]*")


def take_long_lists(text: str, hints: Hints) -> tuple[list[Reading | Malformed], str]:
    """The long lists, and the text without them. Every line keeps its number."""
    lists, kept = [], []
    position, line = 0, 1
    for run in _LONG_RUN.finditer(text):
        for start, end, kind in _lists_in(text, *run.span()):
            line += text.count("\n", position, start)
            breaks = text.count("\n", start, end)
            kept += [text[position:start], "\n" * breaks]
            lists.append(read_numbers(text, start, end, kind, line, hints))
            position, line = end, line + breaks
    return lists, "".join([*kept, text[position:]]).rstrip("\n")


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


def read_numbers(
    text: str, start: int, end: int, kind: str, line: int, hints: Hints
) -> Reading | Malformed:
    values = array("i")
    try:
        while start < end:
            gap = _SEPARATOR.search(text, min(start + _CHUNK, end), end)
            stop = gap.end() if gap else end
            numbers = _integers(text[start:stop])
            # Twice as fast as extending the array by the list.
            values.frombytes(struct.Struct(f"{len(numbers)}i").pack(*numbers))
            start = stop
    except (ValueError, struct.error):
        return Malformed(
            line, "the list that starts here holds something that is not a column number"
        )
    return from_list(values, kind, line, hints)


def _integers(text: str) -> list[int]:
    text = text.strip(", \n")
    if "," not in text:
        text = text.replace(" ", ",").replace("\n", ",")
    try:
        # Several times faster than int(), where the list is written as JSON would have it.
        return msgspec.json.decode(f"[{text}]", type=list[int])
    except msgspec.DecodeError:
        return list(map(int, text.translate(_SPACES).split()))
