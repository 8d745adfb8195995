"""What the side panels show at one step."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from queens_tui.engine.events import NOWHERE, Outcome
from queens_tui.engine.runs.journal import Found
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.state import EndedAttempt, State
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.solvers.diagrams import Diagram
from queens_tui.engine.solvers.narrator import Call, ShownVariable
from queens_tui.view.landscape import Landscape, has_landscape, landscape_of
from queens_tui.view.request import Panel, ViewRequest
from queens_tui.view.tree import TreeView, tree_view


class CodeView(Struct, frozen=True):
    lines: Sequence[str]
    lit: int
    """The line at which the step happened."""
    run: Sequence[int]
    """Every line that it ran."""
    variables: Sequence[ShownVariable]
    calls: Sequence[Call]
    printed: Sequence[str]
    is_source: bool
    """Whether it is a user's file rather than pseudocode."""


class SolutionsView(Struct, frozen=True):
    found: Sequence[Found]
    total: int
    later: Sequence[Found] = ()
    """Those that the run has been wound back past."""


class StatsView(Struct, frozen=True):
    attempts: tuple[EndedAttempt, ...]
    endings: tuple[tuple[Outcome, int], ...]
    per_depth: tuple[int, ...]


PanelView = CodeView | Landscape | Diagram | TreeView | SolutionsView | StatsView | None


def panels_of(solver: Solver) -> list[Panel]:
    """Those that mean something for this solver."""
    offered = {
        Panel.CODE: solver.pseudocode,
        Panel.STACK: solver.narrator.has_stack,
        Panel.VARIABLES: solver.narrator.has_stack and solver.origin is Origin.FILE,
        Panel.PICTURE: solver.narrator.diagram_name,
        Panel.TREE: solver.grows_tree,
        Panel.LANDSCAPE: has_landscape(solver),
        Panel.SOLUTIONS: solver.finds_all,
        Panel.STATS: True,
    }
    return [panel for panel, means in offered.items() if means]


def panel_view(panel: Panel, run: Run, request: ViewRequest) -> PanelView:
    chosen = request.chosen_in(panel)
    match panel:
        case Panel.CODE | Panel.STACK | Panel.VARIABLES:
            return code_view(run)
        case Panel.PICTURE:
            return run.narrator.diagram(run.board, run.event, chosen)
        case Panel.TREE:
            return tree_view(run, request.tree, chosen)
        case Panel.LANDSCAPE:
            return landscape_of(run)
        case Panel.SOLUTIONS:
            kept = run.journal.solutions
            now = bisect_right(kept, run.step, key=lambda solution: solution.step)
            return SolutionsView(kept[:now], run.stats.solutions, kept[now:])
        case Panel.STATS:
            return _stats_view(run)
        case Panel.NONE:
            return None


def code_view(run: Run, earlier: State | None = None) -> CodeView:
    """At the run's present step, or at an `earlier` one."""
    state = earlier or run.state
    board, event = state.board, state.event
    narrator = run.narrator.at(event)
    return CodeView(
        lines=narrator.pseudocode,
        lit=(event.line if event else NOWHERE) if earlier else _lit(run),
        run=narrator.lines_run(board, event) if event else (),
        variables=[ShownVariable(*variable) for variable in narrator.variables(board, event)],
        calls=narrator.calls(board, event),
        printed=narrator.printed(event),
        is_source=run.solver.origin is Origin.FILE,
    )


def _lit(run: Run) -> int:
    if (ending := run.ending) and ending.line != NOWHERE:
        return ending.line
    if ending and ending.outcome is not Outcome.SOLVED and run.search.stuck_line != NOWHERE:
        return run.search.stuck_line
    if (busy := run.busy_line()) is not None:
        return busy
    return run.event.line if run.event else NOWHERE


def _stats_view(run: Run) -> StatsView:
    state = run.state
    attempts, endings = list(state.attempts), state.endings.copy()
    if ending := run.ending:
        endings[ending.outcome] += 1
        moves = run.stats.moves - state.moves_before_attempt
        attempts.append(
            EndedAttempt(endings.total(), run.step, moves, run.board.attacks, ending.outcome)
        )
    per_depth = state.tree.per_depth if state.tree and not state.tree.broken else []
    return StatsView(tuple(attempts), tuple(endings.most_common()), tuple(per_depth))
