"""One immutable picture of a run, for the screen."""

from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Board, Square, is_permutation
from queens_tui.engine.events import (
    NOWHERE,
    Ending,
    Event,
    Load,
    Move,
    Outcome,
    Place,
    Reject,
    Remove,
    Solution,
    Swap,
)
from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.runs.state import State, Stats
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.solvers.diagrams import Population
from queens_tui.view.compose import scene_of_board
from queens_tui.view.delta import Delta, delta_of
from queens_tui.view.graphs import Graph, Timeline, axis_of, graphs_of, timeline_of
from queens_tui.view.landscape import Landscape
from queens_tui.view.overlays import overlay_of, why_not
from queens_tui.view.panels import PanelView, panel_view
from queens_tui.view.request import Panel, ViewRequest
from queens_tui.view.scene import OverlayKind, Scene, Window

_MOST_REASONS = 12


class Frame(Struct, frozen=True):
    spec: RunSpec
    solver: Solver
    """The search that made this step."""
    stats: Stats
    work: int
    attacks: int
    status: str
    sentence: str
    warning: str
    """Why the next step is not coming, or why this solution is not the whole story."""
    ending: Ending | None
    scene: Scene
    graphs: tuple[Graph, ...]
    timeline: Timeline
    panels: dict[Panel, PanelView]
    pace: Pace
    answer: str = ""
    """Why not the selected square."""
    stand_in: str = ""
    """What is on the board, if it is not this step's queens."""
    coming: str = ""
    """The change of search that follows this step."""
    delta: Delta | None = None
    """Of a move to the selected square."""


def capture(
    run: Run,
    request: ViewRequest,
    pace: Pace,
    axis: int | None = None,
) -> Frame:
    ending, axis = run.solved_or_ended if run.finished else None, axis or axis_of(run)
    problem, board = run.solver.problem, run.board
    panels = {panel: panel_view(panel, run, request) for panel in request.panels}
    stand_in, queens = _stand_in(run, request, panels.get(Panel.PICTURE))
    landscape, spot = panels.get(Panel.LANDSCAPE), request.chosen_in(Panel.LANDSCAPE)
    if isinstance(landscape, Landscape) and spot is not None and spot < len(landscape.spots):
        stand_in, queens = landscape.label(spot), landscape.spots[spot].queens
    if stand_in:
        board = Board.of(queens)
        scene = _plain(board, problem, replace(request, overlay=OverlayKind.NONE))
        if isinstance(landscape, Landscape) and spot:
            scene = _moved_from(landscape.spots[spot - 1].queens, scene)
    else:
        scene = _present_scene(run, request)
    if ending and ending.square:
        scene = replace(scene, refused=ending.square, reasons=())
    scene, answer = _selecting(scene, board, problem, request.selected, run.search.swaps)
    return Frame(
        spec=run.spec,
        solver=run.search,
        stats=_measured(run),
        work=run.work,
        attacks=board.attacks,
        status=status_of(run, pace.playing),
        sentence=run.sentence(),
        warning=_stalled(run) or run.narrator.warning(run.event),
        ending=ending,
        scene=scene.seen(problem.convention),
        graphs=graphs_of(run, request.graph_columns, axis),
        timeline=timeline_of(run, request.timeline_columns),
        panels=panels,
        pace=pace,
        answer=answer,
        stand_in=stand_in,
        coming=run.coming_change(),
        delta=_delta(run, request.selected) if not stand_in else None,
    )


def _delta(run: Run, seen: Square | None) -> Delta | None:
    board, problem = run.board, run.solver.problem
    if seen is None or board.placed < board.n or run.search.swaps:
        return None
    row, col = square = problem.names.seen(seen)
    if board.queens[row] == col or problem.pinned(row) or not run.narrator.at(run.event).descends:
        return None
    return delta_of(board, square, problem.names)


def status_of(run: Run, playing: bool) -> str:
    if (verdict := run.solved_or_ended) and (run.finished or not playing):
        return verdict.outcome.value
    return "running" if playing else "paused"


def _stand_in(run: Run, request: ViewRequest, picture: PanelView) -> tuple[str, Sequence[int]]:
    """The child or solution that is being chosen; or the first solution of an exhausted search."""
    if isinstance(picture, Population) and request.chosen_in(Panel.PICTURE) is not None:
        return f"child {picture.chosen + 1:,}", picture.children[picture.chosen].queens
    found, step = run.journal.solutions, request.chosen_in(Panel.SOLUTIONS)
    solved = run.ending is not None and run.ending.outcome is Outcome.SOLVED
    if step is None and found and solved and not run.board.solved:
        step = found[0].step
    index = bisect_left(found, step or 0, key=lambda solution: solution.step)
    if step is None or index == len(found):
        return "", ()
    total = max(len(found), run.stats.solutions)
    return f"solution {index + 1:,} of {total:,}", found[index].queens


def _moved_from(before: Sequence[int], scene: Scene) -> Scene:
    moved = sorted(scene.queens.difference(enumerate(before)))
    if len(moved) != 1:
        return scene
    return replace(scene, last=moved[0], origin=(moved[0][0], before[moved[0][0]]))


def scene_of_position(board: Board, problem: Problem, request: ViewRequest) -> tuple[Scene, str]:
    """A board that belongs to no run, and why not its selected square."""
    scene, answer = _selecting(_plain(board, problem, request), board, problem, request.selected)
    return scene.seen(problem.convention), answer


