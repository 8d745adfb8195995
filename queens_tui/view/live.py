"""The frames of a run or a race while it plays, made for whatever the viewer has in view."""

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.playback.race_player import RacePlayer, is_done
from queens_tui.engine.playback.run_player import RunPlayer
from queens_tui.view.frame import Frame, capture
from queens_tui.view.graphs import Timeline, open_ended
from queens_tui.view.request import Panel, ViewRequest
from queens_tui.view.scene import Overlay, OverlayKind

_TURNS, _OVERLAY_EVERY = 7, 13


class RunFrames:
    def __init__(self, player: RunPlayer) -> None:
        self.request = ViewRequest()
        self._player, self._run = player, player.current
        self._count = 0
        self._overlay: Overlay | None = None

    def make(self, pace: Pace) -> Frame:
        self._count += 1
        request = self._reduced_request() if pace.too_fast_to_read else self.request
        frame = capture(self._run, request, pace)
        if request.overlay is self.request.overlay:
            self._overlay = frame.scene.overlay
        else:
            frame = replace(frame, scene=replace(frame.scene, overlay=self._overlay))
        if Panel.LANDSCAPE in request.panels and self._run.survey.is_busy:
            self._player.when_idle(self._run.survey.work_until_done)
        if (
            request.overlay is OverlayKind.VISITS
            and self._run.recount
            and self._run.recount.is_behind
        ):
            self._player.when_idle(self._run.recount.catching_up)
        if self.request.window and self.request.follow:
            self.request = replace(self.request, window=frame.scene.window)
        return frame

    def _reduced_request(self) -> ViewRequest:
        """Nobody can read details at this speed, so they take turns and leave time to search."""
        request, turn = self.request, self._count % _TURNS
        large = self._run.spec.n > 24 and not request.follow
        stale = large and self._overlay and self._count % _OVERLAY_EVERY
        return replace(
            request,
            overlay=OverlayKind.NONE if stale else request.overlay,
            panels=request.panels[turn : turn + 1],
            graph_columns=request.graph_columns if turn == _TURNS - 1 else 0,
        )


class RaceFrame(Struct, frozen=True):
    lanes: tuple[Frame, ...]
    timeline: Timeline
    """In evaluations, not steps."""
    pace: Pace
    finished: bool


class RaceFrames:
    def __init__(self, player: RacePlayer) -> None:
        self.request = ViewRequest()
        self._player = player

    def make(self, pace: Pace) -> RaceFrame:
        race = self._player
        reached = max(race.reached, race.position)
        axis = reached + 1 if race.finished else max(reached + 1, race.runs[0].spec.n ** 2)
        stopped = replace(pace, playing=False)
        lanes = [
            capture(run, self.request, stopped if is_done(run) else pace, axis) for run in race.runs
        ]
        # With one scale and one axis, the graphs can be compared by eye.
        graphs = [lane.graphs[0] for lane in lanes]
        scaled = []
        for lane, graph in zip(lanes, graphs, strict=True):
            peak = max(other.peak for other in graphs if other.label == graph.label)
            scaled.append(replace(lane, graphs=(replace(graph, peak=peak),)))
        axis = axis if race.finished else open_ended(axis, reached)
        return RaceFrame(tuple(scaled), Timeline(axis, race.position, reached), pace, race.finished)
