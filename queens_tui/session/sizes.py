"""An open program's verdict at each small N, worked out in a thread and in the sandbox."""

from collections.abc import Sequence
from threading import Event, Thread

from queens_tui.engine.phrases import Convention
from queens_tui.programs.judging.programs import Terms, judge
from queens_tui.programs.naming import ProgramName
from queens_tui.programs.plan import Task
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.sandbox.limits import Limits

_SMALLEST, _MIDDLE, _LARGEST = range(1, 4), range(4, 7), range(7, 10)
_BRIEFLY = Limits(2)
"""A local search may never end at N = 2 or 3, and `m` should not wait for that."""


class Sizes:
    def __init__(self, name: ProgramName, saved_at: int | None, convention: Convention) -> None:
        self.subject = name, saved_at
        self.judgements: list[Judgement] | None = None
        """None until they are known."""
        self._stop = Event()
        self.is_complete = self._is_cancelled = False
        Thread(
            target=self._work, args=(name._replace(sandbox=True), convention), daemon=True
        ).start()

    @property
    def first_failure(self) -> Judgement | None:
        judgements = self.judgements or []
        if not judgements or judgements[0].n > 1:
            return None  # A smaller size may yet fail.
        return next((one for one in judgements if one.verdict.is_failure), None)

    def cancel(self) -> None:
        self._is_cancelled = True
        self._stop.set()

    def _work(self, name: ProgramName, convention: Convention) -> None:
        try:
            self._judge(name, convention)
        except Exception:
            # Besides CancelledError: once the screen has quit, executors refuse new work.
            if not self._is_cancelled:
                raise
        finally:
            self.is_complete = True

    def _judge(self, name: ProgramName, convention: Convention) -> None:
        known: dict[int, Judgement] = {}

        def stage(sizes: Sequence[int], limits: Limits) -> None:
            terms = Terms(sizes, Task(wants_causes=False), convention, limits)
            open_ones = (Verdict.TIMEOUT, Verdict.UNSURE) if limits is _BRIEFLY else ()
            for judged in judge([name], terms, 1, self._stop):
                known.update({one.n: one for one in judged.sizes if one.verdict not in open_ones})
                self.judgements = [known[n] for n in sorted(known)]

        stage(_MIDDLE, Limits())
        stage(_SMALLEST, _BRIEFLY)
        stage(_LARGEST, Limits())
        if slow := [n for n in _SMALLEST if n not in known]:
            stage(slow, Limits())
