"""What the board's cells mean."""

import pytest
from msgspec.structs import replace
from textual.geometry import Region

from queens_tui import Board
from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.problem import Problem
from queens_tui.view.compose import scene_of_board
from queens_tui.view.frame import scene_of_position
from queens_tui.view.request import ViewRequest
from queens_tui.view.scene import OverlayKind, Scene, Window
from queens_tui.widgets.board import sprites
from queens_tui.widgets.board.geometry import fit_board
from queens_tui.widgets.board.motion import glides_of, seconds_for
from queens_tui.widgets.board.pixels import draw_pixels
from queens_tui.widgets.board.view import BoardView, Captioned
from queens_tui.widgets.canvas import Pen
from queens_tui.widgets.palette import palette_of
from tests.support import frame_at, spec_of
from tests.widgets.cells import DARK, cells_of, luminance, squares_of, text_of

SIZES = [(22, 10), (30, 10), (44, 18), (60, 26), (100, 42), (130, 60)]
EMPTY = Scene(8, Window(0, 0, 8))
ASCII = palette_of("dark", ascii=True)
QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


def scene_of(queens, overlay=OverlayKind.NONE):
    board = Board.of(queens)
    return scene_of_position(board, Problem(board.n), ViewRequest(overlay=overlay))[0]


def lines_of(scene, size):
    view = BoardView()
    view.box, view.value = Region(0, 0, *size), Captioned(scene)
    return view.draw(view.value, Pen(DARK), *size)


def chars(square):
    return "".join(cell.char for line in square for cell in line)


def changed(scene, size):
    empty = squares_of(EMPTY, size)
    return {at: cells for at, cells in squares_of(scene, size).items() if cells != empty[at]}


