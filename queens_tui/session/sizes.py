"""An open program's verdict at each small N, worked out in a thread and in the sandbox."""

from threading import Event, Thread

from queens_tui.engine.phrases import Convention
from queens_tui.programs.judging.programs import LEETCODE_SIZES, Terms, judge
from queens_tui.programs.naming import ProgramName
from queens_tui.programs.verdicts import Judgement


class Sizes:
    def __init__(self, name: ProgramName, saved_at: int | None, convention: Convention) -> None:
        self.subject = name, saved_at
        self.judgements: list[Judgement] | None = None
        """None until they are known."""
        self._cancelled = Event()
        terms = Terms(LEETCODE_SIZES, convention=convention)
        Thread(target=self._judge, args=(name._replace(sandbox=True), terms), daemon=True).start()

    @property
    def first_failure(self) -> Judgement | None:
        return next((one for one in self.judgements or () if one.verdict.is_failure), None)

    def cancel(self) -> None:
        self._cancelled.set()

    def _judge(self, name: ProgramName, terms: Terms) -> None:
        for judged in judge([name], terms, 1, self._cancelled):
            self.judgements = list(judged.sizes)
