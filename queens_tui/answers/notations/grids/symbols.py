"""Telling a grid's queens from its empty squares."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from queens_tui.answers.model import excerpt
from queens_tui.text import listed

Cells = Sequence[Sequence[str]]

_CROWN = re.compile(r"[\W_]*(?:q+\d*|wq|queen|true|[♛♕♚♔👑👸后皇]+)[\W_]*", re.I)
_BLANKS = frozenset({"", "0", "false", "none", "null", "nan", "empty", "no", *"._-·・□☐"})
_HEAVIEST_FIRST = "1●■★@#X*xO"


def is_crown(symbol: str) -> bool:
    return _CROWN.fullmatch(symbol) is not None


def is_blank(symbol: str) -> bool:
    """One of the usual empty squares, which may be doubled to match the width of `Q1`."""
    return symbol.lower() in _BLANKS or (len(set(symbol)) == 1 and symbol[0] in _BLANKS)


def queen_symbols(cells: Cells) -> tuple[set[str], str | None]:
    """The symbols that stand for queens, and the doubt that remains about them."""
    counts = Counter(chain.from_iterable(cells))
    chequers = _chequers(cells, counts)
    if crowns := set(filter(is_crown, counts)):
        others = counts.keys() - crowns
        if len(others) < 2 or others == chequers:
            return crowns, None
        return crowns, f"{_named(others, 'and')} were all taken for empty squares"
    marks = counts.keys() - (chequers or _ground(counts, len(cells)))
    one_a_row = {symbol for symbol in marks if counts[symbol] == len(cells) > 2}
    queens = one_a_row if len(one_a_row) == 1 else marks
    beside_blanks = all(map(is_blank, counts.keys() - marks))
    if len(marks) < 2 and (beside_blanks or one_a_row) and not any(map(is_blank, marks)):
        return queens, None
    return queens, f"{_named(queens, 'or')} was taken for a queen; writing Q for each settles it"


def _ground(counts: Counter[str], n: int) -> set[str]:
    """The empty squares of a plain grid: the usual blanks, or else the commonest symbol."""
    blanks = set(filter(is_blank, counts))
    as_rare_as_queens = len(counts) == 2 and n > 2 and sum(counts[s] for s in blanks) == n
    if blanks and not as_rare_as_queens and not (len(blanks) == len(counts) == 2):
        return blanks
    return {max(counts, key=lambda symbol: (counts[symbol], _lightness(symbol)))}


def is_chequered(cells: Cells) -> bool:
    return bool(_chequers(cells, Counter(chain.from_iterable(cells))))


def _chequers(cells: Cells, counts: Counter[str]) -> set[str]:
    """The light and the dark square of a chequered background, if there is one."""
    if len(counts) < 3:
        return set()
    light, dark = (
        Counter(chain.from_iterable(row[(y + shade) % 2 :: 2] for y, row in enumerate(cells)))
        for shade in (0, 1)
    )
    shades = [
        max(
            (symbol for symbol in own if symbol not in other and not is_crown(symbol)),
            key=lambda symbol: (counts[symbol], is_blank(symbol)),
            default=None,
        )
        for own, other in ((light, dark), (dark, light))
    ]
    found = {shade for shade in shades if shade is not None}
    covers = 2 * sum(counts[shade] for shade in found) >= counts.total()
    return found if len(found) == 2 and covers else set()


def _lightness(symbol: str) -> int:
    weight = _HEAVIEST_FIRST.find(symbol)
    return len(_HEAVIEST_FIRST) if weight < 0 else weight


def _named(symbols: set[str], joiner: str) -> str:
    return listed(map(excerpt, sorted(symbols)[:6]), joiner)
