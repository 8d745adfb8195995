"""Reading drawn lines back as cells."""

from typing import NamedTuple

from textual.geometry import Region

from queens_tui.widgets.board.view import BoardView, Captioned
from queens_tui.widgets.canvas import Pen
from queens_tui.widgets.palette import palette_of
from queens_tui.widgets.panels.drawing import draw_panel
from queens_tui.widgets.panels.sheet import Space

DARK = palette_of("dark")


class Cell(NamedTuple):
    char: str
    ink: str
    paper: str


def cells_of(lines):
    return [
        [
            Cell(char, run.style.color.name, run.style.bgcolor.name)
            for run in line
            for char in run.text
        ]
        for line in lines
    ]


def text_of(lines):
    return ["".join(run.text for run in line) for line in lines]


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def squares_of(scene, size, palette=DARK, glides=(), share=1):
    """The lines of cells of each square, found as a click finds them."""
    view = BoardView()
    view.box, view.value = Region(0, 0, *size), Captioned(scene)
    view._glides, view._share = glides, share
    squares = {}
    for y, line in enumerate(cells_of(view.draw(view.value, Pen(palette), *size))):
        for x, cell in enumerate(line):
            if square := view.square_at(x, y):
                squares.setdefault(square, {}).setdefault(y, []).append(cell)
    return {square: list(lines.values()) for square, lines in squares.items()}


def drawn(frame, panel, size=(34, 12), chosen=None):
    return draw_panel(
        panel, frame, Space(Pen(DARK), frame.spec.solver.problem.names, *size, chosen)
    )
