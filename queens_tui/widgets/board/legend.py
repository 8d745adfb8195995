"""What the board's marks mean, drawn by the code that draws the board."""

from queens_tui.view.scene import Scene, Window
from queens_tui.widgets.board.geometry import Geometry
from queens_tui.widgets.board.square_styles import Styles
from queens_tui.widgets.board.squares import draw_square
from queens_tui.widgets.canvas import Line, Pen

_HERE = 1, 1
_ONLY = frozenset([_HERE])
_WINDOW = Window(0, 0, 3)
_MARKS = (
    ("a safe", "queen", Scene(3, _WINDOW, _ONLY)),
    ("under", "attack", Scene(3, _WINDOW, _ONLY, attacked=_ONLY)),
    ("just", "moved", Scene(3, _WINDOW, _ONLY, last=_HERE)),
    ("pinned:", "must stay", Scene(3, _WINDOW, _ONLY, pinned=_ONLY)),
    ("line of", "attack", Scene(3, _WINDOW, lines=(((0, 0), (2, 2)),))),
    ("tried and", "refused", Scene(3, _WINDOW, refused=_HERE)),
    ("a queen", "just left", Scene(3, _WINDOW, origin=_HERE)),
    ("selected:", "why not?", Scene(3, _WINDOW, selected=_HERE)),
)
_SQUARE = Geometry(3, 5, 4, 0)
_PITCH = 17


def legend_lines(pen: Pen, width: int) -> list[Line]:
    across = max(1, width // _PITCH)
    lines: list[Line] = []
    for first in range(0, len(_MARKS), across):
        pair: list[Line] = [[], []]
        for *words, scene in _MARKS[first : first + across]:
            look = Styles(scene, _SQUARE, pen.palette).rows[1][1]
            drawn = draw_square(look, _SQUARE.width, _SQUARE.halves, False, pen.palette.ascii)
            for line, cells, word in zip(pair, drawn.lines, words, strict=True):
                line += pen.fit([*cells, pen(f" {word}")], _PITCH)
        lines += [*pair, []]
    return lines
