"""The boards of a beam. What they all have in common is grey, so lost variety shows."""

from math import ceil

from queens_tui.engine.solvers.diagrams import Beam
from queens_tui.widgets.canvas import Line
from queens_tui.widgets.panels.sheet import Sheet, Space, in_the_middle, window_on

_START, _ATTACKS = 6, 8


def draw_beam(beam: Beam, space: Space) -> Sheet:
    pen, palette, names, members = space.pen, space.pen.palette, space.names, beam.members
    digits = names.label_width
    room = space.width - _START - _ATTACKS - 1
    pitch = max(digits + 1, min(4, room // names.n))
    rows = range(min(names.n, max(1, room // pitch)))
    width = max(_START + pitch * len(rows) + _ATTACKS, min(space.width - 2, 30))
    varied = {row for row in range(names.n) if len({one.queens[row] for one in members}) > 1}

    def metric(name: str, value: int, most: int) -> Line:
        count = f"{value:>{len(str(max(names.n, len(members))))}} of {most}"
        ink = palette.good if 2 * value > most else palette.accent
        line = pen.fit([pen.muted(f"{name:<14}"), pen(count, bold=True)], 15 + len(count))
        return [*line, pen("■" * ceil(value / most * max(1, width - 22)), ink)]

    lines = [
        metric("starts left", len({one.start for one in members}), len(members)),
        metric(f"{names.row_word}s vary", len(varied), names.n),
    ]
    lines += [[]] if space.height > len(members) + 3 else []
    lines.append([pen.muted("start".ljust(width - _ATTACKS) + "attacks".rjust(_ATTACKS))])
    shown = window_on(len(members), 0, space.height - len(lines))
    for one in (members[index] for index in shown):
        line = [pen(f"{one.start + 1:>3}".ljust(_START), palette.primary, True)]
        for row in rows:
            gene = names.col_label(one.queens[row]).rjust(digits)
            plain = pen(gene, bold=True) if row in varied else pen.muted(gene)
            line.append(pen.badge(gene, palette.landing) if row == one.moved else plain)
            line.append(pen.gap(pitch - digits))
        attacks = pen(f"{one.attacks:>{_ATTACKS}}", None if one.attacks else palette.good, True)
        lines.append([*pen.fit(line, width - _ATTACKS), attacks])
    foot = "grey: the same in every board"
    if len(shown) < len(members):
        foot = f"the best {len(shown)} of {len(members)} boards"
    elif len(rows) < names.n:
        foot = f"{len(rows)} of {names.n} {names.row_word}s"
    return Sheet(in_the_middle(lines, width, len(lines), space), foot=[pen.muted(foot)])
