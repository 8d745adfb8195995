"""A move's delta, as a local search works it out: from three lines left, and three lines joined."""

from typing import NamedTuple

from queens_tui.engine.board import Board, Square
from queens_tui.engine.phrases import Names


class Delta(NamedTuple):
    lines: tuple[str, str, str]
    lost: tuple[int, ...]
    """The other queens on each line through the square that she leaves."""
    gained: tuple[int, ...]

    @property
    def change(self) -> int:
        return sum(self.gained) - sum(self.lost)

    def table(self) -> list[tuple[str, str, str]]:
        counts = zip(
            ("all lines", *self.lines),
            *((sum(c), *c) for c in (self.lost, self.gained)),
            strict=True,
        )
        return [
            ("attacks on", "lost", "gained"),
            *((name, str(a), str(b)) for name, a, b in counts),
        ]


def delta_of(board: Board, square: Square, names: Names) -> Delta:
    row, col = square

    def others(at: int, own: int) -> tuple[int, ...]:
        sums = board.sums[row + at] - own
        return board.columns[at] - own, board.differences[at - row + board.n - 1] - own, sums

    lines = names.col_word, "falling diagonal", "rising diagonal"
    return Delta(lines, others(board.queens[row], 1), others(col, 0))
