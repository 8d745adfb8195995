"""A scene as a list of shapes."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, dist, sqrt

from queens_tui.engine.board import Square
from queens_tui.export.pictures import figures
from queens_tui.export.pictures.figures import ACCENT, ALARM, DARK, FAINT_INK, HEAT, INK, LIGHT
from queens_tui.export.pictures.shapes import (
    PAPER,
    Anchor,
    Box,
    Colour,
    Disc,
    Drawing,
    Point,
    Polyline,
    Shape,
    Stamp,
    Text,
    blend,
    text_width,
)
from queens_tui.text import plural, round_step, tight
from queens_tui.view.scene import Density, Overlay, OverlayKind, Scene

_MAX_CROWNS = 40
_MAX_NUMBERS = 24
_DIGIT_WIDTH = 0.6


def draw_scene(scene: Scene, lettering: float = 1) -> Drawing:
    """`lettering` enlarges the labels, for a board that will be shown small."""
    side = len(scene.density.counts) if scene.density else scene.window.span
    size = lettering * max(side, 4) / 28
    rows = _ticks(scene.window.top, scene.window.span)
    columns = _ticks(scene.window.left, scene.window.span)
    left = size * (1.3 + _DIGIT_WIDTH * len(f"{scene.n - (scene.labels == '0'):,}"))
    top, right = 1.9 * size, 1.2 * size
    board = _Board(scene, (left, top), side)
    shapes = [*board.shapes(rim=size / 8 / lettering), *board.coordinates(rows, columns, size)]
    bottom = top + side + right
    for caption in captions(scene):
        fitted = min(size, side / text_width(caption, 1))
        shapes.append(Text((left + side / 2, bottom), caption, fitted, FAINT_INK))
        bottom += 1.3 * size
    return Drawing(left + side + right, bottom, f"A board of N = {scene.n:,}", shapes)


def bare_board(scene: Scene, corner: Point, rim: float) -> Iterator[Shape]:
    """With no labels, for a drawing of many."""
    return _Board(scene, corner, scene.n).shapes(rim)


def draw_sheet(n: int, scenes: Sequence[Scene]) -> Drawing:
    """Small numbered boards, in rows."""
    across = ceil(sqrt(len(scenes)))
    gap = max(n, 1) / 4
    pitch = n + gap
    shapes: list[Shape] = []
    for number, scene in enumerate(scenes):
        down, along = divmod(number, across)
        x, y = gap / 2 + along * pitch, gap / 2 + down * pitch
        shapes += bare_board(scene, (x, y), rim=across * pitch / 600)
        shapes.append(Text((x + n / 2, y + n + 0.4 * gap), str(number + 1), gap / 2, FAINT_INK))
    title = f"{plural(len(scenes), 'board')} of N = {n}"
    return Drawing(across * pitch, ceil(len(scenes) / across) * pitch + gap / 2, title, shapes)


def _ticks(first: int, span: int) -> range:
    """The round numbers along one side, few enough not to collide."""
    most = max(2, 40 // max(2, len(f"{first + span:,}")) if span <= 100 else 6)
    step = int(round_step(span / most))
    return range(-(-first // step) * step, first + span, step)


def captions(scene: Scene) -> Iterator[str]:
    if scene.density:
        squares = round(scene.window.span / len(scene.density.counts))
        yield f"N = {scene.n:,}. A cell is about {squares:,} x {squares:,} squares."
        if not scene.overlay or not scene.overlay.values:
            yield "Darker cells hold more queens."
        if scene.density.attacked:
            yield "A cross marks a cell with attacked queens."
    if scene.overlay and scene.overlay.legend and (scene.overlay.values or not scene.density):
        both = f"{scene.names.formula('-')} above {scene.names.formula('+')}"
        yield both if scene.overlay.kind.of_diagonals else scene.overlay.legend


class _Board:
    """One board, with its top left corner at a point of the drawing."""

    def __init__(self, scene: Scene, corner: Point, side: int) -> None:
        self._scene = scene
        self._x, self._y = corner
        self._side = side
        self._scale = side / max(scene.window.span, 1)

    def shapes(self, rim: float) -> Iterator[Shape]:
        outside = self._side + 2 * rim
        yield Box(self._x - rim, self._y - rim, outside, outside, INK)
        if self._scene.density:
            yield from self._density(self._scene.density)
        else:
            yield from self._squares()
            yield from self._lines()
            yield from self._overlay()
            yield from self._barred()
            yield from self._pieces()

    def coordinates(self, rows: range, columns: range, size: float) -> Iterator[Shape]:
        for row in rows:
            at = self._x - 0.55 * size, self._centre((row, 0))[1]
            yield Text(at, self._scene.names.row_label(row, ","), size, FAINT_INK, Anchor.END)
        for col in columns:
            x, label = self._centre((0, col))[0], self._scene.names.col_label(col, ",")
            if x + size * (_DIGIT_WIDTH * len(label) / 2 - 1.2) < self._x + self._side:
                yield Text((x, self._y - 0.9 * size), label, size, FAINT_INK)

    def _centre(self, square: Square) -> Point:
        window = self._scene.window
        return (
            self._x + (square[1] - window.left + 0.5) * self._scale,
            self._y + (square[0] - window.top + 0.5) * self._scale,
        )

    def _cell(self, y: int, x: int, fill: Colour) -> Box:
        return Box(self._x + x, self._y + y, 1, 1, fill)

    def _density(self, density: Density) -> Iterator[Shape]:
        overlay = self._scene.overlay
        high = max(map(max, density.counts))
        yield Box(self._x, self._y, self._side, self._side, PAPER)
        for y, x in product(range(self._side), repeat=2):
            if overlay and overlay.values:
                yield self._cell(y, x, self._shaded(LIGHT, y, x))
            elif count := density.counts[y][x]:
                # Squared, so that an even spread stays light enough for the marks to show.
                share = 0.15 + 0.6 * round(24 * (count / high) ** 2) / 24
                yield self._cell(y, x, blend(PAPER, ACCENT, share))
        marks = (density.pinned, figures.PINNED_CELL), (density.attacked, figures.ATTACKED_DOT)
        for cells, figure in marks:
            for y, x in sorted(cells):
                yield Stamp(figure, (self._x + x + 0.5, self._y + y + 0.5))

    def _squares(self) -> Iterator[Shape]:
        window = self._scene.window
        yield Box(self._x, self._y, self._side, self._side, LIGHT)
        for y, x in product(range(self._side), repeat=2):
            if (fill := self._fill((window.top + y, window.left + x))) != LIGHT:
                yield self._cell(y, x, fill)

    def _fill(self, square: Square) -> Colour:
        if square in self._scene.landings:
            return figures.HIGHLIGHT
        y, x = square[0] - self._scene.window.top, square[1] - self._scene.window.left
        return self._shaded(DARK if sum(square) % 2 else LIGHT, y, x)

    def _shaded(self, fill: Colour, y: int, x: int) -> Colour:
        overlay = self._scene.overlay
        if not overlay or not overlay.values:
            return fill
        value = overlay.values[y][x]
        share = overlay.heat(value)
        if overlay.kind is OverlayKind.ATTACKED:
            if not value:
                return blend(blend(fill, LIGHT, 0.7), figures.SAFE, 0.8)
            share = 0.45 + 0.55 * share
        # A fainter chequer leaves the shades to the overlay.
        return blend(blend(fill, LIGHT, 0.7), HEAT, round(16 * share) / 16)

    def _overlay(self) -> Iterator[Shape]:
        overlay, window = self._scene.overlay, self._scene.window
        if overlay is None:
            return
        best, scene = overlay.kind is OverlayKind.SCORES, self._scene
        for y, x in product(range(self._side), repeat=2):
            square = window.top + y, window.left + x
            if square in scene.queens:
                continue
            if square in overlay.marked:
                yield Stamp(figures.BEST if best else figures.STRUCK, self._centre(square))
            if self._side <= _MAX_NUMBERS and (best or square not in overlay.marked):
                yield from self._numbers(overlay, square)

    def _numbers(self, overlay: Overlay, square: Square) -> Iterator[Shape]:
        (row, col), window = square, self._scene.window
        x, y = self._centre(square)
        if overlay.kind.of_diagonals:
            difference, total = self._scene.names.diagonals(square)
            size = min(0.27, 1.4 / len(str(-2 * self._scene.n)))
            yield Text((x - 0.41, y - 0.27), str(difference), size, INK, Anchor.START)
            yield Text((x + 0.41, y + 0.27), str(total), size, ACCENT, Anchor.END)
        elif overlay.values:
            value = overlay.values[row - window.top][col - window.left]
            if value > 0 or overlay.kind is OverlayKind.SCORES:
                text = tight(value)
                if square in self._scene.refusals or square in self._scene.barred:
                    yield Text((x - 0.47, y - 0.36), text, 0.24, INK, Anchor.START)
                    return
                if square not in overlay.marked and self._has_lines():
                    yield Disc((x, y), 0.22, self._fill(square))  # keeps lines off the number
                yield Text((x, y), text, min(0.38, 1.3 / len(text)), INK)

    def _has_lines(self) -> bool:
        return bool(self._scene.lines or self._scene.reasons or self._scene.origin)

    def _lines(self) -> Iterator[Shape]:
        scene = self._scene
        width = max(0.055, self._side / 400)
        for line in scene.lines:
            if ends := self._clipped(*line):
                yield Polyline(*ends, width, ALARM)
        for line in scene.reasons:
            if ends := self._clipped(*line):
                yield from _dashed(*ends, width, ALARM)
        for move in scene.moves if scene.last else ():
            if ends := self._clipped(*move):
                yield from _dashed(*ends, width, ACCENT)
        if scene.dead_line and (ends := self._clipped(*scene.dead_line)):
            (left, top), (right, bottom) = ends
            left, top = max(left - 0.5, self._x), max(top - 0.5, self._y)
            right = min(right + 0.5, self._x + self._side)
            bottom = min(bottom + 0.5, self._y + self._side)
            for start, end in _edges(left, top, right - left, bottom - top):
                yield from _dashed(start, end, width, ALARM)

    def _clipped(self, start: Square, end: Square) -> tuple[Point, Point] | None:
        """The part of a line between two squares that lies on the picture's board."""
        one, other = self._centre(start), self._centre(end)
        enter, leave = 0.0, 1.0
        for a, b, low in zip(one, other, (self._x, self._y), strict=True):
            if a != b:
                near, far = sorted(((low - a) / (b - a), (low + self._side - a) / (b - a)))
                enter, leave = max(enter, near), min(leave, far)
            elif not low <= a <= low + self._side:
                return None
        return (_along(one, other, enter), _along(one, other, leave)) if enter < leave else None

    def _barred(self) -> Iterator[Shape]:
        for square, label in sorted(self._scene.barred.items()):
            if square in self._scene.window:
                yield Disc(self._centre(square), 0.3, ALARM)
                yield Text(self._centre(square), label, min(0.38, 0.8 / len(label)), PAPER)

    def _pieces(self) -> Iterator[Shape]:
        scene = self._scene
        safe, attacked = figures.QUEEN, figures.ATTACKED_QUEEN
        if self._side > _MAX_CROWNS:
            safe, attacked = figures.DOT, figures.ATTACKED_DOT
        for square, colour in (*((one, INK) for one in scene.landings), (scene.selected, ACCENT)):
            if square is not None and square in scene.window:
                x, y = self._centre(square)
                yield from (Polyline(*edge, 0.05, colour) for edge in _edges(x - 0.5, y - 0.5, 1))
        covered = {*scene.queens, *scene.barred}
        stamps = [
            *((square, figures.ORIGIN) for square in scene.origins if square not in covered),
            *((square, figures.PIN) for square in sorted(scene.pinned)),
            *((s, attacked if s in scene.attacked else safe) for s in sorted(scene.queens)),
            *((square, figures.REFUSAL) for square in scene.refusals),
        ]
        for square, figure in stamps:
            if square is not None and square in scene.window:
                x, y = self._centre(square)
                # The middle of the square is left to the overlay's number.
                aside = 0.33 if figure is figures.ORIGIN and scene.overlaid else 0
                yield Stamp(figure, (x - aside, y + aside))


def _edges(x: float, y: float, width: float, height: float = 1) -> Iterator[tuple[Point, Point]]:
    """The outline of some squares, just inside them."""
    left, right, top, bottom = x + 0.025, x + width - 0.025, y + 0.025, y + height - 0.025
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return zip(corners, corners[1:] + corners[:1], strict=True)


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _dashed(start: Point, end: Point, width: float, colour: Colour) -> Iterator[Polyline]:
    parts = 2 * round(dist(start, end) / (5 * width)) + 1
    for part in range(0, parts, 2):
        ends = _along(start, end, part / parts), _along(start, end, (part + 1) / parts)
        yield Polyline(*ends, width, colour)
