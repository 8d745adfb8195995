"""What one row says: a list, some squares, a FEN, a lone number, or nothing about a board."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from string import ascii_lowercase

from msgspec import Struct

from queens_tui.engine.board import Square
from queens_tui.formats.reading.model import excerpt
from queens_tui.formats.reading.rows import Row


class Kind(Enum):
    PROSE = auto()
    LIST = auto()
    NUMBER = auto()
    PAIRS = auto()
    MAPPING = auto()
    CHESS = auto()
    FEN = auto()
    BROKEN = auto()


class Entry(Struct, frozen=True, gc=False):
    row: Row
    kind: Kind
    numbers: Sequence[int] = ()
    squares: Sequence[Square] = ()
    text: str = ""
    """A number's digits, a FEN's placement, or what is broken."""
    label: str = ""
    in_prose: bool = False
    misfit: bool = False
    """It has the kind of the rows around it, but not their count of numbers."""
    indexed: bool = False
    """A first number that only counted the rows was taken off."""


_N = r"\d{1,18}"
_EMPTY = frozenset({"none", "null", "nil", "nan", "", "_", ".", "?", "-", "*"})
_PLAIN_LIST = re.compile(rf"\s*-?{_N}(?:(?:, ?| )-?{_N}){{2,}}+\s*")
_PLAIN_PAIR = re.compile(rf"({_N})(?:, ?| )({_N})")
_INTEGER = re.compile(rf"\+?(-?{_N})(?:\.0*(?:e\+?0+)?)?")
_SEPARATOR = re.compile(r" *[,;|\t] *| +")
_LABEL = re.compile(
    r"\s*(?:[^:=]{0,200}(?::|=(?!>))(?!\d+:)"
    r"|#?\d+(?:\.(?=\s+\d+[\s,]|\s+\w+$)|\))|\[\d+\]|[-*•](?= ))"
)
_FOUR_NUMBERS = re.compile(r"\d(?:[ ,]+\d+){3}")
_ENDING = re.compile(r"(?<=\d)(?:[.!]| ?\([^()]*\))$")
_RUN_IN_PROSE = re.compile(
    rf"(?<![\w.-])-?{_N}(?:(?:,? and | *[,;|\t] *| +)-?{_N}(?![^\W\d]|\.\d|\d))++"
)
_ODDLY_SEPARATED = re.compile(rf"(?<![\w.]){_N}( ?[^\w\s,;]{{1,3}} ?|_){_N}(?:\1{_N})++(?!\w)")
_FEN = re.compile(r"(?<![\w/])[\dKQRBNPkqrbnp]++(?:/[\dKQRBNPkqrbnp]++)++(?![\w/])|^[Q1](?= [wb] )")
_CHESS_SQUARE = re.compile(r"(?<![\w.])[Q♛♕]?([a-zA-Z])(\d{1,2})(?![\w]|\.\d)")
_SQUARES_RUN_TOGETHER = re.compile(r" *(?:[a-h][1-8]){4,8} *")
_LETTERS = re.compile(r"""["']?[a-zA-Z](?:["']?(?:, ?| )["']?[a-zA-Z]){3,25}["']?""")
_ROW, _COL = r"\b(?:row|rank|r|y)", r"\b(?:col(?:umn)?|file|c|x)"
_VALUE = rf"""["']?[\s:=#]{{0,4}}(-?{_N})"""
_NAMED_PAIRS = (
    (re.compile(rf"{_ROW}{_VALUE}[^\d\n]{{1,30}}?{_COL}{_VALUE}", re.I), (1, 2)),
    (re.compile(rf"{_COL}{_VALUE}[^\d\n]{{1,30}}?{_ROW}{_VALUE}", re.I), (2, 1)),
    (re.compile(rf"第?({_N}) ?行\D{{0,8}}({_N}) ?列"), (1, 2)),
    (re.compile(rf"\br({_N})c({_N})\b", re.I), (1, 2)),
    (re.compile(rf"\bqueen #?({_N})[^\d\n]{{1,30}}?\bcol(?:umn)?{_VALUE}", re.I), (1, 2)),
)
_KEYED = re.compile(
    rf"""[\s,;]*+["']?(?:(?:row|queens?|var|[a-z])[ _]?|\w{{1,20}}\[)?({_N})\]?["']?"""
    rf"""\s*(?:[-=]>|[:=→])\s*["']?(?:col(?:umn)? ?)?(-?{_N}|none|null)["']?(?![\w.])""",
    re.I,
)
_LETTERED = re.compile(rf"""\b([a-z])["']? ?[:=] ?(-?{_N})\b""")
_COMMA_PAIRS = re.compile(rf"{_N},{_N}(?:(?: +| ?[;|] ?){_N},{_N})++|{_N}, {_N}(?:; {_N}, {_N})++")
_PROLOG_PAIRS = re.compile(rf"{_N}([/-]){_N}(?:, ?{_N}\1{_N}){{3,}}+")
_UNCLOSED = re.compile(r"""[\[({]\s*(?:-?\d+\s*[,:]\s*-?\d|["'][.Q]{2})[^\])}]*+$""")
_DIGITS_IN_PROSE = re.compile(r"(?<![\w.-])\d{4,10}(?![\w-]|\.\d)")


