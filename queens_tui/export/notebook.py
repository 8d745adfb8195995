"""A board, a result or a run as the SVG that a notebook shows."""

from queens_tui.engine.board import Board
from queens_tui.engine.phrases import USUAL
from queens_tui.engine.runs.job import Result
from queens_tui.engine.runs.run import Run
from queens_tui.export.pictures import scene_for
from queens_tui.export.pictures.board import draw_scene
from queens_tui.export.pictures.figures import INK
from queens_tui.export.pictures.legend import board_legend, with_legend
from queens_tui.export.pictures.shapes import Anchor, Drawing, Text, moved, wrapped
from queens_tui.export.pictures.svg import svg_of
from queens_tui.export.run_figures import picture_of
from queens_tui.export.steps import Playback
from queens_tui.helpers.text import plural, without_backticks
from queens_tui.view.scene import Scene

_LETTERS_ACROSS = 26
"""The width of a board, in sizes of its caption's letters."""
_LETTER_PIXELS = 13


def svg_in_notebook(value: object) -> str | None:
    """None if there is nothing to draw, and the notebook then shows its text."""
    match value:
        case Board() if value.n:
            counts = f"{plural(value.placed, 'queen')} and {plural(value.attacks, 'attack')}."
            return _svg(scene_for(value.queens), counts)
        case Result() if value.n:
            scene = scene_for(value.queens, value.convention or USUAL)
            return _svg(scene, f"{value.algorithm}. {value.message}")
        case Run() if value.spec.n:
            playback = Playback(value, (), value.ending)
            caption = f"{playback.name}, step {value.step:,}. {playback.sentence(value.state)}"
            return _svg(playback.scene(value.state), caption, picture_of(value))
    return None


def _svg(scene: Scene, caption: str, picture: Drawing | None = None) -> str:
    board = draw_scene(scene)
    size = board.width / _LETTERS_ACROSS
    width, height, _, shapes = with_legend(board, board_legend([scene]), 0.85 * size)
    if picture:
        by = min(1.3 * width / picture.width, height / picture.height)
        shapes += (moved(shape, (width, 0), by) for shape in picture.shapes)
        width += by * picture.width
    caption = without_backticks(caption)
    for line in wrapped(caption, width - 2 * size, size, 8):
        shapes.append(Text((size, height + 0.7 * size), line, size, INK, Anchor.START))
        height += 1.4 * size
    drawing = Drawing(width, height + 0.5 * size, caption, shapes)
    return svg_of(drawing, round(_LETTER_PIXELS * width / size)).decode()
