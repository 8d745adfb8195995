"""What is to be solved: a size, and any queens that are given."""

from collections.abc import Sequence

from msgspec import Struct

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.phrases import Convention, Names
from queens_tui.helpers.errors import QueensError

UNSOLVABLE = (2, 3)
DEFAULT_N = 8
MAX_LISTED_N = 14
MAX_COUNTED_N = 27
MAX_RACED_N = 10_000
MAX_WATCHED_N = 1_000_000
MAX_SOLVED_N = 1_000_000_000


def check_size(n: int) -> None:
    if not 1 <= n <= MAX_WATCHED_N:
        limit = "from 1" if n < 1 else f"up to {MAX_WATCHED_N:,}"
        raise QueensError(f"the screen takes N {limit}, not {n:,}")


class Problem(Struct, frozen=True):
    """`pins` must stay. `start` is the full board that local search begins on."""

    n: int
    pins: tuple[int, ...] | None = None
    start: tuple[int, ...] | None = None
    convention: Convention = Convention()
    any_n: bool = False
    """Nobody asked for this N, so a program with an N of its own may have that instead."""

    def __post_init__(self) -> None:
        if self.n < 0:
            raise QueensError(f"N cannot be negative, and {self.n} is")
        for given in (self.pins, self.start):
            if given is not None:
                self._check_fits(given)
        if self.pins and (pair := Board.of(self.pins).first_attack()):
            raise QueensError(
                f"two pinned queens attack each other: those {self.names.clash(*pair)}"
            )
        if self.start:
            self._check_start(self.start)

    @property
    def names(self) -> Names:
        return Names(self.n, self.convention.by, self.convention.labels)

    def board(self) -> Board:
        """The board at step 0."""
        given = self.start or self.pins
        return Board.of(given) if given else Board(self.n)

    def pinned(self, row: int) -> bool:
        return self.pins is not None and self.pins[row] != NOWHERE

    def free_rows(self) -> Sequence[int]:
        if self.pins is None:
            return range(self.n)
        return [row for row, col in enumerate(self.pins) if col == NOWHERE]

    def _check_fits(self, queens: tuple[int, ...]) -> None:
        names = self.names
        if len(queens) != self.n:
            raise QueensError(
                f"the board has {len(queens):,} {names.row_word}s, but N is {self.n:,}"
            )
        for row, col in enumerate(queens):
            if not NOWHERE <= col < self.n:
                raise QueensError(
                    f"{names.row(row)} has its queen in {names.col(col)}, off the board"
                )

    def _check_start(self, start: tuple[int, ...]) -> None:
        names = self.names
        if NOWHERE in start:
            raise QueensError(
                f"local search starts on a full board, but {names.row(start.index(NOWHERE))} is "
                "empty; --pin completes a partial one"
            )
        for row, pin in enumerate(self.pins or ()):
            if pin not in (NOWHERE, start[row]):
                raise QueensError(
                    f"{names.row(row)} is pinned to {names.col(pin)}, "
                    f"but starts in {names.col(start[row])}"
                )
