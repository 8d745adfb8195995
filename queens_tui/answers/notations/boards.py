"""Making a board of numbers: where they start from, how large it is, and what is left in doubt."""

import re
from array import array
from collections.abc import Iterable, Sequence
from math import isqrt
from string import ascii_lowercase

from queens_tui.answers.model import (
    MAX_READ_N,
    WORTH_NUMPY,
    Hints,
    Malformed,
    Reading,
    arranged,
    excerpt,
)
from queens_tui.engine.board import Square
from queens_tui.engine.phrases import Names, Numbering
from queens_tui.helpers.text import plural

_CHESSBOARD = 8
_NUMBERINGS = (Numbering.FROM_0, Numbering.FROM_1)


def from_squares(
    n: int,
    squares: Iterable[Square],
    read_as: str,
    line: int,
    numbering: Numbering = Numbering.FROM_0,
    doubt: str | None = None,
) -> Reading:
    columns, extras = arranged(n, sorted(set(squares)))
    return Reading(columns, read_as, line, extras, numbering, doubt)


def from_list(values: Sequence[int], kind: str, line: int, hints: Hints) -> Reading | Malformed:
    """A column for each row. They count from 0, unless N appears and 0 does not."""
    n = len(values)
    if n > MAX_READ_N:
        return Malformed(line, f"this list has more than {MAX_READ_N:,} numbers")
    low, high, has_zero, has_n = _survey(values)
    side = isqrt(n)
    if 0 <= low <= high <= 1 < n == side * side and hints.n != n:
        squares = [divmod(place, side) for place, value in enumerate(values) if value]
        if len(squares) == side > 3 or hints.n == side:
            return from_squares(side, squares, "a 0/1 matrix on one line", line)
    base = hints.base if hints.base is not None else int(has_n and not has_zero)
    if n and (low < -1 or high >= n + base or (base and has_zero)):
        stray = low if low < -1 else high if high >= n + base else 0
        short = f"; N = {hints.n} needs {hints.n} numbers" if hints.n not in (None, n) else ""
        return Malformed(
            line,
            f"{stray} is out of range: a {base}-based list of {plural(n, 'number')} "
            f"has {Names(n, hints.by).col_word}s {base} to {n - 1 + base}{short}",
        )
    doubt = None if n else "an empty list is the board of N = 0, unless it means no solutions"
    if hints.base is None and not base and low > 0:
        doubt = f"neither 0 nor {n} appears, so it may be 1-based; --base settles it"
    columns = _counted_from_0(values) if base else values
    return Reading(
        columns, f"a {base}-based {kind}", line, (), _NUMBERINGS[base], doubt, by=hints.by
    )


def _survey(values: Sequence[int]) -> tuple[int, int, bool, bool]:
    """The least and the greatest value, and whether 0 and N appear."""
    n = len(values)
    if n < WORTH_NUMPY:
        return min(values, default=0), max(values, default=0), 0 in values, n in values
    import numpy as np

    numbers = np.asarray(values)
    return int(numbers.min()), int(numbers.max()), 0 in numbers, n in numbers


def _counted_from_0(values: Sequence[int]) -> Sequence[int]:
    if len(values) < WORTH_NUMPY:
        return [max(value - 1, -1) for value in values]
    import numpy as np

    return array("i", np.maximum(np.asarray(values, np.intc) - 1, -1).tobytes())


def from_pairs(
    pairs: Sequence[Square], kind: str, line: int, hints: Hints, heading_n: int | None
) -> Reading | Malformed:
    """(row, column) of each queen. `heading_n` is the size that a heading above them gives."""
    numbers = {number for pair in pairs for number in pair}
    high = max(numbers, default=0)
    if min(numbers, default=0) < -1 or any(row < 0 for row, _ in pairs):
        return Malformed(line, f"{min(numbers)} is out of range: no row or column is negative")
    own_base = hints.base if hints.base is not None else int(0 not in numbers)
    n, size_doubt = _size(pairs, high + 1 - own_base, hints.n, heading_n)
    base = hints.base if hints.base is not None else int(own_base and high == n)
    if high >= n + base or (base and 0 in numbers) or n > MAX_READ_N:
        return _off_the_board(str(high if high >= n + base else 0), n, line, hints)
    doubts = [size_doubt] if size_doubt else []
    if hints.base is None and numbers and 0 not in numbers and (size_doubt or not base):
        doubts.append(f"no 0 appears, so it may be {1 - base}-based; --base settles it")
    if len(set(pairs)) < len(pairs):
        doubts.append("a square is named twice, and counts once")
    squares = [(row - base, col - base) for row, col in pairs if col >= 0]
    read_as = kind.format(f"{base}-based")
    return from_squares(n, squares, read_as, line, _NUMBERINGS[base], "; ".join(doubts) or None)


def from_chess_squares(
    squares: Sequence[Square], line: int, hints: Hints, heading_n: int | None
) -> Reading | Malformed:
    """(rank, file) of each queen, both from 1, with rank 1 at the bottom."""
    n, doubt = _size(squares, max(map(max, squares)), hints.n, heading_n)
    for rank, file in squares:
        if not 1 <= rank <= n or file > n or n > MAX_READ_N:
            return _off_the_board(f"{chr(ord('a') + file - 1)}{rank}", n, line, hints)
    placed = [(n - rank, file - 1) for rank, file in squares]
    return from_squares(n, placed, "algebraic squares", line, Numbering.CHESS, doubt)


def _size(
    squares: Sequence[Square], extent: int, stated: int | None, heading_n: int | None
) -> tuple[int, str | None]:
    """N for a notation that names only the queens' squares, and any doubt about it."""
    queens = len(squares)
    if stated is None and heading_n and all(max(square) <= heading_n for square in squares):
        stated = heading_n
    if queens == extent and (stated is None or stated < extent):
        return extent, None
    if stated is not None:
        return stated, None
    outside = [number for square in squares for number in square if number > queens]
    one_slip = queens > 3 and len(outside) == 1 and outside[0] > queens + 2
    if one_slip or extent > max(1000, 10 * queens):
        return queens, None
    n = _CHESSBOARD if 2 * queens <= extent < _CHESSBOARD else extent
    return n, f"the size is not given, and {n} is a guess; -n settles it"


def _off_the_board(what: str, n: int, line: int, hints: Hints) -> Malformed:
    if n > MAX_READ_N:
        return Malformed(line, f"N is more than {MAX_READ_N:,}")
    too_large = what.lstrip(ascii_lowercase) != "0"
    advice = "; -n gives a larger one" if too_large and hints.n is None else ""
    return Malformed(line, f"{what} is out of range on a board of N = {n}{advice}")


def from_fen(placement: str, line: int) -> Reading | Malformed:
    ranks = placement.split("/")
    squares = []
    for row, rank in enumerate(ranks):
        col = 0
        for part in re.findall(r"\d{1,9}|.", rank):
            if part in ("Q", "q"):
                squares.append((row, col))
            elif not part.isdecimal():
                return Malformed(line, f"this FEN holds {excerpt(part)}, which is not a queen")
            col += int(part) if part.isdecimal() else 1
        if col != len(ranks):
            covers = f"covers {plural(col, 'square')}"
            return Malformed(line, f"this FEN has {len(ranks)} ranks, but {excerpt(rank)} {covers}")
    numbering = Numbering.CHESS if len(ranks) <= 26 else Numbering.FROM_0
    return from_squares(len(ranks), squares, "FEN", line, numbering)
