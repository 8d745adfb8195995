"""The legend under a figure: a sample of each mark that it has, and what that means."""

from collections.abc import Iterable, Iterator, Sequence

from queens_tui.export.pictures import figures
from queens_tui.export.pictures.figures import ACCENT, ALARM, FAINT_INK, HIGHLIGHT
from queens_tui.export.pictures.shapes import (
    PAPER,
    Anchor,
    Box,
    Colour,
    Disc,
    Drawing,
    Polyline,
    Shape,
    Text,
    moved,
    text_width,
)
from queens_tui.view.scene import OverlayKind, Scene

Entry = tuple[str, Sequence[Shape]]
"""A meaning, and its sample in one square around (0, 0)."""


def swatch(colour: Colour) -> list[Shape]:
    return [Box(-0.35, -0.35, 0.7, 0.7, colour)]


def _dashes(colour: Colour) -> list[Shape]:
    return [Polyline((x, 0), (x + 0.16, 0), 0.09, colour) for x in (-0.45, -0.08, 0.29)]


_FRAME = [Polyline((-0.4, y), (0.4, y), 0.07, ALARM) for y in (-0.2, 0.2)]
BOARD_MARKS: dict[str, Entry] = {
    "queen": ("safe queen", figures.QUEEN.shapes),
    "attacked": ("attacked queen", figures.ATTACKED_QUEEN.shapes),
    "pin": ("pinned queen", [*swatch(figures.LIGHT), moved(figures.PIN.shapes[0], scale=0.7)]),
    "attack": ("line of attack", [Polyline((-0.45, 0), (0.45, 0), 0.09, ALARM)]),
    "last": ("just placed or moved", swatch(HIGHLIGHT)),
    "origin": ("square just left", [moved(part, scale=1.5) for part in figures.ORIGIN.shapes]),
    "move": ("the move", _dashes(ACCENT)),
    "refused": ("refused square", figures.REFUSAL.shapes),
    "reason": ("why it is attacked", _dashes(ALARM)),
    "dead": ("no safe square left", _FRAME),
    "barred": ("ruled out for now", [Disc((0, 0), 0.3, ALARM)]),
    "best": ("best move", figures.BEST.shapes),
    "least": ("best move, but no better", figures.BEST.shapes),
    "blamed": ("the wrong step", [*swatch(ACCENT), Box(-0.27, -0.27, 0.54, 0.54, PAPER)]),
    "struck": ("just ruled out", figures.STRUCK.shapes),
}


def marked_kind(scene: Scene) -> str:
    """What the squares that its overlay marks are."""
    if scene.overlay and scene.overlay.kind is OverlayKind.SCORES:
        return "best" if scene.overlay.helps else "least"
    return "struck"


def _kinds_in(scene: Scene) -> Iterator[str]:
    present = {
        "queen": scene.queens - scene.attacked,
        "attacked": scene.attacked,
        "pin": scene.pinned,
        "attack": scene.lines,
        "last": scene.last,
        "origin": set(scene.origins) - scene.queens - scene.barred.keys(),
        "move": scene.last and scene.moves,
        "refused": scene.refused,
        "reason": scene.reasons,
        "dead": scene.dead_line,
        "barred": scene.barred,
        "blamed": scene.selected,
        marked_kind(scene): scene.overlay and scene.overlay.marked,
    }
    return (kind for kind, marks in present.items() if marks and not scene.density)


def board_legend(scenes: Iterable[Scene]) -> list[Entry]:
    kinds = {kind for scene in scenes for kind in _kinds_in(scene)}
    return [entry for kind, entry in BOARD_MARKS.items() if kind in kinds]


def with_legend(drawing: Drawing, entries: Sequence[Entry], size: float) -> Drawing:
    """In centred lines under it, in letters of `size`."""
    lines: list[list[tuple[Entry, float]]] = []
    for entry in entries:
        width = 2.8 * size + text_width(entry[0], size)
        if not lines or width + sum(taken for _, taken in lines[-1]) > drawing.width:
            lines.append([])
        lines[-1].append((entry, width))
    shapes, y = list(drawing.shapes), drawing.height + 0.5 * size
    for line in lines:
        x = (drawing.width - sum(width for _, width in line)) / 2 + 1.3 * size
        for (label, sample), width in line:
            shapes += (moved(shape, (x, y), 1.5 * size) for shape in sample)
            shapes.append(Text((x + size, y), label, size, FAINT_INK, Anchor.START))
            x += width
        y += 1.7 * size
    return drawing._replace(height=y - 0.3 * size, shapes=shapes) if lines else drawing
