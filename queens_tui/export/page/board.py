"""A board for a page. Its script only puts symbols on squares: they are drawn here."""

from collections.abc import Iterable
from typing import TypeVar

from queens_tui.export.pictures import svg
from queens_tui.export.pictures.legend import key_to
from queens_tui.export.pictures.marks import Mark, ground_of, side_of
from queens_tui.export.pictures.shapes import Shape, Stamp
from queens_tui.export.pictures.symbols import LAYERS, Symbol, shapes_of
from queens_tui.helpers.text import printable
from queens_tui.view.scene import Scene

PageMark = tuple[int, int, int]
"""The number of a symbol, and its row and column."""

K = TypeVar("K")


class NumberedKeys(dict[K, int]):
    """Numbers its keys as they come, so that the page holds each only once."""

    def __missing__(self, key: K) -> int:
        return self.setdefault(key, len(self))


class PageBoard:
    def __init__(self) -> None:
        self.symbols = NumberedKeys[Symbol]()

    def numbered(self, marks: Iterable[Mark]) -> list[PageMark]:
        return [(self.symbols[symbol], round(row), round(col)) for symbol, row, col in marks]

    def data(self, scene: Scene) -> dict[str, object]:
        """Once all marks are numbered. Any scene on this board gives the squares and labels."""
        colour, dark = ground_of(scene)
        ground, lines = self.numbered(dark), range(0 if scene.density else scene.n)
        shapes = (shape for symbol in self.symbols for shape in shapes_of(symbol))
        figures = dict.fromkeys(shape.figure for shape in shapes if isinstance(shape, Stamp))
        return {
            "side": side_of(scene),
            "colour": colour,
            "ground": ground,
            "rows": [scene.names.row_label(row) for row in lines],
            "columns": [scene.names.col_label(col) for col in lines],
            "figures": "".join(map(svg.definition, figures)),
            "symbols": list(map(_symbol, self.symbols)),
            "key": [(printable(meaning), _svg(sample)) for meaning, sample in key_to(self.symbols)],
        }

    def data_to_choose_on(self, scene: Scene) -> dict[str, object]:
        """With the name of each square."""
        lines, names = range(scene.n), scene.names
        squares = [names.square((row, col)) for row in lines for col in lines]
        return self.data(scene) | {"squares": squares}


def _symbol(symbol: Symbol) -> dict[str, object]:
    return {
        "kind": symbol.kind,
        "layer": LAYERS[symbol.kind],
        "meaning": printable(symbol.meaning),
        "said": printable(_said(symbol)),
        "svg": _svg(shapes_of(symbol)),
    }


def _said(symbol: Symbol) -> str:
    """What a screen reader says of it on its square."""
    if symbol.kind == "number":
        return symbol.text
    if symbol.kind == "shade" or any(symbol.reach):
        return ""
    return f"{symbol.meaning} {symbol.text}".strip()


def _svg(shapes: Iterable[Shape]) -> str:
    return "".join(map(svg.element, shapes))
