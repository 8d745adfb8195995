"""The curve of exp(-delta/T), with this step's delta and draw on it."""

from queens_tui.engine.solvers.diagrams import Odds
from queens_tui.view.diagrams import DELTA_AXIS, odds_axis, odds_verdict, signed
from queens_tui.widgets.canvas import Line, Pen
from queens_tui.widgets.dots import Dots
from queens_tui.widgets.panels.sheet import Sheet, Space, centred

_GUTTER = 4


def draw_odds(odds: Odds, space: Space) -> Sheet:
    pen, palette = space.pen, space.pen.palette
    rows, columns = max(2, space.height - 3), max(8, space.width - _GUTTER - 1)
    delta = odds.delta or 0
    least, most = odds_axis(odds)
    dots = Dots(columns, rows, pen)
    per_delta, top = (dots.width - 3) / (most - least), dots.height - 1

    def column_of(delta: int) -> int:
        return round((delta - least) * per_delta + 1) // 2

    heights = [round(odds.chance(least + (x - 1) / per_delta) * top) for x in range(dots.width)]
    if rows >= 4:
        dots.write(0, 0, "accept", palette.good)
        dots.write(columns - 7, rows - 1, "refuse", palette.bad)
    for line in range(0 if odds.delta is None else rows):
        if 0 < line < rows - 1 or 6 <= column_of(delta) < columns - 7:
            dots.write(column_of(delta), line, "┊", palette.muted)
    for x, (before, height) in enumerate(zip([heights[0], *heights], heights, strict=False)):
        dots.upright(x, height, max(height, before - 1), palette.primary)
    if odds.delta is not None:
        line = round((1 if odds.draw is None else odds.draw) * top) // 4
        dots.write(column_of(delta), line, "●", palette.good if odds.accepted else palette.bad)
    scale = zip(["1", *[""] * (rows - 2), "0"], dots.lines(), strict=True)
    plot = [[pen.muted(f"{mark:>2}"), pen.faint(" │"), *line] for mark, line in scale]
    axis = ""
    for value in range(least, most + 1):
        if (x := _GUTTER + column_of(value) - (value != 0)) > len(axis):
            axis = axis.ljust(x) + signed(value)
    formula = [pen.muted("e^(-delta/T) at T = "), pen(f"{odds.temperature:.3g}", bold=True)]
    lines = [centred(formula, space), centred(_verdict(odds, pen), space), *plot, [pen.muted(axis)]]
    return Sheet(lines, foot=[pen.muted(DELTA_AXIS)])


def _verdict(odds: Odds, pen: Pen) -> Line:
    if odds.delta is None:
        return [pen.muted("the probability of accepting")]
    ink = pen.palette.good if odds.accepted else pen.palette.bad
    why, word = odds_verdict(odds, "random", "<", ">")
    return [pen("● ", ink), pen(f"{why}: "), pen(word, ink, True)]
