"""What there is to draw of a board, for the screen and for pictures alike."""

from enum import StrEnum

from msgspec import Struct

from queens_tui.engine.board import Square

Grid = list[list[int]]


class OverlayKind(StrEnum):
    NONE = "none"
    ATTACKED = "attacked"
    SCORES = "scores"
    VISITS = "visits"
    DIAGONALS = "diagonals"


class Window(Struct, frozen=True):
    """The square part of the board that is in view."""

    top: int
    left: int
    span: int

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] - self.top < self.span and 0 <= square[1] - self.left < self.span

    @classmethod
    def around(cls, centre: Square, span: int, n: int) -> "Window":
        """The window of this span that is nearest to being centred on a square."""
        top, left = (max(0, min(n - span, middle - span // 2)) for middle in centre)
        return cls(top, left, span)

    @property
    def centre(self) -> Square:
        return self.top + self.span // 2, self.left + self.span // 2

    def showing(self, square: Square, n: int) -> "Window":
        """This window, moved if it must be to show a square."""
        return self if square in self else Window.around(square, self.span, n)


class Overlay(Struct, frozen=True):
    """A number for each cell of the scene.

    ATTACKED: how many queens attack the square. SCORES: the board's attacks once that row's queen
    is moved there. VISITS: how often it was tried. DIAGONALS has no values: row - col and
    row + col follow from the square.
    """

    kind: OverlayKind
    legend: str
    values: Grid = []
    low: int = 0
    high: int = 0
    marked: frozenset[Square] = frozenset()
    """The best moves under SCORES; the squares just struck out under ATTACKED."""
    helps: bool = True
    """Whether the best moves are any good."""

    def heat(self, value: int) -> float:
        """From 0 to 1. Hot is a move to few attacks, or a much attacked or tried square."""
        share = min(1, max(0, (value - self.low) / max(1, self.high - self.low)))
        return 1 - share if self.kind is OverlayKind.SCORES else share


class Density(Struct, frozen=True):
    """A board too large for single squares, as a square grid of cells."""

    counts: Grid
    attacked: frozenset[tuple[int, int]]
    """The (y, x) of each cell that holds an attacked queen."""
    pinned: frozenset[tuple[int, int]] = frozenset()


class Scene(Struct, frozen=True):
    """A window on a board. With `density` set, the queens and lines are left empty."""

    n: int
    window: Window
    queens: frozenset[Square] = frozenset()
    attacked: frozenset[Square] = frozenset()
    pinned: frozenset[Square] = frozenset()
    lines: tuple[tuple[Square, Square], ...] = ()
    """Lines of attack, from queen to queen."""
    density: Density | None = None
    overlay: Overlay | None = None
    last: Square | None = None
    """Where the latest step put a queen."""
    origin: Square | None = None
    """The square that the latest step took a queen from."""
    refused: Square | None = None
    reasons: tuple[tuple[Square, Square], ...] = ()
    """Lines from an attacker to the refused or the selected square."""
    selected: Square | None = None
    dead_row: int | None = None
    """A row that is left with no open square."""
