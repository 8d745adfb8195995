from itertools import combinations, product

import pytest
from textual.geometry import Region

from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.screens.layout import lay_out, lay_out_lesson
from queens_tui.view.request import Panel
from queens_tui.widgets.board.geometry import fit_board
from tests.support import spec_of


def layout(size, algorithm="backtracking", n=8, panel=None):
    return lay_out(Region(0, 1, size[0], size[1] - 2), spec_of(algorithm, n).solver, n, panel)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_the_boxes_fill_the_screen_and_never_overlap(name):
    for n in (1, 4, 8, 12, 20, 30, 100):
        for size in [
            (w, h) for w in (40, 61, 80, 100, 120, 160, 250) for h in (12, 17, 24, 35, 48, 70)
        ]:
            for panel in (None, Panel.TREE, Panel.NONE):
                one = layout(size, name, n, panel)
                boxes = [one.board, one.sentence, one.graphs, *(slot.box for slot in one.slots)]
                assert sum(box.area for box in boxes) == size[0] * (size[1] - 2)
                assert not any(a.overlaps(b) for a, b in combinations(filter(None, boxes), 2))
                assert one.graphs.height >= 4 or size[0] < 80 or size[1] < 24


@pytest.mark.parametrize("picture", [None, Panel.TREE])
@pytest.mark.parametrize("said", [0, 400])
def test_a_lesson_keeps_its_board_and_its_text_on_any_screen(picture, said):
    for width, height, n, words in product(
        (40, 64, 72, 80, 200), (10, 15, 22, 58), (1, 8, 100), (1, 80)
    ):
        whole = Region(0, 1, width, height)
        one = lay_out_lesson(whole, n, n, "word " * words, picture, False, said)
        boxes = [
            box for box in (one.board, one.sentence, one.card, *(s.box for s in one.slots)) if box
        ]
        assert one.board.height >= 3 and one.card.height >= 3
        assert all(map(whole.contains_region, boxes))
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize(
    ("size", "n", "lines"), [((80, 24), 8, 16), ((80, 24), 20, 20), ((160, 48), 30, 30)]
)
def test_the_board_is_served_first(size, n, lines):
    assert fit_board(n, n, *layout(size, n=n).board.size).lines == lines


@pytest.mark.parametrize("size", [(120, 35), (160, 48), (200, 60), (140, 24)])
@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_wide_terminal_shows_the_code_and_the_picture_together(size, name):
    picture = {"backtracking": Panel.TREE, "brute-force": Panel.CODE}.get(name, Panel.PICTURE)
    assert {Panel.CODE, picture} <= {slot.panel for slot in layout(size, name).slots}


def test_only_tabs_that_mean_something_are_offered():
    assert layout((80, 24), "annealing").slots[-1].tabs == ["code", "picture", "landscape", "stats"]
    assert layout((80, 24)).slots[-1].tabs == ["code", "stack", "tree", "solutions", "stats"]
