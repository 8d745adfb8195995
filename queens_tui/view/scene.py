"""What there is to draw of a board, for the screen and for pictures alike."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Square
from queens_tui.engine.phrases import By, Convention, Names, Numbering

Grid = list[list[int]]


class OverlayKind(StrEnum):
    NONE = "none"
    ATTACKED = "attacked"
    SCORES = "scores"
    VISITS = "visits"
    DIAGONALS = "diagonals"
    SUMS = "sums"
    """On the screen, `DIAGONALS` shows row - col, and this row + col."""

    @property
    def of_diagonals(self) -> bool:
        return self in (OverlayKind.DIAGONALS, OverlayKind.SUMS)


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

    def seen(self, by: By) -> "Window":
        return Window(self.left, self.top, self.span) if by is By.COLUMNS else self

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
    """The square that the latest step took a queen from, or would have."""
    refused: Square | None = None
    reasons: tuple[tuple[Square, Square], ...] = ()
    """Lines from an attacker to the refused or the selected square."""
    selected: Square | None = None
    dead_line: tuple[Square, Square] | None = None
    """The ends of a row that is left with no open square."""
    counts: dict[Square, int] = {}
    """The attackers of the squares that the latest step chose among."""
    labels: Numbering = Numbering.FROM_0
    partner: tuple[Square, Square] | None = None
    """In a swap, where the second queen comes from and goes, or would have gone."""
    barred: dict[Square, str] = {}
    """Squares that are ruled out for now, each with its label, such as a remaining tenure."""
    marked: frozenset[Square] = frozenset()
    """The squares that a lesson's text or a hint speaks of."""

    @property
    def solved(self) -> bool:
        return len(self.queens) == self.n and not self.attacked

    @property
    def moves(self) -> list[tuple[Square, Square]]:
        """From where to where the latest step took each queen, or would have."""
        goal = self.last or self.refused
        first = (self.origin, goal) if self.origin and goal and self.origin != goal else None
        return [move for move in (first, self.partner) if move]

    @property
    def origins(self) -> list[Square]:
        return self._with_partner(self.origin, 0)

    @property
    def landings(self) -> list[Square]:
        return self._with_partner(self.last, 1)

    @property
    def refusals(self) -> list[Square]:
        return [self.refused] if self.refused and self.last else self._with_partner(self.refused, 1)

    def _with_partner(self, square: Square | None, end: int) -> list[Square]:
        if square is None:
            return []
        return [square, self.partner[end]] if self.partner else [square]

    @property
    def names(self) -> Names:
        return Names(self.n, labels=self.labels)

    @property
    def overlaid(self) -> bool:
        return self.overlay is not None and bool(
            self.overlay.values or self.overlay.kind.of_diagonals
        )

    @property
    def lettered(self) -> bool:
        """Whether an overlay puts a number on every square."""
        return self.overlaid and self.overlay is not None and self.overlay.kind != "attacked"

    def seen(self, convention: Convention) -> "Scene":
        """A scene in the engine's terms, as it looks by rows or by columns."""
        if convention.by is By.ROWS:
            return replace(self, labels=convention.labels)
        density, overlay = self.density, self.overlay
        if density:
            marks = map(_flip_all, (density.attacked, density.pinned))
            density = Density(_transposed(density.counts), *marks)
        if overlay:
            values, marked = _transposed(overlay.values), _flip_all(overlay.marked)
            overlay = replace(overlay, values=values, marked=marked)
        return Scene(
            n=self.n,
            window=self.window.seen(convention.by),
            queens=_flip_all(self.queens),
            attacked=_flip_all(self.attacked),
            pinned=_flip_all(self.pinned),
            lines=tuple(map(_flip_ends, self.lines)),
            density=density,
            overlay=overlay,
            last=self.last and self.last[::-1],
            origin=self.origin and self.origin[::-1],
            refused=self.refused and self.refused[::-1],
            reasons=tuple(map(_flip_ends, self.reasons)),
            selected=self.selected and self.selected[::-1],
            dead_line=self.dead_line and _flip_ends(self.dead_line),
            counts={square[::-1]: count for square, count in self.counts.items()},
            labels=convention.labels,
            partner=self.partner and _flip_ends(self.partner),
            barred={square[::-1]: label for square, label in self.barred.items()},
            marked=_flip_all(self.marked),
        )


def _flip_all(squares: frozenset[Square]) -> frozenset[Square]:
    return frozenset(square[::-1] for square in squares)


def _flip_ends(line: tuple[Square, Square]) -> tuple[Square, Square]:
    return line[0][::-1], line[1][::-1]


def _transposed(grid: Grid) -> Grid:
    return list(map(list, zip(*grid, strict=True)))
