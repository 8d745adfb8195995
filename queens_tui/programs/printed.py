"""The boards and counts in what a program printed."""

import ast
import re
from contextlib import suppress
from itertools import groupby
from typing import Any

from queens_tui.engine.board import Queens
from queens_tui.programs.analysis.guessing import boards_among
from queens_tui.programs.analysis.layouts import is_solved

_COLOURS = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_RULE = re.compile(r"[-+=_ ]*\+[-+=_ ]*|[─-╿\s]*")
_FRAME = re.compile(r"[\[\](),'\"|│┃]")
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
    r"(?<!total )no (?!of |more |other |further )(\w+ )?solution"
    r"|not? (exist|possible|found)|unsolvable|impossible"
    r"|gave up|giving up|(failed to|unable to|could ?n.t) (find|solve|converge)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\([^()]* (if|when) [^()]*\)")
_OF_SOME = re.compile(
    r"\b(runs?|trials?|attempts?|restarts?|tries|random\w*|showing)\b|(?<![\d,.])1(?![\d,.]?\d)",
    re.IGNORECASE,
)
_OF_CANDIDATES = re.compile(
    r"(candidate|partial) solutions|solutions (evaluated|tried|explored|tested|checked)",
    re.IGNORECASE,
)


def lines_of(text: str) -> list[str]:
    """Without colours, blank lines and rules."""
    return [line for line in _COLOURS.sub("", text).splitlines() if not _RULE.fullmatch(line)]


def says_none(lines: list[str]) -> bool:
    empty = len(lines) <= 3 and any(one.endswith("[]") or one in ("None", "False") for one in lines)
    return empty or any(map(_NONE_WORDS.search, lines))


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


def grids(lines: list[str], n: int) -> list[Queens]:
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
        blocks += max(cuts, key=lambda cut: sum(map(is_solved, boards_among(cut[:1], n))))
    return boards_among(blocks, n)


def _blocks(rows: list[Any], n: int) -> list[Any]:
    return [rows[first : first + n] for first in range(0, len(rows) - n + 1, n)]


def listings(line: str, n: int) -> list[Queens]:
    """Rows of numbers, in brackets or after a colon."""
    parts = re.findall(r"[\[(]([^\[\]()]*)[\])]", line) or [line.rpartition(":")[2]]
    return [
        queens
        for part in parts
        if re.fullmatch(r"[\d\s,]+", part)
        for queens in boards_among([list(map(int, re.findall(r"\d{1,4}", part)))], n)
    ]


def squares(text: str, n: int) -> list[Queens]:
    """Pairs such as `(0, 4)` or `a5`, however they are spread over lines."""
    pairs = [list(map(int, pair)) for pair in re.findall(r"[(\[](\d{1,4}), ?(\d{1,4})[)\]]", text)]
    named = re.findall(r"\b([a-z])(\d\d?)\b", text.lower())
    chess = [[ord(file) - ord("a") + 1, int(rank)] for file, rank in named]
    return boards_among(_blocks(pairs or chess, n), n)


def literal(line: str) -> object:
    """The Python value that runs from its first bracket to its end."""
    if start := re.search(r"[\[({]", line):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return ast.literal_eval(line[start.start() :])
    return None


def stated_count(lines: list[str], n: int, bare: bool, wanders: bool = False) -> int | None:
    """With `bare`, a number needs no word to say that it counts solutions.

    A search that `wanders` may count its one solution, or those of its several runs.
    """
    for line in (_ASIDE.sub("", line) for line in reversed(lines)):
        if _OF_CANDIDATES.search(line) or (wanders and _OF_SOME.search(line)):
            continue
        rest = re.sub(r"(?<=\d),(?=\d{3}\b)", "", _NO_COUNT.sub("", line))
        numbers = [int(digits) for digits in _NUMBER.findall(rest) if len(digits) < 20]
        alone = bare and len(numbers) == 1 and (len(lines) == 1 or line.isdecimal())
        counts = numbers and (alone or _COUNT_WORDS.search(line)) and "[" not in line
        if counts and not _NONE_WORDS.search(line):
            return next((number for number in numbers if number != n), n)
    return None
