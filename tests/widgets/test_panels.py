"""What the panels' cells say."""

import re

import pytest

from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.runs.run import Run
from queens_tui.view.frame import capture
from queens_tui.view.landscape import Landscape, Spot
from queens_tui.view.panels import panels_of
from queens_tui.view.request import Panel, ViewRequest
from queens_tui.widgets.canvas import Pen
from queens_tui.widgets.panels.landscape import draw_landscape
from queens_tui.widgets.panels.sheet import Space
from queens_tui.widgets.panels.tree import tree_room
from tests.support import VARIANTS, frame_at, spec_of
from tests.widgets.cells import DARK, cells_of, drawn, text_of


def sheet(spec, step, panel=Panel.PICTURE, size=(34, 12), chosen=None):
    room, choice = tree_room(spec.n, *size), None if chosen is None else (panel, chosen)
    return drawn(
        frame_at(spec, step, panels=(panel,), tree=room, chosen=choice), panel, size, chosen
    )


def words(*arguments, **options):
    return [" ".join(line.split()) for line in text_of(sheet(*arguments, **options).lines)]


@pytest.mark.parametrize("algorithm", VARIANTS)
@pytest.mark.parametrize("n", [1, 3, 8, 12, 30, 100])
def test_every_panel_draws_at_every_size(algorithm, n):
    with Run(spec_of(algorithm, n, labels="chess" if n == 12 else "0")) as run:
        for step in (0, 1, 2, 9):
            run.seek(step)
            for size in ((31, 2), (31, 9), (90, 30)):
                request = ViewRequest(panels=tuple(panels_of(run.solver)), tree=tree_room(n, *size))
                frame = capture(run, request, Pace())
                assert all(drawn(frame, panel, size).lines for panel in frame.panels)


def test_the_whole_tree_to_the_first_solution_in_47_cells():
    lines = text_of(sheet(spec_of(), 982, Panel.TREE, (47, 18)).lines)
    assert [line[4:].rstrip() for line in lines[3:6]] == [
        "├──────────────┬─────────────────╮",
        "2              3                 4",
        "├─────┬──┬─╮   ├────┬────┬────╮  ├───┬──╮",
    ]
    assert "".join(lines).count("×") == 42 and lines[-1].endswith("★")


def test_the_arrows_go_through_the_tree_by_kin():
    ways = sheet(spec_of(), 982, Panel.TREE, (70, 20)).ways
    assert (ways[4, "up"], ways[4, "left"], ways[ways[4, "right"], "left"]) == (1, 4, 4)
    assert ways[ways[4, "down"], "up"] == 4


def test_the_code_lights_one_line_marks_the_others_run_and_shows_the_stack():
    lines = sheet(spec_of(), 4, Panel.CODE, (60, 12)).lines
    assert [line[0] for line in text_of(lines)[:8]] == list("  •• ▶• ")
    assert [line[36:].split() for line in text_of(lines)[1:4]] == [
        ["solve(0)", "col", "=", "0"],
        ["solve(1)", "col", "=", "2"],
        ["solve(2)"],
    ]


def test_the_member_that_refuses_is_lit_even_in_a_long_set():
    lines = cells_of(sheet(spec_of(n=30), 4000, Panel.CODE).lines)
    lit = ["".join(cell.char for cell in line[:34] if cell.paper == DARK.attack) for line in lines]
    assert lit[-3:] == ["2", "", ""]


def test_numbers_in_a_crowded_tree_never_touch_but_the_chosen_one_shows():
    lines = text_of(sheet(spec_of(), 982, Panel.TREE, (47, 18)).lines)
    assert "•" in "".join(lines) and not re.search(r"\d\d", "".join(lines))
    box, step = next(
        (box, step)
        for box, step in sheet(spec_of(), 982, Panel.TREE, (47, 18)).spots
        if lines[box.y][box.x] == "•"
    )
    assert text_of(sheet(spec_of(), 982, Panel.TREE, (47, 18), step).lines)[box.y][box.x].isdigit()


def test_the_rows_of_a_tree_are_named_on_their_own_ground():
    lines = sheet(spec_of(), 60, Panel.TREE, (40, 18)).lines
    (named,) = [line for line in cells_of(lines) if [one.char for one in line[1:3]] == ["r", "1"]]
    assert (named[2].paper, named[3].char, named[4].paper) == (DARK.bar, " ", DARK.paper)


