"""Small boards side by side: a beam, or the front of a frontier."""

from collections.abc import Iterator, Sequence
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

_MOST_BOARDS = 8
_MOST_SQUARES = 12
"""On a larger board the queens are dots."""


def draw_beam(beam: Beam, names: Names) -> Drawing:
    boards = [
        (f"#{one.start + 1}: {plural(one.attacks, 'attack')}", one.queens, one.moved)
        for one in beam.members[:_MOST_BOARDS]
    ]
    notes = ["# is the starting board that it comes from."]
    if len(boards) < len(beam.members):
        notes.append(f"The best {len(boards)} of the {len(beam.members)} boards are shown.")
    return _side_by_side("The boards of the beam", boards, notes, names)


def draw_frontier(frontier: Frontier, names: Names) -> Drawing:
    boards = [
        (str(place) if place > 1 else "next", queens, NOWHERE)
        for place, queens in enumerate(frontier.front[:_MOST_BOARDS], 1)
    ]
    notes = ["New boards join at the back."]
    if len(boards) < frontier.size:
        notes.append(f"The first {len(boards)} are shown.")
    return _side_by_side(f"The frontier: {plural(frontier.size, 'board')}", boards, notes, names)


def _side_by_side(
    heading: str, boards: Sequence[tuple[str, Queens, int]], notes: Sequence[str], names: Names
) -> Drawing:
    """Each has a caption, and the row just moved."""
    across = 3 if len(boards) in (1, 2, 3, 5, 6) else 4
    pitch = WIDTH / across
    side = min(pitch - 1, names.n)  # A stamp is at most one square wide.
    shapes: list[Shape] = []
    for index, (caption, queens, row) in enumerate(boards):
        down, along = divmod(index, across)
        x, y = (along + 0.5) * pitch, down * (side + 1.3)
        shapes.append(centred(x, y + side + 0.6, caption, INK, pitch - 0.5))
        corner, scale = (x - side / 2, y), side / names.n
        shapes += (moved(shape, corner, scale) for shape in _board(queens, row, names))
    has_move = names.n <= _MOST_SQUARES and any(row != NOWHERE for *_, row in boards)
    legend = [("just moved", swatch(HIGHLIGHT))] if has_move else []
    width, height = min(across, len(boards)) * pitch, ceil(len(boards) / across) * (side + 1.3)
    return framed(heading, shapes, width, height - 0.3, notes, legend)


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
