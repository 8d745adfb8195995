"""A search written out as one board after another, some of them partial."""

import re
from collections.abc import Iterator, Sequence

from queens_tui.answers.model import MAX_READ_N, Hints, Malformed, Reading
from queens_tui.answers.notations.boards import from_list
from queens_tui.answers.notations.lists import columns_in, list_at
from queens_tui.answers.notations.page import Confidence, Find, Page
from queens_tui.answers.notations.scanning import NOTATIONS, find_boards
from queens_tui.engine.phrases import Numbering
from queens_tui.helpers.errors import QueensError

_UP_TO_THREE = r"(?:-?\d{1,3}(?:(?:, ?| )-?\d{1,3}){0,2},?)"
_SHORT_LIST = re.compile(
    rf"(?<![\w\[\]])(?<!\], )\[ ?({_UP_TO_THREE}?) ?\](?!\]|,\s*\[)"
    rf"|(?:^|(?<=[:.)] ))(\(?{_UP_TO_THREE}\)?) *$",
    re.M,
)


def steps_in(text: str, hints: Hints) -> list[Reading]:
    """Without `hints.n`, N is the smallest that holds every board."""
    finds = _steps(text, hints)
    if not finds:
        raise QueensError("no board was found in it")
    numbers = {number for find in finds for number in find.numbers or ()}
    drawn = [one.board for one in finds if _is_drawn(one) and isinstance(one.board, Reading)]
    longest = max([len(find.numbers or ()) for find in finds if not _is_drawn(find)], default=0)
    n = hints.n or max([longest, *(board.n for board in drawn if not board.doubt)])
    if (base := hints.base) is None:
        from_1 = any(board.numbering is Numbering.FROM_1 for board in drawn if not board.doubt)
        early_zero = any(0 in _without_last_zeros(find.numbers or ()) for find in finds)
        base = int(from_1 or (max(numbers, default=0) >= n and not early_zero))
    if not hints.n and longest < 4 and not drawn:  # no list may have reached the last row
        n = max(n, max(numbers, default=0) + 1 - base)
    hints = hints._replace(n=min(n, MAX_READ_N) or max((b.n for b in drawn), default=0), base=base)
    boards = [_completed(find, hints) for find in _steps(text, hints)]
    return [board.indexed(hints.by) for board in boards]


def _without_last_zeros(numbers: Sequence[int]) -> Sequence[int]:
    """Where columns count from 1, the rows that are still empty may hold 0."""
    if len(numbers) < 4:
        return numbers
    return numbers[: max((at for at, number in enumerate(numbers, 1) if number), default=0)]


def _steps(text: str, hints: Hints) -> list[Find]:
    scan = find_boards(text, hints, notations=(_short_lists, *NOTATIONS))
    more = [one for one in scan.others if one.confidence >= Confidence.IF_ALONE and one.size]
    return sorted(scan.counted + more, key=lambda find: find.start)


def _short_lists(page: Page) -> Iterator[Find]:
    """`[1]` and `[1, 3]`, which would else be an index and a square."""
    found = [(one, (one[1] or one[2] or "").strip("(),")) for one in page.matches(_SHORT_LIST)]
    lists = [(one, numbers) for one, text in found if isinstance(numbers := columns_in(text), list)]
    # Outside square brackets they are lists only if they differ in length, as no squares do.
    growing = len({len(numbers) for one, numbers in lists if one[2]}) > 1
    for match, numbers in lists:
        if growing or not match[2]:
            find = list_at(page, match.span(), numbers, "[")
            yield Find(find.start, find.end, find.board, size=find.size, numbers=numbers)


def _is_drawn(find: Find) -> bool:
    """Whether it is anything but a list of columns."""
    flat_matrix = isinstance(find.board, Reading) and find.board.n < len(find.numbers or ())
    return find.numbers is None or flat_matrix


def _completed(find: Find, hints: Hints) -> Reading:
    board, n = find.board, hints.n or 0
    if find.numbers is not None and not _is_drawn(find):
        columns = [number or -1 if hints.base else number for number in find.numbers]
        board = from_list(columns + [-1] * (n - len(columns)), "list", board.line, hints)
    if isinstance(board, Malformed):
        raise QueensError(str(board))
    if board.n != n:
        raise QueensError(f"line {board.line}: this board has N = {board.n:,}, not {n:,}")
    return board
