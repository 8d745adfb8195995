"""Watching a user's program or its trace: its saves, its lines and its first mistake."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Thread
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.events import NOWHERE
from queens_tui.engine.runs.run import Run
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural
from queens_tui.programs.plan import Plan
from queens_tui.programs.reports import Mistake
from queens_tui.programs.verdicts import Verdict
from queens_tui.programs.watching.file_solver import FileSolver
from queens_tui.programs.watching.narrator import LinesRun, ProgramNarrator
from queens_tui.programs.watching.traced_solver import TracedSolver
from queens_tui.traces.reading import TraceSolver
from queens_tui.view.compose import blaming
from queens_tui.view.frame import Frame
from queens_tui.view.masks import in_binary
from queens_tui.view.panels import CodeView

_NOTES = {Verdict.WRONG: "wrong answer", Verdict.GAVE_UP: "it gave up"}


class AnswerStatus(NamedTuple):
    """What can be said of a program in which no mistake is known."""

    note: str
    sentence: str


class Debugger:
    def __init__(self, run: Run) -> None:
        self._run, self._trace = run, run.solver if isinstance(run.solver, TraceSolver) else None
        self.file = run.solver if isinstance(run.solver, FileSolver) else None
        if self._trace:
            Thread(target=self._trace.look_for_mistake, daemon=True).start()
        self.program = run.solver if isinstance(run.solver, TracedSolver) else None
        self.read_at = self.saved_at()
        self._line: tuple[int, int] | None = None
        """A step, and how far the viewer has come through the lines that follow it."""
        self.stops_at_mistake = True
        """Whether playing is still to stop at the first mistake."""

    @property
    def was_saved(self) -> bool:
        return self.saved_at() not in (self.read_at, None)

    @property
    def mistake(self) -> Mistake | None:
        source = self.program or self._trace
        return source.mistake if source else None

    @property
    def answer_status(self) -> AnswerStatus:
        program = self.program
        if program is None:
            return AnswerStatus("", "No mistake is known in this run.")
        if program.final_report is None:
            if program.is_long:
                wait = "play it to near its end, or try a smaller N"
                return AnswerStatus(
                    "too long to judge", f"It runs too long to be judged yet: {wait}."
                )
            return AnswerStatus("", "It is still running, so its answer is not known yet.")
        judgement = program.final_report.judgement
        if judgement.verdict is Verdict.RIGHT:
            right = f"answer is right at N = {judgement.n}"
            if remark := program.final_report.remark:
                return AnswerStatus(f"its {right}, but not for LeetCode", f"Its {right}. {remark}")
            return AnswerStatus(
                f"its {right}", f"Its {right}.{' Try other seeds too.' * judgement.uses_random}"
            )
        note = _NOTES.get(judgement.verdict, "its answer is not judged")
        said = f"No step is known to be a mistake, but {judgement.problem}."
        if judgement.verdict is Verdict.GAVE_UP and judgement.attacked:
            said += " If it takes that board for a solution, check how it counts attacks."
        return AnswerStatus(note, said)

    @property
    def failing_end(self) -> int | None:
        """The last step of a program that has failed."""
        report = self.program.final_report if self.program else None
        return report.steps if report and report.judgement.verdict.is_failure else None

    @property
    def doubt(self) -> str:
        board_report = self.program.board_report if self.program else None
        return board_report.doubt if board_report else ""

    def step_line(self, by: int) -> None:
        """The board moves on with the line that changes it."""
        run, narrator = self._run, self._run.narrator
        if not isinstance(narrator, ProgramNarrator):
            raise QueensError("only a program steps by line: a generator or a trace has no lines")
        index = self._index() + by
        if index < -1 and run.step:
            index = len(narrator.lines_before(run.event).lines) - 2
            for _ in run.seeking(run.step - 1):
                pass
        elif by > 0 and run.peek() and index >= len(self._lines_ahead().lines) - 1:
            run.advance(1)
            index = -1
        self._line = run.step, max(-1, min(index, len(self._lines_ahead().lines) - 1))

    def running_to(self, line: int, on_miss: Callable[[], None]) -> Iterator[None]:
        """On to the next time that a line has run. If it never does, back to where it was."""
        run, narrator = self._run, self._run.narrator
        if not isinstance(narrator, ProgramNarrator):
            raise QueensError("only a program runs to a line: a generator or a trace has no lines")
        if not 0 <= line < len(narrator.pseudocode):
            raise QueensError(f"there is no line {line + 1:,}")

        def running() -> Iterator[None]:
            origin, first = (run.step, self._index()), self._index() + 1
            while True:
                while not (run.peek() or run.finished):
                    yield
                ahead = enumerate(self._lines_ahead().lines)
                found = next((at for at, ran in ahead if at >= first and ran.line == line), None)
                if found is not None:
                    self._line = run.step, found
                    return
                if not run.advance(1):
                    break
                first = 0
                yield
            yield from run.seeking(origin[0])
            self._line = origin
            on_miss()

        self.stops_at_mistake = False
        return running()

    def leave_lines(self) -> None:
        self._line = None

    def annotate(self, frame: Frame) -> Frame:
        """The frame with the line that the viewer is on, or with the squares of the mistake."""
        frame = self._at_its_place(frame)
        if not self.program:
            return frame
        names = frame.spec.solver.problem.names
        return _with_code(
            frame,
            lambda view: replace(view, variables=in_binary(view.variables, view.lines, names)),
        )

    def _at_its_place(self, frame: Frame) -> Frame:
        index, mistake, names = self._index(), self.mistake, frame.spec.solver.problem.names
        if index >= 0 and index < len((ahead := self._lines_ahead()).lines):
            assert self.file
            return _at_line(frame, ahead, index, self.file.plan)
        frame = self._with_verdict(frame)
        if (
            self.program
            and mistake
            and mistake.step == frame.stats.steps
            and mistake.line != NOWHERE
        ):
            frame = _with_code(frame, lambda view: replace(view, lit=mistake.line, run=()))
        if mistake and mistake.squares and mistake.step == frame.stats.steps and not frame.answer:
            scene = blaming(frame.scene, list(map(names.seen, mistake.squares)))
            frame = replace(frame, scene=scene)
            if self._trace:
                return replace(frame, warning=mistake.sentence, status=Verdict.WRONG.value)
            return _blaming(frame, *mistake.stale) if mistake.stale else frame
        return frame

    def _with_verdict(self, frame: Frame) -> Frame:
        """A wrong program is called so at its mistake and at its end, whatever is on its board."""
        final_report = self.program.final_report if self.program else None
        if final_report is None:
            return frame
        mistake, step = final_report.trace.mistake, frame.stats.steps
        if (final_report.crashed and frame.ending) or (mistake and mistake.crash):
            return frame
        wrong = mistake or final_report.judgement.verdict is Verdict.WRONG
        if wrong and (frame.ending or (mistake and mistake.step == step)):
            return replace(frame, status=Verdict.WRONG.value, ending=self._run.ending)
        return frame

    def _index(self) -> int:
        return self._line[1] if self._line and self._line[0] == self._run.step else -1

    def _lines_ahead(self) -> LinesRun:
        run, narrator = self._run, self._run.narrator
        assert isinstance(narrator, ProgramNarrator)
        following = run.peek()
        return narrator.lines_before(following[0]) if following else narrator.lines_after(run.event)

    def saved_at(self) -> int | None:
        with suppress(OSError):
            return self.file.path.stat().st_mtime_ns if self.file else None
        return None


def _blaming(frame: Frame, name: str, member: str) -> Frame:
    """Only the stale variable is lit, which also keeps it in view."""

    def lit(view: CodeView) -> CodeView:
        variables = [
            one._replace(lit=((member or one.value) if one.name == name else ""), refuses=True)
            for one in view.variables
        ]
        return replace(view, variables=variables)

    return _with_code(frame, lit)


def _with_code(frame: Frame, change: Callable[[CodeView], CodeView]) -> Frame:
    views = {key: change(view) for key, view in frame.panels.items() if isinstance(view, CodeView)}
    return replace(frame, panels=frame.panels | views)


def _at_line(frame: Frame, ahead: LinesRun, index: int, plan: Plan) -> Frame:
    line, calls, variables, printed = ahead.lines[index]
    shown = CodeView(frame.spec.solver.pseudocode, line, (), variables, calls, printed, True)
    code = "".join(frame.spec.solver.pseudocode[line : line + 1]).strip()
    sentence = f"{plan.place(line).capitalize()} has run: {code}"
    if ahead.skipped and not index:
        sentence = f"After {plural(ahead.skipped, 'line')} that were not kept: {sentence}"
    frame = _with_code(frame, lambda _: shown)
    return replace(frame, sentence=sentence, warning="", ending=None, status="paused")
