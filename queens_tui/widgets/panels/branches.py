"""Drawing a tree from the top down. Each label is the column of a queen."""

from collections.abc import Iterator
from itertools import groupby

from textual.geometry import Region

from queens_tui.engine.events import NOWHERE
from queens_tui.helpers.text import compact
from queens_tui.view.tree import Branch, TreeView, leaf_width
from queens_tui.widgets.panels.sheet import Sheet, Space

_WIDEST_GAP = 3


def gutter_of(n: int, width: int) -> int:
    """The cells for the rows' names."""
    return len(str(n)) + (7 if width >= 62 else 3)


class Branches:
    def __init__(self, view: TreeView, space: Space) -> None:
        self._view, self._space, self._palette = view, space, space.pen.palette
        self._gutter = gutter_of(space.names.n, space.width)
        self._cells: dict[int, dict[int, tuple[str, str, str]]] = {}
        self._rows: dict[int, set[int]] = {}
        self._sheet = Sheet()
        self._places = self._place_leaves()

    def sheet(self) -> Sheet:
        view, pen, space = self._view, self._space.pen, self._space
        top = int(space.height >= 2 * min(view.levels, space.names.n) + 2)
        self._hang(view.root, top)
        self._blot_crowded_labels()
        if top or view.depth or not view.root.children:
            self._write(
                self._x(view.root), 0, "┊" if view.depth else "●", self._ink(view.root), view.root
            )
        blank, quiet = (" ", pen.palette.muted, pen.paper), (pen.palette.muted, pen.palette.faint)
        for y in range(min(max(self._cells) + 1, space.height)):
            cells = self._cells.get(y, {})
            row = [cells.get(x, blank) for x in range(self._gutter, max(cells, default=0) + 1)]
            # On their own ground, the rows' names are not taken for nodes.
            name = self._level_name(y).rjust(self._gutter - 1)
            line = [pen.on(pen.palette.bar)(name, pen.palette.primary), pen.gap(1)]
            for (ink, paper), run in groupby(row, key=lambda cell: cell[1:]):
                line.append(pen.on(paper)("".join(cell[0] for cell in run), ink, ink not in quiet))
            self._sheet.lines.append(line)
        return self._sheet

    def _blot_crowded_labels(self) -> None:
        """Numbers that touch would read as one. The path and the chosen node keep theirs."""
        taken = {(x, box.y) for box, _ in self._sheet.spots for x in range(box.x, box.right)}
        kept = {one.node.step for one in self._view.root.walk() if one.on_path}
        for box, step in self._sheet.spots:
            touches = {(box.x - 1, box.y), (box.right, box.y)} & taken
            if touches and step not in kept and step != self._space.chosen:
                _, ink, _ = self._cells[box.y][box.x]
                self._write(box.x, box.y, "•".ljust(box.width), ink)

    def _place_leaves(self) -> dict[int, int]:
        """Spare width goes between the leaves, and first between those least closely related."""
        leaves = list(_leaves(self._view.root, 0, 0))
        widths = [leaf_width(leaf, self._view.label_width) for leaf, _ in leaves]
        spare = max(0, self._space.width - self._gutter - sum(widths))
        each, extra = divmod(spare, max(len(leaves) - 1, 1))
        wider = set(sorted(range(1, len(leaves)), key=lambda at: leaves[at][1])[:extra])
        places, x = {}, self._gutter
        for at, (leaf, _) in enumerate(leaves):
            x += min(each + (at in wider), _WIDEST_GAP) * (at > 0)
            places[id(leaf)] = x
            x += widths[at]
        return places

    def _x(self, branch: Branch) -> int:
        while branch.children:
            branch = branch.children[0]
        return self._places[id(branch)]

    def _hang(self, branch: Branch, y: int) -> None:
        """What hangs from a node, from line `y` down."""
        palette, x = self._palette, self._x(branch)
        if branch.folded:
            text = f"▲{compact(branch.nodes)}"
            self._write(x, y, text, palette.good if branch.solutions else palette.primary)
            self._sheet.folds.append((Region(x, y, len(text), 1), branch.node.step))
        elif not branch.children and branch.solutions:
            self._write(x, y - 2 * (y >= self._space.height), "★", palette.good)
        elif not branch.children and not branch.on_path:
            self._write(x, y, "×", palette.bad)
        places = [self._x(child) for child in branch.children]
        # The way to the path's child, or else to the first solution, is coloured all along.
        marked = [at for at, child in enumerate(branch.children) if child.on_path]
        marked += [at for at, child in enumerate(branch.children) if child.solutions]
        if places:
            joints = "".join(_joint(spot, places) for spot in range(x, places[-1] + 1))
            self._write(x, y, joints, palette.faint)
            for at in marked[:1]:
                self._write(x, y, joints[: places[at] - x + 1], self._ink(branch.children[at]))
        for child, at in zip(branch.children, places, strict=True):
            node = child.node
            label = "…" if node.col == NOWHERE else self._space.names.col_label(node.col)
            self._write(at, y + 1, label, self._ink(child), child)
            if node.by_hand:
                self._write(at, y, "◆", palette.cursor)
            self._rows.setdefault(y + 1, set()).add(node.row)
            self._hang(child, y + 2)

    def _ink(self, branch: Branch) -> str:
        if branch.node.by_hand:
            return self._palette.cursor
        if branch.on_path:
            return self._palette.accent
        return self._palette.good if branch.solutions else self._palette.muted

    def _write(self, x: int, y: int, text: str, ink: str, branch: Branch | None = None) -> None:
        paper, palette = self._space.pen.paper, self._palette
        if branch:
            self._sheet.spots.append((Region(x, y, len(text), 1), branch.node.step))
            chosen = branch.node.step == self._space.chosen
            if chosen or (branch.on_path and not any(child.on_path for child in branch.children)):
                paper = palette.cursor if chosen else palette.landing
                ink = palette.ink_on(paper)
        cells = ((at, (char, ink, paper)) for at, char in enumerate(text, x))
        self._cells.setdefault(y, {}).update(cells)

    def _level_name(self, y: int) -> str:
        """Under forward checking, the nodes of one level may be of different rows."""
        rows, names = self._rows.get(y, set()), self._space.names
        if len(rows) != 1:
            return "·" if rows else ""
        name = names.short_row(min(rows))
        return name if len(name) < self._gutter else name[0] + names.row_label(min(rows))


def _joint(x: int, places: list[int]) -> str:
    if x == places[0]:
        return "├" if len(places) > 1 else "│"
    return "╮" if x == places[-1] else "┬" if x in places else "─"


def _leaves(branch: Branch, depth: int, parted: int) -> Iterator[tuple[Branch, int]]:
    """Each with the depth at which it parts from the leaf before."""
    if not branch.children:
        yield branch, parted
    for index, child in enumerate(branch.children):
        yield from _leaves(child, depth + 1, depth if index else parted)
