"""From a board to a scene: only what is in view is ever looked at."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE
from queens_tui.view.scene import Scene, Window

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def scene_of_squares(n: int, squares: Iterable[Square]) -> Scene:
    """A small board of any queens at all, even two in a row."""
    queens = frozenset(squares)
    lines = _lines_between(queens)
    attacked = frozenset(square for line in lines for square in line)
    return Scene(n, Window(0, 0, n), queens, attacked, lines=lines)


def scene_of_queens(queens: "Sequence[int] | NDArray[np.int32]", cells: int) -> Scene:
    """A whole board: its squares, or a density grid of `cells` a side if it has more."""
    n = len(queens)
    if n <= cells:
        return scene_of_squares(n, ((row, int(col)) for row, col in enumerate(queens) if col >= 0))
    from queens_tui.view.density import density_of_queens

    return Scene(n, Window(0, 0, n), density=density_of_queens(queens, cells))


def scene_of_board(
    board: Board, window: Window, cells: int, pins: Sequence[int] | None = None
) -> Scene:
    """A window on a live board."""
    if window.span > cells:
        from queens_tui.view.density import density_of_board

        return Scene(board.n, window, density=density_of_board(board, window, cells, pins))
    rows = range(window.top, window.top + window.span)
    queens = frozenset(square for row in rows if (square := (row, board.queens[row])) in window)
    attacked = frozenset(square for square in queens if board.attacks and board.conflicts(*square))
    pinned = frozenset(square for square in queens if pins and pins[square[0]] != NOWHERE)
    return Scene(board.n, window, queens, attacked, pinned, _lines_between(attacked))


def with_extra_queens(scene: Scene, extras: Iterable[Square]) -> Scene:
    """With queens that share a row, which a `Board` cannot hold."""
    shown = {square for square in extras if square in scene.window}
    if not shown or scene.density:
        return scene
    lines = _lines_between(queens := scene.queens | shown)
    attacked = scene.attacked.union(shown, *lines)
    return replace(scene, queens=queens, attacked=attacked, lines=lines)


def blaming(scene: Scene, squares: Sequence[Square]) -> Scene:
    """With the square of a mistake, and then the queens that have a part in it."""
    square, *queens = squares
    reasons = tuple((queen, square) for queen in queens if _lines_between({queen, square}))
    gone = next((queen for queen in queens if queen not in scene.queens), None)
    return replace(scene, selected=square, reasons=reasons, origin=gone or scene.origin)


def _lines_between(queens: Iterable[Square]) -> tuple[tuple[Square, Square], ...]:
    """From each queen to the next on each of its lines."""
    lines: defaultdict[tuple[int, int], list[Square]] = defaultdict(list)
    for row, col in sorted(queens):
        for line in enumerate((row, col, row + col, row - col)):
            lines[line].append((row, col))
    return tuple(pair for squares in lines.values() for pair in pairwise(squares))


def squares_between(one: Square, other: Square, window: Window, every: int = 1) -> Iterator[Square]:
    """Only those in the window, however long the line."""
    (top, left), (bottom, right) = sorted((one, other))
    if top == bottom:
        cols = range(max(left + 1, window.left), min(right, window.left + window.span), every)
        squares = ((top, col) for col in cols)
    else:
        slope = (right - left) // (bottom - top)
        rows = range(max(top + 1, window.top), min(bottom, window.top + window.span), every)
        squares = ((row, left + slope * (row - top)) for row in rows)
    return (square for square in squares if square in window)


def strokes_of(lines: Iterable[tuple[Square, Square]], window: Window) -> dict[Square, str]:
    strokes: defaultdict[Square, str] = defaultdict(str)
    for one, other in lines:
        down, across = other[0] - one[0], other[1] - one[1]
        stroke = "─" if not down else "│" if not across else "╲" if down == across else "╱"
        for square in squares_between(one, other, window):
            strokes[square] += stroke
    return {square: "".join(sorted(set(found))) for square, found in strokes.items()}
