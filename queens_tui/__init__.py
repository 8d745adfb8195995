"""N-Queens searches that can be watched, stepped and rewound. See docs/library.md.

Names are imported on first use, so that `from queens_tui import Place` costs next to nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from queens_tui.helpers import display

if TYPE_CHECKING:
    from queens_tui.answers.checking.board import check_board
    from queens_tui.answers.reading import read_boards
    from queens_tui.api import events, solutions, solve, start
    from queens_tui.compute.counting import count_solutions
    from queens_tui.engine.checked_board import Board
    from queens_tui.engine.events import Load, Move, Outcome, Place, Reject, Remove, Solution, Swap
    from queens_tui.helpers.errors import QueensError

__version__ = "1.0.0"
__all__ = [
    "Board",
    "Load",
    "Move",
    "Outcome",
    "Place",
    "QueensError",
    "Reject",
    "Remove",
    "Solution",
    "Swap",
    "check_board",
    "count_solutions",
    "events",
    "read_boards",
    "solutions",
    "solve",
    "start",
]

_HOMES = {
    "engine.checked_board": ("Board",),
    "answers.checking.board": ("check_board",),
    "compute.counting": ("count_solutions",),
    "engine.events": ("Load", "Move", "Outcome", "Place", "Reject", "Remove", "Solution", "Swap"),
    "api": ("events", "solutions", "solve", "start"),
    "helpers.errors": ("QueensError",),
    "answers.reading": ("read_boards",),
}


def _draw(value: object) -> str | None:
    from queens_tui.export.notebook import svg_in_notebook

    return svg_in_notebook(value)


display.drawers.append(_draw)


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
