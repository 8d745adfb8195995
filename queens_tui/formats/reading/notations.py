"""Reading runs of like rows as boards: lists, digit strings, pairs, chess squares and FEN."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, groupby

from msgspec.structs import replace

from queens_tui.formats.reading import boards
from queens_tui.formats.reading.entries import Entry, Kind, entry_of
from queens_tui.formats.reading.model import Find, Flaw, Hints, Reading
from queens_tui.formats.reading.rows import Row, paragraphs

_Run = list[Entry]
_TITLED_SIZE = re.compile(
    r"""\b(?:n|size)["']? ?[=:] ?(\d{1,4})\b|\b(\d{1,4})(?:[- ]?queens|皇后| ?[x×] ?\2\b)""", re.I
)


def read_notations(rows: list[Row], hints: Hints) -> Iterator[Find]:
    titled = None
    for kind, group in groupby(_with_short_lists(map(entry_of, rows)), lambda entry: entry.kind):
        run = list(group)
        for entry in run if kind is Kind.PROSE else run[:1]:
            if size := _TITLED_SIZE.search((entry.row.label or entry.row.text)[:200]):
                titled = int(size[1] or size[2])
        match kind:
            case Kind.LIST:
                yield from _lists(run, hints)
            case Kind.NUMBER:
                yield from _numbers(run, hints)
            case Kind.PAIRS | Kind.MAPPING | Kind.CHESS:
                yield from _squares(run, hints, titled)
            case Kind.FEN:
                for entry in run:
                    yield Find(boards.from_fen(entry.text, entry.row.line), not entry.in_prose)
            case Kind.BROKEN:
                yield from (Find(Flaw(entry.row.line, entry.text)) for entry in run)


