"""Which finds count: the surest, and lesser ones that are plainly more of the same."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from queens_tui.answers.model import Malformed, Reading, excerpt
from queens_tui.answers.notations.labels import (
    may_name_start,
    names_answer,
    names_start,
    names_statistic,
)
from queens_tui.answers.notations.page import SMALLEST_PUZZLE, Confidence, Find, Page, has_words

_NUMBER = re.compile(r"\d+")
_ROWS_BELOW = re.compile(r"(?:[^\w\0]*\n)(?:(?![^\n]*[^\W\d]{3})[^\n\0]*[\w♛♕][^\n\0]*\n+){2}")


def choose(finds: list[Find], page: Page) -> tuple[list[Find], list[Find]]:
    """Those that count, as answers or as the start, and the rest."""
    finds.sort(key=lambda find: find.start)
    for at, find in enumerate(finds):
        _read_label(find, finds[at - 1] if at else None, finds[at + 1 : at + 2], page)
    starts = {at for at, find in enumerate(finds) if find.is_start}
    counted = _surest({at: one for at, one in enumerate(finds) if not one.is_start}, page.hints.n)
    _add_neighbours(finds, counted, page)
    counted |= starts
    return (
        [find for at, find in enumerate(finds) if at in counted],
        [find for at, find in enumerate(finds) if at not in counted],
    )


def _label(find: Find, page: Page) -> str:
    before = page.before(find.start)
    return before if has_words(before) else page.heading(find.start)


def _read_label(find: Find, previous: Find | None, following: list[Find], page: Page) -> None:
    before, label = page.before(find.start), _label(find, page)
    # A line above is a label if it ends like one, or if it is short and heads bare numbers.
    short = find.confidence < Confidence.CERTAIN and not _NUMBER.search(label)
    applies = has_words(before) or label.endswith((":", "=")) or (short and label.count(" ") < 4)
    start, statistic, answer = _meaning(_NUMBER.sub("0", label))
    if statistic and applies and find.style != "grid":
        find.lower(Confidence.NEVER, f"it follows {excerpt(label.strip())}")
    elif find.numbers and len(find.numbers) > 2 and _is_axis(find, label, page):
        find.lower(Confidence.NEVER, "it only numbers the rows or the columns")
    elif previous and not label and previous.style == find.style == "line":
        if not previous.confidence and page.whole.count("\n", previous.end, find.start) < 2:
            find.lower(Confidence.NEVER, previous.reason)
    elif answer and applies and find.confidence is Confidence.LIKELY:
        find.confidence = Confidence.CERTAIN
    if find.size == page.hints.n and find.confidence is Confidence.IF_ALONE and not find.reason:
        find.confidence = Confidence.LIKELY
    if label and may_name_start(label):
        start = any(has_words(_label(later, page)) for later in following)
    find.is_start = find.confidence >= Confidence.IF_ALONE and (start or is_empty(find.board))


def _is_axis(find: Find, label: str, page: Page) -> bool:
    """By its label, or by the rows of a grid below it, even if those could not be read."""
    if find.numbers not in counting_up(find.size):
        return False
    return label.lower().startswith(("row", "n =")) or bool(_ROWS_BELOW.match(page.text, find.end))


def counting_up(n: int) -> tuple[list[int], list[int]]:
    return list(range(n)), list(range(1, n + 1))


@lru_cache(maxsize=256)
def _meaning(label: str) -> tuple[bool, bool, bool]:
    return names_start(label), names_statistic(label), names_answer(label)


def _surest(finds: dict[int, Find], n: int | None) -> set[int]:
    best = max((find.confidence for find in finds.values()), default=Confidence.NEVER)
    if best < Confidence.IF_ALONE:
        return set()
    top = {at: find.board for at, find in finds.items() if find.confidence is best}
    sizes = {at: board.n for at, board in top.items() if isinstance(board, Reading)}
    if best is Confidence.IF_ALONE and sizes:
        least = min(max(sizes.values()), SMALLEST_PUZZLE)
        return {at for at, size in sizes.items() if size >= least}
    usual = {n, *sizes.values()}
    return top.keys() | {
        at
        for at, find in finds.items()
        if find.confidence is Confidence.LIKELY and (find.size in usual or is_shuffled(find.board))
    }


def _add_neighbours(finds: Sequence[Find], counted: set[int], page: Page) -> None:
    """Among boards that are written alike, a short or garbled one is a board gone wrong."""
    steps = list(pairwise(range(len(finds)))) if len(counted) < len(finds) else []
    for known, other in (*steps, *((second, first) for first, second in reversed(steps))):
        one, two = finds[known], finds[other]
        if known in counted and two.confidence and one.style and one.style == two.style:
            gap = page.whole.count("\n", min(one.end, two.end), max(one.start, two.start))
            shortest = 2 if other > known else 3  # two numbers above a list may be N and a count
            close = gap < 2 and abs(one.size - two.size) < 3 and two.size >= shortest
            if close or (gap < 4 and one.size == two.size):
                counted.add(other)


def is_empty(board: Reading | Malformed) -> bool:
    return isinstance(board, Reading) and board.n > 0 and all(col < 0 for col in board.columns)


def uses_each_column(board: Reading | Malformed) -> bool:
    return isinstance(board, Reading) and sorted(board.columns) == list(range(board.n))


def is_shuffled(board: Reading | Malformed) -> bool:
    """Each column once, and not in order: hardly any statistic or label looks like that."""
    if isinstance(board, Malformed) or board.n < SMALLEST_PUZZLE or not uses_each_column(board):
        return False
    return any(abs(one - other) > 1 for one, other in pairwise(board.columns))
