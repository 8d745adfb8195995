"""A scene as a set of marks, each a kind that the page's script can draw and its place."""

from collections.abc import Iterator
from itertools import product
from math import ceil

from queens_tui.export.pictures.legend import BOARD_MARKS, marked_kind
from queens_tui.text import tight
from queens_tui.view.scene import Density, Overlay, OverlayKind, Scene

PageMark = tuple[str | int, ...]

MEANINGS = {kind: meaning for kind, (meaning, _) in BOARD_MARKS.items()} | {
    "safe": "safe square",
    "clash": "cell with attacked queens",
    "marked": "square in the text",
}
_HEATS = 8


def marks_of(scene: Scene) -> Iterator[PageMark]:
    return _cells(scene.density) if scene.density else _squares(scene)


def _cells(density: Density) -> Iterator[PageMark]:
    peak = max(map(max, density.counts))
    for y, x in product(range(len(density.counts)), repeat=2):
        if count := density.counts[y][x]:
            yield "heat", y, x, 25 * ceil(4 * count / peak)
    yield from (("clash", *cell) for cell in density.attacked)


def _squares(scene: Scene) -> Iterator[PageMark]:
    for kind, squares in (
        ("last", scene.landings),
        ("blamed", [scene.selected] if scene.selected else []),
        ("pin", scene.pinned),
        ("queen", scene.queens - scene.attacked),
        ("attacked", scene.attacked),
        ("refused", scene.refusals),
        ("barred", scene.barred),
    ):
        yield from ((kind, *square) for square in squares)
    # The middle of the square is left to the overlay's number.
    left = set(scene.origins) - scene.queens - scene.barred.keys()
    yield from (("origin", *square, int(scene.overlaid)) for square in left)
    yield from (("number", *square, label) for square, label in scene.barred.items())
    for kind, lines in (
        ("attack", scene.lines),
        ("reason", scene.reasons),
        ("move", scene.moves if scene.last else []),
        ("dead", [scene.dead_line] if scene.dead_line else []),
    ):
        yield from ((kind, *start, *end) for start, end in lines)
    if scene.overlay:
        yield from _overlay(scene, scene.overlay)


def _overlay(scene: Scene, overlay: Overlay) -> Iterator[PageMark]:
    scores = overlay.kind is OverlayKind.SCORES
    for square in product(range(scene.n), range(scene.n)):
        text = ""
        if overlay.kind.of_diagonals:
            text = str(scene.names.diagonals(square)[overlay.kind is OverlayKind.SUMS])
        elif overlay.values:
            value = overlay.values[square[0]][square[1]]
            text = tight(value) if value or scores else ""
            if heat := round(_HEATS * overlay.heat(value)):
                yield "heat", *square, 100 * heat // _HEATS
            elif overlay.kind is OverlayKind.ATTACKED and not value:
                yield "safe", *square
        if square in scene.queens:
            continue
        if square in overlay.marked:
            yield marked_kind(scene), *square
        if text and (scores or square not in overlay.marked):
            is_covered = square in scene.refusals or square in scene.barred
            yield "corner" if is_covered else "number", *square, text
