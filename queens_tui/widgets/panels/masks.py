"""A step of bit arithmetic, bit under bit and in line with the columns."""

from queens_tui.engine.solvers.diagrams import Masks, Tone
from queens_tui.view.diagrams import window_on
from queens_tui.widgets.canvas import Line
from queens_tui.widgets.panels.sheet import Sheet, Space, in_the_middle

_NAME = 14


def draw_masks(diagram: Masks, space: Space) -> Sheet:
    pen, palette, n, room = space.pen, space.pen.palette, space.names.n, space.width - _NAME - 1
    inks = {Tone.GOOD: palette.good, Tone.BAD: palette.bad, Tone.NEW: palette.accent}
    pitch = max(1, min(3, room // n))
    cols = window_on(n, diagram.focus, (room - (pitch == 1)) // pitch)
    name = _NAME + (pitch == 1)
    labels = [space.names.col_label(col)[-max(1, pitch - 1) :].rjust(pitch) for col in cols]
    lines: list[Line] = []
    for mask in diagram.masks:
        if mask.heading:
            lines += [[]] if bool(lines) and space.height >= 14 else []
            lines.append([pen(f" {mask.heading:<{name}}", bold=True), pen.muted("".join(labels))])
        one, zero = pen("1".rjust(pitch), inks[mask.tone], True), pen.faint("0".rjust(pitch))
        bits = [one if mask.bits >> col & 1 else zero for col in cols]
        lines.append([pen.muted(f" {mask.name:<{name}}"), *bits])
    foot = "bit 0 is at the left"
    if 0 < len(cols) < n:
        foot = f"bits {cols[0]} to {cols[-1]}, from the left"
    return Sheet(
        in_the_middle(lines, name + 2 + pitch * len(cols), 13, space), foot=[pen.muted(foot)]
    )
