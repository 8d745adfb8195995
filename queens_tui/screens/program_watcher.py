"""What the screen says of a user's file while it is watched: saves, doubts and its mistake."""

from collections.abc import Callable

from queens_tui.screens import dialogs
from queens_tui.screens.running import RunningScreen
from queens_tui.session.watching import WatchSession


class ProgramWatcher:
    def __init__(self, screen: RunningScreen[WatchSession], reopen: Callable[[str], None]) -> None:
        self.note = ""
        self._screen, self._reopen = screen, reopen
        self._asked: set[str] = set()

    def poll(self) -> None:
        """Call it a few times a second."""
        screen, debugger = self._screen, self._screen.session.debugger
        solver, key, note = screen.session.spec.solver, screen.key_for, ""
        if debugger and debugger.was_saved:
            note = f"{solver.name} was saved: {key('restart')} reloads"
            if note != self.note:
                screen.show_notice(
                    f"{solver.name} has changed. Press {key('restart')} to reload it."
                )
        elif debugger and debugger.mistake:
            note = f"{key('mistake')}: mistake at step {debugger.mistake.step:,}"
        elif debugger:
            doubt = (
                f"{key('which-board')}: check which variable is the board" if debugger.doubt else ""
            )
            notes = filter(None, [debugger.answer_status.note, doubt])
            note = " · ".join(notes) or f"{key('restart')} reloads"
        if note != self.note:
            self.note = note
            screen.rearrange()
        in_doubt = debugger and debugger.doubt and len(debugger.candidates) > 1
        if in_doubt and screen.is_active and solver.name not in self._asked:
            self.ask_which_board()

    def ask_which_board(self) -> None:
        screen, debugger = self._screen, self._screen.session.debugger
        if not (debugger and debugger.traced):
            screen.show_notice("Only an ordinary program, not a generator, has a board to pick.")
            return
        if not debugger.candidates:
            screen.show_notice("None of its variables looks like a board. Name one with --board.")
            return
        self._asked.add(screen.session.spec.solver.name)
        doubt = f" It is shown now, but {debugger.doubt}." if debugger.doubt else ""
        items = [
            (
                debugger.with_board(one.expression),
                one.expression,
                one.description + ("" if at else doubt),
            )
            for at, one in enumerate(debugger.candidates[:9])
        ]
        dialogs.offer(screen, "Which is the board?", items, "", self._reopen)
