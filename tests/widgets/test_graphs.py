from textual.geometry import Region

from queens_tui.view.graphs import Graph
from queens_tui.widgets.canvas import Pen
from queens_tui.widgets.graphs import GraphsView
from tests.widgets.cells import DARK, cells_of, text_of


def plotted(graph):
    view = GraphsView()
    view.box = Region(0, 0, 29, 4)
    return view.draw([graph], Pen(DARK), 29, 4)


def test_a_graph_starts_at_zero_and_prints_its_scale():
    levels = [None] * 2 + [(50, 50)] * 2 + [(25, 25)] * 4 + [(0, 0)] * 4 + [(0, 50)] * 2
    lines = text_of(plotted(Graph("attacks", True, levels, 50, 25, 39)))
    assert "attacks 25" in lines[0]
    assert [line[:14] for line in lines[1:3]] == ["│   50  ⠉⣆⣀  ⡏", "│    0     ⣇⣀⣇"]


def test_the_best_so_far_the_restarts_and_the_future_have_their_own_marks():
    levels = [(0, 0)] * 4 + [(8, 8)] * 36
    lines = plotted(Graph("attacks", True, levels, 8, 8, 19, best=0, restarts=[12]))
    top, floor = ([cell.ink for cell in line[7:27]] for line in cells_of(lines)[1:3])
    assert top[3:] == [DARK.bad] * 7 + [DARK.faint] * 10
    assert floor[3:10] == [DARK.good] * 7 and DARK.good not in floor[10:]
    assert "lowest 0" in text_of(lines)[0] and "┊ restart" in text_of(lines)[3]
