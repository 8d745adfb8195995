"""The search tree: whole if it fits, else the current path with finished subtrees folded."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rich.segment import Segment
from textual.geometry import Region

from queens_tui.engine.board import Square
from queens_tui.engine.view.panels import Branch, TreeView, attacked_columns
from queens_tui.text import compact, plural
from queens_tui.widgets.canvas import Line, Pen, length
from queens_tui.widgets.panels.sheet import Sheet, Space, bar, window_on


def draw_tree(view: TreeView, n: int, space: Space) -> Sheet:
    pen = space.pen
    share = f"{view.share:.1%}" if view.share >= 0.001 or not view.share else f"{view.share:.0e}"
    title = [pen(plural(sum(view.per_depth), "node"), bold=True), pen.muted(f" · {share} explored")]
    sheet = Sheet([title])
    room = space.height - 3
    drawings = (_whole(view, n, space, airy) for airy in (True, False) if view.whole)
    fitting = (one for one in drawings if len(one.lines) <= room)
    tree = next(fitting, None)
    if tree is None or max(map(length, tree.lines)) > space.width:
        tree = _folded(view, n, space, room)
        legend = "♛ path  × pruned  n nodes  ★ solved"
    else:
        legend = "♛ path  × pruned  ✗ dead  ★ solved"
    sheet.add(tree)
    if len(sheet.lines) + 3 <= space.height:
        sheet.lines.append([])
    sheet.lines.append(_legend(legend, pen))
    sheet.lines += _per_depth(view.per_depth, pen, space.width, space.height - len(sheet.lines))
    return sheet


def _legend(text: str, pen: Pen) -> Line:
    palette = pen.palette
    inks = {"♛": palette.accent, "★": palette.good, "✗": palette.bad, "n": palette.ink}
    line = []
    for entry in text.split("  "):
        mark, meaning = entry.split()
        line += [pen(mark, inks.get(mark, palette.muted)), pen.muted(f" {meaning} ")]
    return line


def _node_pen(node: Branch, space: Space) -> tuple[Pen, str]:
    pen, palette = space.pen, space.pen.palette
    if node.step == space.chosen:
        return pen.on(palette.ink), palette.paper
    if node.on_path:
        return pen.on(palette.move), palette.on_bright
    return pen.on(palette.bar), palette.good if node.solutions else palette.ink


def _whole(view: TreeView, n: int, space: Space, airy: bool) -> Sheet:
    """Left to right, a line for each leaf. A node is its row of the board."""
    pen, palette = space.pen, space.pen.palette
    sheet, steps = Sheet([[]]), [0]
    rows: dict[int, set[int]] = {}

    def draw(node: Branch, queens: Sequence[Square], line: Line, indent: Line) -> None:
        if not node.children:
            end = pen(" ★", palette.good) if node.solutions else pen(" ✗", palette.bad)
            sheet.lines.append([*line, end] if node.solutions or not node.on_path else line)
        for index, child in enumerate(node.children):
            if airy and index:
                sheet.lines.append([*indent, pen.muted("│")])
            last = index == len(node.children) - 1
            fork = ("─" if last else "┬") if index == 0 else "└" if last else "├"
            ink = palette.accent if child.on_path else palette.muted
            start = [*(line if index == 0 else indent), pen(fork + "─", ink)]
            rows.setdefault(length(start), set()).add(child.row)
            sheet.spots.append((Region(length(start), len(sheet.lines), n + 1, 1), child.step))
            steps.append(child.step)
            below = [*indent, pen.muted(("  " if last else "│ ") + " " * (n + 1))]
            strip = _strip(child, queens, n, space)
            draw(child, [*queens, (child.row, child.col)], [*start, *strip], below)

    root = (
        pen.on(palette.ink)("●", palette.paper) if space.chosen == 0 else pen("●", palette.accent)
    )
    draw(view.path[0], view.queens, [root], [pen.gap(1)])
    header = ""
    for x, numbers in sorted(rows.items()):
        header = header.ljust(x) + (f"row {min(numbers)}" if len(numbers) == 1 else "varies")
    sheet.lines[0] = [pen.muted(header)]
    sheet.spots.append((Region(0, 1, 1, 1), 0))
    sheet.choices = steps
    return sheet


def _strip(node: Branch, queens: Sequence[Square], n: int, space: Space) -> Line:
    pen, ink = _node_pen(node, space)
    pruned = attacked_columns(queens, node.row, n)
    rest = pen.palette.muted if pen.paper == pen.palette.bar else ink
    cells = [
        pen("♛", ink, True) if col == node.col else pen("×" if col in pruned else "·", rest)
        for col in range(n)
    ]
    return [*cells, pen.gap(1)]


def _folded(view: TreeView, n: int, space: Space, room: int) -> Sheet:
    """A line for each level of the path, which shows every square of that row if they fit."""
    pen = space.pen
    levels = [node for node in view.path if node.children]
    steps = [[child.step for child in node.children] for node in levels]
    focus = next((at for at, level in enumerate(steps) if space.chosen in level), len(levels))
    gutter = len(str(n - 1)) + 1
    cell = min(7, (space.width - gutter) // n)
    header = (
        "".join(f"{col:^{cell}}" for col in range(n))
        if cell >= 4
        else "by row: [column: nodes in it]"
    )
    sheet = Sheet([[pen.muted(" " * gutter + header)]], choices=list(chain(*steps)))
    for level in window_on(len(levels), focus, room - 1):
        node = levels[level]
        row = node.children[-1].row
        line = [pen.muted(f"{row:>{gutter - 1}} ")]
        if cell >= 4:
            queens = [
                *view.queens,
                *((one.row, one.col) for one in levels[: level + 1] if one.step),
            ]
            parts = _squares(node, attacked_columns(queens, row, n), n, cell, space)
        else:
            parts = _chips(node, space.width - gutter, space)
        for segment, step in parts:
            if step is not None:
                sheet.spots.append(
                    (Region(length(line), len(sheet.lines), len(segment.text), 1), step)
                )
            line.append(segment)
        sheet.lines.append(line)
    return sheet


def _squares(
    node: Branch, pruned: set[int], n: int, cell: int, space: Space
) -> Iterator[tuple[Segment, int | None]]:
    children = {child.col: child for child in node.children}
    for col in range(n):
        if (child := children.get(col)) is None:
            mark = f"{'×' if col in pruned else '·':^{cell}}"
            yield space.pen.muted(mark), None
            continue
        pen, ink = _node_pen(child, space)
        count = str(child.nodes) if child.nodes < 1000 else _rough(child.nodes)
        text = "♛" if child.on_path else count + "★" * bool(child.solutions)
        yield pen(f"{text:^{cell}}", ink, child.on_path), child.step


def _chips(node: Branch, width: int, space: Space) -> Iterator[tuple[Segment, int | None]]:
    chips: list[tuple[Segment, int | None]] = []
    children = list(node.children)
    steps = [child.step for child in children]
    if space.chosen in steps:
        del children[steps.index(space.chosen) + 1 :]
    for child in reversed(children):
        pen, ink = _node_pen(child, space)
        below = "♛" if child.on_path else compact(child.nodes) + "★" * bool(child.solutions)
        text = f" {child.col}: {below} "
        if (width := width - len(text) - 1) < 1:
            chips.append((space.pen.muted("…"), None))
            break
        chips += [(space.pen.gap(1), None), (pen(text, ink, child.on_path), child.step)]
    return reversed(chips)


def _rough(count: int) -> str:
    """At most three characters."""
    for suffix in "kMGT":
        if count < 99_500:
            return (
                f"{round(count / 1000)}{suffix}"
                if count >= 950
                else f".{round(count / 100)}{suffix}"
            )
        count = round(count / 1000)
    return "big"


def _per_depth(counts: Sequence[int], pen: Pen, width: int, room: int) -> list[Line]:
    if room >= len(counts) + 2:
        peak, bars = max(counts), min(width - 14, 48)
        return [
            [],
            [pen("nodes per depth", bold=True)],
            *(
                [
                    pen.muted(f"{depth:>3} "),
                    pen(bar(count / peak, bars), pen.palette.primary),
                    pen(f" {count:,}"),
                ]
                for depth, count in enumerate(counts)
            ),
        ]
    numbers = " ".join(map(compact, counts[: width * max(room, 1) // 2]))
    lines = pen.paragraph(f"per depth: {numbers}", width - 2)
    if len(lines) > room > 0:
        lines[room - 1].append(pen(" …"))
    return lines[:room]
