"""Judging a board in linear time, and saying in words what is wrong with it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import index

from msgspec import Struct

from queens_tui.answers.checking.tally import LISTED, Tally, off_the_board
from queens_tui.answers.model import WORTH_NUMPY
from queens_tui.engine.arguments import columns_of, one_of, squares_of, whole
from queens_tui.engine.board import Square
from queens_tui.engine.phrases import By, Names, Numbering
from queens_tui.helpers.text import listed, plural


class BoardCheck(Struct, frozen=True):
    valid: bool
    attacks: int
    problems: tuple[str, ...]


def check_board(
    queens: Sequence[int | None],
    *,
    extras: Sequence[Square] = (),
    n: int | None = None,
    numbering: Numbering = Numbering.FROM_0,
    by: By = By.ROWS,
) -> BoardCheck:
    """Judge `queens[row] = col`, with -1 or None for an empty row.

    `extras` are further queens in rows that hold one already, and `n` is the size expected.
    By columns, each of those rows is spoken of as the column that it is.
    """
    queens, n = columns_of(queens), None if n is None else whole(n, "N")
    size = len(queens)
    extras = squares_of(extras, size)
    numbering, by = one_of(Numbering, numbering, "the numbering"), one_of(By, by, "by")
    if size >= WORTH_NUMPY:
        from queens_tui.answers.checking.bulk import tally_with_numpy

        tally = tally_with_numpy(queens, extras)
    else:
        tally = _tally(queens, extras)
    problems, names = [], Names(size, by, numbering)
    if n is not None and n != size:
        problems.append(f"The board has N = {size:,}, but N = {n:,} was asked for.")
    if tally.attacks:
        pairs = islice(_attacking_pairs(tally.attacked), LISTED)
        named = [_describe_attack(*pair, names) for pair in pairs]
        problems += named
        if more := tally.attacks - len(named):
            problems.append(f"There {'is' if more == 1 else 'are'} {plural(more, 'more attack')}.")
    if tally.empty:
        problems.append(_describe_empty(tally, names))
    return BoardCheck(not problems, tally.attacks, tuple(problems))


def _tally(queens: Sequence[int], extras: Sequence[Square]) -> Tally:
    n = len(queens)
    squares, empty = list(extras), []
    for row, col in enumerate(queens):
        if not hasattr(col, "__index__") or not -1 <= col < n:
            raise off_the_board(row, col, n)
        if col < 0:
            empty.append(row)
        else:
            squares.append((row, index(col)))
    attacks = 0
    for lines in (
        [row for row, _ in squares],
        [col for _, col in squares],
        [row - col for row, col in squares],
        [row + col for row, col in squares],
    ):
        if len(set(lines)) < len(lines):
            attacks += sum(count * (count - 1) // 2 for count in Counter(lines).values())
    return Tally(attacks, squares, len(empty), empty[:LISTED])


def _attacking_pairs(squares: Iterable[Square]) -> Iterator[tuple[Square, Square]]:
    seen: defaultdict[tuple[int, int], list[Square]] = defaultdict(list)
    for row, col in sorted(squares):
        for line in enumerate((row, col, row - col, row + col)):
            yield from ((earlier, (row, col)) for earlier in seen[line])
            seen[line].append((row, col))


def _describe_attack(first: Square, second: Square, names: Names) -> str:
    if first[0] == second[0]:
        line = names.row(first[0])
    elif first[1] == second[1]:
        line = names.col(first[1])
    else:
        line = f"a {'falling' if second[1] > first[1] else 'rising'} diagonal"
    one, other = (
        f"({name})" if " " in name else name for name in map(names.square, (first, second))
    )
    return f"Two queens share {line}: {one} and {other}."


def _describe_empty(tally: Tally, names: Names) -> str:
    labels = [names.row_label(row) for row in tally.first_empty]
    if more := tally.empty - len(labels):
        labels.append(f"{more:,} more")
    rows, verb = ("", "is") if tally.empty == 1 else ("s", "are")
    return f"{names.row_word.title()}{rows} {listed(labels, 'and')} {verb} empty."
