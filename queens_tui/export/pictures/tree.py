"""A search tree as a list of shapes: small boards while those are legible, and else discs."""

from collections.abc import Iterator
from typing import NamedTuple

from queens_tui.engine.board import Square
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.phrases import Convention, Names
from queens_tui.export.pictures.board import bare_board
from queens_tui.export.pictures.figures import ACCENT, ALARM, FAINT_INK, INK, RULE, SUCCESS, WASH
from queens_tui.export.pictures.legend import Entry, with_legend
from queens_tui.export.pictures.shapes import (
    PAPER,
    Anchor,
    Disc,
    Drawing,
    Point,
    Polygon,
    Polyline,
    Shape,
    Text,
    text_width,
)
from queens_tui.text import compact, plural
from queens_tui.view.scene import Scene, Window
from queens_tui.view.tree import Branch, TreeView

_MOST_SQUARES_ACROSS = 80
_MOST_SQUARES_DOWN = 60
_MOST_SLOTS = 48
_FOLD_SLOTS = 1.7


class _Placed(NamedTuple):
    branch: Branch
    slot: float
    level: int
    queens: tuple[Square, ...]
    parent_slot: float | None


def draw_tree(
    title: str, view: TreeView, names: Names, plain: bool = False, small: bool = False
) -> Drawing:
    """`plain` leaves out what the search made of each node. A `small` one has discs for nodes."""
    return _Tree(view, names, plain, small).drawing(title)


def fits(view: TreeView) -> bool:
    """Whether its nodes would be legible on a slide."""
    return _slots(view.root) <= _MOST_SLOTS


def _slots(branch: Branch) -> float:
    return sum(map(_slots, branch.children)) or (_FOLD_SLOTS if branch.folded else 1)


def _centre(branch: Branch, left: float) -> float:
    """Midway between its first child and its last."""
    if not branch.children:
        return left + _slots(branch) / 2
    first, last = branch.children[0], branch.children[-1]
    return (_centre(first, left) + _centre(last, left + _slots(branch) - _slots(last))) / 2


def _place(
    branch: Branch, left: float, level: int, queens: tuple[Square, ...], parent: float | None
) -> Iterator[_Placed]:
    slot = _centre(branch, left)
    yield _Placed(branch, slot, level, queens, parent)
    for child in branch.children:
        square = child.node.row, child.node.col
        yield from _place(child, left, level + 1, (*queens, square), slot)
        left += _slots(child)


