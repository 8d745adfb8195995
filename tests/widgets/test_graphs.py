from textual.geometry import Region

from queens_tui.engine.runs.journal import Milestone
from queens_tui.view.graphs import Graph
from queens_tui.widgets.canvas import Pen
from queens_tui.widgets.graphs import GraphsView
from tests.widgets.cells import DARK, cells_of, text_of


def plotted(graph):
    view = GraphsView()
    view.box = Region(0, 0, 29, 4)
    return view.draw([graph], Pen(DARK), 29, 4)


def test_a_graph_starts_at_zero_and_prints_its_scale():
    levels = [None, (50, 50), (25, 25), (0, 0), (1, 1), (37, 37)]
    lines = text_of(plotted(Graph("attacks", True, levels, 50, 25, 5)))
    assert "attacks 25" in lines[0]
    assert [line[:12] for line in lines[1:]] == ["│  50  █   ▄", "│   0  ██ ▁█", "╰──────────▲"]


def test_the_present_the_future_a_plateau_and_a_restart_have_their_own_marks():
    marks = {1: Milestone.RESTART}
    lines = plotted(Graph("x", True, [(8, 8)] * 5, 8, 8, 3, marks=marks, plateaus=frozenset([2])))
    first, second, plateau, present, future = (cell.ink for cell in cells_of(lines)[1][6:11])
    assert first == second
    assert len({first, plateau, present, future}) == 4
    assert text_of(lines)[3][6:11] == "─┊─▲─"
    assert "plateau" in text_of(lines)[0]


def test_the_run_that_was_left_behind_is_a_dotted_curve():
    lines = text_of(
        plotted(Graph("x", True, [(1, 1)], 8, 1, 0, left_behind=[None, (8, 8), (1, 1)]))
    )
    assert [line[6:9] for line in lines[1:3]] == [" ⠉ ", "▂ ⣀"]
