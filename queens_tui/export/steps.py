"""Chosen steps of a run, played again one by one for a figure or a page."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.events import Ending, Event, Reject
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.state import State
from queens_tui.export.pictures import MAX_SQUARES
from queens_tui.view.frame import scene_of_state
from queens_tui.view.request import ViewRequest
from queens_tui.view.scene import OverlayKind, Scene


class ShownStep(Struct, frozen=True):
    step: int
    scene: Scene
    sentence: str
    state: State
    """Good only until the next moment is asked for."""

    @property
    def refuses(self) -> bool:
        return isinstance(self.state.event, Reject)


class Playback(Struct, frozen=True):
    """A run up to the step that it stands on. Its events can be gone through once."""

    run: Run
    batches: Iterable[list[Event]]
    ending: Ending | None
    """Why it goes no further, if it does not."""
    overlay: OverlayKind = OverlayKind.NONE

    @property
    def name(self) -> str:
        solver, spec = self.run.solver, self.run.spec
        return f"{solver.title}, N = {spec.n:,}" + (
            f", seed {spec.seed}" if solver.randomised else ""
        )

    def scene(self, state: State) -> Scene:
        solver, ending = self.run.solver, self.ending
        scene = scene_of_state(state, solver, ViewRequest(cells=MAX_SQUARES, overlay=self.overlay))
        if ending and ending.square and state.stats.steps == self.run.step:
            return replace(scene, refused=solver.problem.names.seen(ending.square), reasons=())
        return scene

    def moments(self, steps: Sequence[int]) -> Iterator[ShownStep]:
        """`steps` are in rising order."""
        narrator, wanted = self.run.narrator, set(steps)
        state = State(self.run.solver, watched=True)
        for _ in chain([None], state.replay(self.batches, narrator.levels, steps)):
            step, board, event = state.stats.steps, state.board, state.event
            if step not in wanted:
                continue
            said = narrator.explain(board, event) if event else narrator.introduce(board)
            if self.ending and step == self.run.step and self.ending.message not in said:
                said = f"{said} {self.ending.message}"
            yield ShownStep(step, self.scene(state), said, state)
