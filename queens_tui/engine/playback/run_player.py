"""The player of a single run."""

from collections.abc import Callable, Iterator
from time import perf_counter

from msgspec.structs import replace

from queens_tui.engine.events import Event, Reject, is_milestone
from queens_tui.engine.playback.player import SPEEDS, Errand, Player
from queens_tui.engine.runs.run import Run, Until
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.runs.state import State
from queens_tui.engine.view.frame import Frame, Pace, capture
from queens_tui.engine.view.request import ViewRequest
from queens_tui.engine.view.scene import Overlay, OverlayKind

_TURNS, _OVERLAY_EVERY = 7, 13
_FASTEST_GATHERED = 2500
_READABLE_N = 32


def _is_change(event: Event) -> bool:
    return not isinstance(event, Reject)


def natural_speed(spec: RunSpec) -> float:
    """The algorithm's own speed, raised in step with N once the board is large."""
    return spec.solver.narrator.speed * max(1, spec.n // 16)


def gathered_speed(spec: RunSpec, step: int) -> float:
    """Slow enough to read at first, then doubling every few seconds up to the algorithm's own.

    A run that outlasts half a minute of that goes on gathering, more gently.
    """
    natural = natural_speed(spec)
    wanted = min(step / 4, max(natural, step / 30), max(natural, _FASTEST_GATHERED))
    if spec.n > _READABLE_N:
        wanted = max(wanted, natural / 10)
    return max([SPEEDS[0], *(speed for speed in SPEEDS if speed <= wanted)])


class RunPlayer(Player[Frame]):
    def __init__(self, run: Run, speed: float | None = None, playing: bool = True) -> None:
        """With no `speed`, it gathers speed until one is set."""
        super().__init__(speed or gathered_speed(run.spec, 0), playing)
        self.gathering = speed is None
        self.current = run
        if run.spec.n > 100_000:
            self._period *= 3  # Each density map is a pass over every queen.
        self.seconds = 0.0
        """Time spent playing forwards."""
        self._frames = 0
        self._overlay: Overlay | None = None

    @property
    def position(self) -> int:
        return self.current.step

    @property
    def finished(self) -> bool:
        return self.current.finished

    def close(self) -> None:
        self.current.close()

    def step(self, by: int) -> None:
        """One step on or back; while skipping, to the next that is no refusal."""
        self.pause()
        if self.skipping:
            back = self._back_to(lambda state: state.last_change)
            self._order(Errand.HUNT, self._on_to(_is_change) if by > 0 else back)
        elif self._orders and self._orders[-1].kind is not Errand.JUMP:
            self._order(Errand.HUNT, self._stepping(by))
        else:
            # Jumps in a row become one, so that a held key builds up no backlog.
            start = self._orders.pop().goal if self._orders else self.position
            goal = max(0, start + by)
            if self.current.last_step is not None:
                goal = min(goal, self.current.last_step)
            self._order(Errand.JUMP, self._seeking(goal), goal)

    def to_milestone(self, by: int) -> None:
        """The next or the previous dead end, restart or solution."""
        self.pause()
        back = self._back_to(lambda state: state.last_milestone)
        self._order(Errand.HUNT, self._on_to(is_milestone) if by > 0 else back)

    def toggle_skipping(self) -> None:
        self.skipping = not self.skipping
        self.refresh()

    def _play(self, most: int) -> int:
        # At a speed too high to follow, refusals are no longer worth picking out one by one.
        skip = self.skipping and most < 10**6
        events = self._advance(10**9 if skip else most, _is_change if skip else None)
        if events and self._stops_here():
            self.playing = False
        return sum(map(_is_change, events[-1:])) if skip else len(events)

    def _finishing(self) -> Iterator[object]:
        while not self.finished and not (self._advance(10**9) and self._stops_here()):
            yield None

    def _stops_here(self) -> bool:
        return self.current.on_solution and not self.current.spec.find_all

    def _advance(self, most: int, until: Until | None = None) -> list[Event]:
        started = perf_counter()
        events = self.current.advance(most, until)
        self.seconds += perf_counter() - started
        self._gather()
        return events

    def _seeking(self, position: int) -> Iterator[object]:
        yield from self.current.seeking(position)
        self._gather()

    def _gather(self) -> None:
        if self.gathering:
            self.speed = gathered_speed(self.current.spec, self.position)

    def _stepping(self, by: int) -> Iterator[object]:
        yield from self._seeking(self.position + by)

    def _on_to(self, wanted: Until) -> Iterator[object]:
        while not self.finished and not any(map(wanted, self._advance(10**9, wanted)[-1:])):
            yield None

    def _back_to(self, latest: Callable[[State], int]) -> Iterator[object]:
        yield from self._stepping(-1)
        yield from self._seeking(latest(self.current.state))

    def _stalled(self) -> bool:
        return self.current.busy_line() is not None

    def _look_ahead(self) -> bool:
        return bool(self.current.peek()) or self.current.finished

    def _frame(self, pace: Pace) -> Frame:
        self._frames += 1
        request = self._blurred_request() if pace.blurred else self.request
        frame = capture(self.current, request, pace)
        if request.overlay is self.request.overlay:
            self._overlay = frame.scene.overlay
        else:
            frame = replace(frame, scene=replace(frame.scene, overlay=self._overlay))
        if self.request.window and self.request.follow:
            self._request = replace(self.request, window=frame.scene.window)
        return frame

    def _blurred_request(self) -> ViewRequest:
        """Nobody can read the details of a blur, so they take turns and leave time to search."""
        request, turn = self.request, self._frames % _TURNS
        large = self.current.spec.n > 24 and not request.follow
        stale = large and self._overlay and self._frames % _OVERLAY_EVERY
        return replace(
            request,
            overlay=OverlayKind.NONE if stale else request.overlay,
            panels=request.panels[turn : turn + 1],
            graph_columns=request.graph_columns * (turn == _TURNS - 1),
        )
