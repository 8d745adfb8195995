from itertools import pairwise, product

import numpy as np
import pytest

from queens_tui import Board, Move, Reject
from queens_tui.engine.phrases import By, Convention
from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.runs.journal import Milestone
from queens_tui.engine.runs.run import Run
from queens_tui.view.compose import scene_of_board, scene_of_queens
from queens_tui.view.frame import capture, scene_of_run
from queens_tui.view.request import Panel, TreeRoom, ViewRequest
from queens_tui.view.scene import OverlayKind, Window
from queens_tui.view.tree import tree_view
from tests.support import VARIANTS, frame_at, in_line, panel_at, spec_of


def test_nodes_per_depth_and_a_share_that_only_grows(reference):
    with Run(spec_of(find_all=True)) as run:
        shares = []
        for step in range(0, 18_000, 111):
            run.seek(step)
            tree = tree_view(run, TreeRoom(20), None)
            assert tree.root.nodes == run.stats.placements + 1
            shares.append(tree.share)
    assert list(tree.per_depth) == reference["search_tree_nodes"]["per_depth_at_8"]
    assert all(a <= b for a, b in pairwise(shares))
    # Two of the eight squares of row 1 are ruled out, under one of the eight of row 0.
    assert panel_at(spec_of(), 4, Panel.TREE).share == 2 / 64


def test_a_local_searchs_graph_has_its_restarts_and_its_best_but_no_empty_board():
    spec = spec_of("hill-climbing:sideways=0", 10, seed=3)
    with Run(spec) as run:
        attacks, restarts = [None], []
        while run.step < 32:
            (event,) = run.advance(1)
            attacks.append(run.board.attacks)
            restarts += [run.step - 1] * bool(getattr(event, "after", None))
        run.seek(3)
        (graph,) = capture(run, ViewRequest(graph_columns=32), Pace()).graphs
    assert graph.ranges == [(count, count) for count in attacks[1:]] and graph.cursor == 2
    assert list(graph.marks) == restarts != []
    assert graph.best == min(attacks[1:4]) > min(attacks[1:])


def test_a_greedy_start_graphs_its_queens_and_then_its_repairs_in_full_detail():
    spec = spec_of("min-conflicts", 3000)
    assert [graph.label for graph in frame_at(spec, 2000).graphs] == ["attacks", "queens"]
    with Run(spec) as run:
        attacks = []
        for step in range(3000, 3016):
            run.seek(step)
            attacks.append(run.board.attacks)
        graph = capture(run, ViewRequest(graph_columns=16), Pace()).graphs[0]
    assert graph.ranges == [(count, count) for count in attacks] and graph.best == min(attacks)


def test_an_exhausted_search_shows_what_it_found():
    frame = frame_at(spec_of(n=6, find_all=True), 10**6)
    assert frame.stand_in == "solution 1 of 4"
    assert frame.scene.queens == set(enumerate([1, 3, 5, 0, 2, 4]))


@pytest.mark.parametrize("algorithm", VARIANTS)
@pytest.mark.parametrize("overlay", OverlayKind)
def test_by_columns_the_scene_is_the_same_search_turned_over(algorithm, overlay):
    request = {"overlay": overlay, "window": Window(1, 2, 6), "selected": (3, 4)}
    rows = frame_at(spec_of(algorithm, 9), 11, **request).scene
    request |= {"window": Window(2, 1, 6), "selected": (4, 3)}
    columns = frame_at(spec_of(algorithm, 9, by="columns"), 11, **request).scene
    assert columns.queens == {(col, row) for row, col in rows.queens} != set()
    assert columns.seen(Convention(By.COLUMNS)) == rows


def test_a_rejection_shows_its_attacker():
    frame = frame_at(spec_of(), 3)
    assert (frame.scene.refused, frame.scene.reasons) == ((1, 1), (((0, 0), (1, 1)),))
    assert "row - col = 0" in frame.sentence
    assert [(graph.label, graph.now) for graph in frame.graphs] == [("attacked squares", 22)]


@pytest.mark.parametrize("algorithm", ["backtracking", "bitmask", "forward-checking", "las-vegas"])
def test_a_tree_search_graphs_the_attacked_squares_after_its_latest_changes(algorithm):
    squares, counts = list(product(range(8), repeat=2)), [0]
    with Run(spec_of(algorithm)) as run:
        while run.advance(1) and not run.on_solution:
            if not isinstance(run.event, Reject):
                queens = list(run.board.squares())
                counts.append(
                    sum(any(q[0] == at[0] or in_line(q, at) for q in queens) for at in squares)
                )
            if run.step % 7 == 0:
                (graph,) = capture(run, ViewRequest(graph_columns=20), Pace()).graphs
                assert graph.ranges == [(count, count) for count in counts[-20:]]
    assert counts[-1] == 64


