"""Small helpers for words and numbers, written and read."""

import re
from collections.abc import Iterable

from queens_tui.helpers.errors import QueensError

EIGHTHS = " ▁▂▃▄▅▆▇█"
"""A cell that is filled from the bottom, by so many eighths."""
BRAILLE = 0x2800
BRAILLE_BITS = (0x40, 0x04, 0x02, 0x01), (0x80, 0x20, 0x10, 0x08)
"""For the left and the right dots of a character, from the bottom up."""
CODE_NAME = re.compile(r"`([^`]+)`")
"""How a sentence marks a name from a program."""
_WHOLE = re.compile(r"[\d_]+|\d{1,3}(,\d{3})+")
_LAKHS = re.compile(r"\d{1,2}(,\d\d)+,\d{3}")


def printable(text: str) -> str:
    """Spell out control characters, so that users' text cannot drive the terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def without_backticks(text: str) -> str:
    return CODE_NAME.sub(r"\1", text)


def plural(count: int, noun: str, nouns: str = "") -> str:
    """`1 queen`, `1,024 queens`."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def listed(words: Iterable[str], joiner: str = "or") -> str:
    """`a, b or c`."""
    *most, last = words
    return f"{', '.join(most)} {joiner} {last}" if most else last


def compact(value: float) -> str:
    """A number in at most five characters: `0.043`, `982`, `1,513`, `12.3k`, `45M`."""
    if value < 10_000 and value == int(value):
        return f"{int(value):,}"
    if value < 1:
        return f"{value:.3f}".rstrip("0").rstrip(".")
    for suffix in ("", "k", "M", "G", "T", "P"):
        if value < 999.5:
            return f"{value:.3g}{suffix}"
        value /= 1000
    return "huge"


def tight(value: float) -> str:
    """For a square of the board, which has no room for a comma."""
    return compact(value).replace(",", "")


def is_whole(text: str) -> bool:
    """A comma must part thousands: `4,6` is not 46."""
    return bool(_WHOLE.fullmatch(text.strip()))


def parse_whole(text: str, what: str) -> int:
    """A whole number as people type it: `8`, `1,000,000` or `1_000_000`."""
    digits = text.strip().replace(",", "").replace("_", "")
    if not ((is_whole(text) or _LAKHS.fullmatch(text.strip())) and 0 < len(digits) < 20):
        raise QueensError(f"{what} must be a whole number such as 8, not {text!r}")
    return int(digits)


def round_step(least: float, whole: bool = True) -> float:
    """The first of 1, 2, 5, 10 ... that is no less. Unless `whole`, fractions come before those."""
    powers = range(0 if whole else -9, 309)
    steps = (digit * 10.0**power for power in powers for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
