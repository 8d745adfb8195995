"""From a scene to the style of each of its squares."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from msgspec.structs import replace

from queens_tui.engine.board import Square
from queens_tui.engine.phrases import Names
from queens_tui.helpers.text import tight
from queens_tui.view.compose import squares_between
from queens_tui.view.scene import Overlay, OverlayKind, Scene, Window
from queens_tui.widgets.board.geometry import Geometry
from queens_tui.widgets.board.motion import Glide
from queens_tui.widgets.board.sprites import BITS
from queens_tui.widgets.board.squares import NEAR, SquareStyle
from queens_tui.widgets.palette import Pair, Palette

HOTTEST = 4


def heat_of(overlay: Overlay, value: int) -> int:
    """From 0 to `HOTTEST`. A square that is attacked or visited at all is never cold."""
    heat = HOTTEST * overlay.heat(value)
    return round(heat) if overlay.kind is OverlayKind.SCORES else ceil(heat)


def heat_papers(kind: OverlayKind, heat: int, palette: Palette) -> Pair:
    if kind is OverlayKind.ATTACKED:
        return palette.shaded if heat else palette.squares
    return palette.heats[heat]


class Styles:
    """Each mark is laid over those before it, and none over a queen."""

    def __init__(self, scene: Scene, geometry: Geometry, palette: Palette) -> None:
        self._scene, self._geometry, self._palette = scene, geometry, palette
        self._lettered = scene.lettered
        self.rows = self._ground()
        self._overlay_marks()
        self._step_marks()
        self._barred()
        self._lines()
        self._queens()
        self._marked()
        self._paint([scene.selected], palette.cursor, corners=True)

    def glide(self, glide: Glide, share: float) -> None:
        """Show a queen at this share of her way, over the one or two squares that she is on."""
        geometry, window = self._geometry, self._scene.window
        if glide.home not in window:
            return
        home = self._style_at(glide.home)
        ink = (
            self._palette.fading(self._palette.queen, home.paper, share)
            if glide.lifts
            else home.queen
        )
        self._change(glide.home, queen="", badge="")
        axis = int(glide.start[0] == glide.end[0])
        size = BITS * (geometry.width if axis else geometry.height)
        place = glide.start[axis] + (glide.end[axis] - glide.start[axis]) * share
        index, offset = divmod(4 * round(place * size / 4), size)
        for at, shift in ((index, offset), (index + 1, offset - size))[: 1 + bool(offset)]:
            square = (glide.home[0], at) if axis else (at, glide.home[1])
            if square == glide.home or square not in self._scene.queens:
                self._change(square, queen=ink, shift=(0, shift) if axis else (shift, 0), text=())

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
        marks = {} if self._lettered else {"text": text}
        self._paint(squares, paper, bold=True, **marks)

    def _ground(self) -> list[list[SquareStyle]]:
        """The empty squares, with any overlay."""
        scene, palette = self._scene, self._palette
        window, overlay = scene.window, scene.overlay
        rows = range(window.top, window.top + window.span)
        cols = range(window.left, window.left + window.span)
        if overlay is None or not scene.overlaid or (scene.solved and not self._lettered):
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
        if overlay and overlay.kind is OverlayKind.SCORES:
            for square in overlay.marked:
                (score,) = self._style_at(square).text
                text = f"({score})" if len(score) <= self._geometry.width - 2 else score
                self._change(square, bold=True, text=(text if score.isdecimal() else "*",))
                self._paint(([square] if overlay.helps else []), palette.best)
        if scene.dead_line:
            dead = (*scene.dead_line, *squares_between(*scene.dead_line, window))
            self._paint(dead, palette.blame, text=("×",), bold=True)

    def _lines(self) -> None:
        scene, window = self._scene, self._scene.window
        for one, other in (*scene.lines, *scene.reasons):
            on = (
                (other[0] > one[0]) - (other[0] < one[0]),
                (other[1] > one[1]) - (other[1] < one[1]),
            )
            if other == (one[0] + on[0], one[1] + on[1]):
                on = NEAR * on[0], NEAR * on[1]
            back = -on[0], -on[1]
            crossed = ((square, {on, back}) for square in squares_between(one, other, window))
            for square, rays in ((one, {on}), (other, {back}), *crossed):
                # Dots among a table's numbers would be hard to read.
                if square in window and (square in scene.queens or not self._lettered):
                    look = self._style_at(square)
                    ink = self._palette.line_on(look.paper)
                    self._change(square, rays=look.rays | rays, ray_ink=ink, queen="")
                    if "".join(look.text) in tuple("○·←→↑↓"):
                        self._change(square, text=())
        for reason in scene.reasons if self._lettered else ():
            self._paint(squares_between(*reason, window), self._palette.blame)

    def _step_marks(self) -> None:
        scene, palette = self._scene, self._palette
        origin = scene.origin
        if origin != (scene.last or scene.refused):
            self._left(scene.origins)
        for start, goal in scene.moves if not self._lettered else ():
            arrow = "←→"[goal > start] if goal[0] == start[0] else "↑↓"[goal > start]
            for square in squares_between(start, goal, scene.window):
                ink = palette.queen_on(self._style_at(square).paper, moved=bool(scene.last))
                self._change(square, text=(arrow,), ink=ink)
        fewest = min(scene.counts.values(), default=0)
        for square, count in scene.counts.items() if not self._lettered else ():
            paper = palette.open if count == fewest and len(scene.counts) > 1 else palette.trail
            text = ("○" if square == origin and self._geometry.width > 2 else "") + tight(count)
            self._label([square], paper, text)
        self._label(scene.refusals, palette.blame, *_cross(self._geometry))

    def _barred(self) -> None:
        for square, label in self._scene.barred.items():
            fits = len(label) < self._geometry.width or label.isdecimal()
            self._label([square], self._palette.shaded, label if fits else label[0])

    def _left(self, squares: list[Square]) -> None:
        """A faint queen stands where one has just left, unless a number is to be read there."""
        scene, palette = self._scene, self._palette
        self._paint(squares, palette.trail)
        for square in squares if not self._lettered else ():
            if square in scene.window and square not in (*scene.counts, *scene.barred):
                look = self._style_at(square)
                if palette.plain or self._geometry.height == 1:
                    self._change(square, text=("○",), bold=True)
                else:
                    self._change(
                        square, queen=palette.fading(palette.queen, look.paper, 1), text=()
                    )

    def _queens(self) -> None:
        """Her colour says whether she has just moved, and her square's whether she is attacked."""
        scene, palette = self._scene, self._palette
        small, landings, solved = self._geometry.height == 1, scene.landings, scene.solved
        blamed = {attacker for attacker, _ in scene.reasons}
        for square in scene.queens:
            paper: str | Pair = palette.plate if small or self._lettered else palette.squares
            moved, attacked = square in landings, square in scene.attacked
            if square in scene.pinned:
                paper = palette.pin
            elif (solved or moved) and (small or self._lettered):
                paper = palette.landing
            elif solved:
                paper = palette.solved
            elif attacked:
                paper = palette.attack
            elif square in blamed and not small:
                paper = palette.blame
            self._paint([square], paper, text=())
            look = self._style_at(square)
            ink = look.ink
            if paper not in (palette.landing, palette.plate) and not small:
                ink = palette.queen_on(look.paper, moved or solved)
            # Where colours or lines are lacking, a badge says it.
            unmarked = attacked and (palette.plain or not look.rays)
            badge = "•" if square in scene.pinned else "×" if unmarked else ""
            self._change(square, queen=ink, badge=badge, ray_ink=palette.line_on(look.paper))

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
        dot = "·" if heat and palette.plain else ""
        return [SquareStyle(paper, palette.ink_on(paper), text=(dot,)) for paper in papers]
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
