"""Chosen steps of a run, played again one by one for a figure or a page."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.events import Ending, Event, Outcome, Reject, Solution
from queens_tui.engine.runs.run import Run, batches
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.runs.state import State
from queens_tui.export.pictures import MAX_SQUARES, scene_for
from queens_tui.programs.reports import Mistake
from queens_tui.programs.watching.traced_solver import TracedSolver
from queens_tui.traces.reading import TraceSolver
from queens_tui.view.compose import blaming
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


def mistake_of(run: Run) -> Mistake | None:
    """The first wrong step of a user's program or trace, if one is known yet."""
    return run.solver.mistake if isinstance(run.solver, TracedSolver | TraceSolver) else None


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
        mistake = mistake_of(self.run)
        if mistake and mistake.squares and mistake.step == state.stats.steps:
            return blaming(scene, [solver.problem.names.seen(one) for one in mistake.squares])
        return scene

    def states(self, steps: Sequence[int]) -> Iterator[State]:
        """`steps` are in rising order. Each state is good only until the next is asked for."""
        narrator, wanted = self.run.spec.solver.narrator, set(steps)
        state = State(self.run.solver, watched=True)
        for _ in chain([None], state.replay(self.batches, narrator.levels, steps)):
            if state.stats.steps in wanted:
                yield state

    def moment(self, state: State) -> ShownStep:
        return ShownStep(state.stats.steps, self.scene(state), self.sentence(state), state)

    def moments(self, steps: Sequence[int]) -> Iterator[ShownStep]:
        return map(self.moment, self.states(steps))

    def with_solution(self, moment: ShownStep) -> ShownStep:
        """A search that has found them all ends on an empty board, so the first is shown."""
        run, found = self.run, self.run.journal.solutions
        solved = self.ending and self.ending.outcome is Outcome.SOLVED
        if not (solved and found and moment.step == run.step) or run.board.solved:
            return moment
        scene = scene_for(found[0].queens, run.solver.problem.convention)
        shown = f"The board shows solution 1 of {run.stats.solutions:,}."
        return replace(moment, scene=scene, sentence=f"{moment.sentence} {shown}")

    def sentence(self, state: State) -> str:
        narrator, board, event = self.run.narrator, state.board, state.event
        ending = self.ending if state.stats.steps == self.run.step else None
        closing, mistake = ending.message if ending else "", mistake_of(self.run)
        if mistake and not mistake.crash:
            if mistake.step == state.stats.steps:
                return mistake.sentence
            if mistake.cause in closing and mistake.step < state.stats.steps:
                # Its cause is given once, at its own step.
                effect = f" In the end {mistake.effect}." if mistake.effect else ""
                closing = f"The program went wrong at step {mistake.step:,}.{effect}"
        said = narrator.explain(board, event) if event else narrator.introduce(board)
        fails = mistake or (ending and ending.outcome in (Outcome.GAVE_UP, Outcome.ERROR))
        if fails and isinstance(event, Solution) and not narrator.warning(event):
            said = "No queen on this board attacks another."
        return said if closing in said else f"{said} {closing}"


@contextmanager
def played(spec: RunSpec, least: int, most: int, overlay: OverlayKind) -> Iterator[Playback]:
    """Up to the first solution from step `least` on that no mistake follows, or to step `most`."""
    with Run(spec) as run:
        failure = None
        while run.step < most and not run.finished:
            solved = run.advance(most - run.step) and run.on_solution
            if solved and run.step >= least and not spec.find_all:
                failure, mistake = run.solver.later_failure(), mistake_of(run)
                if not mistake or mistake.step <= run.step:
                    break
        run.seek(run.step)
        yield Playback(run, batches(run, run.step), failure or run.solved_or_ended, overlay)
