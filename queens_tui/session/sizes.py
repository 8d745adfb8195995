"""An open program's verdict at each small N, worked out in a thread and in the sandbox."""

from math import ceil
from threading import Event, Thread

from queens_tui.engine.phrases import Convention
from queens_tui.programs.judging.programs import Terms, judge
from queens_tui.programs.naming import ProgramName
from queens_tui.programs.plan import Task
from queens_tui.programs.verdicts import Judgement
from queens_tui.sandbox.limits import Limits

_STAGES = range(4, 7), range(1, 4), range(7, 10)
"""A local search may never end at N = 2 or 3, and a slow program takes long at N = 9."""
_LEAST_SECONDS = 2
"""The smallest sizes get this, or three times what a larger one took, so that `m` need not wait."""


class Sizes:
    def __init__(self, name: ProgramName, saved_at: int | None, convention: Convention) -> None:
        self.subject = name, saved_at
        self.judgements: list[Judgement] | None = None
        """None until they are known."""
        self._cancelled = Event()
        self.is_complete = False
        Thread(
            target=self._judge, args=(name._replace(sandbox=True), convention), daemon=True
        ).start()

    @property
    def first_failure(self) -> Judgement | None:
        judgements = self.judgements or []
        if not judgements or judgements[0].n > 1:
            return None  # A smaller size may yet fail.
        return next((one for one in judgements if one.verdict.is_failure), None)

    def cancel(self) -> None:
        self._cancelled.set()

    def _judge(self, name: ProgramName, convention: Convention) -> None:
        known: dict[int, Judgement] = {}
        for sizes in _STAGES:
            limits = Limits()
            if known and sizes[-1] < min(known):
                slowest = max(judgement.seconds for judgement in known.values())
                limits = Limits(min(limits.seconds, max(_LEAST_SECONDS, ceil(3 * slowest))))
            terms = Terms(sizes, Task(wants_causes=False), convention, limits)
            for judged in judge([name], terms, 1, self._cancelled):
                known |= {judgement.n: judgement for judgement in judged.sizes}
                self.judgements = [known[n] for n in sorted(known)]
        self.is_complete = True
