"""Counting the solutions in the background, while the screen goes on."""

from typing import TYPE_CHECKING

from textual.timer import Timer

from queens_tui.screens.base import BaseScreen
from queens_tui.text import plural

if TYPE_CHECKING:
    from queens_tui.compute.counting.background import BackgroundCount


class CountWatcher:
    def __init__(self, screen: BaseScreen) -> None:
        self.note = ""
        self._screen = screen
        self._running: tuple[int, BackgroundCount, Timer] | None = None

    def toggle(self, n: int) -> None:
        if self._running:
            self.cancel()
            self._note("")
            self._screen.show_notice("The count was cancelled.")
            return
        from queens_tui.compute.counting.background import BackgroundCount

        self._running = n, BackgroundCount(n), self._screen.set_interval(0.2, self._poll)
        self._poll()

    def cancel(self) -> None:
        if self._running:
            _, count, timer = self._running
            count.cancel()
            timer.stop()
            self._running = None

    def _poll(self) -> None:
        if not self._running:
            return
        n, count, _ = self._running
        status = count.poll()
        if status.result:
            self.cancel()
            total = f"N = {n} has {plural(status.result.solutions, 'solution')}"
            self._note(total)
            self._screen.show_notice(f"{total}, counted in {status.result.seconds:.2f} s.")
        elif status.problem:
            self.cancel()
            self._note("")
            self._screen.show_notice(status.problem, problem=True)
        else:
            self._note(
                f"counting N = {n}: {status.share:.0%}, {self._screen.key_for('count')} stops"
            )

    def _note(self, text: str) -> None:
        self.note = text
        self._screen.rearrange()
