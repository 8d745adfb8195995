"""Opening the finished subtrees that a run's state has folded away."""

from queens_tui.engine.runs.history import History
from queens_tui.engine.runs.tree import Node, Tree

_REPLAYED = 4000
"""A subtree of more steps than this is opened a level at a time, from a snapshot."""
_KEPT = 300


class Subtrees:
    """It finds them again in the history, so that the state stays small."""

    def __init__(self, history: History, n: int) -> None:
        self._history, self._n = history, n
        self._opened: dict[int, list[Node]] = {}

    def is_quick(self, node: Node) -> bool:
        return node.end - node.step <= _REPLAYED

    def can_open(self, node: Node) -> bool:
        return node.nodes > 1 and self._history.earliest < node.step < node.end <= self._history.end

    def children(self, node: Node) -> list[Node]:
        """Those of a finished node: none, if its steps are no longer kept."""
        if node.children or not self.can_open(node):
            return node.children
        if node.step not in self._opened:
            if len(self._opened) == _KEPT:
                del self._opened[next(iter(self._opened))]
            self._opened[node.step] = self._open(node)
        return self._opened[node.step]

    def _open(self, node: Node) -> list[Node]:
        tree, step = Tree(self._n, whole=True), node.step - 1
        if not self.is_quick(node):
            state = self._history.restore(node.end - 1)
            tree, step = state.tree or tree, state.stats.steps
        for events in self._history.between(step, node.end - 1):
            tree.grow(enumerate(events, step + 1))
            step += len(events)
        return tree.path[-1].children
