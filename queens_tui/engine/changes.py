"""What a change is, and how it is written after `--at STEP`."""

import re

from msgspec import Struct

from queens_tui.engine.board import Square
from queens_tui.engine.phrases import Names, Numbering
from queens_tui.helpers.errors import QueensError

_NUMBERS = re.compile(r"\(?\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)?")
_CHESS = re.compile(r"([a-z])(\d{1,9})", re.IGNORECASE)


class Change(Struct, frozen=True):
    """After `step`, a queen goes to `square`, or else `algorithm` takes the board over."""

    step: int
    algorithm: str = ""
    square: Square | None = None

    def text(self, names: Names) -> str:
        if self.square is None:
            return self.algorithm
        if (named := names.square(self.square)).isalnum():
            return named
        row, col = names.seen(self.square)
        upright = Names(names.n, labels=names.labels)
        return f"{upright.row_label(row)},{upright.col_label(col)}"


def parse_change(step: int, text: str, names: Names) -> Change:
    """A square is named as it is shown: by row and column, or as in chess."""
    n, text = names.n, text.strip()
    if chess := _CHESS.fullmatch(text):
        row, col = n - int(chess[2]), ord(chess[1].lower()) - ord("a")
    elif numbers := _NUMBERS.fullmatch(text):
        first = int(names.labels is not Numbering.FROM_0)
        row, col = int(numbers[1]) - first, int(numbers[2]) - first
        if names.labels is Numbering.CHESS:
            row = n - 1 - row
    elif text[:1].isalpha():
        return Change(step, text)
    else:
        raise QueensError(f"a change is an algorithm or a square, such as 0,3, and not {text!r}")
    if not (0 <= row < n and 0 <= col < n):
        raise QueensError(f"the square {text} is off the board")
    return Change(step, square=names.seen((row, col)))
