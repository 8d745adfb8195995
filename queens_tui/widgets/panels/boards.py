"""Small boards side by side: a beam, or the front of a frontier."""

from queens_tui.engine.solvers.diagrams import Beam, Frontier
from queens_tui.view.diagrams import boards_heading, small_boards
from queens_tui.widgets.board.geometry import Geometry
from queens_tui.widgets.canvas import Line
from queens_tui.widgets.panels.sheet import Sheet, Space, centred, in_the_middle, notice
from queens_tui.widgets.panels.thumbnails import sizes, thumbnail

_LABEL = 10


def draw_boards(diagram: Beam | Frontier, space: Space) -> Sheet:
    pen, palette, names = space.pen, space.pen.palette, space.names
    boards = small_boards(diagram)
    if not boards:
        return notice("The frontier is empty.", space)

    def grid(size: Geometry) -> tuple[int, int, int]:
        """The cells for each board, and how many boards fit across and down."""
        pitch = max(size.side * size.width + 2, _LABEL + 1)
        return pitch, max(1, space.width // pitch), max(1, (space.height - 1) // (size.lines + 1))

    options = sizes(names.n, palette)
    size = next((one for one in options if grid(one)[1] * grid(one)[2] >= len(boards)), options[-1])
    pitch, across, down = grid(size)
    shown, lines = boards[: across * down], list[Line]()
    blocks = []
    for name, attacks, queens, moved in shown:
        label = [pen(name, palette.primary, True)]
        if attacks is not None:
            label.append(pen(f" h={attacks}", None if attacks else palette.good))
        blocks.append([label, *thumbnail(queens, size, names, palette, moved)])
    for first in range(0, len(shown), across):
        lines += pen.beside(blocks[first : first + across], pitch)
    width = pitch * min(across, len(shown)) - 2
    heading, foot = boards_heading(diagram, len(shown)), [pen.muted("new boards join at the back")]
    if isinstance(diagram, Beam):
        foot = [pen("#", palette.primary, True), pen.muted(" starting board  h attacks")]
        if len(shown) == len(boards):
            rows = zip(*(member.queens for member in diagram.members), strict=True)
            varied = sum(len(set(cols)) > 1 for cols in rows)
            heading = f"they differ in {varied} of {names.n} {names.row_word}s"
    above = centred([pen.muted(heading)], space)
    return Sheet([above, *in_the_middle(lines, width, len(lines) + 1, space)], foot=foot)
