"""Reading runs of like rows as boards: lists, digit strings, pairs, chess squares and FEN."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, groupby

from msgspec.structs import replace

from queens_tui.formats.reading import boards
from queens_tui.formats.reading.entries import Entry, Kind, entry_of
from queens_tui.formats.reading.model import Find, Flaw, Hints, Reading, excerpt
from queens_tui.formats.reading.rows import Row, paragraphs

_Run = list[Entry]
_INDEXED_DIGITS = re.compile(r" *\d{1,3}(?:[;\t]| +|,)\d{4,10} *")
_SLIPPED_DIGITS = re.compile(r"\b(\d{1,9}[A-Za-z]\d{0,9}|[OoIl]\d{4,9}) *$")
_TITLED_SIZE = re.compile(
    r"""\b(?:n|size)["']? ?[=:] ?(\d{1,4})\b|\b(\d{1,4})(?:[- ]?queens|皇后| ?[x×] ?\2\b)""", re.I
)


def read_notations(rows: list[Row], hints: Hints) -> Iterator[Find]:
    titled = None
    entries = _in_context([entry_of(row) for row in rows])
    for kind, group in groupby(entries, lambda entry: entry.kind):
        run = list(group)
        for entry in run if kind is Kind.PROSE else run[:1]:
            if size := _TITLED_SIZE.search((entry.row.label or entry.row.text)[:200]):
                titled = int(size[1] or size[2])
        match kind:
            case Kind.LIST:
                yield from _lists(run, hints)
            case Kind.NUMBER:
                yield from _numbers(run, hints)
            case Kind.PAIRS if all(_INDEXED_DIGITS.fullmatch(entry.row.text) for entry in run):
                yield from _digit_strings(list(map(_digits_after_index, run)), hints, bare=False)
            case Kind.PAIRS | Kind.MAPPING | Kind.CHESS:
                yield from _squares(run, hints, titled)
            case Kind.FEN:
                for entry in run:
                    yield Find(boards.from_fen(entry.text, entry.row.line), not entry.in_prose)
            case Kind.BROKEN:
                yield from (Find(Flaw(entry.row.line, entry.text)) for entry in run)


def _in_context(entries: _Run) -> Iterator[Entry]:
    """A row with the wrong count of numbers is of the kind around it, so that it gets reported."""
    for place, entry in enumerate(entries):
        if 0 < len(entry.numbers) < 4 and not entry.in_prose:
            before = entries[max(0, place - 2) : place]
            around = [*before, *entries[place + 1 : place + 3]]
            alike = [other for other in around if other.numbers and _style(other) == _style(entry)]
            lengths = {len(other.numbers) for other in alike}
            if entry.kind is Kind.PAIRS and min(lengths, default=0) > 3:
                entry = replace(entry, kind=Kind.LIST, misfit=True)
            elif entry.kind is not Kind.PAIRS and lengths == {2} and len(alike) > 1:
                continues = before and before[-1].kind is Kind.PAIRS and not entry.row.after_gap
                if continues and (entry.row.bracket or len(alike) > 2):
                    entry = replace(entry, kind=Kind.PAIRS, misfit=True)
        elif entry.kind is Kind.PROSE and (slip := _SLIPPED_DIGITS.search(entry.row.text[-99:])):
            around = entries[max(0, place - 1) : place + 2]
            sizes = [len(other.text) for other in around if other.kind is Kind.NUMBER]
            if any(_nearly_fills(slip[1], n) for n in sizes):
                problem = f"{excerpt(slip[1])} holds a letter among its columns"
                entry = replace(entry, kind=Kind.BROKEN, text=problem)
        yield entry


def _style(entry: Entry) -> tuple[str, str]:
    return entry.row.bracket, re.sub(r"\d", "", entry.label)


def _paragraphs(run: _Run) -> Iterator[_Run]:
    start = 0
    for rows in paragraphs([entry.row for entry in run]):
        yield run[start : start + len(rows)]
        start += len(rows)


def _lists(run: _Run, hints: Hints) -> Iterator[Find]:
    for part in map(_without_index, _paragraphs(run)):
        finds = [_list(entry, hints, alone=len(run) == 1) for entry in part]
        flawed = sum(isinstance(find.result, Flaw) for find in finds)
        if len(part) > 1 and 2 * flawed > len(part) and not part[-1].row.bracket:
            # One long list that an editor has wrapped has no number twice.
            whole = list(chain.from_iterable(entry.numbers for entry in part))
            wrapped = boards.from_list(whole, "list", part[0].row.line, hints)
            if isinstance(wrapped, Reading) and len(set(whole)) > 0.9 * len(whole):
                finds = [Find(wrapped)]
        yield from finds


def _without_index(run: _Run) -> _Run:
    """Take off a first column that only counts the lists, as spreadsheets and pandas have it."""
    width = len(run[-1].numbers)
    headed = list(run[0].numbers) == list(range(width - 1))
    lists = run[headed:]
    if width < 5 or len(lists) < 2 - headed or any(entry.row.bracket for entry in run):
        return run
    first = lists[0].numbers[0]
    if first > 1 or any(entry.numbers[0] != place for place, entry in enumerate(lists, first)):
        return run
    repeating = sum(len(set(entry.numbers)) < len(entry.numbers) for entry in lists)
    distinct = sum(len(set(entry.numbers[1:])) == width - 1 for entry in lists)
    if not repeating or 2 * distinct <= len(lists) or 2 * repeating < min(len(lists), width - 1):
        return run
    return [replace(entry, numbers=entry.numbers[1:], indexed=True) for entry in lists]


