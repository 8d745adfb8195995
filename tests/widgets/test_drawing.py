import pytest
from queens_tui.widgets.sparkline import Sparkline

from queens_tui import Board
from queens_tui.engine.view.compose import scene_of_board
from queens_tui.engine.view.graphs import Graph, Timeline
from queens_tui.engine.view.scene import Window
from queens_tui.widgets.canvas import Pen, length
from queens_tui.widgets.geometry import fit_board
from queens_tui.widgets.palette import palette_of
from queens_tui.widgets.pixels import draw_pixels
from queens_tui.widgets.squares import Piece, SquareStyle, draw_square
from queens_tui.widgets.themes import THEMES

DARK = palette_of("dark", False)


def text(lines):
    return ["".join(segment.text for segment in line) for line in lines]


@pytest.mark.parametrize("space", [(42, 17), (100, 55), (20, 6)])
def test_every_n_shows_whole(space):
    for n in [*range(1, 130), 1000, 10**6]:
        geometry = fit_board(n, n, *space)
        assert geometry.columns <= space[0] and geometry.lines <= space[1]
        assert geometry.side == n or geometry.height == 0
        corner = geometry.square_at(geometry.columns - 1, geometry.lines - 1, Window(0, 0, n))
        assert 0.7 * (n - 2) <= min(corner) <= max(corner) < n


@pytest.mark.parametrize("ascii", [False, True])
@pytest.mark.parametrize("height", [1, 2, 3, 4, 5, 6, 7, 9, 25])
def test_queens_fill_their_square_and_differ_in_shape(height, ascii):
    width = 2 * height + 1
    drawn = [
        draw_square(SquareStyle("#000000", "#ffffff", one), width, height, ascii) for one in Piece
    ]
    assert all([length(line) for line in lines] == [width] * height for lines in drawn)
    assert len({tuple(text(lines)) for lines in drawn}) == len(Piece)


def test_attacked_queens_differ_in_shape_on_the_density_map():
    queens = [2 * row % 1009 for row in range(1009)]
    for spoilt in (False, True):
        queens[0] = queens[500] * spoilt
        scene = scene_of_board(Board.of(queens), Window(0, 0, 1009), 30)
        assert ("×" in "".join(text(draw_pixels(scene, 30, DARK)))) == spoilt


def test_ascii_tells_apart_the_two_rows_that_share_a_line():
    scene = scene_of_board(Board.of([1, 3, 0, 2]), Window(0, 0, 4), 4)
    assert text(draw_pixels(scene, 4, palette_of("dark", True))) == [" Q q", "Q q "]


def test_a_sparkline_starts_at_zero_and_prints_its_scale():
    sparkline = Sparkline()
    sparkline.indent = 14
    graph = Graph("attacks", [(50, 50), (25, 25), (0, 0), (0, 50)], 50, 0)
    lines = sparkline.draw((graph, Timeline(4, 3, 3)), Pen(DARK), 25, 2)
    assert text(lines) == [" attacks   50 ▇  ▇", "            0 ██ █ 0"]
    bars = [segment for segment in lines[1] if "█" in segment.text]
    assert bars[0].style != bars[-1].style


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", THEMES)
def test_queens_stand_out_from_their_squares_in_every_theme(theme):
    palette = palette_of(theme, False)
    pairs = [(palette.queen, paper) for paper in (*palette.squares, palette.landing)]
    pairs += [(palette.on_deep, palette.attack), (palette.on_deep, palette.pin)]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 3
