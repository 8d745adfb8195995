"""Watching one run: which it is, what is in view, and how one run leads to the next."""

from queens_tui.engine.board import Square
from queens_tui.engine.events import Move, Outcome, Place, Reject, Remove
from queens_tui.engine.playback.run_player import RunPlayer
from queens_tui.engine.problem import Problem, check_size
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec, draw_seed, make_solver
from queens_tui.engine.solvers import ALGORITHMS, default_algorithm
from queens_tui.engine.solvers.base import Origin
from queens_tui.engine.view.panels import Panel
from queens_tui.engine.view.scene import OverlayKind
from queens_tui.errors import QueensError
from queens_tui.lessons import Lesson, find_lesson
from queens_tui.session.controls import Controls, Parting
from queens_tui.session.viewport import Viewport


class WatchSession(Controls[RunPlayer]):
    def __init__(
        self,
        spec: RunSpec,
        *,
        speed: float | None = None,
        paused: bool = False,
        step: int | None = None,
        lesson: Lesson | None = None,
    ) -> None:
        super().__init__(speed, paused)
        self.spec = spec
        self.viewport = Viewport(spec.n, OverlayKind(spec.solver.narrator.overlay))
        self.panel = Panel.CODE
        self._given = spec.solver.problem
        """The user's queens, which outlast an algorithm that cannot use them."""
        self.start(spec, lesson)
        if step is not None:
            self.go_to(step)

    def start(self, spec: RunSpec, lesson: Lesson | None = None) -> None:
        """Begin a new run. A lesson waits at step 0, so that its text can be read."""
        old, overlay, problem = self.spec, self.viewport.overlay, spec.solver.problem
        if lesson:
            overlay, self.panel, self.paused = lesson.overlay, lesson.panel, True
        elif overlay == old.solver.narrator.overlay:
            overlay = OverlayKind(spec.solver.narrator.overlay)
        if spec.n != old.n:
            self.viewport = Viewport(spec.n)
        if lesson or spec.n != old.n or problem.start or problem.pins:
            self._given = problem
        if old.solver.origin is Origin.TRACE and spec.solver.origin is not Origin.TRACE:
            self.notice = "The replay is left for a live run; its file can be opened again."
        self.viewport.overlay, self.viewport.selected = overlay, None
        self.spec, self.lesson = spec, lesson
        speed = self.speed or (lesson.speed if lesson else None)
        self.player = RunPlayer(Run(spec), speed, playing=not self.paused)

    def open_lesson(self, name: str) -> None:
        lesson = find_lesson(name)
        self.start(lesson.spec(), lesson)

    def use_algorithm(self, algorithm: str) -> None:
        """It gets those of the given queens that it can use."""
        kind, given = ALGORITHMS.get(algorithm.partition(":")[0]), self._given
        start = given.start if kind and kind.takes_start else None
        self._renew(algorithm, Problem(given.n, given.pins if kind else None, start))

    def use_size(self, n: int) -> None:
        solver = self.spec.solver
        if n < 1 or solver.origin is Origin.TRACE:
            check_size(n)
            self._renew(default_algorithm(Problem(n)), Problem(n))
        else:
            self._renew(solver.algorithm, Problem(n))

    def resize(self, by: int) -> None:
        self.use_size(self.spec.n + by)

    def use_problem(self, problem: Problem) -> None:
        """The algorithm stays, if it can take this problem."""
        self._given = problem
        try:
            self._renew(self.spec.solver.algorithm, problem)
        except QueensError:
            self._renew(default_algorithm(problem), problem)

    def restart(self, new_seed: bool = False) -> None:
        """A user's solver is read from its file again. A trace is as it was."""
        spec, solver = self.spec, self.spec.solver
        if solver.origin is not Origin.TRACE:
            seed = draw_seed() if new_seed else spec.seed
            spec = RunSpec(make_solver(solver.algorithm, solver.problem), seed, spec.find_all)
        self.start(spec)

    def _renew(self, algorithm: str, problem: Problem) -> None:
        solver = make_solver(algorithm, problem)
        self.start(RunSpec(solver, self.spec.seed, self.spec.find_all and solver.finds_all))

    def play(self) -> None:
        self.viewport.select(None)
        super().play()

    def step(self, by: int) -> None:
        self.viewport.select(None)
        super().step(by)

    def to_milestone(self, by: int) -> None:
        self.paused = True
        self.player.to_milestone(by)

    def toggle_skipping(self) -> None:
        self.player.toggle_skipping()

    def next_panel(self) -> None:
        panels = list(Panel)
        self.panel = panels[(panels.index(self.panel) + 1) % len(panels)]

    def next_overlay(self) -> None:
        self.viewport.next_overlay()

    def zoom(self, inwards: bool) -> None:
        viewport = self.viewport
        first = inwards and not viewport.zoomed and not viewport.selected
        viewport.zoom(inwards, self._busy_square() if first or viewport.follow else None)

    def toggle_following(self) -> None:
        viewport = self.viewport
        viewport.follow = not viewport.follow
        if viewport.follow and not viewport.zoomed and viewport.n > 32:
            while viewport.window.span > 16:
                viewport.zoom(True, self._busy_square())

    def pan(self, down: int, across: int) -> None:
        self.viewport.pan(down, across)

    def move_selection(self, down: int, across: int) -> None:
        self.viewport.move_selection(down, across, self._busy_square())

    def _busy_square(self) -> Square | None:
        event = self.player.current.event
        return (event.row, event.col) if isinstance(event, Place | Remove | Move | Reject) else None

    def parting(self) -> Parting:
        run, spec = self.player.current, self.spec
        verdict = run.verdict
        if verdict and verdict.outcome in (Outcome.ERROR, Outcome.GAVE_UP):
            return Parting(verdict.message, run.answer, verdict.outcome)
        state = verdict.outcome.value if verdict else "not solved"
        if verdict and run.answer is not run.board.queens:
            state += f", the first of {run.stats.solutions:,} shown"
        seed = f"seed {spec.seed}, " * spec.solver.randomised
        facts = f"N {spec.n:,}, {seed}step {run.step:,}, attacks {run.board.attacks:,}"
        return Parting(f"{spec.solver.name}, {facts}: {state}", run.answer)
