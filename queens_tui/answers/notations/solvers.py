"""The notations of chess programs and solvers: FEN, SAT models, variables and CSPLib's."""

import re
from collections.abc import Iterator
from itertools import compress
from math import isqrt

from queens_tui.answers.model import Hints, Malformed
from queens_tui.answers.notations.boards import from_fen, from_pairs, from_squares
from queens_tui.answers.notations.page import Confidence, Find, Page

_FEN = re.compile(
    r"(?<![\w/])[\dKQRBNPkqrbnp]++(?:/[\dKQRBNPkqrbnp]++)++(?![\w/])(?P<turn> [wb] [-KQkq \d]+)?"
    r"|^[Q1](?P<only> [wb] [-KQkq \d]+)",
    re.M,
)
_MODEL = re.compile(r"(?<![\w.-])-?1(?:[\s,]++(?:v +)?-?[1-9]\d{0,8}){3,}+(?:\s+(?:v +)?0\b)?")
_LETTING_N = re.compile(r"\bletting\s+n\s*(?:=|be)\s*(\d{1,18})", re.I)
_LETTING_INIT = re.compile(r"\bletting\s+init\s*(?:=|be)\s*\[((?:[\s,]|\[[-\d\s,]*\])*+)\]", re.I)
_PAIR = re.compile(r"\[\s*(-?\d{1,18})\s*,\s*(-?\d{1,18})\s*\]")
_VARIABLE = re.compile(
    r"\b[a-z]{1,20}[_\[( ]{0,2}(\d{1,4})[,_\]\[ ]{1,3}(\d{1,4})(?:[\])]\s*[=:]?|\s*[=:]|(?<=_\d) )"
    r" *-?(0|1|true|false)(?:\.0*)?(?![\w.]|,? ?-?\d)",
    re.I,
)


def variables(page: Page) -> Iterator[Find]:
    """`x[1,2] = 1` or `x_1_2 = 0.0`: a variable for each square, which is 1 for a queen."""
    for run in page.runs(_VARIABLE, r"[\s,;]*"):
        squares = [(int(match[1]), int(match[2])) for match in run]
        values = [match[3][0] in "1tT" for match in run]
        hints, size = page.hints, len(set(squares))
        if size < 4 or squares[size:] != squares[:-size]:
            continue  # each board names the same squares, and a log of changes does not
        if not all(values):  # the empty squares show where the board ends
            base = min(1, *map(min, squares))
            hints = hints._replace(base=base, n=max(map(max, squares)) + 1 - base)
        elif len(run) > size or len(dict(squares)) < size:
            continue  # the queens of several boards, which are read as pairs
        for first in range(0, len(run), size):
            queens = list(compress(squares, values[first : first + size]))
            start, end = run[first].start(), run[first : first + size][-1].end()
            board = from_pairs(queens, "{} variables for squares", page.line(start), hints, None)
            yield Find(start, end, board, size=len(queens))


def fen(page: Page) -> Iterator[Find]:
    """`1Q2/3Q/Q3/2Q1`."""
    for match in page.matches(_FEN):
        placement = match[0].split()[0]
        ranks = placement.split("/")
        in_list = page.before(match.start())[-2:].strip() in ("[", ",")  # as in `[2/2, 1/4]`
        if "q" in placement.lower() or (set(ranks) == {str(len(ranks))} and not in_list):
            sure = len(ranks) > 2 or match.lastgroup
            confidence = Confidence.CERTAIN if sure else Confidence.IF_ALONE
            result = from_fen(placement, page.line(match.start()))
            yield Find(*match.span(), result, confidence, len(ranks))


def sat_models(page: Page) -> Iterator[Find]:
    """`-1 2 -3 ... -16 0`: the variables in order, a row at a time, and positive for a queen."""
    for match in page.matches(_MODEL):
        literals = [int(literal) for literal in re.findall(r"-?[1-9]\d*", match[0])]
        in_order = all(abs(literal) == place for place, literal in enumerate(literals, 1))
        if not in_order or sum(literal < 0 for literal in literals) < 2:
            continue
        n, line = page.hints.n or isqrt(len(literals)), page.line(match.start())
        if n * n > len(literals):
            n = isqrt(len(literals))
        if n * n < len(literals) and n != page.hints.n:
            problem = f"this SAT model has {len(literals):,} variables, which is no square"
            advice = "with -n, the first N² are the board"
            yield Find(*match.span(), Malformed(line, f"{problem}; {advice}"))
        else:
            squares = [divmod(literal - 1, n) for literal in literals[: n * n] if literal > 0]
            yield Find(*match.span(), from_squares(n, squares, "a SAT model", line))


def csplib(page: Page) -> Iterator[Find]:
    """`letting n = 4` and `letting init = [[0, 1]]`."""
    size = next(page.matches(_LETTING_N), None)
    if size and (init := _LETTING_INIT.search(page.text)):
        line = page.line(init.start())
        pairs = [(int(row), int(col)) for row, col in _PAIR.findall(init[1])]
        stated = Hints(page.hints.base or 0, int(size[1]))
        result = from_pairs(pairs, "a {} CSPLib instance", line, stated, None)
        if len(pairs) != init[1].count("["):
            result = Malformed(line, "init holds something that is not a [row, column] pair")
        yield Find(*init.span(), result)
