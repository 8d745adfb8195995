"""The tree panel: which drawing suits the board, and how the keys move through it."""

from collections.abc import Iterator
from itertools import pairwise

from queens_tui.engine.events import NOWHERE
from queens_tui.helpers.text import plural
from queens_tui.view.request import TreeRoom
from queens_tui.view.tree import Branch, TreeView
from queens_tui.widgets.canvas import Line, Pen, length
from queens_tui.widgets.panels.branches import Branches, gutter_of
from queens_tui.widgets.panels.sheet import Sheet, Space
from queens_tui.widgets.panels.small_tree import draw_small_tree

_LEAVES = {1: 1, 2: 2, 3: 3, 4: 6, 5: 14}
"""Of the whole trees that are small enough to draw with their pruned squares."""


def tree_room(n: int, width: int, height: int) -> TreeRoom:
    """A level takes a line of branches and a line of labels."""
    return TreeRoom(max(4, width - gutter_of(n, width)), max(1, height // 2))


def draw_tree(view: TreeView, space: Space) -> Sheet:
    small, pen = _small(view, space), space.pen
    sheet = small or Branches(view, space).sheet()
    sheet.foot = _about_chosen(view, space) or _totals(view, pen)
    sheet.ways = dict(_ways(view.root, across=small is not None))
    branches = list(view.root.walk())
    sheet.choices = [branch.node.step for branch in branches]
    sheet.first_choice = max(one.node.step for one in branches if one.on_path or one is view.root)
    if len(sheet.lines) < space.height:
        marks = ("× attacked", "⊘ dead end", "★ solution")
        marks = marks if small else ("× dead end", "★ solution", "▲ hidden")
        sheet.lines += [[] for _ in range(space.height - len(sheet.lines) - 1)]
        sheet.lines.append(_legend(marks, space))
    return sheet


def _small(view: TreeView, space: Space) -> Sheet | None:
    """Only where the finished tree will fit too, so that the drawing keeps its kind."""
    n = space.names.n
    fits = n in _LEAVES and _LEAVES[n] < space.height and 4 + n * (n + 3) <= space.width
    if not fits or view.depth or any(branch.folded for branch in view.root.walk()):
        return None
    sheet = draw_small_tree(view, space, _LEAVES[n])
    return sheet if len(sheet.lines) <= space.height else None


def _ways(root: Branch, across: bool) -> Iterator[tuple[tuple[int, str], int]]:
    """Arrows go to the parent, to a child and along the level, whichever way the tree lies."""
    keys = "up", "down", "left", "right"
    up, down, left, right = keys[2:] + keys[:2] if across else keys
    yield (root.node.step, up), root.node.step
    level = [root]
    while level:
        steps = [branch.node.step for branch in level]
        yield from (((before, right), after) for before, after in pairwise([*steps, steps[-1]]))
        yield from (((after, left), before) for before, after in pairwise([steps[0], *steps]))
        for branch in level:
            yield from (((child.node.step, up), branch.node.step) for child in branch.children)
            yield (branch.node.step, down), (branch.children or [branch])[-1].node.step
        level = [child for branch in level for child in branch.children]


def _totals(view: TreeView, pen: Pen) -> Line:
    if view.share is None:
        return [
            pen(plural(sum(view.per_depth), "node")),
            pen("  ◆", pen.palette.cursor),
            pen.muted(" by hand"),
        ]
    share = f"{view.share:.1%}" if view.share >= 0.001 or not view.share else "under 0.1%"
    return [pen(plural(sum(view.per_depth), "node")), pen.muted(f" · {share} searched")]


def _about_chosen(view: TreeView, space: Space) -> Line:
    branch = next((one for one in view.root.walk() if one.node.step == space.chosen), None)
    if branch is None or branch.node.col == NOWHERE:
        return []
    line = [space.pen(space.names.square((branch.node.row, branch.node.col)))]
    for more in (plural(branch.nodes, "node"), f"step {branch.node.step:,}"):
        if length(line) + len(more) + 5 <= space.width:
            line.append(space.pen.muted(f" · {more}"))
    return line


def _legend(entries: tuple[str, ...], space: Space) -> Line:
    pen, palette = space.pen, space.pen.palette
    inks = {"solution": palette.good, "dead end": palette.bad, "hidden": palette.primary}
    line, gap = [], " " * (1 + (space.width > 40))
    for mark, meaning in (entry.split(maxsplit=1) for entry in entries):
        line += [pen(gap + mark, inks.get(meaning, palette.muted)), pen.muted(f" {meaning}")]
    return line
