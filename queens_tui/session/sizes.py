"""An open program's verdict at each small N, worked out in a thread and in the sandbox."""

from threading import Event, Thread

from queens_tui.engine.phrases import Convention
from queens_tui.programs.judging.programs import Terms, judge
from queens_tui.programs.naming import ProgramName
from queens_tui.programs.plan import Task
from queens_tui.programs.verdicts import Judgement

_STAGES = range(1, 7), range(7, 10)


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
        return next((one for one in self.judgements or () if one.verdict.is_failure), None)

    def cancel(self) -> None:
        self._cancelled.set()

    def _judge(self, name: ProgramName, convention: Convention) -> None:
        """A slow program's small sizes do not wait for its large ones."""
        known: dict[int, Judgement] = {}
        for sizes in _STAGES:
            terms = Terms(sizes, Task(wants_causes=False), convention)
            for judged in judge([name], terms, 1, self._cancelled):
                known |= {judgement.n: judgement for judgement in judged.sizes}
                self.judgements = [known[n] for n in sorted(known)]
        self.is_complete = True