def test_a_beam_is_drawn_as_boards_and_a_few_solutions_grow_to_fill_their_panel():
    beam = "".join(text_of(sheet(spec_of("beam:width=4"), 2, size=(40, 22)).lines))
    assert beam.count("♛") == 4 * 8
    solutions = sheet(spec_of(n=4, find_all=True), 99, Panel.SOLUTIONS, (84, 30)).lines
    assert max(map(len, text_of(solutions))) > 70 and len(solutions) == 15


def test_bits_lie_under_their_columns():
    assert words(spec_of("bitmask"), 2)[:7] == [
        "row 1 0 1 2 3 4 5 6 7",
        "cols 1 0 0 0 0 0 0 0",
        "left 0 0 0 0 0 0 0 0",
        "right 0 1 0 0 0 0 0 0",
        "open 0 0 1 1 1 1 1 1",
        "untried 0 0 1 1 1 1 1 1",
        "bit 0 0 1 0 0 0 0 0",
    ]


def test_domains_mark_what_was_struck():
    lines = words(spec_of("forward-checking:order=rows", 4), 1)
    assert lines[-3:] == ["1 × × ■ ■ 2 ↓2 next", "2 × ■ × ■ 2 ↓2", "3 × ■ ■ × 2 ↓2"]


@pytest.mark.parametrize(
    ("start", "said"),
    [
        ((4, 5, 6, 3, 4, 5, 6, 5), "some moves lower"),
        ((3, 5, 6, 2, 0, 7, 1, 4), "a plateau"),
        ((7, 2, 6, 3, 1, 4, 0, 5), "a local minimum"),
        ((0, 4, 7, 5, 2, 6, 1, 3), "a solution"),
    ],
)
def test_the_spread_names_the_ground(start, said):
    assert words(spec_of("hill-climbing", start=start), 0)[1].startswith(said)


def test_a_refused_draw_lies_above_the_curve_over_its_delta():
    lines = text_of(sheet(spec_of("annealing"), 60, size=(50, 20)).lines)
    assert "random 0.321 > 0.112: refuse" in lines[1]
    (y,) = [y for y, line in enumerate(lines[2:], 2) if "●" in line]
    x = lines[y].index("●")
    assert lines[-1][x - 1 : x + 1] == "+1"
    assert any("⠀" < line[x] <= "⣿" for line in lines[y + 1 :])
    assert (len(lines) - 2 - y) / 16 == pytest.approx(0.321, abs=1 / 16)


def test_each_conflict_bar_stands_on_its_column_as_high_as_its_count():
    frame = frame_at(spec_of("min-conflicts:start=random", seed=2), 3, panels=(Panel.PICTURE,))
    shown = frame.panels[Panel.PICTURE]
    _, *bars, marks, axis = text_of(drawn(frame, Panel.PICTURE, (34, 10)).lines)
    places = [axis.index(str(col)) for col in range(8)]
    assert (marks.index("○"), marks.index("♛")) == (places[shown.origin], places[shown.chosen])
    for x, count in zip(places, shown.counts, strict=True):
        assert "".join(line[x] for line in bars) == (str(count) + "██" * count).rjust(7)


def test_a_chosen_child_is_shown_with_its_parents_its_cut_and_its_mutation():
    lines = sheet(spec_of("genetic"), 5, size=(36, 12), chosen=29).lines
    assert [" ".join(line[:29].split()) for line in text_of(lines)[1:4]] == [
        "parent A 1 5 5 2 0 3 4│4 25",
        "parent B 4 4 6 5 4 6 0│7 19",
        "child 1 5 5 2 0 3 4│7 26",
    ]
    assert [x for x, cell in enumerate(cells_of(lines)[3]) if cell.paper == DARK.landing] == [14]


def test_the_numbers_on_a_landscapes_narrow_bars_stay_apart():
    view = Landscape([Spot(attacks, ()) for attacks in (11, 11, 9, 0)], 2)
    lines = text_of(
        draw_landscape(view, Space(Pen(DARK), spec_of().solver.problem.names, 8, 9)).lines
    )
    assert re.findall(r"\d+", " ".join(lines)) == ["11", "9", "0"]
