"""Watching one run: which it is, what is in view, and how one run leads to the next."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Queens, Square
from queens_tui.engine.changes import Change
from queens_tui.engine.events import Outcome
from queens_tui.engine.phrases import USUAL, Convention, in_words
from queens_tui.engine.playback.run_player import RunPlayer
from queens_tui.engine.problem import Problem, check_size
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec, draw_seed
from queens_tui.engine.solvers import ALGORITHMS, default_algorithm, name_of
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.steering.branching import branch, open_run
from queens_tui.helpers.errors import QueensError
from queens_tui.learn.draft import Draft
from queens_tui.learn.lessons import Lesson
from queens_tui.learn.practice import USUAL_QUESTIONS, Practice
from queens_tui.session.controls import Controls, QuitMessage
from queens_tui.session.results import Costs
from queens_tui.session.starting import Starting
from queens_tui.session.viewport import Viewport
from queens_tui.session.what_if import Position, WhatIf
from queens_tui.solving import make_solver
from queens_tui.view.frame import Frame, square_of
from queens_tui.view.live import RunFrames
from queens_tui.view.request import Panel
from queens_tui.view.scene import OverlayKind

if TYPE_CHECKING:
    from queens_tui.session.debugging import Debugger


class Opening(Struct, frozen=True):
    """Where a session opens, and with what in view."""

    step: int | None = None
    panel: Panel | None = None
    overlay: OverlayKind | None = None


_AT_THE_START = Opening()
_FIRST_PUZZLE_N = 4


class WatchSession(Controls[RunPlayer]):
    def __init__(
        self,
        spec: RunSpec,
        opening: Opening = _AT_THE_START,
        *,
        speed: float | None = None,
        paused: bool = False,
        lesson: Lesson | None = None,
        preferred: Convention = USUAL,
        welcoming: bool = False,
    ) -> None:
        super().__init__(speed, paused)
        self.spec, self.preferred = spec, preferred
        self.viewport = Viewport(spec.n)
        self.solver = spec.solver.unchanged()
        self.viewport.overlay = OverlayKind(self.solver.narrator.overlay)
        self.panel: Panel | None = None
        """None until the user picks one."""
        self.chosen: tuple[Panel, int] | None = None
        self.opened_node: int | None = None
        self.debugger: Debugger | None = None
        self._given: dict[int, Problem] = {}
        """For each N, the user's queens, which outlast an algorithm that cannot use them."""
        self._left: tuple[RunSpec, Lesson] | None = None
        """The lesson that a change of N has led away from."""
        self.welcoming = welcoming
        """Whether the puzzle is still stated in place of a panel."""
        self.due: Practice | Draft | Lesson | None = None
        """For the screen to open once: practice, a board to play on, or a lesson to ask about."""
        self.starts_in_background = False
        """A screen sets it, so that its keys answer while a program is compiled and started."""
        self.starting: Starting | None = None
        self.reloads = False
        """Whether a program is read again each time that it is saved."""
        self.seeks_mistake = False
        """Whether a program's first mistake is to be shown, once known. Any move ends that."""
        self.shows_delta = False
        self.draft = Draft(())
        self.costs = Costs()
        self.shows_cost = False
        """Whether the run stands on its solution, whose cost then takes a panel's place."""
        self.start(spec, lesson)
        self.panel = opening.panel or self.panel
        self.viewport.overlay = opening.overlay or self.viewport.overlay
        if opening.step is not None:
            self.go_to(opening.step)
        elif lesson:
            self.go_to(lesson.stop.step)

    @classmethod
    def waiting(
        cls, problem: Problem, speed: float | None, seed: int | None = None
    ) -> "WatchSession":
        """A paused run, to stand behind a screen or a question that opens first."""
        spec = RunSpec(make_solver(default_algorithm(problem), problem), draw_seed(seed))
        return cls(spec, speed=speed, paused=True, preferred=problem.convention)

    @property
    def convention(self) -> Convention:
        return self.spec.solver.problem.convention

    @property
    def arrangement(self) -> object:
        """All that a frame can change, and that the layout depends on."""
        return self.panel, self.shows_cost, self.shows_delta, self.solver

    @property
    def has_chosen_overlay(self) -> bool:
        return bool(self.lesson) or self.viewport.overlay != self.solver.narrator.overlay

    def start(self, spec: RunSpec, lesson: Lesson | None = None) -> None:
        """Begin a new run. A lesson waits, so that its text can be read."""
        old, overlay, problem = self.spec, self.viewport.overlay, spec.solver.problem
        self.starting = None
        if lesson:
            self.welcoming = False
            overlay, self.panel, self.paused = lesson.stop.overlay, lesson.stop.panel, True
        elif overlay == self.solver.narrator.overlay:
            overlay = OverlayKind(spec.solver.unchanged().narrator.overlay)
        if spec.n != old.n:
            self.viewport = Viewport(spec.n)
        if lesson or problem.start or problem.pins:
            self._given[spec.n] = problem
        if old.solver.origin is Origin.TRACE and spec.solver.origin is not Origin.TRACE:
            self.notice = "This is now a live run. To see the replay, open its file again."
        self.viewport.overlay = overlay
        self.lesson, self._what_if = lesson, WhatIf()
        run = open_run(spec)
        run.compare(0)
        self._play(run)
        self.debugger = None
        if spec.solver.origin in (Origin.FILE, Origin.TRACE):
            from queens_tui.session.debugging import Debugger

            self.debugger = Debugger(self.player.current)

    def _play(self, run: Run) -> None:
        self.spec, self._has_ended, self.shows_cost = run.spec, False, False
        self.clear_selection()
        speed = self.speed or (self.lesson.stop.speed if self.lesson else None)
        self.player = RunPlayer(run, speed, playing=not self.paused)
        self.frames = RunFrames(self.player)
        self.solver = run.solver.unchanged()
        """The search that made the step in view."""

    def change(self, make: Callable[[Run], Change]) -> None:
        """Change the search from the present step on."""
        self._branch(lambda run: self._what_if.change(run, make(run)))

    def undo(self) -> None:
        self._branch(self._what_if.undo, pauses=True)

    def redo(self) -> None:
        self._branch(self._what_if.redo, pauses=True)

    def _branch(self, to: Callable[[Run], Position], pauses: bool = False) -> None:
        if not self.player.settle():
            raise QueensError("wait until the run has reached its step")
        run, solver = self.player.current, self.solver
        spec, step = to(run)
        self.paused, self.welcoming = self.paused or pauses, False
        self._play(branch(self.player.release(), spec))
        self.solver = solver
        self.player.seek(step)
        self.player.playing = not self.paused

    def practise(
        self, step: int | None = None, questions: int | None = USUAL_QUESTIONS
    ) -> Practice:
        if self.spec.changes:
            raise QueensError("practice follows a search as it is: undo your changes first")
        self.due = Practice(self.spec, self.player.position if step is None else step, questions)
        self.pause()
        return self.due

    def leave_practice(self, practice: Practice) -> None:
        """Outside a lesson, the run goes on from the last step that the learner came to."""
        if not self.lesson:
            self.go_to(practice.step)
            self.notice = practice.score()

    def play_by_hand(self) -> None:
        """On the run's board, unless the user's own came from that. A newcomer gets a small one."""
        problem, queens = self.spec.solver.problem, tuple(self.player.current.board.queens)
        if self.welcoming:
            self.draft.renew(_FIRST_PUZZLE_N if problem.any_n else problem.n)
            self.draft.taken = queens
        elif queens != self.draft.taken and self.draft.take(queens, problem.pins):
            self.draft.note = "Your own board was replaced by this one. Undo brings it back."
        self.due = self.draft

    def play_on(self, queens: Queens, note: str) -> None:
        self.draft.take(queens)
        self.draft.note, self.due = note, self.draft

    def take_over(self, draft: Draft, algorithm: str | None, pinned: bool | None = None) -> None:
        """With no `algorithm`, the present one stays if it can. `pinned` forces the choice."""
        kind = ALGORITHMS[algorithm] if algorithm else None
        moves = kind.takes_start if kind else draft.board.placed == draft.board.n
        problem, note = draft.problem(moves if pinned is None else not pinned, self.convention)
        if algorithm:
            self._renew(algorithm, problem)
        else:
            self._use_problem(problem)
        self._given[problem.n], self._left, self.notice = problem, None, note
        self.welcoming = False
        if self.paused:
            self.play()
        draft.taken = tuple(problem.board().queens)

    def leave_lesson(self) -> None:
        self.lesson = self._left = None

    def use_algorithm(self, algorithm: str) -> None:
        self._renew(algorithm, replace(self._problem_for(algorithm, self.spec.n), any_n=True))
        self._left = None

    def use_size(self, n: int) -> None:
        """Coming back to a size brings back its lesson, or the queens that were given for it."""
        solver = self.spec.solver
        if self.debugger and (program := self.debugger.program) and program.fixed_n:
            raise QueensError(f"{program.fixed_n}: change it in the file")
        if n < 1 or solver.origin is Origin.TRACE:
            check_size(n)
        left = (self.spec, self.lesson) if self.lesson else self._left
        if left and left[0].n == n:
            self.start(*left)
        elif solver.origin is Origin.TRACE:
            self._use_problem(Problem(n, convention=self.convention))
        else:
            self._renew(solver.algorithm, self._problem_for(solver.algorithm, n))
        self._left = left

    def _problem_for(self, algorithm: str, n: int) -> Problem:
        """It gets those of the given queens that it can use."""
        kind, given = ALGORITHMS.get(name_of(algorithm)), self._given.get(n, Problem(n))
        start = given.start if kind and kind.takes_start else None
        return Problem(n, given.pins if kind else None, start, self.convention)

    def resize(self, by: int) -> None:
        self.use_size((self.starting.solver if self.starting else self.spec).n + by)

    def _use_problem(self, problem: Problem) -> None:
        """The algorithm stays, if it can take this problem."""
        self._given[problem.n], self._left = problem, None
        try:
            self._renew(self.spec.solver.algorithm, problem)
        except QueensError:
            self._renew(default_algorithm(problem), problem)

    def restart(self, new_seed: bool = False) -> None:
        """A user's solver is read from its file again. A trace is as it was."""
        spec, solver = self.spec, self.spec.solver
        lesson = None if new_seed else self.lesson
        if solver.origin is Origin.TRACE or (spec.changes and not new_seed):
            self.start(spec, lesson)
        else:
            seed = draw_seed() if new_seed else spec.seed
            self._open(make_solver(solver.algorithm, solver.problem), seed, spec.find_all, lesson)

    def _renew(self, algorithm: str, problem: Problem) -> None:
        solver, self.seeks_mistake = make_solver(algorithm, problem), False
        self._open(solver, self.spec.seed, self.spec.find_all and solver.finds_all)

    def _open(
        self, solver: Solver, seed: int, find_all: bool, lesson: Lesson | None = None
    ) -> None:
        if self.starts_in_background and solver.origin is Origin.FILE:
            self.starting = Starting(solver, seed, find_all, lesson)
        else:
            self.start(RunSpec(solver, seed, find_all), lesson)

    def finish_starting(self, starting: Starting) -> None:
        """Unless something else has been opened in the meantime."""
        if starting is self.starting:
            self.starting = None
            self.start(starting.spec.result(), starting.lesson)

    def play(self) -> None:
        self.clear_selection()
        self.seeks_mistake = False
        super().play()

    def step(self, by: int) -> None:
        self.clear_selection()
        self.seeks_mistake = False
        super().step(by)

    def to_milestone(self, by: int) -> None:
        self.paused, self.seeks_mistake = True, False
        self.player.to_milestone(by)

    def see(self, frame: Frame) -> Frame:
        """Keep up with what the player shows. A search for all ends on what it has found."""
        self.viewport.window, self.shows_delta = frame.scene.window, bool(frame.delta)
        if frame.solver is not self.solver:
            if not self.has_chosen_overlay:
                self.viewport.overlay = OverlayKind(frame.solver.narrator.overlay)
            self.solver = frame.solver
        if frame.ending and self.spec.find_all and frame.stats.solutions and not self._has_ended:
            self._has_ended = True
            self.panel = self.panel or Panel.SOLUTIONS
        if not (debugger := self.debugger):
            self._note_cost(frame)
            return frame
        if (mistake := debugger.mistake) and debugger.stops_at_mistake:
            stopped = frame.status not in ("running", "paused")
            if stopped or frame.stats.steps >= mistake.step:
                self.show_step(mistake.step)
        return debugger.annotate(frame)

    def _note_cost(self, frame: Frame) -> None:
        spec = self.spec
        solved = frame.status == Outcome.SOLVED and not (spec.find_all or self.lesson)
        self.shows_cost = solved and self.panel in (None, Panel.PICTURE)
        if solved and frame.stats.solutions == 1:
            name = f"{frame.solver.name}{' ◆' * bool(spec.changes)}"
            self.costs.note(spec.command_for("solve"), name, frame)
            self.welcoming = False

    def go_to(self, position: int) -> None:
        self.seeks_mistake = False
        self.show_step(position)

    def run_to_end(self) -> None:
        self.seeks_mistake = False
        super().run_to_end()

    def show_step(self, position: int) -> None:
        """Unlike `go_to`, this is not the user's own move."""
        if self.debugger:
            self.debugger.leave_lines()
            self.debugger.stops_at_mistake = False
        super().go_to(position)

    def open_at(self, n: int, seed: int) -> None:
        """The same program at another size, paused."""
        algorithm, self.paused = self.spec.solver.algorithm, True
        self._open(
            make_solver(algorithm, self._problem_for(algorithm, n)), seed, self.spec.find_all
        )

    def use_panel(self, panel: Panel) -> None:
        self.chosen = self.opened_node = None
        self.panel = panel

    def choose(self, panel: Panel, item: int) -> None:
        self.pause()
        self.chosen = panel, item

    def take(self, panel: Panel, item: int) -> None:
        """Go to an item's step. A picture's items have none, and are only looked at."""
        if panel in (Panel.PICTURE, Panel.LANDSCAPE, Panel.VARIABLES):
            self.choose(panel, item)
        else:
            self.clear_selection()
            self.go_to(item)

    def clear_selection(self) -> None:
        """Of the selected square, and of whatever is chosen or opened in a panel."""
        self.viewport.select(None)
        self.chosen = self.opened_node = None
        if self.debugger:
            self.debugger.leave_lines()

    @property
    def busy_square(self) -> Square | None:
        """Where the latest step happened, on the board as it is shown."""
        run = self.player.current
        square = square_of(run.event, run.board)
        return square and self.spec.solver.problem.names.seen(square)

    def command_line(self) -> str:
        """The command that reopens this run, at this step and with this view."""
        view = ["--panel", self.panel.value] if self.panel else []
        if self.viewport.overlay != self.solver.narrator.overlay:
            view += ["--overlay", self.viewport.overlay.value]
        return self.spec.command_line(self.player.position, view)

    def quit_message(self) -> QuitMessage:
        run, spec = self.player.current, self.spec
        verdict = run.solved_or_ended
        if verdict and verdict.outcome in (Outcome.ERROR, Outcome.GAVE_UP):
            return QuitMessage(verdict.message, run.answer, self.convention, verdict.outcome)
        state = in_words(verdict.outcome) if verdict else "not solved"
        if self.debugger and (mistake := self.debugger.mistake):
            state = f"wrong at step {mistake.step:,}"
        if verdict and run.answer is not run.board.queens:
            state += f", the first of {run.stats.solutions:,} shown"
        seed = f"seed {spec.seed}, " if spec.solver.randomised else ""
        facts = f"N {spec.n:,}, {seed}step {run.step:,}, attacks {run.board.attacks:,}"
        return QuitMessage(f"{spec.solver.name}, {facts}: {state}", run.answer, self.convention)
