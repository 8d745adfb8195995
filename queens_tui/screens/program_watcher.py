"""What the screen says of a user's file while it is watched: saves, doubts and its mistake."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual.worker import WorkType

from queens_tui.errors import QueensError
from queens_tui.screens import dialogs
from queens_tui.screens.running import RunningScreen
from queens_tui.session.starting import Starting
from queens_tui.session.watching import WatchSession


class ProgramWatcher:
    def __init__(self, screen: RunningScreen[WatchSession], reopen: Callable[[str], None]) -> None:
        self.note = ""
        self._screen, self._reopen = screen, reopen
        self._asked: set[str] = set()
        self._awaited: Starting | None = None

    def await_start(self) -> None:
        if (starting := self._screen.session.starting) and starting is not self._awaited:
            self._awaited = starting
            show: WorkType[None] = partial(self._show_when_started, starting)
            self._screen.run_worker(show, group="starting")
            self.poll()

    async def _show_when_started(self, starting: Starting) -> None:
        with suppress(QueensError):
            await asyncio.wrap_future(starting.spec)
        with self._screen.changing() as session:
            session.finish_starting(starting)
        self.poll()

    def poll(self) -> None:
        """Call it a few times a second."""
        screen, debugger = self._screen, self._screen.session.debugger
        solver, key, note = screen.session.spec.solver, screen.key_for, ""
        if starting := screen.session.starting:
            note = f"starting {starting.solver.name}…"
        elif debugger and debugger.was_saved:
            note = f"{solver.name} was saved: {key('restart')} reloads"
            if note != self.note:
                screen.show_notice(
                    f"{solver.name} has changed. Press {key('restart')} to reload it."
                )
        elif debugger and debugger.mistake:
            note = f"{key('mistake')}: mistake at step {debugger.mistake.step:,}"
        elif debugger and debugger.file:
            check = f"{key('which-board')}: check which variable is the board"
            notes = filter(None, [debugger.answer_status.note, debugger.doubt and check])
            note = " · ".join(notes) or f"{key('restart')} reloads"
        if note != self.note:
            self.note = note
            screen.rearrange()
        program = debugger.program if debugger and debugger.doubt else None
        in_doubt = program and len(program.candidates) > 1
        if in_doubt and screen.is_active and solver.name not in self._asked:
            self.ask_which_board()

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
