"""The usual costs of a board. A local search may go by any of them."""

from collections.abc import Callable
from copy import copy
from functools import lru_cache
from itertools import product

from queens_tui.engine.board import Board, Queens, swap
from queens_tui.engine.solvers.local.neighbours import Neighbours, SwapNeighbours
from queens_tui.engine.solvers.local.scoring import LEVEL

Cost = Callable[[Board], int]
PAIRS = "attacking pairs"
_BARRED = 255


def _attacked_queens(board: Board) -> int:
    return sum(board.conflicts(*square) > 0 for square in board.squares())


def _surplus_queens(board: Board) -> int:
    lines = [*board.columns, *board.sums, *board.differences]
    return sum(lines) - len(lines) + lines.count(0)


COSTS: dict[str, Cost] = {
    PAIRS: lambda board: board.attacks,
    "attacked queens": _attacked_queens,
    "surplus queens on a line": _surplus_queens,
}


def scored_by(cost: Cost, neighbours: Neighbours) -> Neighbours:
    """The same neighbours, each scored by the change in this cost."""
    rescored, swaps = copy(neighbours), isinstance(neighbours, SwapNeighbours)
    setattr(rescored, "scores", lambda board: _scores(cost, swaps, tuple(board.queens)))  # noqa: B010
    return rescored


@lru_cache(maxsize=4096)
def _scores(cost: Cost, swaps: bool, queens: Queens) -> bytes:
    """Every loop of a program that sees a board asks about it again."""
    trial, move = Board.of(queens), swap if swaps else Board.move
    level, table = LEVEL - cost(trial), bytearray()
    for row, to in product(range(trial.n), repeat=2):
        back = to if swaps else queens[row]
        if row >= to if swaps else to == back:
            table.append(_BARRED)
            continue
        move(trial, row, to)
        table.append(level + cost(trial))
        move(trial, row, back)
    return bytes(table)
