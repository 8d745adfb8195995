"""As much of the search tree as there is room for. The oldest finished subtrees fold first."""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush

from msgspec import Struct

from queens_tui.engine.board import Square
from queens_tui.engine.events import NOWHERE, Outcome
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.state import State
from queens_tui.engine.runs.subtrees import Subtrees
from queens_tui.engine.runs.tree import Node, Tree
from queens_tui.engine.solvers.tree.domains import attacked
from queens_tui.helpers.text import compact
from queens_tui.view.request import TreeRoom

_SHARE_DEPTH = 12
"""Deeper levels add nothing to the share that could be printed."""
_NODES_A_CELL = 5
"""A subtree with more nodes than this for each cell of width cannot be expected to fit."""


class Branch(Struct):
    """A queen that was placed or, with no column, several siblings. Its counts go all the way down.

    It is a fold if it has more than one node, and no children.
    """

    node: Node
    nodes: int
    solutions: int
    on_path: bool = False
    children: list["Branch"] = []

    @property
    def folded(self) -> bool:
        return self.nodes > 1 and not self.children

    def walk(self) -> Iterator["Branch"]:
        yield self
        for child in self.children:
            yield from child.walk()


class TreeView(Struct, frozen=True):
    root: Branch
    depth: int
    """That of `root`: 0, unless the top of the tree is out of view."""
    levels: int
    queens: tuple[Square, ...]
    """The pins, and the queens from the top down to `root`."""
    label_width: int
    per_depth: tuple[int, ...]
    share: float | None
    """Of the tree that has been searched, unless a change has made the search skip branches."""


def leaf_width(branch: Branch, label_width: int) -> int:
    """The cells that a branch with no children takes. Single digits need no gap."""
    least = label_width + (label_width > 1)
    return max(least, len(compact(branch.nodes)) + 2) if branch.folded else least


def tree_view(
    run: Run, room: TreeRoom, chosen: int | None, earlier: State | None = None
) -> TreeView | None:
    """At the run's present step, or at an `earlier` one."""
    tree, subtrees, problem = (earlier or run.state).tree, run.subtrees, run.solver.problem
    if tree is None or tree.broken or subtrees is None:
        return None
    line = _line_to(_path_of(tree), chosen, subtrees)
    deepest = min(len(tree.per_depth), len(problem.free_rows()))
    top = max(0, min(deepest - room.levels, len(line) - 1 - min(3, room.levels)))
    label_width = problem.names.label_width
    _Unfolding(subtrees, room, chosen, label_width).fill(line[top])
    pins = [(row, col) for row, col in enumerate(problem.pins or ()) if col != NOWHERE]
    above = pins + [(one.node.row, one.node.col) for one in line[1 : top + 1]]
    ending = None if earlier else run.ending
    settled = ending and ending.outcome in (Outcome.SOLVED, Outcome.IMPOSSIBLE)
    share = 1.0 if settled and len(tree.path) == 1 else _share(tree, pins, problem.n)
    event = (earlier or run.state).event
    per_depth, has_skipped = tuple(tree.per_depth), bool(event and event.part)
    return TreeView(
        line[top],
        top,
        room.levels,
        tuple(above),
        label_width,
        per_depth,
        None if has_skipped else share,
    )


def _path_of(tree: Tree) -> list[Branch]:
    """The live nodes, each with only the next as its child so far."""
    path: list[Branch] = []
    nodes = solutions = 0
    for node in reversed(tree.path):
        nodes, solutions = nodes + node.nodes, solutions + node.solutions
        path.append(Branch(node, nodes, solutions, True, path[-1:]))
    return path[::-1]


def _line_to(path: list[Branch], step: int | None, subtrees: Subtrees) -> list[Branch]:
    """From the root to the node of a step, or else along the whole path."""
    if step is None:
        return path
    line = [branch for branch in path if branch.node.step <= step]
    while holders := [one for one in subtrees.children(line[-1].node) if _holds(one, step)]:
        line.append(_finished(holders[0]))
    return line


def _holds(node: Node, step: int | None) -> bool:
    return step is not None and node.step <= step < node.end


def _finished(node: Node) -> Branch:
    return Branch(node, node.nodes, node.solutions)


