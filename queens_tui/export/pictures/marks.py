"""A scene as one list of marks, from which figures, pages, sheets and their keys are all drawn."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from queens_tui.engine.board import Square
from queens_tui.engine.solvers.questions import TRIED_MARK
from queens_tui.export.pictures.figures import ACCENT, DARK, HEAT, LIGHT, SHADOW
from queens_tui.export.pictures.shapes import PAPER, Colour, blend
from queens_tui.export.pictures.symbols import Symbol
from queens_tui.helpers.text import tight
from queens_tui.view.scene import Density, Overlay, OverlayKind, Scene

_MAX_CROWNS = 40
_MAX_NUMBERS = 24
_BARRED = {"t": "tabu", "!": "unsupported", TRIED_MARK: "tried"}
"""By the first letter of the label."""
_ATTACKERS = "queens that attack the square"
_SHADOWS = [Symbol("shadow", fill=blend(ground, SHADOW, 0.62)) for ground in (LIGHT, DARK)]
_PALER = Symbol("ground", fill=blend(DARK, LIGHT, 0.55))
"""A dark square that is safe must not be taken for a shaded one."""
_SHADES = {
    OverlayKind.SCORES: "darker for fewer attacks",
    OverlayKind.VISITS: "darker for more visits",
}


class Mark(NamedTuple):
    """Its place counts from the top left square that is in view."""

    symbol: Symbol
    row: float
    col: float


def side_of(scene: Scene) -> int:
    return len(scene.density.counts) if scene.density else scene.window.span


def ground_of(scene: Scene) -> tuple[Colour, list[Mark]]:
    """The colour of the whole board, and the dark squares on it."""
    if scene.density:
        return PAPER, []
    dark = (square for square in _squares(scene) if sum(square) % 2)
    return LIGHT, placed(scene, Symbol("ground", fill=DARK), dark)


def placed(scene: Scene, symbol: Symbol, squares: Iterable[Square]) -> list[Mark]:
    """On those of the squares that are in view."""
    top, left, span = scene.window.top, scene.window.left, scene.window.span
    shown = [(row - top, col - left) for row, col in sorted(squares)]
    return [Mark(symbol, y, x) for y, x in shown if 0 <= y < span and 0 <= x < span]


def marks_of(scene: Scene, plain: bool = False) -> list[Mark]:
    """`plain` leaves out every mark that would give away the answer to a question."""
    if scene.density:
        return list(_cells(scene, scene.density, plain))
    has_crowns = scene.window.span <= _MAX_CROWNS
    if plain:
        return placed(scene, Symbol("given" if has_crowns else "dot"), scene.queens)
    is_solved = scene.solved and _are_safe(scene.queens)
    marks: list[Mark] = []
    for kind, squares in (
        ("solved", scene.queens if is_solved else ()),
        ("last", () if is_solved else scene.landings),
        ("blamed", [scene.selected] if scene.selected else ()),
        ("pin", scene.pinned),
        ("queen" if has_crowns else "dot", scene.queens - scene.attacked),
        ("attacked" if has_crowns else "attacked-dot", scene.attacked),
        ("refused", scene.refusals),
        ("marked", scene.marked),
    ):
        if squares:
            marks += placed(scene, Symbol(kind), squares)
    if scene.origin and (left := set(scene.origins) - scene.queens - scene.barred.keys()):
        marks += placed(scene, Symbol("origin", aside=scene.lettered or bool(scene.counts)), left)
    marks += _lines(scene)
    if scene.barred:
        marks += barred_marks(scene)
    if scene.overlay and scene.overlaid:
        marks += _overlay(scene, scene.overlay)
    if scene.counts and not scene.lettered:
        marks += count_marks(scene, _ATTACKERS)
    return marks


def _are_safe(queens: frozenset[Square]) -> bool:
    """A small board in a tree or a beam does not say which of its queens are attacked."""
    lines = {line for row, col in queens for line in enumerate((row, col, row + col, row - col))}
    return len(lines) == 4 * len(queens)


def barred_marks(scene: Scene) -> Iterator[Mark]:
    for square, label in sorted(scene.barred.items()):
        yield from placed(scene, Symbol(_BARRED.get(label[0], "barred"), label), [square])


def count_marks(scene: Scene, meaning: str) -> Iterator[Mark]:
    for square, count in scene.counts.items():
        yield from _number(scene, square, tight(count), meaning, DARK if sum(square) % 2 else LIGHT)


def _squares(scene: Scene) -> Iterator[Square]:
    top, left, span = scene.window.top, scene.window.left, scene.window.span
    return product(range(top, top + span), range(left, left + span))


def _cells(scene: Scene, density: Density, plain: bool) -> Iterator[Mark]:
    overlay, high = None if plain else scene.overlay, max(map(max, density.counts))
    for y, x in product(range(len(density.counts)), repeat=2):
        value = overlay.values[y][x] if overlay and overlay.values else None
        if overlay and value is not None and overlay.kind is not OverlayKind.ATTACKED:
            yield Mark(_shade(overlay, value, False), y, x)
        elif count := density.counts[y][x]:
            yield Mark(_density_shade(count / high), y, x)
        elif value:
            yield Mark(_SHADOWS[0], y, x)
    if not plain:
        yield from (Mark(Symbol("pinned-cell"), *cell) for cell in sorted(density.pinned))
        yield from (Mark(Symbol("attacked-cell"), *cell) for cell in sorted(density.attacked))


@lru_cache(maxsize=256)
def _density_shade(share: float) -> Symbol:
    # Squared, so that an even spread stays light enough for the marks to show.
    return Symbol("shade", fill=blend(PAPER, ACCENT, 0.15 + 0.6 * round(24 * share**2) / 24))


def _shade(overlay: Overlay, value: int, is_dark: bool) -> Symbol:
    return _heat(overlay.kind, round(16 * overlay.heat(value)) / 16, is_dark)


@lru_cache(maxsize=256)
def _heat(kind: OverlayKind, share: float, is_dark: bool) -> Symbol:
    # A fainter chequer leaves the shades to the overlay.
    ground = blend(DARK if is_dark else LIGHT, LIGHT, 0.7)
    return Symbol("shade", fill=blend(ground, HEAT, share), note=_SHADES[kind])


def _overlay(scene: Scene, overlay: Overlay) -> Iterable[Mark]:
    if overlay.kind.of_diagonals:
        return _diagonals(scene, overlay.kind is OverlayKind.SUMS)
    if overlay.kind is OverlayKind.ATTACKED:
        return _attacked(scene, overlay)
    return _heated(scene, overlay)


def _attacked(scene: Scene, overlay: Overlay) -> list[Mark]:
    if scene.solved:
        return []
    top, left = scene.window.top, scene.window.left
    marks = placed(scene, Symbol("struck"), overlay.marked - scene.queens)
    rows = [list(map(bool, values)) for values in overlay.values]
    for row, col in scene.queens:
        if (row, col) in scene.window:
            rows[row - top][col - left] = False
    for y, are_attacked in enumerate(rows):
        marks += _shadows(y, tuple(are_attacked), top + left)
    return marks


@lru_cache(maxsize=4096)
def _shadows(y: int, are_attacked: tuple[bool, ...], offset: int) -> list[Mark]:
    """Those of one row. A page wants them for every step, and the same rows come again."""
    marks = []
    for x, is_attacked in enumerate(are_attacked):
        is_dark = (offset + y + x) % 2
        if is_attacked or is_dark:
            marks.append(Mark(_SHADOWS[is_dark] if is_attacked else _PALER, y, x))
    return marks


def _heated(scene: Scene, overlay: Overlay) -> Iterator[Mark]:
    meaning, best = overlay.legend.split(";")[0], "best" if overlay.helps else "least"
    yield from placed(scene, Symbol(best), overlay.marked - scene.queens)
    for square in _squares(scene):
        y, x = square[0] - scene.window.top, square[1] - scene.window.left
        value = overlay.values[y][x]
        shade = _shade(overlay, value, sum(square) % 2 == 1)
        yield Mark(shade, y, x)
        if square not in scene.queens and (value or overlay.kind is OverlayKind.SCORES):
            fill = "" if square in overlay.marked else shade.fill
            yield from _number(scene, square, tight(value), meaning, fill)


def _diagonals(scene: Scene, are_sums: bool) -> Iterator[Mark]:
    names = scene.names
    for square in _squares(scene):
        text, fill = str(names.diagonals(square)[are_sums]), DARK if sum(square) % 2 else LIGHT
        yield from _number(scene, square, text, names.formula("+" if are_sums else "-"), fill)


def _number(scene: Scene, square: Square, text: str, meaning: str, fill: Colour) -> list[Mark]:
    if scene.window.span > _MAX_NUMBERS:
        return []
    aside = square in scene.queens or square in scene.refusals or square in scene.barred
    has_lines = scene.lines or scene.reasons or scene.origin
    symbol = Symbol("number", text, fill if has_lines and not aside else "", meaning, aside=aside)
    return placed(scene, symbol, [square])


def _lines(scene: Scene) -> Iterator[Mark]:
    window = scene.window
    width, last = max(0.05, window.span / 400), window.span - 1
    for kind, lines in (
        ("attack", scene.lines),
        ("reason", scene.reasons),
        ("move", scene.moves if scene.last else ()),
        ("dead", [scene.dead_line] if scene.dead_line else ()),
    ):
        for (top, left), (bottom, right) in lines:
            y, x, down, across = top - window.top, left - window.left, bottom - top, right - left
            # An outline goes round whole squares, and a line goes on to the edge of the board.
            margin = 0 if kind == "dead" else 0.5
            enter, leave = _part_within((y, x), (down, across), -margin, last + margin)
            if enter <= leave:
                reach = across * (leave - enter), down * (leave - enter)
                symbol = Symbol(kind, reach=reach, width=width)
                yield Mark(symbol, y + down * enter, x + across * enter)


def _part_within(start: Square, change: Square, low: float, high: float) -> tuple[float, float]:
    """The shares of its length at which a line enters and leaves the view."""
    enter: float = 0
    leave: float = 1
    for at, by in zip(start, change, strict=True):
        if by:
            near, far = sorted(((low - at) / by, (high - at) / by))
            enter, leave = max(enter, near), min(leave, far)
        elif not low <= at <= high:
            return 1, 0
    return enter, leave
