"""The boards of a beam, side by side, each with the start that it comes from."""

from queens_tui.engine.solvers.diagrams import Beam
from queens_tui.widgets.board.geometry import Geometry
from queens_tui.widgets.canvas import Line
from queens_tui.widgets.panels.sheet import Sheet, Space, centred, in_the_middle
from queens_tui.widgets.panels.thumbnails import sizes, thumbnail

_LABEL = 10


def draw_beam(beam: Beam, space: Space) -> Sheet:
    pen, palette, names, members = space.pen, space.pen.palette, space.names, beam.members

    def grid(size: Geometry) -> tuple[int, int, int]:
        """The cells for each board, and how many boards fit across and down."""
        pitch = max(size.side * size.width + 2, _LABEL + 1)
        return pitch, max(1, space.width // pitch), max(1, (space.height - 1) // (size.lines + 1))

    options = sizes(names.n, palette)
    size = next(
        (one for one in options if grid(one)[1] * grid(one)[2] >= len(members)), options[-1]
    )
    pitch, across, down = grid(size)
    shown, lines = members[: across * down], list[Line]()
    for first in range(0, len(shown), across):
        band: list[Line] = [[] for _ in range(size.lines + 1)]
        for one in shown[first : first + across]:
            start = pen(f"#{one.start + 1}", palette.primary, True)
            label = [start, pen(f" h={one.attacks}", None if one.attacks else palette.good)]
            drawn = thumbnail(one.queens, size, names, palette, one.moved)
            for line, part in zip(band, [label, *drawn], strict=True):
                line += pen.fit(part, pitch)
        lines += band
    varied = sum(len({one.queens[row] for one in members}) > 1 for row in range(names.n))
    heading = f"they differ in {varied} of {names.n} {names.row_word}s"
    if len(shown) < len(members):
        heading = f"the best {len(shown)} of {len(members)} boards"
    width = pitch * min(across, len(shown)) - 2
    lines = in_the_middle(lines, width, len(lines) + 1, space)
    return Sheet(
        [centred([pen.muted(heading)], space), *lines],
        foot=[pen("#", palette.primary, True), pen.muted(" starting board  h attacks")],
    )
