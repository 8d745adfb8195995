"""How often a run has tried each square."""

from collections.abc import Iterable

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Load, Move, Place, Reject, Swap

_MOST_ACROSS = 100


class Visits:
    """On a large board, it counts by square blocks of `side`."""

    def __init__(self, n: int) -> None:
        self.side = max(1, -(-n // _MOST_ACROSS))
        across = -(-n // self.side)
        self._counts = [[0] * across for _ in range(across)]

    def add(self, events: Iterable[Event]) -> None:
        counts, side = self._counts, self.side
        for event in events:
            if type(event) is Reject or type(event) is Place or type(event) is Move:
                if side == 1:  # Dividing by 1 would take a twentieth of a whole run's time.
                    counts[event.row][event.col] += 1
                else:
                    counts[event.row // side][event.col // side] += 1
            elif type(event) is Load:
                for row, col in enumerate(event.queens):
                    if col >= 0:
                        counts[row // side][col // side] += 1

    def add_swap(self, board: Board, event: Swap) -> None:
        """A swap names only rows, so its squares are read off the board after it."""
        for row in (event.row, event.other):
            self._counts[row // self.side][board.queens[row] // self.side] += 1

    def along(self, row: int, cols: Iterable[int]) -> list[int]:
        counts = self._counts[row // self.side]
        return [counts[col // self.side] for col in cols]