def entry_of(row: Row) -> Entry:
    text = row.text
    if _PLAIN_LIST.fullmatch(text) and not _COMMA_PAIRS.fullmatch(text.strip()):
        numbers = tuple(map(int, text.replace(",", " ").split()))
        if "," not in text or text.count(",") == len(numbers) - 1:
            return Entry(row, Kind.LIST, numbers, label=row.label)
    if pair := _PLAIN_PAIR.fullmatch(text):
        square = int(pair[1]), int(pair[2])
        return Entry(row, Kind.PAIRS, square, [square], label=row.label)
    if not row.bracket and _UNCLOSED.search(text[-10_000:]):
        return Entry(row, Kind.BROKEN, text="a bracket opens here and is never closed")
    label, body = _without_label(row)
    return (
        _plain_pairs(row, body)
        or _fen(row)
        or _named_pairs(row)
        or _mapping(row, text)
        or _mapping(row, body)
        or _lettered(row)
        or _chess_squares(row, body)
        or _column_letters(row, label, body)
        or _bare_numbers(row, label, body)
        or _numbers_in_prose(row, body)
        or Entry(row, Kind.PROSE)
    )


def _without_label(row: Row) -> tuple[str, str]:
    found = None if row.bracket else _LABEL.match(row.text)
    if found and _FOUR_NUMBERS.search(found[0]):
        found = None
    label, body = (found[0], row.text[found.end() :]) if found else (row.label, row.text)
    if not row.bracket:
        body = _ENDING.sub("", body.strip(" \t`*<>,;|\"'"))
    return label.strip(" -*•"), body.strip().removesuffix(",")


def _plain_pairs(row: Row, body: str) -> Entry | None:
    """`0,1 1,3 2,0 3,2` or `1/2, 2/4, 3/1, 4/3`."""
    if not (_COMMA_PAIRS.fullmatch(body) or _PROLOG_PAIRS.fullmatch(body)):
        return None
    flat = [int(number) for number in re.findall(_N, body)]
    return Entry(row, Kind.PAIRS, squares=list(zip(flat[::2], flat[1::2], strict=True)))


def _fen(row: Row) -> Entry | None:
    for found in _FEN.finditer(row.text.strip()):
        ranks = found[0].split("/")
        crowned = "q" in found[0].lower()
        if set(ranks) == {str(len(ranks))} or crowned:
            unsure = len(ranks) < 3 and not row.text.strip()[found.end() :].startswith(" w ")
            return Entry(row, Kind.FEN, text=found[0], in_prose=unsure)
    return None


def _named_pairs(row: Row) -> Entry | None:
    """`Queen 1 is in row 0, column 2`, or `"col": 2, "row": 0`."""
    matches = [(list(pattern.finditer(row.text)), order) for pattern, order in _NAMED_PAIRS]
    found, (first, second) = max(matches, key=lambda match: len(match[0]))
    if not found:
        return None
    return Entry(row, Kind.PAIRS, squares=[(int(pair[first]), int(pair[second])) for pair in found])


def _mapping(row: Row, text: str) -> Entry | None:
    """`0: 1, 1: 3`, `x0 = 1` or `q[0] -> 1`."""
    pairs, position = [], 0
    while found := _KEYED.match(text, position):
        pairs.append((int(found[1]), -1 if found[2].isalpha() else int(found[2])))
        position = found.end()
        digits = found[2]
    if not pairs:
        return None
    if rest := text[position:].strip(" \t,;"):
        if len(pairs) < 2 or not row.bracket:
            return None
        return Entry(row, Kind.BROKEN, text=f"{excerpt(rest)} is not a row and its column")
    if len(pairs) == 1 and len(digits) > 3 and digits.isdecimal():
        return None
    return Entry(row, Kind.MAPPING, squares=pairs)


def _lettered(row: Row) -> Entry | None:
    """`A = 1, B = 3, C = 0, D = 2`, where the rows are a constraint problem's variables."""
    rows = dict(_LETTERED.findall(row.text.lower()))
    if len(rows) < 4 or "".join(sorted(rows)) != ascii_lowercase[: len(rows)]:
        return None
    return Entry(row, Kind.LIST, [int(rows[letter]) for letter in sorted(rows)])


