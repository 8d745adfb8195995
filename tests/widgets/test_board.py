"""What the board's cells mean."""

import pytest
from msgspec.structs import replace

from queens_tui import Board
from queens_tui.engine.problem import Problem
from queens_tui.engine.view.frame import scene_of_position
from queens_tui.engine.view.request import ViewRequest
from queens_tui.engine.view.scene import OverlayKind, Scene, Window
from tests.widgets.cells import DARK, luminance, squares_of

SIZES = [(30, 9), (44, 17), (100, 42)]
EMPTY = Scene(8, Window(0, 0, 8))


def scene_of(queens, overlay=OverlayKind.NONE):
    return scene_of_position(Board.of(queens), Problem(8), ViewRequest(overlay=overlay))


def chars(square):
    return "".join(cell.char for line in square for cell in line)


def changed(scene, size):
    empty = squares_of(EMPTY, size)
    return {at: cells for at, cells in squares_of(scene, size).items() if cells != empty[at]}


@pytest.mark.parametrize("size", SIZES)
def test_attacked_queens_and_only_they_are_marked(size):
    squares = squares_of(scene_of([0, -1, -1, 3, -1, -1, -1, 1]), size)
    marked = {at for at, cells in squares.items() if cells[0][0].paper == DARK.attack}
    assert marked == {(0, 0), (3, 3)}
    assert chars(squares[0, 0]) == chars(squares[3, 3]) != chars(squares[7, 1])


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("col", "stroke"), [(7, "╲"), (1, "╱"), (4, "│")])
def test_a_line_of_attack_runs_between_its_queens(size, col, stroke):
    squares = changed(scene_of([4, -1, -1, col, -1, -1, -1, -1]), size)
    assert set(squares) == {(row, 4 + row * (col - 4) // 3) for row in range(4)}
    assert set(chars(squares[1, 4 + (col - 4) // 3])) == {" ", stroke}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("origin", "col", "arrow"), [(1, 4, "→"), (4, 1, "←")])
def test_arrows_lead_from_where_a_queen_was(size, origin, col, arrow):
    scene = replace(EMPTY, queens=frozenset([(2, col)]), last=(2, col), origin=(2, origin))
    squares = changed(scene, size)
    assert [chars(squares[2, x]).strip() for x in (origin, 2, 3)] == ["○", arrow, arrow]


def test_better_moves_are_hotter_and_show_their_scores():
    scene = scene_of([4, 5, 6, 3, 4, 5, 6, 5], OverlayKind.SCORES)
    squares = squares_of(scene, (44, 17))
    scores = [chars(squares[0, col]).strip() for col in (0, 2, 1)]
    assert scores == ["18", "14", "14"] and chars(squares[1, 0]).strip() == "(12)"
    assert luminance(squares[0, 2][0][0].paper) > luminance(squares[0, 0][0][0].paper)
