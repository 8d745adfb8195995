"""A program's answer, from what it returned or printed: one board, all of them, or their count."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.events import NOWHERE
from queens_tui.engine.outside.programs.layouts import (
    Grid,
    Layout,
    Numbers,
    Queens,
    Squares,
    is_solved,
)

_MOST_ITEMS = 400_000
_COLOURS = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_RULE = re.compile(r"[-+=_ ]*\+[-+=_ ]*|[─-╿\s]*")
_FRAME = re.compile(r"[\[\](),'\"|│┃]")
_QUEEN_MARKS = "Q", "q", "♛", "♕", "👑", "True", "1", "1.", "1.0", "X", "x", "■", "*", "#", "R", "D"
_NUMBER = re.compile(r"(?<![\w.])-?\d+(?!\.?\d|\w)")
_COUNT_WORDS = re.compile(
    r"solutions|solution\(s\)|(solution|total) ?count|\bways\b|arrangements|soluciones|lösungen"
    r"|^\W*(total|count|answer|result|found)\W*\d+\W*$",
    re.IGNORECASE,
)
_NO_COUNT = re.compile(
    r"\b(n|size)\s*[=:]?\s*\d+|\d+[ -]?queens?|\d+ ?[x×*] ?\d+|(first|top) \d+"
    r"|\d[\d.]* ?(s|ms|sec\w*|steps|nodes|calls)\b",
    re.IGNORECASE,
)
_NONE_WORDS = re.compile(
    r"no (\w+ )?solution|not? (exist|possible|found)|unsolvable|impossible", re.IGNORECASE
)


class Answer(Struct, frozen=True):
    verb: str
    """`returned` or `printed`."""
    boards: Sequence[Queens] = ()
    count: int | None = None
    listed: bool = False
    """Whether the boards came as a list of them."""
    blanks: int = 0
    """How many items of that list are no boards."""


def read_answer(result: object, printed: str, n: int) -> Answer | None:
    returned, shown = _from_value(_plain(result, 4), n, "returned"), _from_text(printed, n)
    if returned and (returned.boards or returned.blanks):
        return returned
    if returned and returned.count is not None and shown and shown.boards:
        # Beside a printed board, a number is as likely to be of steps as of solutions.
        return (
            replace(shown, count=returned.count) if len(shown.boards) == returned.count else shown
        )
    if returned and (returned.count or not shown):
        return returned
    return shown or (Answer("returned", count=0) if result is False else None)


def _plain(value: Any, depth: int) -> Any:
    """With arrays, iterators and objects made into lists."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, str | int | float) or value is None or not depth:
        return value
    if isinstance(value, dict):
        numbered = all(isinstance(key, int) for key in value)
        return [_plain(item, depth - 1) for item in (value.items() if numbered else value.values())]
    if isinstance(value, list | tuple | set | frozenset | Iterator):
        with suppress(Exception):  # An iterator runs the program's code.
            return [_plain(item, depth - 1) for item in islice(value, _MOST_ITEMS)]
    return [_plain(item, depth - 1) for item in getattr(value, "__dict__", {}).values()] or None


def _from_value(value: Any, n: int, verb: str) -> Answer | None:
    if type(value) is int:
        return Answer(verb, count=max(value, 0))
    if isinstance(value, str):
        answer = _from_text(value, n)
        return answer and replace(answer, verb=verb)
    if not isinstance(value, list):
        return None
    if not value or value == [NOWHERE]:
        return Answer(verb, count=0)
    one, many = _decoded([value], n), _decoded(value, n)
    if one and (is_solved(one[0]) or not many):
        return Answer(verb, one)
    alike = len({type(item) for item in value}) == 1
    if many and alike:
        return Answer(verb, many, listed=True, blanks=len(value) - len(many))
    if alike and isinstance(value[0], list) and not any(_decoded(item, n) for item in value[:3]):
        return Answer(verb, listed=True, blanks=len(value))
    # A board or a list of them may come with statistics.
    parts = (_from_value(item, n, verb) for item in value[:12] if isinstance(item, list))
    found = [part for part in parts if part and part.boards]
    return max(found, key=lambda part: any(map(is_solved, part.boards)), default=None)


