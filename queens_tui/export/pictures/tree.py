"""A search tree as a list of shapes: small boards while those are legible, and else discs."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from queens_tui.engine.board import Square
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.phrases import Convention, Names
from queens_tui.export.pictures.board import bare_board
from queens_tui.export.pictures.figures import ACCENT, ALARM, FAINT_INK, INK, RULE, SUCCESS, WASH
from queens_tui.export.pictures.legend import with_legend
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
    wrapped,
)
from queens_tui.helpers.text import compact, plural
from queens_tui.view.scene import Scene, Window
from queens_tui.view.tree import Branch, TreeView

_MOST_SQUARES_ACROSS = 80
_MOST_SQUARES_DOWN = 60
_MOST_SLOTS = 48
_FOLD_SLOTS = 1.7
_SMALL_WIDTH, _SMALL_SIZE = 18, 0.66
"""Of a tree that a phone shows whole, in letters that can be read."""
_cached = lru_cache(maxsize=8192)
"""A page draws the tree at every step, and most of its nodes stay where they were."""


class _Placed(NamedTuple):
    branch: Branch
    slot: float
    level: int
    queens: tuple[Square, ...]
    children: list[tuple[float, bool]]
    """The slot of each, and whether it is on the present path."""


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


def _place(
    placed: list[_Placed], branch: Branch, left: float, level: int, queens: tuple[Square, ...]
) -> float:
    """It adds the branch after all that is under it, and gives the slot at which they end."""
    right, slots = left, []
    for child in branch.children:
        right = _place(placed, child, right, level + 1, (*queens, (child.node.row, child.node.col)))
        slots.append((placed[-1].slot, child.on_path))
    if slots:
        slot = (slots[0][0] + slots[-1][0]) / 2
    else:
        right += _FOLD_SLOTS if branch.nodes > 1 else 1
        slot = (left + right) / 2
    placed.append(_Placed(branch, slot, level, queens, slots))
    return right


class _Tree:
    def __init__(self, view: TreeView, names: Names, plain: bool, small: bool) -> None:
        self._view, self._names, self._plain, self._small = view, names, plain, small
        self._nodes: list[_Placed] = []
        n, slots = names.n, _place(self._nodes, view.root, 0, 0, view.queens)
        rows = {(placed.level, placed.branch.node.row) for placed in self._nodes}
        self._rows = dict(sorted(rows))
        levels = len(self._rows)
        self._boards = not small and (
            slots * (n + 1) <= _MOST_SQUARES_ACROSS and levels * (n + 2) <= _MOST_SQUARES_DOWN
        )
        # Where the search chooses its rows, a level has no one row, so each node names its own.
        self._mixed = len(rows) > levels
        self._half = n / 2 if self._boards else 0.5
        self._pitch = 2 * self._half * (1.45 if self._boards else 1.14)
        across = slots * self._pitch
        if small:
            self._rise, self._size = 1.45, _SMALL_SIZE
            self._width = max(across + 6.5 * self._size, _SMALL_WIDTH)
            spare_slots = (self._width - across - 6.5 * self._size) // self._pitch
            self._left = 6 * self._size + spare_slots // 2 * self._pitch
        else:
            self._rise = 3.2 * self._half if self._boards else max(1.9, slots / 17)
            least = 0.17 * n if self._boards else 0.42
            self._size = max(across / 52, levels * self._rise / 52, least)
            self._width = max(across + 9 * self._size, 38 * self._size)
            self._left = (self._width - across + 7 * self._size) / 2
        self._top = 1.5 * self._size + self._half

    def drawing(self, title: str) -> Drawing:
        size, captions = self._size, tuple(self._captions(title))
        shapes = [*self._levels(), *self._edges()]
        for placed in self._nodes:
            shapes += self._node(placed)
        leaves = [placed.branch for placed in self._nodes if not placed.children]
        y = self._at(0, len(self._rows) - 1)[1] + self._half + 3.4 * size
        y += 2.4 * size * any(leaf.nodes > 1 for leaf in leaves)
        signs = () if self._plain else self._signs(leaves)
        foot = _foot(captions, signs, self._width, y, size)
        return Drawing(self._width, foot.height, captions[0], shapes + foot.shapes)

    def _at(self, slot: float, level: int) -> Point:
        return self._left + slot * self._pitch, self._top + level * self._rise

    def _levels(self) -> Iterator[Shape]:
        for level, row in self._rows.items():
            depth, at = self._view.depth + level, (self._left - self._size, self._at(0, level)[1])
            yield _level_label(self._names, depth, None if self._mixed else row, at, self._size)

    def _edges(self) -> list[Shape]:
        """Those of the present path lie on top."""
        reach, size, left, pitch = self._half * self._boards, self._size, self._left, self._pitch
        edges: tuple[list[Shape], list[Shape]] = [], []
        for placed in self._nodes:
            x, y = self._at(placed.slot, placed.level)
            for slot, on_path in placed.children:
                is_lit = on_path and not self._plain
                end = left + slot * pitch, y + self._rise - reach
                edges[is_lit].append(_edge((x, y + reach), end, size, is_lit))
        return edges[False] + edges[True]

    def _node(self, placed: _Placed) -> tuple[Shape, ...]:
        branch, node, half = placed.branch, placed.branch.node, self._half
        x, y = centre = self._at(placed.slot, placed.level)
        is_bundle = placed.level > 0 and node.col == NOWHERE
        below = y + half
        if is_bundle:
            shapes: tuple[Shape, ...] = ()
            below = y - half * (1 if self._boards else 0.4)
        elif self._boards:
            shapes = tuple(self._board(placed, centre))
        else:
            row, is_lit = node.row if self._mixed else None, branch.on_path and not self._plain
            shapes = _disc(self._names, row, node.col, centre, is_lit)
        if branch.children:
            return shapes
        size = self._size if self._boards else min(self._size, 0.75)
        if branch.folded:
            count = compact(branch.nodes - (not is_bundle))
            shapes += _fold((x, below), 1.2 * size, count, self._small)
            below += 1.9 * size
        if branch.solutions and not self._plain:
            shapes += _tick((x, below + 0.8 * size), size)
        elif _is_dead_end(branch) and not self._plain:
            shapes += _cross((x, below + 0.8 * size), size)
        return shapes

    def _board(self, placed: _Placed, centre: Point) -> Iterator[Shape]:
        names, node, (x, y) = self._names, placed.branch.node, centre
        last = None if node.col == NOWHERE else (node.row, node.col)
        scene = Scene(names.n, Window(0, 0, names.n), frozenset(placed.queens), last=last)
        corner = x - self._half, y - self._half
        return bare_board(scene.seen(Convention(names.by)), corner, self._size / 12, self._plain)

    def _captions(self, title: str) -> Iterator[str]:
        view, names = self._view, self._names
        counts = plural(sum(view.per_depth), "node") + ", with the start"
        yield title if self._plain else f"{title}: {counts}."
        if not self._boards:
            held = (f"{names.row_word} and " if self._mixed else "") + names.col_word
            yield f"A node holds the {held} of its queen."
        if view.depth:
            yield f"The {plural(view.depth, 'level')} above these did not fit."

    def _signs(self, leaves: list[Branch]) -> tuple[str, ...]:
        """Those that this tree has."""
        used = {
            "present path": any(on_path for _, on_path in self._nodes[-1].children),
            "dead end": any(map(_is_dead_end, leaves)),
            "solution": any(leaf.solutions for leaf in leaves),
            "nodes folded away": any(leaf.nodes > 1 for leaf in leaves),
        }
        return tuple(sign for sign, is_used in used.items() if is_used)


def _foot(
    captions: tuple[str, ...], signs: tuple[str, ...], width: float, y: float, size: float
) -> Drawing:
    shapes: list[Shape] = []
    for caption in captions:
        for line in wrapped(caption, width - size, size):
            shapes.append(Text((width / 2, y), line, size, FAINT_INK))
            y += 1.6 * size
    legend = _legend(signs, width, y - 0.3 * size, size)
    return legend._replace(shapes=shapes + legend.shapes)


@_cached
def _legend(signs: tuple[str, ...], width: float, top: float, size: float) -> Drawing:
    samples = {
        "present path": [_edge((-0.4, 0), (0.33, 0), 2 / 3, True)],
        "dead end": _cross((0, 0), 2 / 3),
        "solution": _tick((0, 0), 2 / 3),
        "nodes folded away": _fold((0, -1 / 3), 0.4, "", False),
    }
    return with_legend(Drawing(width, top, "", []), [(sign, samples[sign]) for sign in signs], size)


def _is_dead_end(leaf: Branch) -> bool:
    return not (leaf.solutions or leaf.on_path or leaf.folded)


@_cached
def _level_label(names: Names, depth: int, row: int | None, at: Point, size: float) -> Shape:
    label = f"depth {depth:,}" if row is None else names.row(row)
    return Text(at, label if depth else "start", size, FAINT_INK, Anchor.END)


@_cached
def _edge(start: Point, end: Point, size: float, is_lit: bool) -> Shape:
    return Polyline(start, end, size * (0.26 if is_lit else 0.09), ACCENT if is_lit else RULE)


@_cached
def _disc(names: Names, row: int | None, col: int, at: Point, is_lit: bool) -> tuple[Shape, ...]:
    discs = (Disc(at, 0.5, ACCENT),) if is_lit else (Disc(at, 0.5, INK), Disc(at, 0.45, PAPER))
    if col == NOWHERE:
        return discs
    label = ("" if row is None else f"{names.row_label(row)},") + names.col_label(col)
    return *discs, Text(at, label, min(0.66, 1.7 / len(label)), PAPER if is_lit else INK)


@_cached
def _cross(centre: Point, size: float) -> tuple[Shape, ...]:
    (x, y), reach = centre, 0.3 * size
    ends = (((x - reach, y - slope), (x + reach, y + slope)) for slope in (reach, -reach))
    return tuple(Polyline(start, end, 0.16 * size, ALARM) for start, end in ends)


@_cached
def _tick(centre: Point, size: float) -> tuple[Shape, ...]:
    x, y = centre
    corner = x - 0.08 * size, y + 0.22 * size
    ends = (x - 0.28 * size, y), (x + 0.28 * size, y - 0.2 * size)
    return Disc(centre, 0.56 * size, SUCCESS), *(
        Polyline(corner, end, 0.14 * size, PAPER) for end in ends
    )


@_cached
def _fold(tip: Point, size: float, count: str, is_small: bool) -> tuple[Shape, ...]:
    """In a small tree, the count may be wider than its triangle."""
    x, y = tip
    corners = tip, (x + size, y + 1.55 * size), (x - size, y + 1.55 * size)
    shapes: list[Shape] = [Polygon(corners, WASH)]
    if not is_small:
        shapes += (Polyline(*ends, 0.06 * size, RULE) for ends in pairwise((*corners, tip)))
    if count:
        letters = _SMALL_SIZE if is_small else size * min(0.62, 2.4 / len(count))
        shapes.append(Text((x, y + 1.15 * size), count, letters, INK))
    return tuple(shapes)
