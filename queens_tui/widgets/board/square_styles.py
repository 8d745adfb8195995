"""From a scene to the style of each of its squares."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from msgspec.structs import replace

from queens_tui.engine.board import Square
from queens_tui.engine.phrases import Names
from queens_tui.text import tight
from queens_tui.view.compose import squares_between, strokes_of
from queens_tui.view.scene import Overlay, OverlayKind, Scene, Window
from queens_tui.widgets.board.geometry import Geometry
from queens_tui.widgets.board.squares import Piece, SquareStyle
from queens_tui.widgets.palette import Pair, Palette

HOTTEST = 4


def heat_of(overlay: Overlay, value: int) -> int:
    """From 0 to `HOTTEST`. A square that is attacked or visited at all is never cold."""
    heat = HOTTEST * overlay.heat(value)
    return round(heat) if overlay.kind is OverlayKind.SCORES else ceil(heat)


def heat_papers(kind: OverlayKind, heat: int, palette: Palette) -> Pair:
    if kind is OverlayKind.ATTACKED:
        return palette.quiet if heat else palette.open
    return palette.heats[heat]


class Styles:
    """Each mark is laid over those before it, and none over a queen."""

    def __init__(self, scene: Scene, geometry: Geometry, palette: Palette) -> None:
        self._scene, self._geometry, self._palette = scene, geometry, palette
        self._overlaid, self._lettered = scene.overlaid, scene.lettered
        self.rows = self._ground()
        self._overlay_marks()
        self._lines()
        self._step_marks()
        self._barred()
        self._queens()
        self._links()
        self._marked()
        self._paint([scene.selected], palette.cursor, corners=True, strokes="")

    def slide(self, share: float) -> None:
        """Put each queen that has just moved back, to this share of its way."""
        for origin, last in self._scene.moves:
            if last in self._scene.queens:
                self._slide(origin, last, share)

    def _slide(self, origin: Square, last: Square, share: float) -> None:
        geometry = self._geometry
        self._change(last, piece=None, links=frozenset())
        axis = int(origin[0] == last[0])
        size = geometry.width if axis else geometry.height
        place = origin[axis] + (last[axis] - origin[axis]) * share
        index, offset = divmod(round(place * size), size)
        for at, shift in ((index, offset), (index + 1, offset - size))[: 1 + bool(offset)]:
            square, moved = ((last[0], at), (0, shift)) if axis else ((at, last[1]), (shift, 0))
            self._change(square, piece=Piece.QUEEN, shift=moved, text=(), strokes="")

    def _change(self, square: Square | None, **changes: object) -> None:
        window = self._scene.window
        if square is not None and square in window:
            line, x = self.rows[square[0] - window.top], square[1] - window.left
            line[x] = replace(line[x], **changes)

    def _paint(self, squares: Iterable[Square | None], paper: str | Pair, **more: object) -> None:
        for square in filter(None, squares):
            colour = paper if isinstance(paper, str) else paper[sum(square) % 2]
            self._change(square, paper=colour, ink=self._palette.ink_on(colour), **more)

    def _label(self, squares: Iterable[Square], paper: Pair, *text: str) -> None:
        """Under an overlay's numbers, only the colour is shown."""
        marks = {} if self._lettered else {"text": text, "strokes": ""}
        self._paint(squares, paper, bold=True, **marks)

    def _ground(self) -> list[list[SquareStyle]]:
        """The empty squares, with any overlay."""
        scene, palette = self._scene, self._palette
        window, overlay = scene.window, scene.overlay
        rows = range(window.top, window.top + window.span)
        cols = range(window.left, window.left + window.span)
        if overlay is None or not self._overlaid:
            plain = [SquareStyle(paper, palette.ink_on(paper)) for paper in palette.squares]
            return [[plain[(row + col) % 2] for col in cols] for row in rows]
        if overlay.kind.of_diagonals:
            stripes = _diagonals(overlay.kind, scene.names, window, self._geometry, palette)
            return list(map(list, stripes))
        # Numbers are written only if every one fits, and has a space before the next.
        written = len(tight(overlay.high)) < self._geometry.width
        by_value = {
            value: _overlaid(overlay.kind, heat_of(overlay, value), value, written, palette)
            for value in set().union(*overlay.values)
        }
        return [
            [by_value[value][(row + col) % 2] for col, value in zip(cols, line, strict=True)]
            for row, line in zip(rows, overlay.values, strict=True)
        ]

    def _overlay_marks(self) -> None:
        scene, palette = self._scene, self._palette
        overlay, window = scene.overlay, scene.window
        for square in overlay.marked if overlay else ():
            if overlay and overlay.kind is OverlayKind.SCORES:
                (score,) = self._style_at(square).text
                text = f"({score})" if len(score) <= self._geometry.width - 2 else score
                self._change(square, bold=True, text=(text if score.isdecimal() else "*",))
                self._paint(([square] if overlay.helps else []), palette.best)
            else:
                self._paint([square], palette.trail, text=("×",), bold=True)
        if scene.dead_line:
            dead = (*scene.dead_line, *squares_between(*scene.dead_line, window))
            self._paint(dead, palette.blame, text=("×",), bold=True)

    def _lines(self) -> None:
        scene, palette = self._scene, self._palette
        ink = palette.line if self._geometry.height > 1 else palette.soft_line
        lines = () if self._lettered else (*scene.lines, *scene.reasons)
        for square, strokes in strokes_of(lines, scene.window).items():
            self._change(square, strokes=strokes, stroke_ink=ink, text=())
        if self._lettered:
            self._paint(strokes_of(scene.reasons, scene.window), palette.blame)

    def _step_marks(self) -> None:
        scene, palette = self._scene, self._palette
        origin = scene.origin
        if origin != (scene.last or scene.refused):
            self._label(scene.origins, palette.trail, "○")
        for start, goal in scene.moves if not self._lettered else ():
            arrow = "←→"[goal > start] if goal[0] == start[0] else "↑↓"[goal > start]
            ink = palette.accent if scene.last else palette.muted
            for square in squares_between(start, goal, scene.window):
                # A line of attack is never broken for an arrow.
                if not self._style_at(square).strokes:
                    self._change(square, text=(arrow,), ink=ink, bold=True)
        fewest = min(scene.counts.values(), default=0)
        for square, count in scene.counts.items() if not self._lettered else ():
            paper = palette.open if count == fewest and len(scene.counts) > 1 else palette.trail
            text = ("○" if square == origin and self._geometry.width > 2 else "") + tight(count)
            self._label([square], paper, text)
        self._label(scene.refusals, palette.blame, *_cross(self._geometry))

    def _barred(self) -> None:
        for square, label in self._scene.barred.items():
            left = "○" if square in self._scene.origins else ""
            fitting = (text for text in (left + label, label) if len(text) < self._geometry.width)
            text = next(fitting, label if label.isdecimal() else label[0])
            self._label([square], self._palette.blame, text)

    def _queens(self) -> None:
        scene, palette = self._scene, self._palette
        landings = scene.landings
        blamed = {attacker for attacker, _ in scene.reasons}
        for square in scene.queens:
            paper: str | Pair = palette.squares
            piece = Piece.ATTACKED if square in scene.attacked else Piece.QUEEN
            if square in scene.pinned:
                piece, paper = Piece.PINNED, palette.pin
            elif square in landings:
                paper = palette.landing
            elif square in scene.attacked:
                paper = palette.attack
            elif square in blamed and self._geometry.height > 1:
                paper = palette.blame
            elif self._overlaid or self._geometry.height == 1:
                paper = palette.plate
            self._paint([square], paper, piece=piece, text=(), strokes="")

    def _links(self) -> None:
        scene = self._scene
        for one, other in (*scene.lines, *scene.reasons):
            down, across = other[0] - one[0], other[1] - one[1]
            if max(abs(down), abs(across)) == 1:
                for square, link in ((one, (down, across)), (other, (-down, -across))):
                    if square in scene.window and (square in scene.queens or not self._lettered):
                        self._change(square, links=self._style_at(square).links | {link})

    def _marked(self) -> None:
        """The red of an attack and the green of a best move stay, with only the corners marked."""
        scene, overlay = self._scene, self._scene.overlay
        best = overlay.marked if overlay and overlay.kind is OverlayKind.SCORES else ()
        coloured = scene.attacked.difference(scene.landings).union(best)
        for square in scene.marked:
            if square not in coloured or self._geometry.width < 3:
                self._paint([square], self._palette.primary)
            self._change(square, corners=True, bold=True)

    def _style_at(self, square: Square) -> SquareStyle:
        window = self._scene.window
        return self.rows[square[0] - window.top][square[1] - window.left]