def scene_of_run(run: Run, request: ViewRequest) -> Scene:
    """Unlike a frame, it waits until all the visits are counted."""
    if run.recount and request.overlay is OverlayKind.VISITS:
        run.recount.towards(run.step)
        deque(run.recount.catching_up(), 0)
    return _present_scene(run, request).seen(run.solver.problem.convention)


def _present_scene(run: Run, request: ViewRequest) -> Scene:
    recount, state = run.recount, run.state
    if not (recount and request.overlay is OverlayKind.VISITS):
        return _staged(state, run.solver, request)
    state = copy(state)
    state.visits = recount.towards(run.step)
    scene = _staged(state, run.solver, request)
    assert scene.overlay
    legend = scene.overlay.legend + (f" since step {recount.first:,}" if recount.first else "")
    legend = "counting the visits…" if recount.is_behind else legend
    return replace(scene, overlay=replace(scene.overlay, legend=legend))


def scene_of_state(state: State, solver: Solver, request: ViewRequest) -> Scene:
    return _staged(state, solver, request).seen(solver.problem.convention)


def square_of(event: Event | None, board: Board) -> Square | None:
    """Where a step happened, given the board after it."""
    if isinstance(event, Place | Remove | Move | Reject):
        return event.row, event.col
    return (event.row, board.queens[event.row]) if isinstance(event, Swap) else None


def _plain(
    board: Board,
    problem: Problem,
    request: ViewRequest,
    state: State | None = None,
    swaps: bool = False,
) -> Scene:
    """Like the two functions below, it works in the engine's terms."""
    window = (request.window or Window(0, 0, board.n)).seen(problem.convention.by)
    event, visits = (state.event, state.visits) if state else (None, None)
    if request.follow and (square := square_of(event, board)):
        window = window.showing(square, board.n)
    overlay = overlay_of(
        request.overlay, board, problem, window, request.cells, event, visits, swaps
    )
    return replace(scene_of_board(board, window, request.cells, problem.pins), overlay=overlay)


def _staged(state: State, solver: Solver, request: ViewRequest) -> Scene:
    """With the marks of the latest step."""
    board, event = state.board, state.event
    swaps = solver.part(event.part if event else 0).swaps
    scene = _plain(board, solver.problem, request, state, swaps)
    marks = solver.narrator.marks(board, event)
    scene = replace(scene, barred=dict(marks.barred))
    if (overlay := scene.overlay) and overlay.kind is OverlayKind.ATTACKED and overlay.marked:
        struck = overlay.marked.difference(marks.removed_earlier)
        scene = replace(scene, overlay=replace(overlay, marked=struck))
    if (row := marks.dead_row) is not None:
        scene = replace(scene, dead_line=((row, 0), (row, board.n - 1)))
    if (row := marks.scored_row) is not None and not scene.density:
        cols = range(scene.window.left, scene.window.left + scene.window.span)
        scene = replace(scene, counts={(row, col): board.conflicts(row, col) for col in cols})
    match event:
        case Place(row, col):
            return replace(scene, last=(row, col))
        case Move(row, col, origin):
            return replace(scene, last=(row, col), origin=(row, origin))
        case Swap(row, other):
            col, its = board.queens[row], board.queens[other]
            partner = (other, col), (other, its)
            return replace(scene, last=(row, col), origin=(row, its), partner=partner)
        case Remove(row, col):
            return replace(scene, origin=(row, col))
        case Reject(row, col, attacker) if attacker != NOWHERE:
            reason = (attacker, board.queens[attacker]), (row, col)
            return replace(scene, refused=(row, col), reasons=(reason,))
        case Reject(row, col) if swaps and is_permutation(board):
            here, other = board.queens[row], board.queens.index(col)
            partner = (other, col), (other, here)
            return replace(scene, refused=(row, col), origin=(row, here), partner=partner)
        case Reject(row, col):
            stays = None if board.queens[row] == NOWHERE else (row, board.queens[row])
            return replace(scene, refused=(row, col), origin=stays)
        case Load() | Solution() | None:
            return scene


def _selecting(
    scene: Scene, board: Board, problem: Problem, seen: Square | None, swaps: bool = False
) -> tuple[Scene, str]:
    """Mark a square and the lines that attack it, and say why not to move there."""
    if seen is None:
        return scene, ""
    square = problem.names.seen(seen)
    attackers = board.attackers(*square)
    reasons = tuple((attacker, square) for attacker in attackers[:_MOST_REASONS])
    answer = why_not(board, problem, square, attackers, swaps)
    return replace(scene, selected=square, reasons=reasons), answer


def _stalled(run: Run) -> str:
    if (line := run.busy_line()) is None:
        return ""
    if run.solver.origin is Origin.TRACE:
        return "Waiting for the program to print its next step."
    where = "" if line == NOWHERE else f" at line {line + 1}"
    return f"{run.solver.name} is busy{where} and gives no new step. Is it in an endless loop?"


def _measured(run: Run) -> Stats:
    """A counter at 0 is not shown. In a race, evaluations are what each step is charged."""
    is_unknown = "evaluations" in run.solver.unmeasured() and not run.journal.by_work
    return replace(run.stats, evaluations=0) if is_unknown else run.stats