def _chess_squares(row: Row, body: str) -> Entry | None:
    if _SQUARES_RUN_TOGETHER.fullmatch(body):
        body = re.sub(r"(?<=\d)(?=[a-z])", " ", body)
    found = _CHESS_SQUARE.findall(body)
    if not found:
        return None
    in_prose = re.search(r"\w", _CHESS_SQUARE.sub("", body).replace("and", "")) is not None
    if in_prose and len(found) < 4 and not re.search(r"(?i)queens? .{0,12}\b(on|at) ", row.text):
        return None
    squares = [(int(rank), ord(file.lower()) - ord("a") + 1) for file, rank in found]
    return Entry(row, Kind.CHESS, squares=squares, in_prose=in_prose)


def _column_letters(row: Row, label: str, body: str) -> Entry | None:
    """`b d a c`. In the order of the alphabet they are a grid's axis instead."""
    if not _LETTERS.fullmatch(body):
        return None
    columns = [ascii_lowercase.index(letter) for letter in re.findall("[a-z]", body.lower())]
    fits = max(columns) < len(columns) <= 2 * len(set(columns)) - 2
    in_order = sorted(columns) in (columns, columns[::-1])
    return Entry(row, Kind.LIST, columns, label=label) if fits and not in_order else None


def _bare_numbers(row: Row, label: str, body: str) -> Entry | None:
    """A row that holds numbers and nothing else."""
    if _ODDLY_SEPARATED.fullmatch(body) and not re.search(r" -\d", body):
        return Entry(row, Kind.LIST, tuple(map(int, re.findall(_N, body))), label=label)
    if not body:
        return Entry(row, Kind.LIST, label=label) if row.bracket else None
    items = [item.strip("\"'") for item in _SEPARATOR.split(body)]
    if {item.lower() for item in items} == {"true", "false"}:
        return Entry(row, Kind.LIST, [int(item.lower() == "true") for item in items], label=label)
    values = [_value(item) for item in items]
    numbers = [value for value in values if value is not None]
    written = sum(item.lower() not in _EMPTY for item in items) - values.count(None)
    if len(numbers) < len(values):
        stray = values.index(None)
        # A word before the last number starts a remark, as in `1 3 0 2 cost 0`.
        slip = len(items[stray]) == 1 and items[stray].isalpha()
        inside = bool(row.bracket) or (
            0 < stray < len(values) - 2 + slip and values[-1] is not None
        )
        if inside and written >= 3 * values.count(None):
            return Entry(row, Kind.BROKEN, text=f"{excerpt(items[stray])} is not a column number")
        return None
    if not written and not (row.bracket and items[0].isalpha()):
        return None
    if not row.bracket and _separators_differ(body):
        return None
    if len(numbers) == 1 and (not row.bracket or len(items[0]) > 3):
        return Entry(row, Kind.NUMBER, numbers, text=items[0], label=label)
    if len(numbers) == 2:
        return Entry(row, Kind.PAIRS, numbers, [(numbers[0], numbers[1])], label=label)
    return Entry(row, Kind.LIST, numbers, label=label)


def _value(item: str) -> int | None:
    if found := _INTEGER.fullmatch(item):
        return int(found[1])
    return -1 if item.lower() in _EMPTY else None


def _separators_differ(text: str) -> bool:
    """Whether the first number is set apart from the rest, as in `7, 1 3 0 2` or `7 - 1 3 0 2`."""
    gaps = [gap.strip(" ") for gap in re.findall(r"(?<=\d)[^\d]+?(?=-?\d)", text[:2000])]
    return len(gaps) > 3 and gaps[0] != gaps[1] and len(set(gaps[1:])) == 1


def _numbers_in_prose(row: Row, body: str) -> Entry | None:
    """The longest run of numbers in a sentence."""
    run = max(_RUN_IN_PROSE.findall(body), key=len, default="")
    odd = max((found[0] for found in _ODDLY_SEPARATED.finditer(body)), key=len, default="")
    if len(odd) > len(run) and "." not in odd:
        numbers = re.findall(_N, odd)
    else:
        numbers = re.findall(rf"-?{_N}", run)
        gaps = [gap.strip(" ") for gap in re.split(rf"-?{_N}", run)[1:-1]]
        # A label's or a remark's own number is set off by another separator.
        if len(gaps) > 3 and gaps[0] != gaps[1] == gaps[2]:
            del numbers[0]
        if len(gaps) > 3 and gaps[-1] != gaps[-2] == gaps[-3] and "and" not in gaps[-1]:
            del numbers[-1]
    if len(numbers) > 2:
        return Entry(row, Kind.LIST, tuple(map(int, numbers)), in_prose=True)
    if digits := _DIGITS_IN_PROSE.findall(body):
        return Entry(row, Kind.NUMBER, (int(digits[-1]),), text=digits[-1], in_prose=True)
    return None
