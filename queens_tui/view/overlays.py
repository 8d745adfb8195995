"""Numbers to lay over the board, and the answer to "why not here?"."""

from collections.abc import Sequence

from queens_tui.engine.board import Board, Square, is_permutation, swap_delta
from queens_tui.engine.events import NOWHERE, Event, Place
from queens_tui.engine.phrases import change_in_attacks
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.visits import Visits
from queens_tui.helpers.text import listed, plural
from queens_tui.view.scene import Grid, Overlay, OverlayKind, Window

_NAMED = 3


def overlay_of(
    kind: OverlayKind,
    board: Board,
    problem: Problem,
    window: Window,
    cells: int,
    event: Event | None = None,
    visits: Visits | None = None,
    swaps: bool = False,
) -> Overlay | None:
    """For the squares in the window; if they outnumber `cells`, for the middle one of each cell."""
    if kind is OverlayKind.NONE:
        return None
    side = min(cells, window.span)
    offsets = [(2 * cell + 1) * window.span // (2 * side) for cell in range(side)]
    rows = [window.top + offset for offset in offsets]
    cols = [window.left + offset for offset in offsets]
    exact = side == window.span
    if kind is OverlayKind.ATTACKED:
        return _attacked(board, event, rows, cols, exact)
    if kind is OverlayKind.SCORES and not board.placed:
        return Overlay(kind, "scores need a queen on the board")
    if kind is OverlayKind.SCORES:
        return _scores(board, problem, rows, cols, exact, swaps and is_permutation(board))
    if kind is OverlayKind.VISITS and visits:
        values = [visits.along(row, cols) for row in rows]
        block = visits.side
        what = "each square" if block == 1 else f"each {block}x{block} block"
        return Overlay(kind, f"visits to {what}", values, 0, max(map(max, values)))
    if kind.of_diagonals:
        return Overlay(kind, problem.names.formula("+" if kind is OverlayKind.SUMS else "-"))
    return None


def _conflicts(board: Board, rows: Sequence[int], cols: Sequence[int], extra: list[int]) -> Grid:
    """The queens on each square's three lines, plus an amount for each row."""
    sums, differences = board.sums, board.differences
    columns = [(col, board.columns[col]) for col in cols]
    grid = []
    for row, more in zip(rows, extra, strict=True):
        shift = board.n - 1 - row
        line = [on + sums[row + col] + differences[shift + col] + more for col, on in columns]
        if board.queens[row] in cols:
            line[cols.index(board.queens[row])] -= 3
        grid.append(line)
    return grid


def _attacked(
    board: Board, event: Event | None, rows: list[int], cols: list[int], exact: bool
) -> Overlay:
    values = _conflicts(board, rows, cols, [int(board.queens[row] != NOWHERE) for row in rows])
    struck: set[Square] = set()
    if exact and isinstance(event, Place):
        for y, row in enumerate(rows):
            gap = row - event.row
            for col in (event.col, event.col - gap, event.col + gap):
                x = col - cols[0]
                if board.queens[row] == NOWHERE and 0 <= x < len(cols) and values[y][x] == 1:
                    struck.add((row, col))
    high = max(map(max, values))
    return Overlay(
        OverlayKind.ATTACKED, "dark squares are attacked", values, 0, high, frozenset(struck)
    )


def _after_swaps(board: Board, rows: list[int], cols: list[int]) -> Grid:
    """A queen reaches a square by swapping with the one that has its column."""
    others = [board.queens.index(col) for col in cols]
    return [[board.attacks + swap_delta(board, row, other) for other in others] for row in rows]


def _after_moves(board: Board, rows: list[int], cols: list[int]) -> Grid:
    without = [
        board.attacks - (0 if (col := board.queens[row]) == NOWHERE else board.conflicts(row, col))
        for row in rows
    ]
    return _conflicts(board, rows, cols, without)


def _scores(
    board: Board, problem: Problem, rows: list[int], cols: list[int], exact: bool, swaps: bool
) -> Overlay:
    values = (_after_swaps if swaps else _after_moves)(board, rows, cols)
    after = f"attacks after a {'swap' if swaps else 'move'}"
    low, high = min(map(min, values)), max(map(max, values))
    if not exact:
        return Overlay(OverlayKind.SCORES, f"{after}, sampled", values, low, high)
    if board.placed < board.n:
        return Overlay(OverlayKind.SCORES, "attacks with a queen there", values, low, high)
    if board.solved:
        return Overlay(OverlayKind.SCORES, after, values, low, high)
    moves = {}
    pinned_cols = set(problem.pins or ()) if swaps else ()
    for row, line in zip(rows, values, strict=True):
        if not problem.pinned(row):
            own = board.queens[row] - cols[0]
            moves[row] = [*line[:own], high + 1, *line[own + 1 :]] if 0 <= own < len(line) else line
            if pinned_cols:
                scored = zip(cols, moves[row], strict=True)
                moves[row] = [high + 1 if col in pinned_cols else value for col, value in scored]
    best = min([high, *map(min, moves.values())])
    marked = frozenset(
        (row, cols[x])
        for row, line in moves.items()
        if best in line
        for x, value in enumerate(line)
        if value == best
    )
    helps = best < board.attacks
    judged = "" if helps else ", no better" if best == board.attacks else ", worse"
    scope = "best" if len(rows) == board.n else "best in view"
    legend = after + (f"; {scope} {best:,}{judged}" if marked else "")
    return Overlay(OverlayKind.SCORES, legend, values, low, high, marked, helps)


def why_not(
    board: Board, problem: Problem, square: Square, attackers: list[Square], swaps: bool = False
) -> str:
    """Which queens attack a square, and what moving there would do."""
    row, col = square
    here, names = board.queens[row], problem.names
    named = [
        names.row(queen[0])
        + (f" ({names.shared_line(square, queen)})" if len(attackers) < _NAMED else "")
        for queen in attackers[:_NAMED]
    ]
    if len(attackers) > _NAMED:
        named.append(plural(len(attackers) - _NAMED, "other"))
    threat = f"is attacked from {listed(named, 'and')}" if named else "is not attacked"
    name = names.square(square)
    if here == col:
        return f"The {'pinned queen' if problem.pinned(row) else 'queen'} at {name} {threat}."
    if not named and here != NOWHERE:
        threat = f"is safe if this {names.row_word}'s queen moves there"
    said = f"{name.capitalize() if ' ' in name else f'Square {name}'} {threat}."
    if problem.pinned(row):
        return f"{said} This {names.row_word}'s queen is pinned."
    if swaps and is_permutation(board):
        other = board.queens.index(col)
        if problem.pinned(other):
            return f"{said} There is no swap with {names.row(other)}, which is pinned."
        change = change_in_attacks(board.attacks, board.attacks + swap_delta(board, row, other))
        return f"{said} With a swap with {names.row(other)}, {change.lower()}."
    change = change_in_attacks(board.attacks, board.attacks + board.delta(row, col)).lower()
    if here == NOWHERE:
        return f"{said} With a queen there, {change}."
    lost, gained = board.conflicts(row, here), board.conflicts(row, col)
    return f"{said} The move loses {lost:,} and gains {gained:,}, so {change}."
