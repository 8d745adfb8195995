"""Small boards inside a panel, as large as their number allows."""

from functools import lru_cache

from msgspec.structs import replace

from queens_tui.engine.board import Queens
from queens_tui.engine.phrases import Convention, Names
from queens_tui.view.compose import scene_of_squares
from queens_tui.view.scene import Scene, Window
from queens_tui.widgets.board.geometry import Geometry
from queens_tui.widgets.board.pixels import draw_pixels
from queens_tui.widgets.board.square_styles import Styles
from queens_tui.widgets.board.squares import draw_square, joined
from queens_tui.widgets.canvas import Line, Pen
from queens_tui.widgets.palette import Palette

_LARGEST = 16
_SQUARES = (11, 5), (9, 4), (7, 3), (5, 2), (3, 1), (2, 1)


def sizes(n: int, palette: Palette) -> list[Geometry]:
    """From the largest down. On the last, a large board's squares share their pixels."""
    drawn = [Geometry(n, width, height, 0) for width, height in _SQUARES if n <= _LARGEST]
    return [*drawn, Geometry(min(n, _LARGEST), 1, int(palette.ascii), 0)]


@lru_cache(maxsize=256)
def thumbnail(
    queens: Queens, size: Geometry, names: Names, palette: Palette, moved: int = -1
) -> list[Line]:
    """`moved` is the row of a queen to mark as just moved."""
    n, side = len(queens), size.side
    squares = [(row * side // n, col * side // n) for row, col in enumerate(queens) if col >= 0]
    scene = Scene(side, Window(0, 0, side), frozenset(squares))
    if side == n:
        scene = replace(scene, attacked=scene_of_squares(n, squares).attacked)
    scene = replace(scene, last=squares[moved] if 0 <= moved < n else None)
    scene = scene.seen(Convention(names.by))
    if size.width > 1:
        shape = size.width, size.height, palette.ascii
        rows = Styles(scene, size, palette).rows
        return [line for row in rows for line in joined(draw_square(one, *shape) for one in row)]
    if not palette.ascii:
        return draw_pixels(scene, side, palette)
    pen = Pen(palette, palette.bar)
    return [
        [pen("Q", bold=True) if (y, x) in scene.queens else pen.muted(".") for x in range(side)]
        for y in range(side)
    ]
