"""A board as a list of shapes: its marks, inside a rim and its labels."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, sqrt

from queens_tui.export.pictures.figures import FAINT_INK, INK
from queens_tui.export.pictures.marks import Mark, ground_of, marks_of, side_of
from queens_tui.export.pictures.shapes import (
    Anchor,
    Box,
    Drawing,
    Point,
    Shape,
    Text,
    moved,
    text_width,
)
from queens_tui.export.pictures.symbols import LAYERS, shapes_of
from queens_tui.helpers.text import plural, round_step
from queens_tui.view.scene import OverlayKind, Scene

_DIGIT_WIDTH = 0.6


def draw_scene(scene: Scene, lettering: float = 1, plain: bool = False) -> Drawing:
    """`lettering` enlarges the labels, for a board that will be shown small."""
    return draw_marks(scene, marks_of(scene, plain), lettering, captions(scene, plain))


def draw_marks(
    scene: Scene, marks: Iterable[Mark], lettering: float = 1, notes: Iterable[str] = ()
) -> Drawing:
    """On the squares of `scene`, with its labels."""
    side = side_of(scene)
    size = lettering * max(side, 4) / 28
    left = size * (1.3 + _DIGIT_WIDTH * len(f"{scene.n - (scene.labels == '0'):,}"))
    top, right = 1.9 * size, 1.2 * size
    shapes = list(_board(scene, marks, (left, top), rim=size / 8 / lettering))
    shapes += _labels(scene, (left, top), size)
    bottom = top + side + right
    for note in notes:
        fitted = min(size, side / text_width(note, 1))
        shapes.append(Text((left + side / 2, bottom), note, fitted, FAINT_INK))
        bottom += 1.3 * size
    return Drawing(left + side + right, bottom, f"A board of N = {scene.n:,}", shapes)


def bare_board(scene: Scene, corner: Point, rim: float, plain: bool = False) -> Iterator[Shape]:
    """With no labels, for a drawing of many."""
    return _board(scene, marks_of(scene, plain), corner, rim)


def _board(scene: Scene, marks: Iterable[Mark], corner: Point, rim: float) -> Iterator[Shape]:
    (x, y), side, (colour, ground) = corner, side_of(scene), ground_of(scene)
    yield Box(x - rim, y - rim, side + 2 * rim, side + 2 * rim, INK)
    yield Box(x, y, side, side, colour)
    for symbol, row, col in sorted([*ground, *marks], key=lambda mark: LAYERS[mark.symbol.kind]):
        for shape in shapes_of(symbol):
            yield moved(shape, (x + col + 0.5, y + row + 0.5))


def _labels(scene: Scene, corner: Point, size: float) -> Iterator[Shape]:
    (left, top), window, names, side = corner, scene.window, scene.names, side_of(scene)
    scale = side / max(window.span, 1)
    for row in _ticks(window.top, window.span):
        at = left - 0.55 * size, top + (row - window.top + 0.5) * scale
        yield Text(at, names.row_label(row, ","), size, FAINT_INK, Anchor.END)
    for col in _ticks(window.left, window.span):
        x, label = left + (col - window.left + 0.5) * scale, names.col_label(col, ",")
        if x + size * (_DIGIT_WIDTH * len(label) / 2 - 1.2) < left + side:
            yield Text((x, top - 0.9 * size), label, size, FAINT_INK)


def draw_sheet(n: int, scenes: Sequence[Scene], plain: bool) -> Drawing:
    """Small numbered boards, in rows."""
    across = ceil(sqrt(len(scenes)))
    gap = max(n, 1) / 4
    pitch = n + gap
    shapes: list[Shape] = []
    for number, scene in enumerate(scenes):
        down, along = divmod(number, across)
        x, y = gap / 2 + along * pitch, gap / 2 + down * pitch
        shapes += bare_board(scene, (x, y), across * pitch / 600, plain)
        shapes.append(Text((x + n / 2, y + n + 0.4 * gap), str(number + 1), gap / 2, FAINT_INK))
    title = f"{plural(len(scenes), 'board')} of N = {n}"
    return Drawing(across * pitch, ceil(len(scenes) / across) * pitch + gap / 2, title, shapes)


def _ticks(first: int, span: int) -> range:
    """The round numbers along one side, few enough not to collide."""
    most = max(2, 40 // max(2, len(f"{first + span:,}")) if span <= 100 else 6)
    step = int(round_step(span / most))
    return range(-(-first // step) * step, first + span, step)


def captions(scene: Scene, plain: bool = False) -> Iterator[str]:
    overlay = None if plain else scene.overlay
    if scene.density:
        squares = round(scene.window.span / len(scene.density.counts))
        yield f"N = {scene.n:,}. A cell is about {squares:,} x {squares:,} squares."
        if not overlay or not overlay.values or overlay.kind is OverlayKind.ATTACKED:
            yield "Darker cells hold more queens."
        if scene.density.attacked and not plain:
            yield "A cross marks a cell with attacked queens."
        if overlay and overlay.values:
            yield overlay.legend
    elif overlay and overlay.legend and overlay.kind is not OverlayKind.ATTACKED:
        yield overlay.legend
