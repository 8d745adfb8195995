"""From each kind of view to the function that draws it."""

from msgspec.structs import replace

from queens_tui.engine.solvers.diagrams import (
    Beam,
    Conflicts,
    Domains,
    Frontier,
    Masks,
    Odds,
    Population,
    Spread,
)
from queens_tui.view.frame import Frame
from queens_tui.view.landscape import Landscape
from queens_tui.view.panels import CodeView, SolutionsView, StatsView
from queens_tui.view.request import Panel
from queens_tui.view.tree import TreeView
from queens_tui.widgets.panels.bar_charts import draw_conflicts, draw_spread
from queens_tui.widgets.panels.boards import draw_boards
from queens_tui.widgets.panels.code import draw_code, draw_stack, draw_variables
from queens_tui.widgets.panels.domains import draw_domains
from queens_tui.widgets.panels.landscape import draw_landscape
from queens_tui.widgets.panels.masks import draw_masks
from queens_tui.widgets.panels.odds import draw_odds
from queens_tui.widgets.panels.population import draw_population
from queens_tui.widgets.panels.sheet import Sheet, Space, notice
from queens_tui.widgets.panels.solutions import draw_solutions
from queens_tui.widgets.panels.stats import draw_stats
from queens_tui.widgets.panels.tree import draw_tree

_NO_TREE = "This search has no tree, because it does not always take back its last queen."


def draw_panel(panel: Panel, frame: Frame, space: Space) -> Sheet:
    inset = replace(space, width=space.width - 2)
    match view := frame.panels[panel]:
        case CodeView():
            if panel is Panel.STACK:
                return draw_stack(view, space)
            if panel is Panel.VARIABLES:
                return draw_variables(view, space)
            return draw_code(view, space, alone=not space.beside_stack)
        case Landscape():
            return _indented(draw_landscape(view, inset), space)
        case TreeView():
            return draw_tree(view, space)
        case SolutionsView():
            return _indented(draw_solutions(view, inset), space)
        case StatsView():
            return _indented(draw_stats(view, frame.stats, inset), space)
        case Masks():
            return draw_masks(view, space)
        case Domains():
            return draw_domains(view, space)
        case Spread():
            return draw_spread(view, space)
        case Odds():
            return draw_odds(view, space)
        case Conflicts():
            return draw_conflicts(view, space)
        case Population():
            return draw_population(view, space)
        case Beam() | Frontier():
            return draw_boards(view, space)
        case None:
            return notice(_NO_TREE if panel is Panel.TREE else _why_no_picture(frame), space)


def _why_no_picture(frame: Frame) -> str:
    if frame.status == "solved":
        return "The board is solved."
    if frame.stats.steps:
        return "This step makes no choice."
    return "This picture starts with the first step."


def _indented(sheet: Sheet, space: Space) -> Sheet:
    lines = [[space.pen.gap(1), *line] for line in sheet.lines]
    spots = [(box.translate((1, 0)), item) for box, item in sheet.spots]
    return replace(sheet, lines=lines, spots=spots)
