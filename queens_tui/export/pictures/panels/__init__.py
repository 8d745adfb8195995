"""An algorithm's own picture of a step, by the kind of its diagram."""

from queens_tui.engine.phrases import Names
from queens_tui.engine.solvers.diagrams import (
    Beam,
    Conflicts,
    Diagram,
    Domains,
    Frontier,
    Masks,
    Odds,
    Population,
    Spread,
)
from queens_tui.export.pictures.panels.boards import draw_boards
from queens_tui.export.pictures.panels.charts import draw_conflicts, draw_odds, draw_spread
from queens_tui.export.pictures.panels.grids import draw_domains, draw_masks
from queens_tui.export.pictures.panels.population import draw_population
from queens_tui.export.pictures.shapes import Drawing


def draw_diagram(diagram: Diagram, names: Names) -> Drawing:
    match diagram:
        case Masks():
            return draw_masks(diagram, names)
        case Domains():
            return draw_domains(diagram, names)
        case Spread():
            return draw_spread(diagram)
        case Odds():
            return draw_odds(diagram)
        case Conflicts():
            return draw_conflicts(diagram, names)
        case Population():
            return draw_population(diagram, names)
        case Beam() | Frontier():
            return draw_boards(diagram, names)
