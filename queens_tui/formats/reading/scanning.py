"""Running the readers over a text, in the order that lets each trust what it is left with."""

import re
from functools import partial

from queens_tui.errors import QueensError
from queens_tui.formats.reading import decoding
from queens_tui.formats.reading.boards import from_pairs, from_squares
from queens_tui.formats.reading.documents import read_document
from queens_tui.formats.reading.grids import take_grids
from queens_tui.formats.reading.long_lists import take_long_lists
from queens_tui.formats.reading.model import (
    MAX_TEXT,
    Contents,
    Find,
    Flaw,
    Hints,
    NoBoardError,
    Reading,
)
from queens_tui.formats.reading.notations import read_notations
from queens_tui.formats.reading.rosters import read_roster
from queens_tui.formats.reading.rows import split_rows
from queens_tui.formats.reading.side_by_side import unstacked
from queens_tui.formats.reading.tables import take_headers, without_numbered_header

_LETTING_N = re.compile(r"\bletting\s+n\s*(?:=|be)\s*(\d{1,18})", re.I)
_LETTING_INIT = re.compile(r"\bletting\s+init\s*(?:=|be)\s*\[((?:[\s,]|\[[-\d\s,]*\])*+)\]", re.I)
_PAIR = re.compile(r"\[\s*(-?\d{1,18})\s*,\s*(-?\d{1,18})\s*\]")


def scan(text: str, hints: Hints, source: str = "") -> Contents:
    """Every board in the text, and every flawed one. Raises if there is neither."""
    contents = _scan(text, hints, source)
    return contents._replace(boards=[board.indexed(hints.by) for board in contents.boards])


def _scan(text: str, hints: Hints, source: str) -> Contents:
    text = decoding.normalise(text)
    if (document := read_document(text)) is not None:
        return document
    if source.lower().endswith(".csv") and text[:10].strip() == "0" and len(text) < 10:
        # Anywhere else, a lone 0 is the queen's column.
        return Contents([from_squares(1, [], "a 0/1 matrix", 1)], [])
    read = partial(_scan_plain, hints=hints, source=source)
    return (read_roster(text, read) if len(text) <= MAX_TEXT else None) or read(text)


def _scan_plain(text: str, hints: Hints, source: str) -> Contents:
    finds, text = take_long_lists(text, hints)
    if len(text) > MAX_TEXT:
        raise QueensError(f"it holds more than {MAX_TEXT >> 20} MiB of text besides long lists")
    text = decoding.without_noise(text)
    uncommented = decoding.without_comments(text)
    finds += _find_boards(uncommented, hints)
    if not finds and uncommented != text:
        finds = [find for find in _find_boards(text, hints) if find.firm]
    if source.lower().endswith((".csv", ".tsv")):
        finds = without_numbered_header(finds)
    if not finds:
        hint = "" if text.isascii() else "; if its encoding was mistaken, --encoding names it"
        raise NoBoardError(f"no board was found in it{hint}" if text.strip() else "it is empty")
    return Contents.of(_believed(finds))


def _find_boards(text: str, hints: Hints) -> list[Find]:
    if instance := _csplib_instance(text, hints):
        return [instance]
    grids, rows = take_grids(list(unstacked(split_rows(text))), hints)
    flaws, rows = take_headers(rows)
    return [*grids, *flaws, *read_notations(rows, hints)]


def _csplib_instance(text: str, hints: Hints) -> Find | None:
    if "letting" not in text:
        return None
    size, init = _LETTING_N.search(text), _LETTING_INIT.search(text)
    if size is None or init is None:
        return None
    line = text.count("\n", 0, init.start()) + 1
    pairs = [(int(row), int(col)) for row, col in _PAIR.findall(init[1])]
    if len(pairs) != init[1].count("["):
        return Find(Flaw(line, "init holds something that is not a [row, column] pair"))
    stated = Hints(hints.base or 0, int(size[1]))
    return Find(from_pairs(pairs, "a {} CSPLib instance", line, stated, None))


def _believed(finds: list[Find]) -> list[Reading | Flaw]:
    """The firm finds; failing those, the faint boards; failing those, the faint flaws."""
    if firm := [find.result for find in finds if find.firm]:
        return firm
    boards = [find.result for find in finds if isinstance(find.result, Reading)]
    largest = max((board.n for board in boards), default=0)
    return [board for board in boards if board.n == largest] or [find.result for find in finds]
