"""How squares and lines are named, and the phrases that every solver's sentences share."""

import re
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from queens_tui.engine.board import Square
from queens_tui.engine.events import Outcome
from queens_tui.helpers.text import plural


class By(StrEnum):
    """Which lines hold one queen each."""

    ROWS = "rows"
    COLUMNS = "columns"


class Numbering(StrEnum):
    FROM_0 = "0"
    FROM_1 = "1"
    CHESS = "chess"


class Convention(Struct, frozen=True):
    by: By = By.ROWS
    labels: Numbering = Numbering.FROM_0

    def unless(self, by: By | None = None, labels: Numbering | None = None) -> "Convention":
        """This, apart from whatever is given."""
        return Convention(by or self.by, labels or self.labels)

    def flags(self) -> list[str]:
        """What a command needs to have this convention."""
        by = [] if self.by is USUAL.by else ["--by", self.by.value]
        return by + ([] if self.labels is USUAL.labels else ["--labels", self.labels.value])


USUAL = Convention()


class Names(Struct, frozen=True):
    """The engine always keeps one queen a `row`. By columns, that row is shown as a column."""

    n: int
    by: By = By.ROWS
    labels: Numbering = Numbering.FROM_0

    def seen(self, square: Square) -> Square:
        """Where a square of the engine's lies on the board that is shown, or the reverse."""
        return (square[1], square[0]) if self.by is By.COLUMNS else square

    @property
    def row_word(self) -> str:
        return self._words[self.by is By.COLUMNS]

    @property
    def col_word(self) -> str:
        return self._words[self.by is By.ROWS]

    def row_label(self, row: int, digits: str = "") -> str:
        return self._label(row, self.by is By.COLUMNS, digits)

    def col_label(self, col: int, digits: str = "") -> str:
        return self._label(col, self.by is By.ROWS, digits)

    @property
    def label_width(self) -> int:
        """Of the longest column label."""
        return max(len(self.col_label(col)) for col in (0, self.n - 1))

    def short_row(self, row: int) -> str:
        return self.row(row).replace("column", "col")

    def row(self, row: int) -> str:
        return f"{self.row_word} {self.row_label(row, ',')}"

    def col(self, col: int) -> str:
        return f"{self.col_word} {self.col_label(col, ',')}"

    @lru_cache(maxsize=1024)  # noqa: B019
    def square(self, square: Square) -> str:
        row, col = self.seen(square)
        if (file := self._label(col, True)).isalpha():
            return file + self._label(row, False)
        return f"{self.row(square[0])}, {self.col(square[1])}"

    def move(self, row: int, origin: int, col: int) -> str:
        """To follow a verb, as in `Move row 2's queen from column 6 to 3`."""
        return f"{self.row(row)}'s queen from {self.col(origin)} to {self.col_label(col, ',')}"

    def diagonals(self, square: Square) -> tuple[int, int]:
        """Row - col and row + col, by the labels' numbers; file a is 1."""
        row, col = self.seen(square)
        row, col = self._number(row, False), self._number(col, True)
        return row - col, row + col

    def formula(self, sign: str) -> str:
        """What is the same all along a diagonal, such as `row + col`."""
        return f"rank {sign} file" if self.labels is Numbering.CHESS else f"row {sign} col"

    def shared_line(self, one: Square, other: Square) -> str:
        """The line on which two squares lie, such as `the diagonal row + col = 5`."""
        if one[0] == other[0]:
            return self.row(one[0])
        if one[1] == other[1]:
            return self.col(one[1])
        (difference, total), (_, other_total) = self.diagonals(one), self.diagonals(other)
        sign, value = ("+", total) if total == other_total else ("-", difference)
        return f"the diagonal {self.formula(sign)} = {value:,}"

    def clash(self, one: Square, other: Square) -> str:
        both = f"at {self.square(one)} and at {self.square(other)}"
        return f"{both} share {self.shared_line(one, other)}"

    @lru_cache(maxsize=1024)  # noqa: B019
    def reword(self, text: str) -> str:
        """Put pseudocode or prose that is written by rows and from 0 into these terms."""
        row, col = (word.replace("column", "col") for word in (self.row_word, self.col_word))
        sign = "-" if row == "rank" else "+"
        terms = {f"row{sign}col": self.formula(sign).replace(" ", "") for sign in "+-"}
        terms |= {"(row + 1)": f"({row} {sign} 1)", "(row)": f"({row})", "row = N": f"{row} = N"}
        if self.labels is not Numbering.FROM_0:
            terms["row = N"] = "rank = 0" if row == "rank" else f"{row} > N"
            terms["0 … N-1"] = "N … 1" if col == "rank" else "1 … N"
        terms |= {"column": self.col_word, "row": self.row_word, "col": col}
        pattern = f"(?:{'|'.join(map(re.escape, terms))})(?=s?(?![a-z]))"
        return re.sub(rf"(?:\b|(?=\()){pattern}", lambda found: terms[found[0]], text)

    @property
    def _words(self) -> tuple[str, str]:
        return ("rank", "file") if self.labels is Numbering.CHESS else ("row", "column")

    def _number(self, index: int, across: bool) -> int:
        if self.labels is Numbering.CHESS and not across:
            return self.n - index
        return index + (self.labels is not Numbering.FROM_0)

    def _label(self, index: int, across: bool, digits: str = "") -> str:
        if self.labels is Numbering.CHESS and across and index < 26:
            return chr(ord("a") + index)
        return format(self._number(index, across), digits)


def puzzle(n: int) -> str:
    return f"Place {plural(n, 'queen')} so that no two share a row, column or diagonal."


def solved(n: int) -> str:
    return f"Solved: the board has {plural(n, 'queen')}, and no queen attacks another."


_OUTCOMES: dict[str, str] = {
    Outcome.LOCAL_MINIMUM: "local minimum",
    Outcome.OUT_OF_BUDGET: "reached the step limit",
    Outcome.GAVE_UP: "gave up",
}


def in_words(state: str) -> str:
    """An outcome, or any other state of a run, as a person reads it."""
    return _OUTCOMES.get(state, state)


def change_in_attacks(before: int, after: int) -> str:
    if before == after:
        return f"Attacks stay at {after:,}"
    return f"Attacks {'fall' if after < before else 'rise'} from {before:,} to {after:,}"