def _cross(geometry: Geometry) -> tuple[str, ...]:
    if geometry.height == 1:
        return ("✕",)
    if geometry.height % 2:
        return "╲ ╱", "╳", "╱ ╲"
    return "╲╱", "╱╲"


@lru_cache(maxsize=4096)
def _overlaid(
    kind: OverlayKind, heat: int, value: int, written: bool, palette: Palette
) -> list[SquareStyle]:
    papers = heat_papers(kind, heat, palette)
    if kind is OverlayKind.ATTACKED:
        return [SquareStyle(paper, palette.muted, text=("·" if heat else "",)) for paper in papers]
    text = tight(value) if value or kind is OverlayKind.SCORES else ""
    if not written:
        text = " .:+#"[heat].strip() if palette.ascii else ""
    return [SquareStyle(paper, palette.ink_on(paper), text=(text,)) for paper in papers]


@lru_cache(maxsize=2)
def _diagonals(
    kind: OverlayKind, names: Names, window: Window, geometry: Geometry, palette: Palette
) -> list[list[SquareStyle]]:
    """Stripes follow one family. Where its numbers would touch, only every other one is written."""
    family, width = int(kind is OverlayKind.SUMS), geometry.width

    def numbered(row: int, col: int) -> SquareStyle:
        values = names.diagonals((row, col))
        near = [str(names.diagonals((row, col + by))[family]) for by in (0, -1, 1)]
        here, crowded = near[0], col % 2 and width in map(len, near)
        text: tuple[str, ...] = () if crowded or len(here) > width else (here,)
        paper = palette.heats[values[family] % 3][0]
        return SquareStyle(paper, palette.ink_on(paper), text=text)

    cols = range(window.left, window.left + window.span)
    return [[numbered(window.top + y, col) for col in cols] for y in range(window.span)]
