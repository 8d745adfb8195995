"""The main screen. This half starts runs and opens dialogs; `RunView` shows them."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from queens_tui.engine.events import Outcome
from queens_tui.engine.playback.run_player import RunPlayer
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec, draw_seed
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.errors import QueensError
from queens_tui.files import expand_home
from queens_tui.lessons import PRESETS, Preset
from queens_tui.screens import changes, dialogs, keys
from queens_tui.screens.base import Parting
from queens_tui.screens.counting import CountWatcher
from queens_tui.screens.draft import Draft
from queens_tui.screens.run_view import RunView
from queens_tui.screens.viewport import Viewport
from queens_tui.text import parse_whole


class WatchScreen(RunView):
    KEYS = keys.WATCH
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings_of(KEYS)
    HINTS = (
        ("play", "play"),
        ("back step", "step"),
        ("faster slower", "speed"),
        (" ".join(ALGORITHMS), "algorithm"),
        ("larger smaller", "N"),
        ("export", "export"),
        ("panel", "panel"),
        ("overlay", "overlay"),
        ("presets", "presets"),
        ("edit", "edit"),
        ("settings", "settings"),
        ("race", "race"),
        ("zoom-in zoom-out", "zoom"),
        ("help", "help"),
        ("quit", "quit"),
    )

    def __init__(
        self,
        spec: RunSpec,
        *,
        speed: float | None = None,
        paused: bool = False,
        step: int | None = None,
        preset: Preset | None = None,
    ) -> None:
        super().__init__(spec, speed, paused)
        self.preset = preset
        self._first_step = step
        self._count = CountWatcher(self)
        self._given = spec.solver.problem
        """The user's queens, which outlast an algorithm that cannot use them."""
        self._draft = Draft(())

    @property
    def player(self) -> RunPlayer:
        assert isinstance(self._player, RunPlayer)
        return self._player

    def on_mount(self) -> None:
        self.start(self.spec, self.preset)
        if self._first_step is not None:
            self.go_to(self._first_step)

    def on_unmount(self) -> None:
        self._count.cancel()

    def start(self, spec: RunSpec, preset: Preset | None = None) -> None:
        """Begin a new run. A preset waits at step 0, so that its text can be read."""
        old, viewport = self.spec, self.viewport
        if preset:
            viewport.overlay, self.panel, self.user_paused = preset.overlay, preset.panel, True
        elif viewport.overlay is old.solver.overlay:
            viewport.overlay = spec.solver.overlay
        if spec.n != viewport.n:
            self.viewport = Viewport(spec.n, viewport.overlay)
        problem = spec.solver.problem
        if preset or spec.n != old.n or problem.start or problem.pins:
            self._given = problem
        if spec.solver.algorithm and not old.solver.algorithm:
            self.tell(f"The replay is left for a live run; {self.key_for('open')} opens it again.")
        self.viewport.select(None)
        self.spec, self.preset = spec, preset
        speed = self.chosen_speed or (preset.speed if preset else None)
        self.set_focus(None)
        self.engage(RunPlayer(Run(spec), speed, playing=not self.user_paused))

    def parting(self) -> Parting:
        run, spec = self.player.current, self.spec
        board = run.answer
        verdict = run.verdict
        if verdict and verdict.outcome in (Outcome.ERROR, Outcome.GAVE_UP):
            return Parting(verdict.message, board, verdict.outcome)
        state = verdict.outcome.value if verdict else "not solved"
        if verdict and run.answer is not run.board.queens:
            state += f", the first of {run.stats.solutions:,} shown"
        seed = f"seed {spec.seed}, " * spec.solver.seeded
        facts = f"N {spec.n:,}, {seed}step {run.step:,}"
        return Parting(
            f"{spec.solver.name}, {facts}, attacks {run.board.attacks:,}: {state}", board
        )

    def _attempt(self, change: Callable[[], object]) -> None:
        """What is refused leaves the run as it was."""
        try:
            change()
        except QueensError as error:
            self.tell(str(error), problem=True)

    def action_milestone(self, by: int) -> None:
        self.user_paused = True
        self.player.to_milestone(by)

    def action_skip(self) -> None:
        self.player.toggle_skipping()

    def action_go(self) -> None:
        def go(text: str) -> None:
            self.go_to(parse_whole(text, "the step"))

        reached = f"The run has reached step {self.player.current.journal.steps:,} so far."
        dialogs.ask(self, "Go to step", reached, str(self.player.position), go)

    def action_algorithm(self, algorithm: str) -> None:
        self._attempt(lambda: self.start(changes.with_algorithm(self.spec, algorithm, self._given)))

    def action_algorithms(self) -> None:
        items = [(name, name, algorithm.summary) for name, algorithm in ALGORITHMS.items()]
        dialogs.offer(self, "Algorithms", items, self.spec.solver.name, self.action_algorithm)

    def action_resize(self, by: int) -> None:
        self._attempt(lambda: self.start(changes.with_size(self.spec, self.spec.n + by)))

    def action_size(self) -> None:
        def resize(text: str) -> None:
            self.start(changes.with_size(self.spec, parse_whole(text, "N")))

        solver = self.spec.solver
        limit = f"{solver.name} takes N from 1 to {solver.max_n:,}."
        dialogs.ask(self, "Board size N", limit, str(solver.n), resize)

    def action_restart(self) -> None:
        self._attempt(lambda: self.start(changes.restarted(self.spec, self.spec.seed)))

    def action_reseed(self) -> None:
        self._attempt(lambda: self.start(changes.restarted(self.spec, draw_seed())))

    def action_presets(self) -> None:
        def choose(name: str) -> None:
            self.start(PRESETS[name].spec(), PRESETS[name])

        items = [(preset.name, preset.title, preset.text) for preset in PRESETS.values()]
        dialogs.offer(self, "Presets", items, self.preset.name if self.preset else "", choose)

    def action_settings(self) -> None:
        from queens_tui.screens.dialogs.settings import Settings

        self.app.push_screen(Settings(self.spec, self.player.position), self._start_if_any)

    def _start_if_any(self, spec: RunSpec | None) -> None:
        if spec:
            self.start(spec)

    def action_export(self) -> None:
        from queens_tui.formats.exports import RunExports
        from queens_tui.screens.dialogs.export import offer_export

        player = self.player
        player.hold(True)
        offer_export(self, RunExports(player.current, player.request, player.seconds))

    def action_open(self) -> None:
        kinds = "A board's file or the board itself, a .jsonl trace, or your own .py solver."
        dialogs.ask(self, "Open", kinds, "", self._open, completes_paths=True)

    def _open(self, text: str) -> None:
        from queens_tui.formats.reading import load_board
        from queens_tui.formats.trace_reader import open_trace

        if text.lower().endswith(".jsonl"):
            self.start(open_trace(expand_home(text)))
        elif text.lower().endswith(".py"):
            self.start(changes.with_algorithm(self.spec, text, self._given))
        elif text in ("", "-"):
            raise QueensError("type a file's name, or a board such as 1 3 0 2")
        else:
            # After the dialog that asked for it has closed.
            self.app.call_later(self._edit, *dialogs.board_and_note(load_board(text)))

    def on_paste(self, event: events.Paste) -> None:
        from queens_tui.formats.reading import read_board

        self._attempt(lambda: self._edit(*dialogs.board_and_note(read_board(event.text))))

    def action_edit(self) -> None:
        queens = tuple(self.player.current.board.queens)
        self._edit(None if queens == self._draft.taken else queens, "")

    def _edit(self, queens: tuple[int, ...] | None, note: str) -> None:
        from queens_tui.screens.editor import EditorScreen

        def search(problem: object) -> None:
            if isinstance(problem, Problem):
                self._given = problem
                self._attempt(lambda: self.start(changes.with_problem(self.spec, problem)))

        if queens and self._draft.take(queens) and not note:
            note = "This is the run's board. Undo brings back the one that you were editing."
        self.app.push_screen(EditorScreen(self._draft, note), search)

    def action_race(self) -> None:
        from queens_tui.screens.race import RaceScreen, ask_for_rivals

        def race(specs: list[RunSpec]) -> None:
            self.app.call_later(self.app.push_screen, RaceScreen(specs))

        rival = "annealing" if self.spec.solver.name != "annealing" else "hill-climbing"
        algorithms = [self.spec.solver.algorithm or "backtracking", rival]
        ask_for_rivals(self, algorithms, self.spec.n, self.spec.seed, race)

    def action_count(self) -> None:
        self._attempt(lambda: self._count.toggle(self.spec.n))
