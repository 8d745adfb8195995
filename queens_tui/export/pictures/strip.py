"""Steps of a run side by side, each with its number and its sentence."""

import re
from collections.abc import Sequence
from math import ceil

from queens_tui.export.pictures.board import draw_scene
from queens_tui.export.pictures.figures import ACCENT, INK
from queens_tui.export.pictures.legend import board_legend, with_legend
from queens_tui.export.pictures.shapes import Anchor, Drawing, Shape, Text, moved, wrapped
from queens_tui.view.scene import Scene

_ACROSS = 4
_CAPTION_WIDTH = 15.7
_LINES = 8
_LETTERING = 1.5
_UNBROKEN = re.compile(r"(?<=[-+=]) | (?=[-+=] )|(?:(?<=row)|(?<=column)|(?<=rank)) (?=\d)")
"""Spaces inside a formula, or between a line and its number."""


def draw_strip(title: str, steps: Sequence[tuple[str, Scene, str]], plain: bool) -> Drawing:
    """Each step is a heading, a scene and a caption."""
    across = ceil(len(steps) / ceil(len(steps) / _ACROSS))
    size = max(steps[0][1].n, 4) / 14.5
    shapes: list[Shape] = []
    top = pitch = 0.0
    for first in range(0, len(steps), across):
        row = steps[first : first + across]
        boards = [draw_scene(scene, _LETTERING, plain) for _, scene, _ in row]
        pitch = max(boards[0].width, 17 * size) + size
        under = bottom = top + 2.6 * size + max(board.height for board in boards)
        for along, ((heading, _, caption), board) in enumerate(zip(row, boards, strict=True)):
            x = size / 2 + along * pitch
            margin = x + 1.4 * size
            shapes.append(
                Text((margin, top + 1.8 * size), heading, 1.2 * size, ACCENT, Anchor.START)
            )
            shapes += (moved(shape, (x, top + 2.6 * size)) for shape in board.shapes)
            for number, line in enumerate(_wrapped(caption)):
                y = under + (0.3 + 1.3 * number) * size
                shapes.append(Text((margin, y), line, size, INK, Anchor.START))
                bottom = max(bottom, y + size)
        top = bottom
    legend = [] if plain else board_legend(scene for _, scene, _ in steps)
    return with_legend(Drawing(across * pitch + size, top + size, title, shapes), legend, size)


def _wrapped(caption: str) -> list[str]:
    # Not every back end's font has an arrow.
    glued = _UNBROKEN.sub("\N{NO-BREAK SPACE}", caption.replace("→", "to"))
    lines = wrapped(glued, _CAPTION_WIDTH, 1, _LINES)
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in lines]
