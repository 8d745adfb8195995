"""The notations of chess programs and solvers: FEN, a SAT solver's model, and CSPLib's."""

import re
from collections.abc import Iterator
from math import isqrt

from queens_tui.answers.reading.boards import from_fen, from_pairs, from_squares
from queens_tui.answers.reading.model import Flaw, Hints
from queens_tui.answers.reading.page import Find, Page, Rank

_FEN = re.compile(
    r"(?<![\w/])[\dKQRBNPkqrbnp]++(?:/[\dKQRBNPkqrbnp]++)++(?![\w/])(?P<turn> [wb] [-KQkq \d]+)?"
    r"|^[Q1](?P<only> [wb] [-KQkq \d]+)",
    re.M,
)
_MODEL = re.compile(r"(?<![\w.-])-?1(?:[\s,]++(?:v +)?-?[1-9]\d{0,8}){3,}+(?:\s+(?:v +)?0\b)?")
_LETTING_N = re.compile(r"\bletting\s+n\s*(?:=|be)\s*(\d{1,18})", re.I)
_LETTING_INIT = re.compile(r"\bletting\s+init\s*(?:=|be)\s*\[((?:[\s,]|\[[-\d\s,]*\])*+)\]", re.I)
_PAIR = re.compile(r"\[\s*(-?\d{1,18})\s*,\s*(-?\d{1,18})\s*\]")


def fen(page: Page) -> Iterator[Find]:
    """`1Q2/3Q/Q3/2Q1`."""
    for match in page.matches(_FEN):
        placement = match[0].split()[0]
        ranks = placement.split("/")
        if "q" in placement.lower() or (
            set(ranks) == {str(len(ranks))}
            and page.before(match.start())[-2:].strip() not in ("[", ",")
        ):
            rank = Rank.EXPLICIT if len(ranks) > 2 or match.lastgroup else Rank.FAINT
            result = from_fen(placement, page.line(match.start()))
            yield Find(*match.span(), result, rank, len(ranks))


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
            flaw = Flaw(line, f"{problem}; with -n, the first N² are the board")
            yield Find(*match.span(), flaw, Rank.EXPLICIT)
            continue
        squares = [divmod(literal - 1, n) for literal in literals[: n * n] if literal > 0]
        board = from_squares(n, squares, "a SAT model", line)
        yield Find(*match.span(), board, Rank.EXPLICIT)


def csplib(page: Page) -> Iterator[Find]:
    """`letting n = 4` and `letting init = [[0, 1]]`."""
    size, init = _LETTING_N.search(page.text), _LETTING_INIT.search(page.text)
    if size and init:
        line = page.line(init.start())
        pairs = [(int(row), int(col)) for row, col in _PAIR.findall(init[1])]
        stated = Hints(page.hints.base or 0, int(size[1]))
        result = from_pairs(pairs, "a {} CSPLib instance", line, stated, None)
        if len(pairs) != init[1].count("["):
            result = Flaw(line, "init holds something that is not a [row, column] pair")
        yield Find(*init.span(), result, Rank.EXPLICIT)
