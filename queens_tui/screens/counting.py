"""Counting the solutions in the background, while the screen goes on."""

from typing import TYPE_CHECKING

from textual.timer import Timer

from queens_tui.helpers.text import plural
from queens_tui.screens.base import BaseScreen

if TYPE_CHECKING:
    from queens_tui.compute.counting.background import BackgroundCount


class CountWatcher:
    def __init__(self, screen: BaseScreen) -> None:
        self.note = ""
        self._screen = screen
        self._running: tuple[int, BackgroundCount, Timer] | None = None

    def toggle(self, n: int) -> None:
        if self._running:
            self._end("The count was cancelled.")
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
        if result := status.result:
            total = f"N = {n} has {plural(result.solutions, 'solution')}"
            self._end(f"{total}, counted in {result.seconds:.2f} s.", total)
        elif status.problem:
            self._end(status.problem, problem=True)
        else:
            stop = self._screen.key_for("count")
            self.note = f"counting N = {n}: {status.share:.0%}, {stop} stops"
            self._screen.rearrange()

    def _end(self, notice: str, note: str = "", problem: bool = False) -> None:
        self.cancel()
        self.note = note
        self._screen.rearrange()
        self._screen.show_notice(notice, problem=problem)
