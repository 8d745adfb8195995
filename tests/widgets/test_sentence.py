import pytest
from textual.geometry import Region

from queens_tui.engine.runs.journal import Milestone
from queens_tui.session.captions import Caption
from queens_tui.view.graphs import Timeline
from queens_tui.widgets.canvas import Pen, length
from queens_tui.widgets.sentence import Sentence
from tests.widgets.cells import DARK, text_of


def lines_of(words, timeline=None):
    view = Sentence()
    view.box = Region(0, 0, 22, 4)
    return view.draw((words, timeline), Pen(DARK), 22, 4)


@pytest.mark.parametrize(
    ("position", "track"), [(0, "●─┊────★──"), (4, "━━┊━●──★──"), (9, "━━┊━━━━★━●")]
)
def test_the_timeline_shows_where_the_run_stands_its_restarts_and_its_solutions(position, track):
    marks = {2: Milestone.RESTART, 7: Milestone.SOLUTION}
    assert text_of(lines_of(Caption(""), Timeline(10, position, 9, 0, marks)))[-1][4:14] == track


def test_wide_characters_wrap_inside_the_frame():
    lines = lines_of(Caption("八皇后 " * 4 + "end"))
    assert [length(line) for line in lines] == [22] * 4 and "end" in text_of(lines)[2]
