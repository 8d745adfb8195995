"""Several values typed as one word: `4..12`, `0..1..0.25`, `8/16/32`."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import islice
from typing import TypeVar

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import is_whole, parse_whole

Number = TypeVar("Number", int, Decimal)


def whole_numbers(text: str, what: str, most: int) -> list[int]:
    """`what` names one of them, in an error. Commas that part no thousands part a list."""
    # With a piece such as `000`, a comma might be either.
    if not all(map(is_whole, re.split(r"/|\.\.", text))) and not re.search(r",0\d", text):
        text = text.replace(",", "/")
    return [parse_whole(word, what) for word in _spread(text, what, most, parse_whole)]


def words(text: str, what: str, most: int) -> list[str]:
    """Listed words stay as typed. Ranges are decimal, so that 0.1 + 0.2 is written 0.3."""
    return _spread(text, what, most, _parse_decimal)


def _spread(text: str, what: str, most: int, parse: Callable[[str, str], Number]) -> list[str]:
    values = (word for part in text.split("/") for word in _range(part, what, parse))
    if len(found := list(islice(values, most + 1))) > most:
        raise QueensError(f"{what} takes up to {most:,} values, and {text} has more")
    return found


def _range(part: str, what: str, parse: Callable[[str, str], Number]) -> Iterator[str]:
    if ".." not in part:
        yield part
        return
    first, last, *step = (Decimal(parse(end, what)) for end in part.split("..", 2))
    if not step and any(end != end.to_integral() for end in (first, last)):
        raise QueensError(f"a range of fractions needs its step, as in 0.1..0.5..0.1: not {part}")
    every = step[0] if step else 1
    if last < first or every <= 0:
        raise QueensError(f"a range goes upwards, as in 3..8 or 0..100..20, unlike {part!r}")
    while first < last:
        yield f"{first.normalize():f}"
        first += every
    yield f"{last.normalize():f}"


def _parse_decimal(text: str, what: str) -> Decimal:
    try:
        # Through a float, which bounds the exponent.
        if not text.startswith(".") and (number := Decimal(repr(float(text)))).is_finite():
            return number
    except ValueError:
        pass
    raise QueensError(f"a range of {what} is of numbers such as 0.5 or 20, not {text!r}")