class _Tree:
    def __init__(self, view: TreeView, names: Names, plain: bool, small: bool) -> None:
        self._view, self._names, self._plain = view, names, plain
        self._nodes = list(_place(view.root, 0, 0, view.queens, None))
        self._rows: dict[int, set[int]] = {}
        for one in self._nodes:
            self._rows.setdefault(one.level, set()).add(one.branch.node.row)
        n, slots, levels = names.n, _slots(view.root), len(self._rows)
        self._boards = not small and (
            slots * (n + 1) <= _MOST_SQUARES_ACROSS and levels * (n + 2) <= _MOST_SQUARES_DOWN
        )
        # Where the search chooses its rows, a level has no one row, so each node names its own.
        self._mixed = any(len(rows) > 1 for rows in self._rows.values())
        self._half = n / 2 if self._boards else 0.5
        self._pitch = 2 * self._half * (1.45 if self._boards else 1.14)
        self._rise = 3.2 * self._half if self._boards else max(1.9, slots / 17)
        natural = max(slots * self._pitch, levels * self._rise)
        self._size = max(natural / 52, 0.17 * n if self._boards else 0.66 if small else 0.42)
        self._width = max(slots * self._pitch + 9 * self._size, 38 * self._size)
        self._left = (self._width - slots * self._pitch + 7 * self._size) / 2

    def drawing(self, title: str) -> Drawing:
        size = self._size
        shapes = [*self._levels(), *self._edges()]
        for one in self._nodes:
            shapes += self._node(one)
        y = self._at(0, len(self._rows) - 1)[1] + self._half + 3.4 * size
        y += 2.4 * size * any(one.branch.folded for one in self._nodes)
        for line in self._captions(title):
            fitted = min(size, (self._width - size) / text_width(line, 1))
            shapes.append(Text((self._width / 2, y), line, fitted, FAINT_INK))
            y += 1.6 * size
        drawing = Drawing(self._width, y - 0.3 * size, next(self._captions(title)), shapes)
        return drawing if self._plain else with_legend(drawing, self._legend(), size)

    def _at(self, slot: float, level: int) -> Point:
        return self._left + slot * self._pitch, 1.5 * self._size + self._half + level * self._rise

    def _levels(self) -> Iterator[Shape]:
        for level, rows in self._rows.items():
            depth, y = self._view.depth + level, self._at(0, level)[1]
            label = f"depth {depth:,}" if self._mixed else self._names.row(min(rows))
            at = self._left - self._size, y
            yield Text(at, label if depth else "start", self._size, FAINT_INK, Anchor.END)

    def _edges(self) -> Iterator[Shape]:
        reach = self._half * self._boards
        for one in sorted(self._nodes, key=lambda one: one.branch.on_path):
            if one.parent_slot is not None:
                (x, y), (u, v) = self._at(one.parent_slot, one.level - 1), self._at(*one[1:3])
                lit = one.branch.on_path and not self._plain
                width = self._size * (0.26 if lit else 0.09)
                yield Polyline((x, y + reach), (u, v - reach), width, ACCENT if lit else RULE)

    def _node(self, one: _Placed) -> Iterator[Shape]:
        branch, node, half = one.branch, one.branch.node, self._half
        x, y = self._at(one.slot, one.level)
        bundle = one.level > 0 and node.col == NOWHERE
        below = y - half * (1 if self._boards else 0.4)
        if not bundle:
            yield from self._board(one, (x, y)) if self._boards else self._disc(branch, (x, y))
            below = y + half
        mark = self._size if self._boards else min(self._size, 0.75)
        if branch.folded:
            yield from _fold((x, below), 1.2 * mark, compact(branch.nodes - (not bundle)))
            below += 1.9 * mark
        if not (branch.children or self._plain):
            if branch.solutions:
                yield from _tick((x, below + 0.8 * mark), mark)
            elif _is_dead_end(branch):
                yield from _cross((x, below + 0.8 * mark), mark)

    def _board(self, one: _Placed, centre: Point) -> Iterator[Shape]:
        names, node, (x, y) = self._names, one.branch.node, centre
        last = None if self._plain or node.col == NOWHERE else (node.row, node.col)
        scene = Scene(names.n, Window(0, 0, names.n), frozenset(one.queens), last=last)
        corner = x - self._half, y - self._half
        yield from bare_board(scene.seen(Convention(names.by)), corner, self._size / 12)

    def _disc(self, branch: Branch, centre: Point) -> Iterator[Shape]:
        node, names, lit = branch.node, self._names, branch.on_path and not self._plain
        yield Disc(centre, 0.5, ACCENT if lit else INK)
        if not lit:
            yield Disc(centre, 0.45, PAPER)
        if node.col != NOWHERE:
            label = (f"{names.row_label(node.row)}," if self._mixed else "") + names.col_label(
                node.col
            )
            yield Text(centre, label, min(0.66, 1.5 / len(label)), PAPER if lit else INK)

    def _captions(self, title: str) -> Iterator[str]:
        view, names = self._view, self._names
        counts = plural(sum(view.per_depth), "node") + ", with the start"
        yield title if self._plain else f"{title}: {counts}."
        if not self._boards:
            held = (f"{names.row_word} and " if self._mixed else "") + names.col_word
            yield f"A node holds the {held} of the queen that was placed."
        if view.depth:
            yield f"The {plural(view.depth, 'level')} above these did not fit."

    def _legend(self) -> list[Entry]:
        """Of the marks that this tree has."""
        branches = [one.branch for one in self._nodes]
        leaves = [branch for branch in branches if not branch.children]
        entries = (
            ("present path", _stroke, any(branch.on_path for branch in branches[1:])),
            ("dead end", _cross, any(map(_is_dead_end, leaves))),
            ("solution", _tick, any(leaf.solutions for leaf in leaves)),
            ("nodes folded away", _small_fold, any(leaf.folded for leaf in leaves)),
        )
        return [(label, list(mark((0, 0), 2 / 3))) for label, mark, used in entries if used]


def _is_dead_end(leaf: Branch) -> bool:
    return not (leaf.solutions or leaf.on_path or leaf.folded)


def _stroke(centre: Point, size: float) -> Iterator[Shape]:
    x, y = centre
    yield Polyline((x - 0.6 * size, y), (x + 0.5 * size, y), 0.26 * size, ACCENT)


def _small_fold(centre: Point, size: float) -> Iterator[Shape]:
    return _fold((centre[0], centre[1] - 0.5 * size), 0.6 * size, "")


def _cross(centre: Point, size: float) -> Iterator[Shape]:
    (x, y), reach = centre, 0.3 * size
    for slope in (reach, -reach):
        yield Polyline((x - reach, y - slope), (x + reach, y + slope), 0.16 * size, ALARM)


def _tick(centre: Point, size: float) -> Iterator[Shape]:
    x, y = centre
    yield Disc(centre, 0.56 * size, SUCCESS)
    corner = x - 0.08 * size, y + 0.22 * size
    for end in ((x - 0.28 * size, y), (x + 0.28 * size, y - 0.2 * size)):
        yield Polyline(corner, end, 0.14 * size, PAPER)


def _fold(tip: Point, size: float, count: str) -> Iterator[Shape]:
    x, y = tip
    corners = tip, (x + size, y + 1.55 * size), (x - size, y + 1.55 * size)
    yield Polygon(corners, WASH)
    for start, end in zip(corners, (*corners[1:], tip), strict=True):
        yield Polyline(start, end, 0.06 * size, RULE)
    if count:
        yield Text((x, y + 1.2 * size), count, size * min(0.62, 2.4 / len(count)), INK)
