"""The search tree so far, in bounded memory."""

from collections.abc import Iterable
from typing import assert_never

from msgspec import Struct

from queens_tui.engine.events import (
    NOWHERE,
    Event,
    Load,
    Move,
    Place,
    Reject,
    Remove,
    Solution,
    Swap,
    is_by_hand,
)


class Node(Struct):
    """A queen that was placed. While it is on the path, its counts cover finished children only."""

    row: int
    col: int
    step: int
    nodes: int = 1
    solutions: int = 0
    children: list["Node"] = []
    end: int = 0
    """The step that took it back, once one has."""
    by_hand: bool = False


class Tree:
    """Follows a search that always takes back the queen it placed last."""

    def __init__(self, n: int, whole: bool = False) -> None:
        """Unless it is `whole`, a finished subtree keeps only its counts."""
        self.path = [Node(NOWHERE, NOWHERE, 0)]
        self.per_depth = [1]
        self.broken = False
        """The search did something that no tree can show."""
        self._n, self._whole = n, whole

    def grow(self, events: Iterable[tuple[int, Event]]) -> None:
        """Take in events, each with its step."""
        path, per_depth, fold = self.path, self.per_depth, not self._whole
        for step, event in events:
            if type(event) is Load and is_by_hand(event):
                # The board was handed to another search, whose tree starts here.
                path[:], per_depth[:] = [Node(NOWHERE, NOWHERE, 0)], [1]
                self.broken = NOWHERE not in event.queens
            elif self.broken:
                continue
            elif type(event) is Place:
                if len(path) == len(per_depth):
                    per_depth.append(0)
                per_depth[len(path)] += 1
                path.append(Node(event.row, event.col, step))
                if event.part:
                    path[-1].by_hand = is_by_hand(event)
            elif type(event) is Remove and path[-1].row == event.row:
                node = path.pop()
                parent, node.end = path[-1], step
                parent.nodes += node.nodes
                parent.solutions += node.solutions
                if fold:
                    node.children = []
                # Only a solver that tries squares twice has more; they must not pile up.
                if len(parent.children) < self._n:
                    parent.children.append(node)
            elif type(event) is Solution:
                path[-1].solutions += 1
            elif isinstance(event, Remove | Move | Swap | Load):
                self.broken = True
            elif not isinstance(event, Reject):
                assert_never(event)
