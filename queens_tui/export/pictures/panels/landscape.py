"""The landscape around a board: attacks against moves, along the way out."""

from itertools import pairwise

from queens_tui.export.pictures import figures
from queens_tui.export.pictures.figures import ACCENT, FAINT_INK, INK, RULE, SUCCESS, WASH
from queens_tui.export.pictures.legend import Entry
from queens_tui.export.pictures.panels.layout import WIDTH, centred, framed
from queens_tui.export.pictures.shapes import Disc, Drawing, Polyline, Shape, Stamp
from queens_tui.helpers.errors import QueensError
from queens_tui.view.landscape import Landscape

_FLOOR, _LEFT = 6.5, 1.6


def draw_landscape(view: Landscape) -> Drawing:
    if not view.spots:
        raise QueensError(view.ground)
    peak, count = max(2, *(spot.attacks for spot in view.spots)), len(view.spots)

    def at(index: float, attacks: int) -> tuple[float, float]:
        x = _LEFT + (WIDTH - _LEFT) * (index + 0.5) / count
        return round(x, 2), round(_FLOOR - (_FLOOR - 1.3) * attacks / peak, 2)

    shapes: list[Shape] = []
    for attacks in range(0, peak + 1, 1 + peak // 8):
        ends = at(-0.5, attacks), at(count - 0.5, attacks)
        shapes.append(Polyline(*ends, 0.04, WASH if attacks else INK))
        shapes.append(centred(0.8, ends[0][1], str(attacks), FAINT_INK))
    points = [at(index, spot.attacks) for index, spot in enumerate(view.spots)]
    for index, ends in enumerate(pairwise(points)):
        shapes.append(Polyline(*ends, 0.11, RULE if index < view.here else ACCENT))
    for index, (point, spot) in enumerate(zip(points, view.spots, strict=True)):
        colour = RULE if index < view.here else ACCENT if spot.attacks else SUCCESS
        shapes.append(Disc(point, 0.2, colour))
        if (index - view.here) % (1 + count // 16) == 0:
            shapes.append(centred(point[0], _FLOOR + 0.7, str(index - view.here), FAINT_INK))
    x, y = points[view.here]
    shapes.append(Stamp(figures.QUEEN, (x, y - 0.75)))
    shapes.append(centred((WIDTH + _LEFT) / 2, _FLOOR + 1.6, "moves from this board"))
    legend: list[Entry] = [("this board", figures.QUEEN.shapes)]
    for words, colour, is_drawn in (
        ("just made", RULE, view.here),
        ("the way out", ACCENT, count > view.here + 1),
    ):
        legend += [(words, [Polyline((-0.4, 0), (0.4, 0), 0.11, colour)])] if is_drawn else []
    notes = [f"{view.ground}.", view.caption, view.chance]
    return framed("Attacks along the way out", shapes, WIDTH, _FLOOR + 2, notes, legend)
