"""Seeing one row of text as the squares of a grid."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

_LONGEST_ROW = 50_000
_LABEL = re.compile(r"^\s*(?:[^\W\d_]{3,}[ #]*\d*\s*[:=]|[Rr]ow *\d+[,;\t]?) *")
_REMARK = re.compile(r"\s(?:<-+|←|\()\s*[^\W\d_]{2}.*|(?<=[ .][.Q01])[A-Z][a-z]{2,} [a-z].*")
"""A note beside a row, or a prompt that follows the last row on its line."""
_IN_BRACKETS = re.compile(r"[\s\[{]*[\[{]([^\[\]{}]{3,})[\]}][\]}\s,;]*")
_BOXED = re.compile(r"[\[(]([^\[\]()]{0,3})[\])]")
_AXIS_LABEL = re.compile(r"(?:row|col|column|[rcq])?[ _]?(\d{1,9})[:.)]?|([a-z])[:.)]?", re.I)
_WHOLE_FLOAT = re.compile(r"(?<=\d)\.0*(?![^\s,;])")
_WORD_CELLS = frozenset({"true", "false", "none", "null", "queen", "empty", "nan", "yes", "no"})
_FRAME = re.compile(r"[-+=_|:~*.,;\s\u2500-\u257f]*+")
_SQUARE_OR_SETTING = re.compile(
    r"[^\w.]*+[Q♛♕]?[a-z][1-9]\d?[^\w.]*| *\w+ ?= ?\d+ *| *\S ?[=:] \w\w+"
)
_NUMBER = re.compile(r"-?\d{1,18}")


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def may_be_frame(text: str) -> bool:
    """Whether a line holds only what rules and borders are drawn with."""
    return _FRAME.fullmatch(text) is not None


def cells_of(text: str) -> list[str] | None:
    """The row's squares, with any axis labels at its ends; None if it is no row of a grid."""
    if len(text) > _LONGEST_ROW:
        return None
    text = _REMARK.sub("", _LABEL.sub("", text))
    if inside := _IN_BRACKETS.fullmatch(text):
        text = inside[1]
    if _SQUARE_OR_SETTING.fullmatch(text):
        return None
    if "." in text and text.count(".") <= sum(map(text.count, "01")) > 1:
        text = _WHOLE_FLOAT.sub("", text)
    return next((cells for cells in _splittings(text) if _has_few_symbols(cells)), None)


def _splittings(text: str) -> Iterator[list[str]]:
    if len(boxes := _BOXED.findall(text)) > 1:
        around = _BOXED.sub(" ", text).split()
        if all(axis_position(label) is not None and label != "Q" for label in around):
            yield [*around[:1], *(box.strip() for box in boxes)]
    if text.count("|") > 2:
        cells = _fields(text, "|")
        yield cells[not cells[0] : len(cells) - (not cells[-1])]
    elif text.count("|") == 2 and len(framed := text.split("|")[1]) > 1 and " " in framed.strip():
        yield text.replace("|", " ").split()
    words = re.sub(r"""[|"',;]""", " ", text).split()
    if len(set(map(len, words))) == 1 < len(words) and len(words[0]) > 3:
        yield list("".join(words)) if len(set("".join(words))) == 2 else []  # side by side
    for delimiter in ",;\t":
        if text.count(delimiter) > 1 or (delimiter in text and len(text.strip()) < 5):
            yield _fields(text.replace("|", ""), delimiter)
    if len(words) > 3 or all(len(word) == 1 for word in words):
        yield words
    elif len(words) == 1:
        yield list(words[0])
    elif axis_position(words[0]) is not None and len(words) - (words[0] == words[-1]) == 2:
        yield [words[0], *words[1], *words[2:]]
    else:
        yield words


def _fields(text: str, delimiter: str) -> list[str]:
    return [field.strip(" \t\"'") for field in text.split(delimiter)]


def _has_few_symbols(cells: list[str]) -> bool:
    if not cells:
        return False
    inner = cells
    if len(cells) > 2 and axis_position(cells[0]) is not None:
        inner = cells[1:-1] if cells[0] == cells[-1] else cells[1:]
    symbols = set(inner)
    if len(symbols) > 4 or not all(map(_is_symbol, symbols)):
        return False
    if sum(map(is_number, symbols)) > 2:
        return False
    return len(symbols) < 4 or len(inner) > 5


def _is_symbol(cell: str) -> bool:
    return len(cell) <= 3 or cell.lower() in _WORD_CELLS or len(set(cell)) <= 2 < 8 - len(cell)


def axis_position(label: str) -> int | None:
    """`3`, `3:`, `row 3` and `c` all stand for 3."""
    if found := _AXIS_LABEL.fullmatch(label):
        return int(found[1]) if found[1] else ord(found[2].lower()[0]) - ord("a") + 1
    return None


def is_axis(labels: Sequence[str]) -> bool:
    """Whether labels count up or down by one. Narrow axes show only the last digit."""
    if len(labels) < 2 or len({label.isalpha() for label in labels}) > 1:
        return False
    positions = [axis_position(label) for label in labels]
    known = [position for position in positions if position is not None]
    steps = {after - before for before, after in pairwise(known)}
    return len(known) == len(labels) and steps in ({1}, {-1}, {1, -9}, {-1, 9})
