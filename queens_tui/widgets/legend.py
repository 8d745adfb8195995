"""What the board's marks mean, drawn by the code that draws the board."""

from queens_tui.engine.view.scene import Scene, Window
from queens_tui.widgets.canvas import Line, Pen
from queens_tui.widgets.geometry import Geometry
from queens_tui.widgets.square_styles import styles_of
from queens_tui.widgets.squares import draw_square

_HERE = 1, 1
_ONLY = frozenset([_HERE])
_WINDOW = Window(0, 0, 3)
_MARKS = (
    ("a queen", Scene(3, _WINDOW, _ONLY)),
    ("attacked", Scene(3, _WINDOW, _ONLY, attacked=_ONLY)),
    ("just moved", Scene(3, _WINDOW, _ONLY, last=_HERE)),
    ("pinned", Scene(3, _WINDOW, _ONLY, pinned=_ONLY)),
    ("line of attack", Scene(3, _WINDOW, lines=(((0, 0), (2, 2)),))),
    ("refused", Scene(3, _WINDOW, refused=_HERE)),
    ("just left", Scene(3, _WINDOW, origin=_HERE)),
    ("selected", Scene(3, _WINDOW, selected=_HERE)),
)
_PITCH = 23


def legend_lines(pen: Pen, width: int) -> list[Line]:
    """Each mark on a large square and on a small one."""
    across = max(1, width // _PITCH)
    lines: list[Line] = []
    for first in range(0, len(_MARKS), across):
        upper: Line = []
        lower: Line = []
        for meaning, scene in _MARKS[first : first + across]:
            large, small = (_square(scene, height, pen) for height in (2, 1))
            upper += pen.fit([*large[0], pen(f" {meaning}")], _PITCH)
            lower += pen.fit([*large[1], pen.gap(1), *small[0]], _PITCH)
        lines += [upper, lower, []]
    palette = pen.palette
    timeline = [pen.muted("Timeline:  "), pen("●", palette.accent), pen(" now   ┊ restart   ")]
    return [*lines, [*timeline, pen("★", palette.good), pen(" solution")]]


def _square(scene: Scene, height: int, pen: Pen) -> list[Line]:
    width = 2 * height + 1
    look = styles_of(scene, Geometry(3, width, height, 0, 0), pen.palette)[1][1]
    return [list(line) for line in draw_square(look, width, height, pen.palette.ascii)]
