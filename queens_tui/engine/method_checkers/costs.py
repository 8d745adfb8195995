"""The usual costs of a board. A local search may go by any of them."""

from collections.abc import Callable
from copy import copy
from itertools import product

from queens_tui.engine.board import Board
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
    swaps = isinstance(neighbours, SwapNeighbours)

    def scores(board: Board) -> bytes:
        level, table, trial = LEVEL - cost(board), bytearray(), Board.of(board.queens)
        for row, to in product(range(board.n), repeat=2):
            back = to if swaps else board.queens[row]
            if row >= to if swaps else to == back:
                table.append(_BARRED)
                continue
            neighbours.move_to(trial, row, to)
            table.append(level + cost(trial))
            neighbours.move_to(trial, row, back)
        return bytes(table)

    rescored = copy(neighbours)
    setattr(rescored, "scores", scores)  # noqa: B010
    return rescored
