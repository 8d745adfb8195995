"""The algorithm's picture and its tree at each step of a page, as the SVG of the figures."""

import base64
import zlib
from collections.abc import Mapping

from msgspec import json

from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.state import State
from queens_tui.export.page.board import NumberedKeys
from queens_tui.export.pictures import svg
from queens_tui.export.pictures.shapes import Drawing, Shape, Stamp
from queens_tui.export.pictures.tree import draw_tree
from queens_tui.export.run_figures import Subject, picture_of, subjects_of
from queens_tui.helpers.text import printable
from queens_tui.view.request import TreeRoom
from queens_tui.view.tree import tree_view

MAX_SHAPES = 1_500_000
"""Over all the steps. It bounds a page's size and the time to write it."""
_TREE_ROOM = TreeRoom(width=14, levels=9)
_QUICK = 3
"""The usual level of compression takes far longer, to save little."""
_NONE, _NO_ROOM, _NO_LANDSCAPE = -1, -2, -3


class PagePictures:
    def __init__(self, run: Run, landscapes: Mapping[int, Drawing]) -> None:
        """A landscape takes a search of its own, so only some steps have one."""
        self._run, self._landscapes = run, landscapes
        offered = subjects_of(run.solver)
        wanted: tuple[Subject, ...] = Subject.PICTURE, Subject.TREE
        self.panels = [panel for panel in wanted if panel in offered]
        """The first is shown first. A call stack says less than the tree."""
        if not run.narrator.diagram_name:
            self.panels.reverse()
        self.panels += [Subject.LANDSCAPE] if landscapes else []
        self._steps: dict[Subject, list[int]] = {panel: [] for panel in self.panels}
        self._shapes = NumberedKeys[Shape]()
        self._pictures = NumberedKeys[tuple[int, int, str, tuple[int, ...]]]()
        self._room = MAX_SHAPES

    def add(self, state: State) -> None:
        """The next step. The last is drawn even if there is no room left."""
        step = state.stats.steps
        for panel, numbers in self._steps.items():
            if panel is Subject.LANDSCAPE:
                drawing = self._landscapes.get(step)
                numbers.append(self._number(drawing) if drawing else _NO_LANDSCAPE)
            elif self._room <= 0 and step < self._run.step:
                numbers.append(_NO_ROOM)
            elif panel is Subject.PICTURE:
                numbers.append(self._number(picture_of(self._run, state)))
            elif numbers and numbers[-1] != _NO_ROOM and state.last_change < step:
                numbers.append(numbers[-1])  # A refusal leaves the tree as it was.
            else:
                numbers.append(self._number(self._tree(state)))

    def packed(self) -> str:
        """Compressed, since one picture is much like the one before."""
        figures = dict.fromkeys(shape.figure for shape in self._shapes if isinstance(shape, Stamp))
        held = {
            "figures": "".join(map(svg.definition, figures)),
            "shapes": list(map(svg.element, self._shapes)),
            "pictures": list(self._pictures),
            "steps": self._steps,
        }
        packed = zlib.compress(json.encode(held), _QUICK)
        return base64.b64encode(packed).decode()

    def _tree(self, state: State) -> Drawing | None:
        view, names = tree_view(self._run, _TREE_ROOM, None, state), self._run.solver.problem.names
        return draw_tree("The tree", view, names, small=True) if view else None

    def _number(self, drawing: Drawing | None) -> int:
        if drawing is None:
            return _NONE
        self._room -= len(drawing.shapes)
        width, height = round(svg.UNIT * drawing.width), round(svg.UNIT * drawing.height)
        shapes = tuple(map(self._shapes.__getitem__, drawing.shapes))
        return self._pictures[width, height, printable(drawing.title), shapes]