def _list(entry: Entry, hints: Hints, *, alone: bool) -> Find:
    kind = "list after an index" if entry.indexed else "list"
    result = boards.from_list(entry.numbers, kind, entry.row.line, hints)
    length = len(entry.numbers)
    if isinstance(result, Flaw) and 2 * sum(n > 100 + length for n in entry.numbers) >= length:
        # Statistics or a telephone number, unless it is one of several lists in brackets.
        return Find(result, bool(entry.row.bracket) and not alone)
    if length == 3:
        return Find(result, not entry.in_prose and not (alone and entry.label))
    readable = isinstance(result, Reading)
    return Find(result, length > 3 or entry.misfit or (length == 1 and readable))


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
    kind, n = "list, one number a line", len(values) - 1
    # The first line may be N, or the name that pandas gives a column.
    headed = n > 3 and values[0] in (0, n) and len(set(values[1:])) == n
    if n == hints.n and (headed or values[0] == n):
        run, values, kind = run[1:], values[1:], f"{kind}, under a heading"
    result = boards.from_list(values, kind, run[0].row.line, hints)
    if headed and hints.n is None and isinstance(result, Reading):
        result = result.doubting(f"the first number may head a board of N = {n}; -n settles it")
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
    # A year or a student number stands alone, and hardly ever uses each of its digits once.
    lengths = Counter(len(entry.text) for entry in run if not entry.in_prose)
    sure = {
        _style(entry): len(entry.text)
        for entry, result in results
        if isinstance(result, Reading) and result.n > 3
        if len(set(entry.text)) == result.n or lengths[result.n] > 1
    }
    sizes = set(sure.values())
    for entry, result in results:
        size = len(entry.text)
        among_boards = size > 2 and abs(sure.get(_style(entry), 0) - size) < min(3, size - 1)
        among_boards = among_boards or any(_nearly_fills(entry.text, n) for n in sizes)
        if among_boards or isinstance(result, Reading) or not entry.in_prose:
            yield Find(result, among_boards)


def _nearly_fills(digits: str, n: int) -> bool:
    """Whether these are a board's columns, with one too few or too many: no year or count is."""
    columns = {digit for digit in digits if digit.isdecimal() and int(digit) <= n}
    return n > 4 and abs(len(digits) - n) <= 1 and len(columns) >= max(n, len(digits)) - 1


def _digits_after_index(entry: Entry) -> Entry:
    return replace(entry, kind=Kind.NUMBER, text=re.findall(r"\d+", entry.row.text)[-1])


def _digits(entry: Entry) -> list[int]:
    return [int(digit) for digit in entry.text] if entry.text.isdecimal() else [*entry.numbers]


def _squares(run: _Run, hints: Hints, titled: int | None) -> Iterator[Find]:
    """Squares make one board for each bracket, line or paragraph, whichever they fill."""

    def read(entries: _Run) -> Find:
        return _board_of_squares(entries, hints, titled)

    first_file = min((file for entry in run for _, file in entry.squares), default=0)
    if run[0].kind is Kind.CHESS and first_file > max(8, hints.n or 0):
        return  # `Q1` and `x2` are questions and variables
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
    if sum(len(entry.squares) or 1 for entry in run) > len(lines):
        return lines
    rows = [row for entry in run for row, _ in entry.squares]
    height = len(set(rows))
    if 3 < height < len(rows) and rows == rows[:height] * (len(rows) // height):
        return [run[start : start + height] for start in range(0, len(run), height)]
    return [run]


def _board_of_squares(run: _Run, hints: Hints, titled: int | None) -> Find:
    first = run[0]
    squares = [square for entry in run for square in entry.squares]
    if ragged := next((entry.row for entry in run if entry.misfit), None):
        return Find(Flaw(ragged.line, f"{excerpt(ragged.text)} is not a row and a column"))
    if first.kind is Kind.CHESS:
        result = boards.from_chess_squares(squares, first.row.line, hints, titled)
    elif len(run) == 1 and _is_list_of_two(first, hints):
        result = boards.from_list(first.numbers, "list", first.row.line, hints)
        if isinstance(result, Reading) and first.row.bracket == "(" and hints.n is None:
            result = replace(result, doubt="it may be one (row, column) pair; -n settles it")
        return Find(result, first.row.bracket == "[" and isinstance(result, Reading))
    else:
        kind = (
            f"a {{}} dict of {hints.by}" if first.kind is Kind.MAPPING else "{} (row, column) pairs"
        )
        result = boards.from_pairs(squares, kind, first.row.line, hints, titled)
        if first.kind is Kind.MAPPING and isinstance(result, Reading):
            result = replace(result, by=hints.by)
    return Find(result, len(squares) > 2 or (len(squares) == 2 and bool(first.row.parent)))


def _is_list_of_two(entry: Entry, hints: Hints) -> bool:
    listed_pair = entry.row.bracket == "(" and entry.row.parent
    return max(entry.numbers, default=3) <= 2 and hints.n in (None, 2) and not listed_pair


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
