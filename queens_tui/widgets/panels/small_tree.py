"""The whole tree of a small board, in which each node is its row, with the pruned squares."""

from collections.abc import Sequence

from textual.geometry import Region

from queens_tui.engine.board import Square
from queens_tui.view.tree import Branch, TreeView, attacked_columns
from queens_tui.widgets.canvas import Line, length
from queens_tui.widgets.panels.sheet import Sheet, Space

_MOST_AIR = _WIDEST_SQUARE = 3


def draw_small_tree(view: TreeView, space: Space, leaves: int) -> Sheet:
    """Left to right, a line for each leaf. It is sized for the `leaves` of the whole tree."""
    pen, palette, n = space.pen, space.pen.palette, space.names.n
    air = min((space.height - 2) // leaves - 1, _MOST_AIR)
    pitch = max(1, min(((space.width - 4) // n - 3) // n, _WIDEST_SQUARE))
    strip_width = n * pitch + 1
    margin = max(1, (space.width - 3 - n * (strip_width + 2)) // 2)
    above = max(0, (space.height - 1 - leaves * (air + 1)) // 2)
    sheet = Sheet([[] for _ in range(above + 1)])
    rows: dict[int, set[int]] = {}

    def draw(branch: Branch, queens: Sequence[Square], line: Line, indent: Line) -> None:
        if not branch.children:
            end = pen(" ★", palette.good) if branch.solutions else pen(" ⊘", palette.bad)
            sheet.lines.append([*line, end] if branch.solutions or not branch.on_path else line)
        for index, child in enumerate(branch.children):
            sheet.lines += [[*indent, pen.muted("│")]] * (air if index else 0)
            node, last = child.node, index == len(branch.children) - 1
            fork = ("─" if last else "┬") if index == 0 else "╰" if last else "├"
            ink = palette.accent if child.on_path else palette.muted
            start = [*(line if index == 0 else indent), pen(fork + "─", ink)]
            rows.setdefault(length(start), set()).add(node.row)
            sheet.spots.append((Region(length(start), len(sheet.lines), strip_width, 1), node.step))
            below = [*indent, pen.muted(("  " if last else "│ ") + " " * strip_width)]
            strip = _strip(child, queens, pitch, space)
            draw(child, [*queens, (node.row, node.col)], [*start, *strip], below)

    root = pen.badge("●", palette.cursor) if space.chosen == 0 else pen("●", palette.accent)
    draw(view.root, view.queens, [pen.gap(margin), root], [pen.gap(margin + 1)])
    header = ""
    for x, numbers in sorted(rows.items()):
        name = space.names.short_row(min(numbers))
        header = header.ljust(x) + (name if len(numbers) == 1 else "varies")
    sheet.lines[above] = [pen.muted(header)]
    sheet.spots.append((Region(margin, above + 1, 1, 1), 0))
    return sheet


def _strip(branch: Branch, queens: Sequence[Square], pitch: int, space: Space) -> Line:
    palette, n = space.pen.palette, space.names.n
    paper, ink, rest = palette.bar, palette.good if branch.solutions else palette.ink, palette.muted
    if branch.node.step == space.chosen or branch.on_path:
        paper = palette.cursor if branch.node.step == space.chosen else palette.landing
        ink = rest = palette.ink_on(paper)
    pen, pruned = space.pen.on(paper), attacked_columns(queens, branch.node.row, n)
    cells = [
        pen("♛".center(pitch), ink, True)
        if col == branch.node.col
        else pen(("×" if col in pruned else "·").center(pitch), rest)
        for col in range(n)
    ]
    return [*cells, pen.gap(1)]
