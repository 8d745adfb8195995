"""Which finds count: those of the best rank, and lesser ones that are plainly more of the same."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from queens_tui.answers.reading.model import Flaw, PassedOver, Reading, excerpt
from queens_tui.answers.reading.page import Find, Page, Rank
from queens_tui.answers.reading.words import Called, called

NOT_CALLED = "nothing calls these numbers an answer"
BESIDE_A_NAME = "beside a name"

_SMALLEST_PUZZLE = 4
"""Fewer numbers than this are far more often something else."""
_AXIS = re.compile(r"\W*(?:rows?|x|y|index)\W*", re.I)


def ranked(page: Page, find: Find, heading: str | None = None, *, promote: bool = True) -> Find:
    """Let the label, or else the heading, say what the numbers are."""
    words = page.before(find.start)
    find.form += re.sub(r"[\d\s]|^[\W\d]+", "", words)
    if not any(map(str.isalpha, words)):
        words = page.heading(find.start) if heading is None else heading
        if find.rank is Rank.EXPLICIT and not words.endswith((":", "=")):
            return find
    if called(words) is Called.STATISTIC:
        return aside(find, f"it follows {excerpt(words.strip())}")
    if _AXIS.fullmatch(words) and isinstance(find.result, Reading) and _in_order(find.result):
        return aside(find, "it labels an axis")
    if promote and find.rank is Rank.BARE and called(words) is Called.ANSWER:
        find.rank = Rank.EXPLICIT
    return find


def aside(find: Find, reason: str) -> Find:
    find.rank, find.reason = Rank.ASIDE, reason
    return find


def judged(finds: list[Find], page: Page) -> Iterator[Reading | Flaw | PassedOver]:
    finds = sorted(finds, key=lambda find: find.start)
    _settle_unnamed(finds)
    counted = _counted(finds)
    _spread_to_neighbours(finds, counted, page)
    for place, find in enumerate(finds):
        if place in counted:
            yield find.result
        elif _size(find) >= _SMALLEST_PUZZLE or (isinstance(find.result, Flaw) and not find.size):
            text = " ".join(page.whole[find.start : find.end][:200].split())
            yield PassedOver(find.result.line, text, find.reason or "a surer board is in the file")


def _settle_unnamed(finds: list[Find]) -> None:
    """If one of them or of their like uses each column once, all may be boards; else none is."""
    unnamed = [find for find in finds if find.rank is Rank.UNNAMED]
    alike = [find for find in finds if find.form == BESIDE_A_NAME and find.rank is Rank.PROSE]
    believed = any(is_shuffled(find.result) for find in unnamed + alike)
    for find in unnamed:
        find.rank, find.reason = Rank.FAINT if believed else Rank.ASIDE, NOT_CALLED
        if isinstance(find.result, Reading):
            find.result = find.result.doubting(f"{NOT_CALLED}; 'Answer:' before them settles it")


def _counted(finds: Sequence[Find]) -> set[int]:
    best = max((find.rank for find in finds), default=Rank.ASIDE)
    if best is Rank.ASIDE:
        return set()
    top = {place: find for place, find in enumerate(finds) if find.rank is best}
    sizes = {find.result.n for find in top.values() if isinstance(find.result, Reading)}
    if best is Rank.FAINT and sizes:
        least = min(max(sizes), _SMALLEST_PUZZLE)
        boards = ((at, find.result) for at, find in top.items())
        return {at for at, board in boards if isinstance(board, Reading) and board.n >= least}
    return top.keys() | {
        place
        for place, find in enumerate(finds)
        if Rank.FAINT < find.rank < best and (_size(find) in sizes or _is_telling(find))
    }


def _spread_to_neighbours(finds: Sequence[Find], counted: set[int], page: Page) -> None:
    """In a run of lines that are written alike, a short or garbled one is a board gone wrong."""
    steps = list(pairwise(range(len(finds)))) if len(counted) < len(finds) else []
    for known, other in (*steps, *((second, first) for first, second in reversed(steps))):
        one, two = finds[known], finds[other]
        if known in counted and two.rank is not Rank.ASIDE and one.form and one.form == two.form:
            gap = page.whole.count("\n", min(one.end, two.end), max(one.start, two.start))
            shortest = 2 if other > known else 3  # two numbers above a list may be N and a count
            if gap < 2 and abs(one.size - two.size) < 3 and two.size >= shortest:
                counted.add(other)


def _is_telling(find: Find) -> bool:
    """The `1203` of `Solution 1203` uses each column once, by chance."""
    return is_shuffled(find.result) and (find.size > 5 or not find.form.startswith("digits"))


def _size(find: Find) -> int:
    return find.result.n if isinstance(find.result, Reading) else find.size


def is_shuffled(board: Reading | Flaw) -> bool:
    """Each column once, and not in order: hardly any statistic or label looks like that."""
    if isinstance(board, Flaw) or board.n < _SMALLEST_PUZZLE:
        return False
    return sorted(board.columns) == list(range(board.n)) and not _in_order(board)


def _in_order(board: Reading) -> bool:
    return list(board.columns) in (list(range(board.n)), list(reversed(range(board.n))))
