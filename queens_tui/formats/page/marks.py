"""A scene as a set of marks, each a kind that the page's script can draw and its place."""

from collections.abc import Iterator
from itertools import product

from queens_tui.engine.board import Square
from queens_tui.engine.view.scene import Overlay, OverlayKind, Scene
from queens_tui.text import tight

Mark = tuple[str | int, ...]

_MOST_MOVED = 2
"""If more queens than this change at once, it is a new board rather than a move."""
_HEATS = 8


def marks_of(scene: Scene, before: Scene | None) -> Iterator[Mark]:
    came, went = {scene.last}, {scene.origin}
    if before and len(scene.queens - before.queens) == len(before.queens - scene.queens):
        moved = scene.queens ^ before.queens
        if len(moved) <= 2 * _MOST_MOVED:
            came, went = came | (moved & scene.queens), went | (moved & before.queens)
    for kind, squares in (
        ("last", came),
        ("origin", went - scene.queens),
        ("pin", scene.pinned),
        ("queen", scene.queens - scene.attacked),
        ("attacked", scene.attacked),
        ("refused", [scene.refused]),
    ):
        yield from ((kind, *square) for square in squares if square)
    for kind, lines in (
        ("attack", scene.lines),
        ("reason", scene.reasons),
        ("move", [(scene.origin, scene.last)] if scene.origin and scene.last else []),
        ("dead", [scene.dead_line] if scene.dead_line else []),
    ):
        yield from ((kind, *start, *end) for start, end in lines)
    if scene.overlay:
        yield from _overlay(scene, scene.overlay, covered={*scene.queens, *went, scene.refused})


def _overlay(scene: Scene, overlay: Overlay, covered: set[Square | None]) -> Iterator[Mark]:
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
        if square in covered:
            continue
        if square in overlay.marked:
            yield "best" if scores else "struck", *square
        if text and (scores or square not in overlay.marked):
            yield "number", *square, text
