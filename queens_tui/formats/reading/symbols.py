"""Telling a grid's queens from its empty squares."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from queens_tui.formats.reading.model import excerpt
from queens_tui.text import listed

Cells = Sequence[Sequence[str]]

_CROWNS = frozenset("Qq♛♕♚♔👑👸后皇")
_BLANKS = frozenset({"", "0", "false", "none", "null", "nan", "empty", "no", *"._-·・□☐"})
_HEAVIEST_FIRST = "1●■★@#X*xO"


def is_crown(symbol: str) -> bool:
    return not _CROWNS.isdisjoint(symbol) or symbol.lower() == "true"


def is_blank(symbol: str) -> bool:
    return symbol.lower() in _BLANKS


def queen_symbols(cells: Cells) -> tuple[set[str], str | None]:
    """The symbols that stand for queens, and the doubt that remains about them."""
    counts = Counter(chain.from_iterable(cells))
    queens = {symbol for symbol in counts if is_crown(symbol)}
    if queens:
        others = counts.keys() - queens
        if len(others) < 2 or others == _chequers(cells, counts):
            return queens, None
        return queens, f"{_named(others, 'and')} were all taken for empty squares"
    candidates = counts.keys() - _chequers(cells, counts)
    if candidates == counts.keys() and any(map(is_blank, counts)):
        candidates = {symbol for symbol in counts if not is_blank(symbol)}
        if len(candidates) < 2:
            return candidates, None
    elif candidates == counts.keys():
        candidates.remove(max(counts, key=lambda symbol: (counts[symbol], _lightness(symbol))))
    one_each = [symbol for symbol in candidates if counts[symbol] == len(cells)]
    queens = set(one_each) if len(one_each) == 1 else candidates
    if len(candidates) == len(one_each) == 1 and len(cells) > 2:
        return queens, None
    taken = _named(queens, "or") if queens else "no symbol"
    return queens, f"{taken} was taken for a queen; writing Q for each settles it"


def _chequers(cells: Cells, counts: Counter[str]) -> set[str]:
    """The light and the dark square of a chequered background, if there is one."""
    if len(counts) < 3:
        return set()
    light, dark = (
        Counter(chain.from_iterable(row[(y + shade) % 2 :: 2] for y, row in enumerate(cells)))
        for shade in (0, 1)
    )
    shades = [
        next((s for s, _ in own.most_common() if s not in other and not is_crown(s)), None)
        for own, other in ((light, dark), (dark, light))
    ]
    return set() if None in shades else {shade for shade in shades if shade is not None}


def _lightness(symbol: str) -> int:
    weight = _HEAVIEST_FIRST.find(symbol)
    return len(_HEAVIEST_FIRST) if weight < 0 else weight


def _named(symbols: set[str], joiner: str) -> str:
    return listed(map(excerpt, sorted(symbols)[:6]), joiner)