def pixels_of(lines, colours):
    """The quarters of cells, as (y, x), that have one of these colours."""
    return {
        (2 * y + bit // 2, 2 * x + bit % 2)
        for y, line in enumerate(cells_of(lines))
        for x, cell in enumerate(line)
        for bit in range(4)
        if (cell.ink if max(QUARTERS.find(cell.char), 0) >> bit & 1 else cell.paper) in colours
    }


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("palette", [DARK, ASCII])
def test_attacked_and_pinned_queens_differ_in_colour_and_in_shape(size, palette):
    scene = replace(scene_of([0, -1, -1, 3, -1, -1, 4, 1]), pinned=frozenset([(6, 4)]))
    squares = squares_of(scene, size, palette)
    assert {at for at, cells in squares.items() if cells[0][0].paper == DARK.attack} == {
        (0, 0),
        (3, 3),
    }
    assert {at for at, cells in squares.items() if cells[0][0].paper == DARK.pin} == {(6, 4)}
    assert len({chars(squares[at]) for at in ((0, 0), (6, 4), (7, 1))}) == 3


@pytest.mark.parametrize("size", SIZES)
def test_no_mark_overwrites_a_queen(size):
    alone = chars(squares_of(replace(EMPTY, queens=frozenset([(3, 3)])), size)[3, 3])
    busy = replace(scene_of([0, -1, -1, 3, -1, -1, 6, -1]), last=(3, 3), selected=(3, 3))
    busy = replace(busy, dead_line=((3, 0), (3, 7)), counts={(3, 3): 2}, refused=(3, 3))
    marked = chars(squares_of(busy, size)[3, 3])
    assert alone.strip()
    assert all(
        one in (" ", other) or other in "┌┐└┘" for one, other in zip(alone, marked, strict=True)
    )


@pytest.mark.parametrize("height", [2, 3, 4, 5, 6, 7, 9, 25])
def test_a_queen_is_symmetrical_and_keeps_clear_of_her_neighbours(height):
    cells = sprites.queen(2 * height + 1, height)
    art = ["".join(block.char for block in line) for line in cells]
    mirror = str.maketrans("▘▝▖▗▌▐▛▜▙▟▞▚", "▝▘▗▖▐▌▜▛▟▙▚▞")
    assert all(line == line[::-1].translate(mirror) and line[0] in " ▗▝▐" for line in art)
    assert "█" not in art[0] + art[-1]
    assert all(char == " " or "▀" <= char <= "▟" for char in "".join(art))


def dotted(square):
    return any("⠁" <= char <= "⣿" for char in chars(square))


@pytest.mark.parametrize("size", [*SIZES[1:], (36, 18)])
@pytest.mark.parametrize("slope", [-1, 0, 1])
@pytest.mark.parametrize("apart", [1, 2, 3])
def test_every_attacking_pair_is_joined_by_dots(size, slope, apart):
    queens = [-1] * 8
    queens[1], queens[1 + apart] = 4, 4 + slope * apart
    line = [(1 + down, 4 + slope * down) for down in range(apart + 1)]
    # The square that a queen has just left hides no line.
    squares = changed(replace(scene_of(queens), origin=line[1] if apart > 1 else None), size)
    assert set(squares) == set(line)
    assert all(dotted(squares[at]) for at in line[1:-1] or line)


def holding(scene, ink, before=EMPTY, share=1):
    glides = glides_of(before, scene) if share < 1 else ()
    squares = squares_of(scene, (44, 18), glides=glides, share=share)
    return [
        at
        for at, cells in squares.items()
        if any(c.ink == ink and "▀" <= c.char <= "▟" for line in cells for c in line)
    ]


@pytest.mark.parametrize(("origin", "halfway"), [((2, 1), (2, 3)), ((6, 5), (4, 5))])
def test_a_moved_queen_slides(origin, halfway):
    scene = replace(EMPTY, queens=frozenset([(2, 5)]), last=(2, 5), origin=origin)
    for share, square in ((0, origin), (0.5, halfway), (1, (2, 5))):
        assert holding(scene, DARK.moved, share=share) == [square]


def test_a_placed_queen_comes_from_the_square_that_was_refused():
    before, placed = (frame_at(spec_of(), step).scene for step in (3, 4))
    assert holding(placed, DARK.moved, before, 0) == [(1, 1)]
    assert holding(placed, DARK.moved, before, 0.5) == [(1, 1), (1, 2)]


def test_a_queen_that_is_taken_back_rises_and_fades():
    scene = replace(EMPTY, origin=(4, 3))
    assert holding(scene, DARK.queen, share=0) == [(4, 3)]
    rising = squares_of(scene, (44, 18), glides=glides_of(EMPTY, scene), share=0.6)
    assert chars(rising[3, 3]).strip()
    assert holding(scene, DARK.queen) == []


def test_a_motion_is_over_before_the_next_step_and_left_out_at_speed():
    assert all(0 < seconds_for(Pace(True, speed)) < 1 / speed for speed in (0.5, 4, 10))
    assert seconds_for(Pace(True, 15)) == 0


def test_a_refusal_crosses_its_square_and_blames_its_attacker():
    squares = changed(frame_at(spec_of(), 3).scene, (44, 18))
    assert set(squares) == {(0, 0), (1, 1)} and "╲╱" in chars(squares[1, 1])
    assert squares[0, 0][0][0].paper in DARK.blame


def test_better_moves_are_hotter_and_show_their_scores():
    squares = squares_of(scene_of([4, 5, 6, 3, 4, 5, 6, 5], OverlayKind.SCORES), (44, 18))
    assert [chars(squares[at]).strip() for at in ((0, 0), (0, 2), (1, 0))] == ["18", "14", "(12)"]
    assert luminance(squares[0, 2][0][0].paper) > luminance(squares[0, 0][0][0].paper)
    assert squares[1, 0][0][0].paper == DARK.best


def test_an_empty_board_has_no_scores():
    assert changed(scene_of([-1] * 8, OverlayKind.SCORES), (44, 18)) == {}


def test_attacked_squares_are_shaded():
    squares = squares_of(scene_of([1, -1, -1, -1], OverlayKind.ATTACKED), (44, 18))
    plain = {at for at, cells in squares.items() if cells[0][0].paper not in DARK.shaded}
    assert plain == {(0, 1), (1, 3), (2, 0), (2, 2), (3, 0), (3, 2), (3, 3)}


def test_a_solution_looks_like_no_other_board():
    for queens, solved in (([1, 3, 0, 2], 4), ([1, 3, 0, -1], 0), ([1, 3, 0, 0], 0)):
        squares = squares_of(scene_of(queens), (44, 18)).values()
        assert sum(cells[0][0].paper == DARK.solved for cells in squares) == solved


def test_min_conflicts_writes_its_counts_along_the_row():
    scene = frame_at(spec_of("min-conflicts:start=random"), 2).scene
    squares = squares_of(scene, (44, 18))
    counts = {at: str(count) for at, count in scene.counts.items() if at not in scene.queens}
    assert len(counts) == 7 and all(chars(squares[at]).strip(" ○") == counts[at] for at in counts)


@pytest.mark.parametrize(("kind", "sign"), [(OverlayKind.DIAGONALS, -1), (OverlayKind.SUMS, 1)])
@pytest.mark.parametrize(("n", "size"), [(12, (44, 14)), (20, (46, 22))])
def test_small_squares_number_one_family_of_diagonals_and_never_run_together(kind, sign, n, size):
    squares = squares_of(scene_of([-1] * n, kind), size)
    for row in range(n):
        written = [col for col in range(n) if chars(squares[row, col]).strip()]
        line = "".join(chars(squares[row, col]) for col in range(n))
        assert line.split() == [str(row + sign * col) for col in written] and len(written) >= n // 4


@pytest.mark.parametrize(
    ("labels", "columns", "rows"),
    [
        ("0", "01234567", "01234567"),
        ("1", "12345678", "12345678"),
        ("chess", "abcdefgh", "87654321"),
    ],
)
def test_the_axes_follow_the_labels(labels, columns, rows):
    lines = text_of(lines_of(frame_at(spec_of(labels=labels), 0).scene, (44, 18)))
    assert lines[-1].strip("╰╯").replace("─", "") == columns
    assert "".join(line[1] for line in lines[1:-1:2]) == rows


@pytest.mark.parametrize("size", [(44, 18), (47, 22), (100, 55), (20, 6)])
def test_every_n_shows_whole(size):
    for n in [*range(1, 130), 1000, 10**6]:
        geometry = fit_board(n, n, *size)
        assert geometry.box_width <= size[0] and geometry.lines < size[1]
        assert geometry.side == n or geometry.halves == 1


def test_an_attacked_pixel_takes_one_row():
    scene = scene_of([0, -1, -1, 3, -1, -1, -1, 1])
    rows = {y for y, _ in pixels_of(draw_pixels(scene, 8, DARK), {DARK.bad})}
    assert rows == {0, 3}


def test_attacked_queens_stay_marked_on_the_density_map():
    queens = [2 * row % 1009 for row in range(1009)]
    for spoilt in (False, True):
        queens[0] = queens[500] * spoilt
        scene = scene_of_board(Board.of(queens), Window(0, 0, 1009), 30)
        assert bool(pixels_of(draw_pixels(scene, 30, DARK), {DARK.bad})) == spoilt


def test_ascii_tells_apart_the_two_rows_that_share_a_line():
    assert text_of(draw_pixels(scene_of([1, 3, 0, 2]), 4, ASCII)) == [" Q q", "Q q "]


@pytest.mark.parametrize(("by", "turn"), [("rows", 1), ("columns", -1)])
def test_a_row_with_no_open_square_is_crossed_out(by, turn):
    squares = squares_of(frame_at(spec_of("bitmask", 4, by=by), 2).scene, (44, 18))
    crossed = {at[::turn] for at, cells in squares.items() if "×" in chars(cells)}
    assert crossed == {(2, col) for col in range(4)}
