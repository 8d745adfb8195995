"""Small boards side by side: a beam, or the front of a frontier."""

from collections.abc import Callable, Sequence

from queens_tui.engine.board import Queens
from queens_tui.engine.solvers.diagrams import Beam, Frontier
from queens_tui.helpers.text import plural
from queens_tui.widgets.board.geometry import Geometry
from queens_tui.widgets.canvas import Line
from queens_tui.widgets.panels.sheet import Sheet, Space, centred, in_the_middle, notice
from queens_tui.widgets.panels.thumbnails import sizes, thumbnail

_LABEL = 10


def draw_beam(beam: Beam, space: Space) -> Sheet:
    pen, palette, names, members = space.pen, space.pen.palette, space.names, beam.members
    boards = []
    for one in members:
        attacks = pen(f" h={one.attacks}", None if one.attacks else palette.good)
        label = [pen(f"#{one.start + 1}", palette.primary, True), attacks]
        boards.append((label, one.queens, one.moved))

    def heading(shown: int) -> str:
        if shown < len(members):
            return f"the best {shown} of {len(members)} boards"
        varied = sum(len({one.queens[row] for one in members}) > 1 for row in range(names.n))
        return f"they differ in {varied} of {names.n} {names.row_word}s"

    foot = [pen("#", palette.primary, True), pen.muted(" starting board  h attacks")]
    return Sheet(_side_by_side(boards, heading, space), foot=foot)


def draw_frontier(frontier: Frontier, space: Space) -> Sheet:
    if not frontier.front:
        return notice("The frontier is empty.", space)
    pen = space.pen
    boards = [
        ([pen(str(at) if at > 1 else "next", pen.palette.primary, True)], queens, -1)
        for at, queens in enumerate(frontier.front, 1)
    ]

    def heading(shown: int) -> str:
        whole = plural(frontier.size, "board")
        return f"the first {shown} of {whole}" if shown < frontier.size else whole

    foot = [pen.muted("new boards join at the back")]
    return Sheet(_side_by_side(boards, heading, space), foot=foot)


def _side_by_side(
    boards: Sequence[tuple[Line, Queens, int]], heading: Callable[[int], str], space: Space
) -> list[Line]:
    """Each has a label and the row just moved. `heading` is told how many fit."""
    pen, palette, names = space.pen, space.pen.palette, space.names

    def grid(size: Geometry) -> tuple[int, int, int]:
        """The cells for each board, and how many boards fit across and down."""
        pitch = max(size.side * size.width + 2, _LABEL + 1)
        return pitch, max(1, space.width // pitch), max(1, (space.height - 1) // (size.lines + 1))

    options = sizes(names.n, palette)
    size = next((one for one in options if grid(one)[1] * grid(one)[2] >= len(boards)), options[-1])
    pitch, across, down = grid(size)
    shown, lines = boards[: across * down], list[Line]()
    blocks = [[label, *thumbnail(board, size, names, palette, row)] for label, board, row in shown]
    for first in range(0, len(shown), across):
        lines += pen.beside(blocks[first : first + across], pitch)
    width = pitch * min(across, len(shown)) - 2
    above = centred([pen.muted(heading(len(shown)))], space)
    return [above, *in_the_middle(lines, width, len(lines) + 1, space)]
