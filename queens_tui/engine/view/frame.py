"""One immutable picture of a run, for the screen or for an animation."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE, Ending, Event, Move, Place, Reject, Remove
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.journal import Milestone
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.series import Range
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.runs.state import State, Stats
from queens_tui.engine.solvers.base import Solver
from queens_tui.engine.view.compose import scene_of_board
from queens_tui.engine.view.overlays import overlay_of, why_not
from queens_tui.engine.view.panels import Panel, PanelView, panel_view
from queens_tui.engine.view.scene import OverlayKind, Scene, Window

_SHORTEST_AXIS = 16
_MOST_REASONS = 12


class ViewRequest(Struct, frozen=True):
    """What the viewer wants to see, so that nothing else is worked out."""

    window: Window | None = None
    cells: int = 32
    """How many squares a side can be told apart."""
    overlay: OverlayKind = OverlayKind.NONE
    selected: Square | None = None
    follow: bool = False
    panel: Panel = Panel.NONE
    columns: int = 60
    """The width of the sparklines."""


class Graph(Struct, frozen=True):
    label: str
    ranges: Sequence[Range]
    peak: float
    now: float


class Timeline(Struct, frozen=True):
    """`axis` positions are spread over the request's columns."""

    axis: int
    position: int
    reached: int
    earliest: int = 0
    marks: Sequence[Milestone] = ()


class Pace(Struct, frozen=True):
    """What the player is doing."""

    playing: bool = False
    speed: float = 0
    rate: float = 0
    skipping: bool = False
    seeking: int | None = None
    """The goal of a jump that is taking a while."""
    blurred: bool = False
    """Steps are going by too fast to follow, and no key has asked for this frame."""


class Frame(Struct, frozen=True):
    spec: RunSpec
    stats: Stats
    attacks: int
    status: str
    sentence: str
    warning: str
    """Why the next step is not coming, or why this solution is not the whole story."""
    ending: Ending | None
    events: tuple[Event, ...]
    """The latest few events since the frame before."""
    scene: Scene
    graphs: tuple[Graph, Graph]
    timeline: Timeline
    panel: PanelView
    pace: Pace
    answer: str = ""
    """Why not the selected square."""


def capture(
    run: Run,
    request: ViewRequest,
    pace: Pace,
    events: Sequence[Event] = (),
    axis: int | None = None,
) -> Frame:
    journal, ending = run.journal, run.verdict if run.finished else None
    if axis is None:
        axis = max(journal.steps + 1, 1 if run.last_step == journal.steps else _SHORTEST_AXIS)
    scene = scene_of_state(run.state, run.solver, request)
    if ending and ending.square:
        scene = replace(scene, refused=ending.square, reasons=())
    scene, answer = select(scene, run.board, run.solver.problem, request.selected)
    graphs = [
        Graph(label, series.resample(request.columns, axis), max(series.peak, level), level)
        for label, series, level in zip(
            run.narrator.gauges, journal.series, run.state.levels, strict=True
        )
    ]
    marks = [Milestone(int(high)) for _, high in journal.marks.resample(request.columns, axis)]
    return Frame(
        spec=run.spec,
        stats=run.stats,
        attacks=run.board.attacks,
        status=status_of(run, pace.playing),
        sentence=run.sentence(),
        warning=_stalled(run) or run.narrator.warning(run.event),
        ending=ending,
        events=tuple(events),
        scene=scene,
        graphs=(graphs[0], graphs[1]),
        timeline=Timeline(axis, run.step, journal.steps, run.earliest, marks),
        panel=panel_view(request.panel, run),
        pace=pace,
        answer=answer,
    )


def status_of(run: Run, playing: bool) -> str:
    if (verdict := run.verdict) and (run.finished or not playing):
        return verdict.outcome.value
    return "running" if playing else "paused"


def scene_of_position(board: Board, problem: Problem, request: ViewRequest) -> Scene:
    """A board that belongs to no run."""
    window = request.window or Window(0, 0, board.n)
    overlay = overlay_of(request.overlay, board, problem, window, request.cells)
    return replace(scene_of_board(board, window, request.cells), overlay=overlay)


def scene_of_state(state: State, solver: Solver, request: ViewRequest) -> Scene:
    board, event, problem = state.board, state.event, solver.problem
    window = request.window or Window(0, 0, board.n)
    square = (event.row, event.col) if isinstance(event, Place | Remove | Move | Reject) else None
    if request.follow and square:
        window = window.showing(square, board.n)
    scene = replace(
        scene_of_board(board, window, request.cells, problem.pins),
        overlay=overlay_of(
            request.overlay, board, problem, window, request.cells, event, state.visits
        ),
        dead_row=solver.narrator.dead_row(event),
    )
    match event:
        case Place():
            return replace(scene, last=square)
        case Move(row, _, origin):
            return replace(scene, last=square, origin=(row, origin))
        case Remove():
            return replace(scene, origin=square)
        case Reject(row, col, attacker) if attacker != NOWHERE:
            reason = (attacker, board.queens[attacker]), (row, col)
            return replace(scene, refused=square, reasons=(reason,))
    return replace(scene, refused=square)


def select(
    scene: Scene, board: Board, problem: Problem, square: Square | None
) -> tuple[Scene, str]:
    """Milestone a square and the lines that attack it, and say why not to move there."""
    if square is None:
        return scene, ""
    attackers = board.attackers(*square)
    reasons = tuple((attacker, square) for attacker in attackers[:_MOST_REASONS])
    answer = why_not(board, problem, square, attackers)
    return replace(scene, selected=square, reasons=reasons), answer


def _stalled(run: Run) -> str:
    if (line := run.busy_line()) is None:
        return ""
    where = "" if line == NOWHERE else f" at line {line + 1}"
    return f"{run.solver.name} is busy{where} and has stopped yielding. Is it an endless loop?"
