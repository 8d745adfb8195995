"""What the board's marks mean, drawn by the code that draws the board."""

from queens_tui.view.scene import Overlay, OverlayKind, Scene, Window
from queens_tui.widgets.board.geometry import Geometry
from queens_tui.widgets.board.pixels import colour_key
from queens_tui.widgets.board.square_styles import Styles
from queens_tui.widgets.board.squares import draw_square
from queens_tui.widgets.canvas import Canvas, Line, Pen, length

_HERE = 1, 1
_ONLY = frozenset([_HERE])
_WINDOW = Window(0, 0, 3)
_SHADED = Overlay(OverlayKind.ATTACKED, "", [[1] * 3] * 3, 0, 1)
_MARKS = (
    ("a safe", "queen", Scene(3, _WINDOW, _ONLY)),
    ("under", "attack", Scene(3, _WINDOW, _ONLY, attacked=_ONLY, lines=((_HERE, (2, 2)),))),
    ("just", "moved", Scene(3, _WINDOW, _ONLY, last=_HERE)),
    ("pinned:", "must stay", Scene(3, _WINDOW, _ONLY, pinned=_ONLY)),
    ("line of", "attack", Scene(3, _WINDOW, lines=(((0, 0), (2, 2)),))),
    ("tried and", "refused", Scene(3, _WINDOW, refused=_HERE)),
    ("a queen", "just left", Scene(3, _WINDOW, origin=_HERE)),
    ("attacked", "square", Scene(3, _WINDOW, overlay=_SHADED)),
    ("the", "cursor", Scene(3, _WINDOW, selected=_HERE)),
)
_SQUARE = Geometry(3, 5, 2, 0)
_PITCH = 17


def needs_key(geometry: Geometry, overlay: OverlayKind) -> bool:
    """Whether the squares are so small that only their colours say anything."""
    heat = overlay in (OverlayKind.SCORES, OverlayKind.VISITS)
    return not geometry.height or (heat and geometry.width < 4)


class ColourKey(Canvas[tuple[Scene, Geometry]]):
    def draw(self, value: tuple[Scene, Geometry], pen: Pen, width: int, height: int) -> list[Line]:
        line: Line = []
        for samples, words in colour_key(value[0], not value[1].height, pen.palette):
            entry = [pen.gap(1), *samples, pen.muted(f" {words} ")]
            line += entry if length(line) + length(entry) <= width + 1 else []
        return [line]


def legend_lines(pen: Pen, width: int) -> list[Line]:
    blocks, palette, across = [], pen.palette, max(1, width // _PITCH)
    for *words, scene in _MARKS:
        look = Styles(scene, _SQUARE, palette).rows[1][1]
        drawn = draw_square(look, _SQUARE.width, _SQUARE.height, palette.ascii)
        blocks.append([[*cells, pen(f" {word}")] for cells, word in zip(drawn, words, strict=True)])
    lines: list[Line] = []
    for first in range(0, len(blocks), across):
        lines += [*pen.beside(blocks[first : first + across], _PITCH), []]
    return lines
