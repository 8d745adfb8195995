from itertools import pairwise

import numpy as np

from queens_tui import Board, Move
from queens_tui.engine.batch.hints import hint
from queens_tui.engine.phrases import Names
from queens_tui.engine.runs.run import Run
from queens_tui.engine.view.compose import scene_of_board, scene_of_queens
from queens_tui.engine.view.frame import Pace, capture
from queens_tui.engine.view.request import Panel, ViewRequest
from queens_tui.engine.view.scene import OverlayKind, Window
from queens_tui.lessons import find_lesson
from queens_tui.screens.editor.draft import Draft
from tests.support import is_solution, spec_of


def frame_at(spec, step, **request):
    with Run(spec) as run:
        run.seek(step)
        return capture(run, ViewRequest(**request), Pace())


def preset_at(name, step, **request):
    return frame_at(find_lesson(name).spec(), step, **request)


def test_the_textbook_preset_shows_the_books_whole_table(reference):
    frame = preset_at("textbook-17", 0, overlay=OverlayKind.SCORES)
    overlay = frame.scene.overlay
    assert overlay.values == reference["textbook_boards"]["attacks_after_moving_row_to_col"]
    assert (frame.attacks, overlay.low, len(overlay.marked)) == (17, 12, 8)
    assert preset_at("textbook-17", 1).scene.last in overlay.marked


def test_the_tree_preset_has_17_nodes_and_two_mirrored_solutions():
    tree = preset_at("tree-4", 999, panel=Panel.TREE).panel
    assert (tree.path[0].nodes, tree.per_depth, tree.share) == (17, (1, 4, 6, 4, 2), 1)
    assert [child.nodes for child in tree.path[0].children] == [4, 4, 4, 4]
    found = preset_at("tree-4", 999, panel=Panel.SOLUTIONS).panel.found
    assert [one.queens for one in found] == [(1, 3, 0, 2), (2, 0, 3, 1)]


def test_the_n_3_preset_goes_through_the_cases_it_names():
    frame = preset_at("no-solution-3", 999, panel=Panel.TREE)
    assert frame.status == "impossible"
    assert [corner.nodes for corner in frame.panel.path[0].children] == [2, 1, 2]


def test_the_local_minimum_preset_is_strict():
    frame = preset_at("local-minimum", 0, overlay=OverlayKind.SCORES)
    assert frame.attacks == 1 and "best 2, worse" in frame.scene.overlay.legend
    assert not frame.scene.overlay.helps
    after = preset_at("local-minimum", 1, panel=Panel.STATS)
    assert after.stats.restarts == 1 and after.panel.attempts[0].outcome == "local-minimum"


def test_the_plateau_preset_crosses_in_four_sideways_moves():
    assert [preset_at("plateau", step).attacks for step in range(6)] == [1, 1, 1, 1, 1, 0]
    plain = spec_of("hill-climbing:sideways=0,restarts=0", start=find_lesson("plateau").start)
    assert frame_at(plain, 9).status == "local-minimum"


def test_the_quench_preset_freezes_where_slow_cooling_solves():
    frame = preset_at("quench", 999)
    assert (frame.status, frame.stats.moves + frame.stats.rejections) == ("frozen", 66)
    assert frame.attacks > 0
    assert frame_at(spec_of("annealing", seed=find_lesson("quench").seed), 10**6).status == "solved"


def test_naucks_preset_has_two_completions_of_b4_and_d5():
    frame = preset_at("nauck-1850", 999)
    assert {f"{'abcdefgh'[col]}{8 - row}" for row, col in frame.scene.pinned} == {"b4", "d5"}
    assert frame.stats.solutions == 2


def test_nodes_per_depth_and_a_share_that_only_grows(reference):
    with Run(spec_of(find_all=True)) as run:
        shares = []
        for step in range(0, 18_000, 111):
            run.seek(step)
            tree = capture(run, ViewRequest(panel=Panel.TREE), Pace()).panel
            assert tree.path[0].nodes == run.stats.placements + 1
            shares.append(tree.share)
    assert list(tree.per_depth) == reference["search_tree_nodes"]["per_depth_at_8"]
    assert all(a <= b for a, b in pairwise(shares))
    # Two of the eight squares of row 1 are ruled out, under one of the eight of row 0.
    assert frame_at(spec_of(), 4, panel=Panel.TREE).panel.share == 2 / 64


def test_a_rejection_shows_its_attacker():
    frame = frame_at(spec_of(), 3)
    assert (frame.scene.refused, frame.scene.reasons) == ((1, 1), (((0, 0), (1, 1)),))
    assert "row - col = 0" in frame.sentence
    assert [(graph.label, graph.now) for graph in frame.graphs] == [
        ("attacked in row", 2),
        ("depth", 1),
    ]


def test_the_three_exhaustive_searches_agree_on_the_row_being_filled():
    for algorithm in ("backtracking", "bitmask", "forward-checking:order=rows"):
        with Run(spec_of(algorithm, 6)) as run:
            while run.advance(1) and not run.on_solution and run.board.placed < 6:
                attacked = 6 - len(run.board.open_columns(run.board.placed))
                assert run.state.levels[0] == attacked or run.narrator.dead_row(run.event)


def test_visits_count_every_square_tried():
    overlay = frame_at(spec_of(), 982, overlay=OverlayKind.VISITS).scene.overlay
    assert sum(map(sum, overlay.values)) == 876 and overlay.values[0] == [1] + [0] * 7


def test_overlays_cover_the_window_only():
    request = {"window": Window(500, 300, 8), "overlay": OverlayKind.SCORES}
    with Run(spec_of("hill-climbing", 1000)) as run:
        run.seek(1)
        values = capture(run, ViewRequest(**request), Pace()).scene.overlay.values
        board = run.board
        assert values == [
            [board.attacks + board.delta(row, col) for col in range(300, 308)]
            for row in range(500, 508)
        ]


def test_following_keeps_the_action_in_view():
    with Run(spec_of("min-conflicts", 500)) as run:
        run.seek(501)
        scene = capture(run, ViewRequest(window=Window(0, 0, 8), follow=True), Pace()).scene
        assert isinstance(run.event, Move) and scene.last in scene.queens


def test_why_not_here_names_attackers_and_the_effect():
    answer = preset_at("local-minimum", 0, selected=(0, 2)).answer
    assert "row 1 (column 2)" in answer and "attacks rise from 1 to 2" in answer


def test_a_density_map_keeps_two_attacked_queens_in_sight():
    n = 10_007
    queens = [2 * row % n for row in range(n)]
    assert not scene_of_queens(queens, 50).density.attacked
    queens[0] = queens[9000]
    board = Board.of(queens)
    guilty = [square for square in board.squares() if board.conflicts(*square)]
    density = scene_of_board(board, Window(0, 0, n), 50).density
    assert density.attacked == {(row * 50 // n, col * 50 // n) for row, col in guilty}
    assert np.sum(density.counts) == n and scene_of_queens(queens, 50).density == density


def test_following_hints_solves_the_puzzle_from_a_hopeless_start():
    draft = Draft([0, 2, -1, -1, -1, -1, -1, -1])
    square, advice = hint(draft.board.queens, Names(8))
    assert "Take back" in advice
    while square:
        draft.toggle(*square)
        square, advice = hint(draft.board.queens, Names(8))
    assert is_solution(draft.board.queens) and "solved" in advice
