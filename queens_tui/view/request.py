"""What the viewer wants to see, so that nothing else is worked out."""

from enum import StrEnum

from msgspec import Struct

from queens_tui.engine.board import Square
from queens_tui.view.scene import OverlayKind, Window


class Panel(StrEnum):
    CODE = "code"
    STACK = "stack"
    VARIABLES = "variables"
    PICTURE = "picture"
    TREE = "tree"
    LANDSCAPE = "landscape"
    SOLUTIONS = "solutions"
    STATS = "stats"
    NONE = "none"


class TreeRoom(Struct, frozen=True):
    width: int = 10_000
    levels: int = 60
    opened: int | None = None
    """The step of a node that is to be unfolded before any other."""


class ViewRequest(Struct, frozen=True):
    """Its squares are those of the board as it is shown."""

    window: Window | None = None
    cells: int = 32
    """How many squares a side can be told apart."""
    overlay: OverlayKind = OverlayKind.NONE
    selected: Square | None = None
    follow: bool = False
    panels: tuple[Panel, ...] = ()
    chosen: tuple[Panel, int] | None = None
    """The item that the keyboard is on: a step, or a child of a population."""
    tree: TreeRoom = TreeRoom()
    graph_columns: int = 60
    timeline_columns: int = 60

    def chosen_in(self, panel: Panel) -> int | None:
        return self.chosen[1] if self.chosen and self.chosen[0] is panel else None
