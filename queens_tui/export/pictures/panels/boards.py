"""Small boards side by side: a beam, or the front of a frontier."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from queens_tui.engine.board import Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.phrases import Convention, Names
from queens_tui.engine.solvers.diagrams import Beam, Frontier
from queens_tui.export.pictures.board import bare_board
from queens_tui.export.pictures.figures import HIGHLIGHT, INK, WASH
from queens_tui.export.pictures.legend import swatch
from queens_tui.export.pictures.panels.layout import WIDTH, centred, framed
from queens_tui.export.pictures.shapes import Box, Disc, Drawing, Shape, moved
from queens_tui.helpers.text import plural
from queens_tui.view.compose import scene_of_squares
from queens_tui.view.diagrams import boards_heading, small_boards

_MOST_BOARDS = 8
_MOST_SQUARES = 12
"""On a larger board the queens are dots."""


def draw_boards(diagram: Beam | Frontier, names: Names) -> Drawing:
    boards = small_boards(diagram)[:_MOST_BOARDS]
    title, note = "The frontier", "New boards join at the back."
    if isinstance(diagram, Beam):
        title, note = "The beam", "# is the starting board that it comes from."
    heading = f"{title}: {boards_heading(diagram, len(boards))}"
    across = 3 if len(boards) in (1, 2, 3, 5, 6) else 4
    pitch = WIDTH / across
    side = min(pitch - 1, names.n)  # A stamp is at most one square wide.
    shapes: list[Shape] = []
    for index, (name, attacks, queens, row) in enumerate(boards):
        caption = name if attacks is None else f"{name}: {plural(attacks, 'attack')}"
        down, along = divmod(index, across)
        x, y = (along + 0.5) * pitch, down * (side + 1.3)
        shapes.append(centred(x, y + side + 0.6, caption, INK, pitch - 0.5))
        corner, scale = (x - side / 2, y), side / names.n
        shapes += (moved(shape, corner, scale) for shape in _board(queens, row, names))
    has_move = names.n <= _MOST_SQUARES and any(row != NOWHERE for *_, row in boards)
    legend = [("just moved", swatch(HIGHLIGHT))] if has_move else []
    width, height = min(across, len(boards)) * pitch, ceil(len(boards) / across) * (side + 1.3)
    return framed(heading, shapes, width, height - 0.3, [note], legend)


def _board(queens: Queens, moved_row: int, names: Names) -> Iterator[Shape]:
    """A square's side is 1."""
    n, squares = names.n, [square for square in enumerate(queens) if square[1] != NOWHERE]
    if n > _MOST_SQUARES:
        yield Box(0, 0, n, n, WASH)
        for row, col in map(names.seen, squares):
            yield Disc((col + 0.5, row + 0.5), max(0.4, n / 150), INK)
        return
    last = None if moved_row == NOWHERE else (moved_row, queens[moved_row])
    scene = replace(scene_of_squares(n, squares), last=last, attacked=frozenset(), lines=())
    yield from bare_board(scene.seen(Convention(names.by)), (0, 0), n / 120)
