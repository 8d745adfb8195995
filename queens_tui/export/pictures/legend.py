"""The legend under a figure: a sample of each mark that it has, and what that means."""

from collections.abc import Iterable, Sequence

from queens_tui.export.pictures.figures import FAINT_INK
from queens_tui.export.pictures.marks import marks_of
from queens_tui.export.pictures.shapes import (
    Anchor,
    Box,
    Colour,
    Drawing,
    Shape,
    Text,
    moved,
    text_width,
)
from queens_tui.export.pictures.symbols import LAYERS, Symbol, sample_of
from queens_tui.view.scene import Scene

Entry = tuple[str, Sequence[Shape]]
"""A meaning, and its sample in one square around (0, 0)."""


def swatch(colour: Colour) -> list[Shape]:
    return [Box(-0.35, -0.35, 0.7, 0.7, colour)]


def key_to(symbols: Iterable[Symbol]) -> list[Entry]:
    """One of the symbols for each meaning: of shades the darkest, and of numbers a short one."""
    chosen: dict[str, Symbol] = {}
    for symbol in sorted(set(symbols), key=lambda s: (-LAYERS[s.kind], len(s.text), s.fill, s)):
        chosen.setdefault(symbol.meaning, symbol)
    return [(meaning, sample_of(symbol)) for meaning, symbol in chosen.items() if meaning]


def board_legend(scenes: Iterable[Scene]) -> list[Entry]:
    return key_to(mark.symbol for scene in scenes for mark in marks_of(scene))


def with_legend(drawing: Drawing, entries: Sequence[Entry], size: float) -> Drawing:
    """In centred lines under it, in letters of `size`."""
    lines: list[list[tuple[Entry, float]]] = []
    for entry in entries:
        width = 2.8 * size + text_width(entry[0], size)
        if not lines or width + sum(taken for _, taken in lines[-1]) > drawing.width:
            lines.append([])
        lines[-1].append((entry, width))
    shapes, y = list(drawing.shapes), drawing.height + 0.5 * size
    for line in lines:
        x = (drawing.width - sum(width for _, width in line)) / 2 + 1.3 * size
        for (label, sample), width in line:
            shapes += (moved(shape, (x, y), 1.5 * size) for shape in sample)
            shapes.append(Text((x + size, y), label, size, FAINT_INK, Anchor.START))
            x += width
        y += 1.7 * size
    return drawing._replace(height=y - 0.3 * size, shapes=shapes) if lines else drawing