def _with_short_lists(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Two numbers alone among lists that are written the same way are a list cut short."""
    found = list(entries)
    for place, entry in enumerate(found):
        if entry.kind is Kind.PAIRS and entry.numbers:
            around = found[max(0, place - 1) : place] + found[place + 1 : place + 2]
            alike = [other for other in around if _style(other) == _style(entry)]
            if alike and all(other.kind is Kind.LIST for other in alike):
                entry = replace(entry, kind=Kind.LIST, text="cut short")
        yield entry


def _style(entry: Entry) -> tuple[str, str]:
    return entry.row.bracket, re.sub(r"\d", "", entry.label)


def _paragraphs(run: _Run) -> Iterator[_Run]:
    start = 0
    for rows in paragraphs([entry.row for entry in run]):
        yield run[start : start + len(rows)]
        start += len(rows)


def _lists(run: _Run, hints: Hints) -> Iterator[Find]:
    for part in _paragraphs(run):
        finds = [_list(entry, hints) for entry in part]
        flawed = sum(isinstance(find.result, Flaw) for find in finds)
        if len(part) > 1 and 2 * flawed > len(part) and not part[-1].row.bracket:
            # One long list that an editor has wrapped has no number twice.
            whole = list(chain.from_iterable(entry.numbers for entry in part))
            wrapped = boards.from_list(whole, "list", part[0].row.line, hints)
            if isinstance(wrapped, Reading) and len(set(whole)) > 0.9 * len(whole):
                finds = [Find(wrapped)]
        yield from finds


def _list(entry: Entry, hints: Hints) -> Find:
    result = boards.from_list(entry.numbers, "list", entry.row.line, hints)
    length = len(entry.numbers)
    if length > 3 or entry.text:
        return Find(result)
    if length == 3:
        return Find(result, not entry.in_prose and max(entry.numbers) < 100)
    return Find(result, length == 1 and isinstance(result, Reading))


def _numbers(run: _Run, hints: Hints) -> Iterator[Find]:
    """Lone numbers: a board of digits each, or the rows of one board."""
    for bare, group in groupby(run, lambda entry: not entry.label and not entry.in_prose):
        entries = list(group)
        long = sum(len(entry.text) > 2 and entry.numbers[0] > len(entries) for entry in entries)
        if bare and len(entries) > 1 and 2 * long < len(entries):
            yield from _joined(list(_paragraphs(entries)), lambda part: _column(part, hints))
        else:
            yield from _digit_strings(entries, hints, bare=bare)


def _column(run: _Run, hints: Hints) -> Find:
    values = [entry.numbers[0] for entry in run]
    result = boards.from_list(values, "list, one number a line", run[0].row.line, hints)
    if isinstance(result, Flaw):
        stray = result.problem.split()[0]
        line = next((entry.row.line for entry in run if entry.text == stray), result.line)
        result = Flaw(line, result.problem)
    return Find(result, len(values) > 3)


def _digit_strings(run: _Run, hints: Hints, *, bare: bool) -> Iterator[Find]:
    results = [
        (entry, boards.from_list(_digits(entry), "digit string", entry.row.line, hints))
        for entry in run
        if bare or len(entry.text) > 3
    ]
    # A year or a student number hardly ever uses each of its digits once.
    sure = {
        _style(entry)
        for entry, result in results
        if isinstance(result, Reading) and len(set(entry.text)) == len(entry.text) > 3
    }
    for entry, result in results:
        if isinstance(result, Reading) or not entry.in_prose:
            among_boards = _style(entry) in sure and len(entry.text) > 3
            yield Find(result, among_boards and (isinstance(result, Flaw) or not entry.in_prose))


def _digits(entry: Entry) -> list[int]:
    return [int(digit) for digit in entry.text] if entry.text.isdecimal() else [*entry.numbers]


def _squares(run: _Run, hints: Hints, titled: int | None) -> Iterator[Find]:
    """Squares make one board for each bracket, line or paragraph, whichever they fill."""

    def read(entries: _Run) -> Find:
        return _board_of_squares(entries, hints, titled)

    for part in _paragraphs(run) if any(entry.row.parent for entry in run) else [run]:
        whole = [entry for entry in part if entry.row.bracket and len(entry.squares) > 1]
        if whole:
            yield from (read([entry]) for entry in part)
        elif part[0].row.parent:
            yield read(part)
        else:
            yield from _joined([p for block in _paragraphs(part) for p in _lines(block)], read)


def _lines(run: _Run) -> list[_Run]:
    """The run's lines if they hold several squares each, else the run cut where it starts over."""
    lines = [list(line) for _, line in groupby(run, lambda entry: entry.row.line)]
    if sum(len(entry.squares) for entry in run) > len(lines):
        return lines
    rows = [entry.squares[0][0] for entry in run]
    height = len(set(rows))
    if 3 < height < len(rows) and rows == rows[:height] * (len(rows) // height):
        return [run[start : start + height] for start in range(0, len(run), height)]
    return [run]


def _board_of_squares(run: _Run, hints: Hints, titled: int | None) -> Find:
    first = run[0]
    squares = [square for entry in run for square in entry.squares]
    if first.kind is Kind.CHESS:
        result = boards.from_chess_squares(squares, first.row.line, hints, titled)
    elif len(run) == 1 and first.numbers and max(first.numbers) <= 2 and hints.n in (None, 2):
        result = boards.from_list(first.numbers, "list", first.row.line, hints)
        return Find(result, first.row.bracket == "[" and isinstance(result, Reading))
    else:
        kind = "a {} dict of rows" if first.kind is Kind.MAPPING else "{} (row, column) pairs"
        result = boards.from_pairs(squares, kind, first.row.line, hints, titled)
    return Find(result, len(squares) > 2 or (len(squares) == 2 and bool(first.row.parent)))


def _joined(parts: list[_Run], read: Callable[[_Run], Find]) -> list[Find]:
    """A board for each part, unless they only make sense together."""
    finds = [read(part) for part in parts]
    if len(parts) == 1 or all(map(_is_full, finds)):
        return finds
    together = read(list(chain.from_iterable(parts)))
    fragments = not any(find.firm for find in finds)
    return [together] if fragments or (_is_full(together) and _is_sparse(together)) else finds


def _is_full(find: Find) -> bool:
    board = find.result
    return find.firm and isinstance(board, Reading) and not board.extras and -1 not in board.columns


def _is_sparse(find: Find) -> bool:
    """Several boards run together use each column several times."""
    board = find.result
    return isinstance(board, Reading) and len(set(board.columns)) > 0.6 * board.n
