"""One row of text as the squares of a grid, and which of the squares are queens."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise

Cells = tuple[str, ...]

_AROUND = re.compile(
    r"^\s*(?:[^\W\d_]{3,}[ #]*\d*\s*[:=]|[Rr]ow *\d+[,;\t]?) *"
    r"|\s(?:<-+|←|\()\s*[^\W\d_]{2}.*|(?<=[ .][.Q01])[A-Z][a-z]{2,} [a-z].*"
)
"""A label before a row; and a note after it, or a prompt that follows the last row on its line."""
_BOXED = re.compile(r"[\[(]([^\[\]()]{0,3})[\])]")
_AXIS_LABEL = re.compile(r"(?:row|col|column|[rcq])?[ _]?(\d{1,9})[:.)]?|([a-z])[:.)]?", re.I)
_NO_ROW = re.compile(r"[^\w.]*+[Q♛♕]?[a-z][1-9]\d?[^\w.]*| *\w+ ?= ?\d+ *| *\S ?[=:] \w\w+")
"""A square such as `b4`, a setting such as `N = 8`, or a key such as `Q = queen`."""
_BORDER = re.compile(r"\s*([\u250c-\u257f])(?!\1)[\u2500-\u257f]{2,}\s*")
"""Unbroken lines of a box, from a corner or a joint."""
FRAME = re.compile(r"[-+=_|:~*.,;\s\u2500-\u257f]*+")
CROWN = re.compile(r"[\W_]*(?:q+\d*|wq|queen|true|[♛♕♚♔👑👸后皇]+)[\W_]*", re.I)
_BLANKS = frozenset({"", "0", "false", "none", "null", "nan", "empty", "no", *"._-·・□☐"})
_HEAVIEST_FIRST = "1●■★@#X*xO"


@lru_cache(maxsize=1024)  # a file of grids repeats the same few rows
def cells_of(text: str) -> Cells:
    """The row's squares, with any axis labels at its ends; none if it is no row of a grid."""
    if len(text) > 50_000 or _BORDER.fullmatch(text):
        return ()
    text = re.sub(r"^[\s\[{]*[\[{]([^\[\]{}]{3,})[\]}][\]}\s,;]*$", r"\1", _AROUND.sub("", text))
    if "." in text and text.count(".") <= sum(map(text.count, "01")) > 1:
        text = re.sub(r"(?<=\d)\.0*(?![^\s,;])", "", text)
    splittings = [] if _NO_ROW.fullmatch(text) else _splittings(text)
    return next((tuple(cells) for cells in splittings if _has_few_symbols(cells)), ())


def _splittings(text: str) -> Iterator[list[str]]:
    if len(boxes := _BOXED.findall(text)) > 1:
        around = _BOXED.sub(" ", text).split()
        if all(_AXIS_LABEL.fullmatch(label) and label != "Q" for label in around):
            yield [*around[:1], *(box.strip() for box in boxes)]
    if text.count("|") > 2:
        first, second, *_, last = fields = text.split("|")
        cells = [cell.strip() for cell in fields]
        # With no bars at the sides, a blank at each end is a square and not a margin.
        open_sides = len(first) == len(last) >= max(1, len(second) - 1) and not is_number(cells[-1])
        yield cells if open_sides else cells[not cells[0] : len(cells) - (not cells[-1])]
    words = re.sub(r"""[|"',;]""", " ", text).split()
    side_by_side = len(set(map(len, words))) == 1 < len(words) and len(words[0]) > 3
    if side_by_side and len(set("".join(words))) == 2:
        yield list("".join(words))
    for delimiter in ",;\t":
        if text.count(delimiter) > 1 or (delimiter in text and len(text.strip()) < 5):
            yield [cell.strip(" \t\"'|") for cell in text.split(delimiter)]
    if len(words) == 1:
        yield list(words[0])
    elif words and _AXIS_LABEL.fullmatch(words[0]) and len(words) - (words[0] == words[-1]) == 2:
        yield [words[0], *words[1], *words[2:]]
    yield words if len(words) > 1 else []


def _has_few_symbols(cells: list[str]) -> bool:
    if len(cells) > 2 and _AXIS_LABEL.fullmatch(cells[0]):
        cells = cells[1:-1] if cells[0] == cells[-1] else cells[1:]
    symbols = set(cells)
    short = (len(s) < 4 or (len(s) < 6 and (len(set(s)) < 3 or _is_usual(s))) for s in symbols)
    return 0 < len(symbols) < 4 + (len(cells) > 5) and all(short) and len(numbers_in(symbols)) < 3


def is_number(cell: str) -> bool:
    return len(cell) < 19 and cell.removeprefix("-").isdecimal()


def numbers_in(symbols: set[str]) -> set[str]:
    return set(filter(is_number, symbols))


def is_blank(symbol: str) -> bool:
    """One of the usual empty squares, which may be doubled to match the width of `Q1`."""
    return symbol.lower() in _BLANKS or (len(set(symbol)) == 1 and symbol[0] in _BLANKS)


def _is_usual(symbol: str) -> bool:
    return is_blank(symbol) or CROWN.fullmatch(symbol) is not None


def is_axis(labels: Sequence[str]) -> bool:
    """Whether labels count up or down by one. Narrow axes show only the last digit."""
    found = [_AXIS_LABEL.fullmatch(label) for label in labels]
    places = [int(one[1]) if one[1] else 1000 + ord(one[2].lower()[0]) for one in found if one]
    steps = {after - before for before, after in pairwise(places)}
    return all(found) and steps in ({1}, {-1}, {1, -9}, {-1, 9})


def queen_symbols(rows: Sequence[Cells]) -> tuple[set[str], set[str]]:
    """The symbols that stand for queens; and any that had to be guessed, as queens or not."""
    counts, n = Counter(chain.from_iterable(rows)), len(rows)
    crowns, ground = set(filter(CROWN.fullmatch, counts)), set(filter(is_blank, counts))

    def commonest(symbols: set[str]) -> set[str]:
        weight = _HEAVIEST_FIRST + "".join(sorted(symbols))
        return set(sorted(symbols, key=lambda s: (counts[s], is_blank(s), weight.find(s)))[-1:])

    # On a chequered board, the light and the dark squares each have a symbol of their own.
    light, dark = ({*chain(*(r[(y + k) % 2 :: 2] for y, r in enumerate(rows)))} for k in (0, 1))
    shades = commonest(light - dark - crowns) | commonest(dark - light - crowns)
    if len(shades) == 2 < len(counts) and 2 * sum(map(counts.__getitem__, shades)) >= n * n:
        ground = shades
    elif crowns:
        ground = commonest(counts.keys() - crowns)
    elif not ground or (len(counts) == 2 and (len(ground) == 2 or counts[min(ground)] == n > 2)):
        ground = commonest(set(counts))
    marks = counts.keys() - ground
    one_a_row = {symbol for symbol in marks if counts[symbol] == n > 2}
    queens = crowns or (one_a_row if len(one_a_row) == 1 else marks)
    plain = len(marks) < 2 and (one_a_row or ground == shades or all(map(is_blank, ground)))
    return queens, marks - crowns if crowns or not plain or any(map(is_blank, marks)) else set()