def test_a_jump_gives_the_same_graph_as_playing_does():
    with Run(spec_of(n=30)) as run:
        for step in range(0, 20_001, 500):
            run.seek(step)
            played = capture(run, ViewRequest(), Pace()).graphs
    assert played == frame_at(spec_of(n=30), 20_000).graphs


def test_dead_ends_are_marked_where_the_search_turned_back():
    (graph,) = frame_at(spec_of(n=4), 100).graphs
    depths = [0, 1, 2, 1, 2, 3, 2, 1, 0, 1, 2, 3, 4]
    assert [low for low, _ in graph.ranges][: len(depths)].count(0) == depths.count(0)
    assert list(graph.marks.items())[:3] == [
        (2, Milestone.DEAD_END),
        (5, Milestone.DEAD_END),
        (12, Milestone.SOLUTION),
    ]


def test_sideways_moves_are_marked_as_a_plateau():
    graph = frame_at(spec_of("hill-climbing", seed=5), 7, graph_columns=16).graphs[0]
    assert [low for low, _ in graph.ranges] == [10, 5, 1, 1, 1, 1, 1]
    assert graph.plateaus == {3, 4, 5, 6}


def test_a_timeline_has_room_for_what_is_to_come_until_the_run_ends():
    going, ended = (frame_at(spec_of(n=6), step).timeline for step in (300, 10**6))
    assert going.axis > 1.2 * going.reached
    assert ended.axis == ended.reached + 1


@pytest.mark.parametrize("algorithm", VARIANTS)
@pytest.mark.parametrize("step", [1, 5, 50])
def test_attacks_means_the_same_in_the_graph_as_in_the_heading(algorithm, step):
    frame = frame_at(spec_of(algorithm), step)
    graph = frame.graphs[0]
    assert graph.label == ("attacks" if frame.solver.takes_start else "attacked squares")
    assert graph.label != "attacks" or graph.now in (frame.attacks, None)


def test_the_board_crosses_out_no_square_that_arc_consistency_had_removed():
    spec = spec_of("forward-checking:propagate=arcs")
    for step in range(1, 24):
        frame = frame_at(spec, step, overlay=OverlayKind.ATTACKED, panels=(Panel.PICTURE,))
        domains = frame.panels[Panel.PICTURE].domains
        removed = {
            (one.row, c) for one in domains for c, mark in enumerate(one.squares) if mark == "x"
        }
        assert frame.scene.overlay.marked <= removed


def test_the_code_and_the_picture_show_the_same_masks():
    for step in range(40):
        panels = frame_at(spec_of("bitmask"), step, panels=(Panel.CODE, Panel.PICTURE)).panels
        drawn = {mask.name: f"{mask.bits:08b}"[::-1] for mask in panels[Panel.PICTURE].masks}
        assert all(drawn[one.name] == one.value for one in panels[Panel.CODE].variables)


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
    answer = frame_at(
        spec_of("hill-climbing", start=(7, 2, 6, 3, 1, 4, 0, 5)), 0, selected=(0, 2)
    ).answer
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


def test_a_refused_square_is_turned_by_columns():
    """Step 2 refuses the first square of the second line, beside the queen in the corner."""
    assert frame_at(spec_of(), 2).scene.refused == (1, 0)
    assert frame_at(spec_of(by="columns"), 2).scene.refused == (0, 1)


@pytest.mark.parametrize("algorithm", ["backtracking", "annealing:moves=swap,cooling=0.99999"])
def test_visits_that_are_counted_only_when_shown_are_the_same(algorithm, monkeypatch):
    monkeypatch.setattr("queens_tui.engine.runs.recount._AT_ONCE", 40)
    spec, request = spec_of(algorithm, 24), ViewRequest(overlay=OverlayKind.VISITS)
    with Run(spec) as kept, Run(spec, recounts=True) as lazy:
        lazy.seek(3000)
        assert "counting" in capture(lazy, request, Pace()).scene.overlay.legend
        for step in (3000, 2999, 0, 1500, 4000, 17):
            kept.seek(step)
            lazy.seek(step)
            assert scene_of_run(lazy, request) == scene_of_run(kept, request)
