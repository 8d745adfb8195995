"""A program's answer, from what it returned or printed: one board, all of them, or their count."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.programs import printed
from queens_tui.programs.analysis.guessing import boards_among
from queens_tui.programs.analysis.layouts import is_solved

_MOST_ITEMS = 400_000


class GivenAnswer(Struct, frozen=True):
    """With no boards, blanks or count, it says that there is no solution."""

    verb: str
    """`returned` or `printed`."""
    boards: Sequence[Queens] = ()
    count: int | None = None
    listed: bool = False
    """Whether the boards came as a list of them."""
    blanks: int = 0
    """How many items of that list are no boards."""


def read_answer(result: object, text: str, n: int, uses_random: bool = False) -> GivenAnswer | None:
    """`text` is what it printed, and `uses_random` whether it drew random numbers."""
    returned, shown = (
        _from_value(_plain(result, 4), n, "returned"),
        _from_text(text, n, uses_random),
    )
    if returned and (returned.boards or returned.blanks):
        return returned
    if returned and returned.count is not None and shown and shown.boards:
        # Beside a printed board, a number is as likely to be of steps as of solutions.
        steps = uses_random and sum(map(is_solved, shown.boards)) < 2
        counts = len(shown.boards) == returned.count and not steps
        return replace(shown, count=returned.count) if counts else shown
    if returned and (returned.count or not shown):
        return returned
    return shown or (GivenAnswer("returned") if result is False else None)


def _plain(value: Any, depth: int) -> Any:
    """With arrays, iterators and objects made into lists."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, str | int | float) or value is None or not depth:
        return value
    if isinstance(value, dict):
        numbered = all(isinstance(key, int) for key in value)
        return [_plain(item, depth - 1) for item in (value.items() if numbered else value.values())]
    if isinstance(value, list | tuple | set | frozenset | Iterator):
        with suppress(Exception):  # An iterator runs the program's code.
            return [_plain(item, depth - 1) for item in islice(value, _MOST_ITEMS)]
    return [_plain(item, depth - 1) for item in getattr(value, "__dict__", {}).values()] or None


def _from_value(value: Any, n: int, verb: str) -> GivenAnswer | None:
    if type(value) is int:
        return _counted(verb, value)
    if isinstance(value, str):
        answer = _from_text(value, n)
        return answer and replace(answer, verb=verb)
    if not isinstance(value, list):
        return None
    if not value or value == [NOWHERE]:
        return GivenAnswer(verb)
    one, many = boards_among([value], n), boards_among(value, n)
    if one and (is_solved(one[0]) or not many):
        return GivenAnswer(verb, one)
    alike = len({type(item) for item in value}) == 1
    if many and alike:
        return GivenAnswer(verb, many, listed=True, blanks=len(value) - len(many))
    if (
        alike
        and isinstance(value[0], list)
        and not any(boards_among(item, n) for item in value[:3])
    ):
        return GivenAnswer(verb, listed=True, blanks=len(value))
    # A board or a list of them may come with statistics.
    parts = (_from_value(item, n, verb) for item in value[:12] if isinstance(item, list))
    found = [part for part in parts if part and part.boards]
    return max(found, key=lambda part: any(map(is_solved, part.boards)), default=None)


def _from_text(text: str, n: int, uses_random: bool = False) -> GivenAnswer | None:
    raw = printed.lines_of(text)
    lines = [line.strip() for line in raw]
    boards = (
        printed.grids(raw, n)
        or [queens for line in lines for queens in _on_line(line, n)]
        or printed.squares(text, n)
    )
    count = printed.stated_count(
        lines, n, bare=not boards or n == 1, wanders=uses_random and bool(boards)
    )
    # The boards of a search that owns up to finding nothing are only where it has been.
    reports_none = printed.says_none(lines[-n - 3 :]) and not any(map(is_solved, boards))
    if count is not None or (boards and not reports_none):
        return _counted("printed", count, boards)
    return GivenAnswer("printed") if reports_none or printed.says_none(lines) else None


def _on_line(line: str, n: int) -> Sequence[Queens]:
    value = printed.literal(line)
    found = _from_value(_plain(value, 4), n, "") if value else None
    return found.boards if found and found.boards else printed.listings(line, n)


def _counted(verb: str, count: int | None, boards: Sequence[Queens] = ()) -> GivenAnswer:
    """A negative number stands for no solution."""
    return GivenAnswer(verb, boards, None if count is None or count < 0 else count)
