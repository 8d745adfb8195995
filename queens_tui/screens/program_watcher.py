"""What the screen says of a user's file while it is watched: saves, doubts and its mistake."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.worker import WorkType

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import printable
from queens_tui.programs.naming import ProgramName
from queens_tui.screens import dialogs
from queens_tui.screens.running import RunningScreen
from queens_tui.session.starting import Starting
from queens_tui.session.watching import WatchSession

if TYPE_CHECKING:
    from queens_tui.programs.verdicts import Judgement
    from queens_tui.session.debugging import Debugger
    from queens_tui.session.sizes import Sizes


class ProgramWatcher:
    def __init__(self, screen: RunningScreen[WatchSession]) -> None:
        self.note = ""
        self.refusal = ""
        """Why the latest save cannot be run. It stays in view until the next."""
        self._screen = screen
        self._asked: set[str] = set()
        self._awaited: Starting | None = None
        self.sizes: Sizes | None = None
        self._reloaded_at: int | None = None
        self._verdicts: Sequence[tuple[int, str]] = ()

    @property
    def _awaits_reload(self) -> bool:
        session = self._screen.session
        return bool(session.reloads and session.debugger and session.debugger.was_saved)

    def await_start(self) -> None:
        if (starting := self._screen.session.starting) and starting is not self._awaited:
            self._awaited = starting
            show: WorkType[None] = partial(self._show_when_started, starting)
            self._screen.run_worker(show, group="starting")
            self.poll()

    async def _show_when_started(self, starting: Starting) -> None:
        with suppress(QueensError):
            await asyncio.wrap_future(starting.spec)
        with self._reloading() as session:
            session.finish_starting(starting)
        self.poll()

    @contextmanager
    def _reloading(self) -> Iterator[WatchSession]:
        with self._screen.changing() as session:
            try:
                self.refusal = ""
                yield session
            except QueensError as error:
                if not self._awaits_reload:
                    raise
                self.refusal = printable(str(error))

    def poll(self) -> None:
        """Call it a few times a second."""
        with self._screen.showing_refusals():
            self._reload_if_saved()
            self._judge_sizes()
            self._go_to_mistake()
        screen, debugger = self._screen, self._screen.session.debugger
        solver, key, note = screen.session.spec.solver, screen.key_for, ""
        if starting := screen.session.starting:
            note = f"starting {starting.solver.name}…"
        elif self._awaits_reload:
            note = f"{solver.name} was saved, but cannot be run"
        elif debugger and debugger.was_saved:
            note = f"{solver.name} was saved: {key('restart')} reloads"
            if note != self.note:
                screen.show_notice(
                    f"{solver.name} has changed. Press {key('restart')} to reload it."
                )
        elif failure := self._smaller_failure():
            note = f"{key('mistake')}: it fails already at N = {failure.n}"
        elif debugger and debugger.mistake:
            note = f"{key('mistake')}: mistake at step {debugger.mistake.step:,}"
        elif debugger and debugger.file:
            check = f"{key('which-board')}: check which variable is the board"
            others = debugger.file.plan.other_entries and f"{key('algorithms')}: its other searches"
            notes = filter(
                None, [debugger.answer_status.note, debugger.doubt and check, others or ""]
            )
            note = " · ".join(notes) or f"{key('restart')} reloads"
        if (note, self.verdicts) != (self.note, self._verdicts):
            self.note, self._verdicts = note, self.verdicts
            screen.rearrange()
        program = debugger.program if debugger and debugger.doubt else None
        in_doubt = program and len(program.candidates) > 1
        if in_doubt and screen.is_active and solver.name not in self._asked:
            self.ask_which_board()

    @property
    def verdicts(self) -> Sequence[tuple[int, str]]:
        """For each N. A verdict is empty until it is known."""
        if self.sizes is None:
            return ()
        known = {one.n: one.verdict.value for one in self.sizes.judgements or ()}
        return [(n, known.get(n, "")) for n in range(1, 10)]

    def close(self) -> None:
        if self.sizes:
            self.sizes.cancel()
        self.sizes = None

    def to_mistake(self) -> None:
        """The one at this size is shown at once, until a smaller size is known to fail."""
        with self._screen.changing() as session:
            session.seeks_mistake = self.sizes is not None
            if not self._smaller_failure():
                self._show_mistake()
        self.poll()

    def _show_mistake(self) -> None:
        session, debugger = self._screen.session, self._debugger("no mistake is known in this run")
        if debugger.mistake:
            session.show_step(debugger.mistake.step)
            return
        session.notice = debugger.answer_status.sentence
        if debugger.failing_end:
            session.show_step(debugger.failing_end)

    def run_to_line(self, line: int) -> None:
        """`line` counts from 0."""
        missed = partial(self._screen.show_notice, f"Line {line + 1} does not run again.")
        with self._screen.changing() as session:
            debugger = self._debugger("only your own program can be run to a line")
            session.player.find(debugger.running_to(line, missed))
            session.paused, session.seeks_mistake = True, False

    def step_line(self, by: int) -> None:
        with self._screen.changing() as session:
            debugger = self._debugger("only your own program can be followed line by line")
            session.pause()
            debugger.step_line(by)
            debugger.stops_at_mistake = session.seeks_mistake = False

    def _debugger(self, refusal: str) -> "Debugger":
        if debugger := self._screen.session.debugger:
            return debugger
        raise QueensError(refusal)

    def _reopen(self, algorithm: str) -> None:
        with self._screen.changing() as session:
            session.use_algorithm(algorithm)

    def _reload_if_saved(self) -> None:
        session, debugger = self._screen.session, self._screen.session.debugger
        if not (debugger and self._awaits_reload):
            self.refusal = ""
            return
        if (saved_at := debugger.saved_at()) != self._reloaded_at:
            self._reloaded_at, session.seeks_mistake = saved_at, True
            self._judge_sizes()
            with self._reloading():
                session.restart()

    def _judge_sizes(self) -> None:
        session, debugger = self._screen.session, self._screen.session.debugger
        if not (debugger and debugger.file) or session.lesson:
            self.close()
            return
        saved_at = debugger.saved_at() if session.reloads else debugger.read_at
        if not self.sizes or self.sizes.subject != (debugger.file.program_name, saved_at):
            from queens_tui.session.sizes import Sizes

            self.close()
            self.sizes = Sizes(debugger.file.program_name, saved_at, session.preferred)

    def _smaller_failure(self) -> "Judgement | None":
        """The first size that fails, unless it is the one that is open."""
        session, failure = self._screen.session, self.sizes.first_failure if self.sizes else None
        program = session.debugger.program if session.debugger else None
        is_open = failure and failure.n == session.spec.n
        return None if is_open or (program and program.fixed_n) else failure

    def _go_to_mistake(self) -> None:
        session, debugger, sizes = self._screen.session, self._screen.session.debugger, self.sizes
        if not (session.seeks_mistake and debugger and sizes) or session.starting:
            return
        if not (sizes.first_failure or sizes.is_complete) or self._awaits_reload:
            return
        if failure := self._smaller_failure():
            session.seeks_mistake = False  # In case it cannot be opened.
            with self._screen.changing():
                session.open_at(failure.n, failure.seed)
                session.seeks_mistake = True
        elif not debugger.program or debugger.program.final_report or debugger.program.is_long:
            session.seeks_mistake = False
            with self._screen.changing():
                self._show_mistake()
                if sizes.first_failure and not (debugger.mistake or debugger.failing_end):
                    session.notice = f"At N = {session.spec.n}, {sizes.first_failure.problem}."

    def searches(self) -> list[dialogs.Item]:
        """Those of the open program, if it has several."""
        debugger = self._screen.session.debugger
        if not (debugger and debugger.file):
            return []
        from queens_tui.programs.starting import plan_of

        name, plan = debugger.file.program_name, debugger.file.plan
        if name.entry:
            with suppress(QueensError):  # The file may be half edited, or gone.
                plan = plan_of(Path(name.path), "")[1]
        entries = (plan.entry, *plan.other_entries) if plan.other_entries else ()
        said = f"Run this search of {debugger.file.name}."
        return [(str(name._replace(entry=entry, board="")), entry, said) for entry in entries]

    def open_search(self, algorithm: str) -> None:
        """A function that needs more than N has its values typed first."""
        name = ProgramName.parse(algorithm)
        if not (name and name.entry.endswith(")")):
            self._reopen(algorithm)
            return
        advice = "Put a value in place of each name, and n wherever N is meant."
        dialogs.ask(
            self._screen,
            "The call",
            advice,
            name.entry,
            lambda call: self._reopen(str(name._replace(entry=call))),
        )

    def ask_which_board(self) -> None:
        screen, debugger = self._screen, self._screen.session.debugger
        if not (debugger and (program := debugger.program)):
            screen.show_notice("Only an ordinary program, not a generator, has a board to pick.")
            return
        if not program.candidates:
            screen.show_notice("None of its variables looks like a board. Name one with --board.")
            return
        self._asked.add(screen.session.spec.solver.name)
        doubt = f" It is shown now, but {debugger.doubt}." if debugger.doubt else ""
        items = []
        for at, one in enumerate(program.candidates[:9]):
            description = one.description + ("" if at else doubt)
            items.append((program.with_board(one.expression), one.expression, description))
        dialogs.offer(screen, "Which is the board?", items, "", self._reopen)