def _decoded(values: Sequence[Any], n: int) -> list[Queens]:
    """The full boards among them, in the one layout that makes the most sense of them."""

    def boards(layout: Layout, some: Sequence[Any]) -> list[Queens]:
        fitting = (one for one in some if isinstance(one, list | str) and len(one) - n in (0, 1))
        return [one for one in map(layout.decode, fitting) if one and NOWHERE not in one]

    def sense(layout: Layout) -> tuple[int, int]:
        found = boards(layout, values[:50])
        return sum(map(is_solved, found)), len(found)

    layouts: list[Layout] = [Numbers(n), Numbers(n, 1), Numbers(n, 1, 1)]
    for turned in False, True:
        layouts += [Squares(n, base, base, turned) for base in (0, 1)]
        layouts += [Grid(n, 0, 0, turned, mark=mark) for mark in (1, *_QUEEN_MARKS)]
        layouts += [Grid(n, 1, 1, turned, mark=mark) for mark in (1, "Q")]
    return boards(max(layouts, key=sense), values)


def _from_text(text: str, n: int) -> Answer | None:
    raw = [line for line in _COLOURS.sub("", text).splitlines() if not _RULE.fullmatch(line)]
    lines = [line.strip() for line in raw]
    boards = _grids(raw, n) or _lists(lines, n) or _squares(text, n)
    count = _stated_count(lines, n, bare=not boards or n == 1)
    if boards or count is not None:
        return Answer("printed", boards, count)
    if len(lines) <= 3 and any(line.endswith("[]") or line in ("None", "False") for line in lines):
        return Answer("printed", count=0)
    return Answer("printed", count=0) if _NONE_WORDS.search(text) else None


def _cells(line: str, n: int) -> list[str] | None:
    """The squares of a printed row."""
    between = [cell.strip() for cell in line.split("|")]
    framed = between[1:-1] if len(between) == n + 2 else between
    words = _FRAME.sub(" ", line).split()
    for cells in framed, words, list("".join(words)), words[1:] * line.lstrip()[0].isdigit():
        short = all(len(cell) <= 2 or cell in ("True", "False", "0.0", "1.0") for cell in cells)
        if len(cells) == n and short and len(set(cells)) <= 3:
            return cells
    return None


def _grids(lines: list[str], n: int) -> list[Queens]:
    blocks = []
    rows = (_cells(line, n) for line in lines)
    for is_row, group in groupby(rows, key=lambda cells: cells is not None):
        # A rule of N dashes looks like an empty row.
        run = [cells for cells in group if cells] if is_row else []
        run = run if len(run) % n == 0 else [cells for cells in run if len(set(cells)) > 1]
        if len(run) % n == 0:
            blocks += _blocks(run, n)
            continue
        # Stray rows must not shift every board out of step.
        cuts = (_blocks(run[skipped:], n) for skipped in range(len(run) % n + 1))
        blocks += max(cuts, key=lambda cut: sum(map(is_solved, _decoded(cut[:1], n))))
    return _decoded(blocks, n)


def _blocks(rows: list[Any], n: int) -> list[Any]:
    return [rows[first : first + n] for first in range(0, len(rows) - n + 1, n)]


def _lists(lines: list[str], n: int) -> list[Queens]:
    values: list[Any] = []
    for line in lines:
        if (start := re.search(r"[\[({]", line)) and (value := _literal(line[start.start() :])):
            found = _from_value(_plain(value, 4), n, "")
            if found and found.boards:
                values += [list(queens) for queens in found.boards]
                continue
        listings = re.findall(r"[\[(]([^\[\]()]*)[\])]", line) or [line.rpartition(":")[2]]
        for listing in listings:
            if re.fullmatch(r"[\d\s,]+", listing):
                numbers = [int(digits) for digits in re.findall(r"\d{1,4}", listing)]
                values += [list(queens) for queens in _decoded([numbers], n)]
    return [tuple(value) for value in values]


def _squares(text: str, n: int) -> list[Queens]:
    """Pairs such as `(0, 4)` or `a5`, however they are spread over lines."""
    pairs = [list(map(int, pair)) for pair in re.findall(r"[(\[](\d{1,4}), ?(\d{1,4})[)\]]", text)]
    named = re.findall(r"\b([a-z])(\d\d?)\b", text.lower())
    chess = [[ord(file) - ord("a") + 1, int(rank)] for file, rank in named]
    return _decoded(_blocks(pairs or chess, n), n)


def _literal(text: str) -> object:
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return ast.literal_eval(text)
    return None


def _stated_count(lines: list[str], n: int, bare: bool) -> int | None:
    """With `bare`, a number needs no word to say that it counts solutions."""
    for line in reversed(lines):
        rest = re.sub(r"(?<=\d),(?=\d{3}\b)", "", _NO_COUNT.sub("", line))
        numbers = [int(digits) for digits in _NUMBER.findall(rest) if len(digits) < 20]
        alone = bare and len(numbers) == 1 and (len(lines) == 1 or line.isdecimal())
        if numbers and (alone or _COUNT_WORDS.search(line)) and "[" not in line:
            return max(0, next((number for number in numbers if number != n), n))
    return None
