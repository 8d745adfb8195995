"""Pictures. Each is drawn once, as shapes; `svg`, `tikz`, `pdf` and `raster` write those."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO

from queens_tui.engine.phrases import USUAL, Convention
from queens_tui.export.pictures.board import draw_scene, draw_sheet
from queens_tui.export.pictures.shapes import Drawing
from queens_tui.export.pictures.svg import svg_of
from queens_tui.export.pictures.tikz import tikz_of
from queens_tui.helpers.errors import QueensError
from queens_tui.view.compose import scene_of_queens
from queens_tui.view.scene import Scene

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_SQUARES = 64
"""The widest span that is drawn square by square; beyond it, a picture wants a density scene."""
MAX_SHEET = 100
MAX_SHEET_N = 20
BOARD_PIXELS = 1200

_SHEET_WIDTH = 2000


def scene_for(queens: "Sequence[int] | NDArray[np.int32]", convention: Convention = USUAL) -> Scene:
    return scene_of_queens(queens, MAX_SQUARES).seen(convention)


def write_picture(stream: BinaryIO, format: str, scene: Scene, plain: bool = False) -> None:
    write_drawing(stream, format, draw_scene(scene, plain=plain), BOARD_PIXELS)


def write_sheet(
    stream: BinaryIO,
    format: str,
    n: int,
    boards: Iterable[Sequence[int]],
    convention: Convention = USUAL,
    plain: bool = False,
) -> None:
    most = MAX_SHEET if n <= MAX_SHEET_N else 1
    kept = list(islice(boards, most + 1))
    if not kept:
        raise QueensError("there is no board to draw")
    if len(kept) > most:
        raise QueensError(
            f"a picture holds up to {MAX_SHEET} boards of N up to {MAX_SHEET_N}: "
            "write these as list, json or txt"
        )
    scenes = [scene_for(board, convention) for board in kept]
    if len(scenes) == 1:
        write_picture(stream, format, scenes[0], plain)
    else:
        write_drawing(stream, format, draw_sheet(n, scenes, plain))


def write_drawing(
    stream: BinaryIO, format: str, drawing: Drawing, pixels: int = _SHEET_WIDTH
) -> None:
    if format == "png":
        from queens_tui.export.pictures import raster

        image = raster.image_of(drawing, pixels, round(pixels * drawing.height / drawing.width))
        image.save(stream, "PNG", dpi=(300, 300))
    elif format == "pdf":
        from queens_tui.export.pictures.pdf import write_pdf

        write_pdf(stream, [drawing])
    else:
        stream.write(svg_of(drawing) if format == "svg" else tikz_of(drawing))
