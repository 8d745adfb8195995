"""The thin frame around a panel, with words set into its edges."""

from collections.abc import Sequence

from rich.segment import Segment

from queens_tui.widgets.canvas import Line, Pen, length


def edge(pen: Pen, width: int, left: Line, right: Line, corners: str, ink: str = "") -> Line:
    """The top or the bottom. `right` is left out if there is no room for both."""
    ink, room = ink or pen.palette.faint, width - 2
    left = [pen.gap(1), *left, pen.gap(1)] if left else []
    right = [pen.gap(1), *right, pen.gap(1)] if right else []
    if length(left) > room:
        left = Segment.adjust_line_length(left, room)
    if length(left) + length(right) > room:
        right = []
    spare = room - length(left) - length(right)
    lead = int(spare > 2)
    start, end = pen(corners[0] + "─" * lead, ink), pen("─" * lead + corners[1], ink)
    return [start, *left, pen("─" * (spare - 2 * lead), ink), *right, end]


def top_edge(pen: Pen, width: int, left: Line, right: Line, ink: str = "") -> Line:
    return edge(pen, width, left, right, "╭╮", ink)


def bottom_edge(pen: Pen, width: int, left: Line, right: Line, ink: str = "") -> Line:
    return edge(pen, width, left, right, "╰╯", ink)


def sides(pen: Pen, body: Sequence[Line], width: int, height: int, ink: str = "") -> list[Line]:
    """Exactly `height` lines, each between two uprights."""
    upright = pen("│", ink or pen.palette.faint)
    lines = [*body[:height], *[Line()] * (height - len(body))]
    return [[upright, *pen.fit(line, width - 2), upright] for line in lines]


def title(pen: Pen, text: str) -> Line:
    return [pen(text, pen.palette.ink, True)] if text else []