class _Unfolding:
    def __init__(self, subtrees: Subtrees, room: TreeRoom, chosen: int | None, labels: int) -> None:
        self._subtrees, self._room, self._chosen, self._labels = subtrees, room, chosen, labels

    def fill(self, root: Branch) -> None:
        room = self._room
        self._open_what_is_wanted(root, room.levels)
        folds = list(self._folds(root, room.levels))
        if root.nodes <= _NODES_A_CELL * room.width:
            for fold, levels in folds:
                self._open(fold, levels, whole=True)
            if self._width(root) <= room.width:
                return
            for fold, _ in folds:
                fold.children = []
        is_too_wide = self._width(root) > room.width
        for most in (12, 8, 5, 3, 2, 1):
            if is_too_wide and self._bundle(root, most):
                is_too_wide = self._width(root) > room.width
        self._open_what_fits(root)

    def _open_what_is_wanted(self, branch: Branch, levels: int) -> None:
        """The path, the way to the chosen node, and the node that was opened."""
        node = branch.node
        above_chosen = _holds(node, self._chosen) and node.step != self._chosen
        if not levels:
            branch.children = []
        elif branch.on_path or above_chosen or _holds(node, self._room.opened):
            branch.children[:0] = map(_finished, self._subtrees.children(node))
            for child in branch.children:
                self._open_what_is_wanted(child, levels - 1)

    def _open_what_fits(self, root: Branch) -> None:
        spare = self._room.width - self._width(root)
        queue = [self._entry(*fold) for fold in self._folds(root, self._room.levels)]
        heapify(queue)
        while queue and spare >= 0:
            *_, levels, fold = heappop(queue)
            before = self._width(fold)
            for whole in (True, False)[fold.nodes > _NODES_A_CELL * (spare + before) :]:
                self._open(fold, levels, whole)
                if self._width(fold) <= before + spare:
                    break
                fold.children = []
            else:
                return  # Older ones stay folded too, so that the eye finds the newest open.
            spare -= self._width(fold) - before
            for inner in self._folds(fold, levels) if fold.children else ():
                heappush(queue, self._entry(*inner))

    def _entry(self, fold: Branch, levels: int) -> tuple[float, int, int, Branch]:
        return self._distance(fold), fold.node.step, levels, fold

    def _distance(self, branch: Branch) -> float:
        opened, node = self._room.opened, branch.node
        if opened is None:
            return -node.step
        return abs(node.step - opened)

    def _open(self, fold: Branch, levels: int, whole: bool) -> None:
        fold.children = list(map(_finished, self._subtrees.children(fold.node)))
        for child in fold.children if whole and levels > 1 else ():
            self._open(child, levels - 1, whole)

    def _folds(self, branch: Branch, levels: int) -> Iterator[tuple[Branch, int]]:
        """Those that are quick to open and have room below them, and how much."""
        node = branch.node
        if branch.folded and levels and node.col != NOWHERE and self._subtrees.is_quick(node):
            yield branch, levels
        for child in branch.children:
            yield from self._folds(child, levels - 1)

    def _bundle(self, branch: Branch, most: int) -> bool:
        """Of many siblings keep the nearest few, and let one fold stand for each run of others.

        It says whether any were bundled.
        """
        children = branch.children
        below = [self._bundle(child, most) for child in children if child.children]
        if len(children) <= most:
            return any(below)
        nearest = sorted(children, key=self._distance)[:most]
        kept: list[Branch] = []
        run: list[Branch] = []
        for child in branch.children:
            near = child.node.col != NOWHERE and any(child is one for one in nearest)
            if near or child.children or child.on_path or child.node.step == self._chosen:
                kept, run = [*kept, *_bundled(run), child], []
            else:
                run.append(child)
        branch.children = kept + _bundled(run)
        return any(below) or len(branch.children) < len(children)

    def _width(self, branch: Branch) -> int:
        if branch.children:
            return sum(map(self._width, branch.children))
        return leaf_width(branch, self._labels)


def _bundled(siblings: list[Branch]) -> list[Branch]:
    if len(siblings) < 2:
        return siblings
    last = siblings[-1].node
    nodes, solutions = sum(one.nodes for one in siblings), sum(one.solutions for one in siblings)
    return [Branch(Node(last.row, NOWHERE, last.step), nodes, solutions)]


def attacked_columns(queens: Sequence[Square], row: int, n: int) -> set[int]:
    return {col for queen in queens for col in attacked(queen, row) if 0 <= col < n}


def _share(tree: Tree, pins: list[Square], n: int) -> float:
    """How many of all the ways to fill the free rows have been visited or ruled out."""
    share, queens = 0.0, list(pins)
    for depth, node in enumerate(tree.path[:_SHARE_DEPTH]):
        children = node.children + tree.path[depth + 1 : depth + 2]
        if children:
            pruned = len(attacked_columns(queens, children[-1].row, n))
            share += (pruned + len(node.children)) / n ** (depth + 1)
            queens.append((children[-1].row, children[-1].col))
    return min(share, 1.0)
