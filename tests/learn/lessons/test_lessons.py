"""Every number and claim in a lesson is true."""

from queens_tui import solve
from queens_tui.learn.lessons import find_lesson
from queens_tui.view.request import Panel
from queens_tui.view.scene import OverlayKind
from tests.support import frame_at, panel_at, spec_of


def lesson_at(name, step, **request):
    return frame_at(find_lesson(name).spec(), step, **request)


def lesson_panel(name, step, panel):
    return panel_at(find_lesson(name).spec(), step, panel)


def test_the_textbook_board_is_as_the_book_prints_it(reference):
    frame = lesson_at("textbook-17", 0, overlay=OverlayKind.SCORES)
    overlay, by_rows = frame.scene.overlay, reference["textbook_boards"]
    assert overlay.values[0] == [18, 12, 14, 13, 13, 12, 14, 14]
    assert (
        list(map(list, zip(*overlay.values, strict=True)))
        == by_rows["attacks_after_moving_row_to_col"]
    )
    assert (frame.attacks, overlay.low, len(overlay.marked)) == (17, 12, 8)
    assert lesson_at("textbook-17", 1).scene.last in overlay.marked


def test_the_tree_has_17_nodes_and_two_mirrored_solutions():
    tree = lesson_panel("tree-4", 999, Panel.TREE)
    assert (tree.root.nodes, tree.per_depth, tree.share) == (17, (1, 4, 6, 4, 2), 1)
    assert [child.nodes for child in tree.root.children] == [4, 4, 4, 4]
    found = lesson_panel("tree-4", 999, Panel.SOLUTIONS).found
    assert [one.queens for one in found] == [(1, 3, 0, 2), (2, 0, 3, 1)]


def test_n_3_goes_through_the_cases_it_names():
    assert lesson_at("no-solution-3", 999).status == "impossible"
    corners = lesson_panel("no-solution-3", 999, Panel.TREE).root.children
    assert [corner.nodes for corner in corners] == [2, 1, 2]


def test_the_local_minimum_is_strict():
    frame = lesson_at("local-minimum", 0, overlay=OverlayKind.SCORES)
    assert frame.attacks == 1 and "best 2, worse" in frame.scene.overlay.legend
    assert not frame.scene.overlay.helps
    assert lesson_panel("local-minimum", 1, Panel.STATS).attempts[0].outcome == "local-minimum"


def test_the_plateau_is_crossed_in_four_sideways_moves():
    assert [lesson_at("plateau", step).attacks for step in range(6)] == [1, 1, 1, 1, 1, 0]
    plain = spec_of("hill-climbing:sideways=0,restarts=0", start=find_lesson("plateau").stop.start)
    assert frame_at(plain, 9).status == "local-minimum"


def test_the_quench_freezes_where_slow_cooling_solves():
    frame = lesson_at("quench", 999, panels=(Panel.CODE,))
    assert (frame.status, frame.stats.moves + frame.stats.rejections) == ("frozen", 66)
    assert frame.attacks > 0 and "The temperature fell to 0.001" in frame.ending.message
    assert (
        frame_at(spec_of("annealing", seed=find_lesson("quench").stop.seed), 10**6).status
        == "solved"
    )


def test_naucks_puzzle_has_two_completions_of_b4_and_d5():
    pinned = lesson_at("nauck-1850", 0).scene.pinned
    assert {f"{'abcdefgh'[col]}{8 - row}" for row, col in pinned} == {"b4", "d5"}
    assert lesson_at("nauck-1850", 999).stats.solutions == 2


def test_a_hundred_queens_take_many_restarts_or_a_few_sideways_moves():
    lesson = find_lesson("hundred-queens")
    stops = lesson.stops[lesson.at :]
    strict, sideways = (solve(100, stop.algorithm, seed=stop.seed) for stop in stops)
    assert strict.solved and sideways.solved and not sideways.stats.restarts
    assert f"{strict.stats.restarts:,} restarts and {strict.stats.moves:,} moves" in stops[0].text
    assert f"solved in {sideways.stats.moves} moves" in stops[0].text
    first, second = (frame_at(spec_of(stop.algorithm, 100, stop.seed), 1) for stop in stops)
    assert list(first.scene.queens) == list(second.scene.queens)
