"""Watching a user's file: its saves and, if it is a traced program, its lines and first mistake."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.outside.parent_program import ProgramSolver
from queens_tui.engine.outside.parent_solver import FileSolver
from queens_tui.engine.outside.program_narrator import LinesRun, ProgramNarrator
from queens_tui.engine.outside.reports import Candidate, Fault
from queens_tui.engine.outside.verdicts import Verdict
from queens_tui.engine.runs.run import Run
from queens_tui.engine.view.frame import Frame
from queens_tui.engine.view.panels import CodeView
from queens_tui.errors import QueensError
from queens_tui.text import plural

_NOTES = {Verdict.WRONG: "wrong answer", Verdict.GAVE_UP: "it gave up"}


class Standing(NamedTuple):
    """What can be said of a program in which no mistake is known."""

    note: str
    sentence: str


class Debugger:
    def __init__(self, run: Run) -> None:
        assert isinstance(run.solver, FileSolver)
        self._run, self._path = run, run.solver.path
        self._program = run.solver if isinstance(run.solver, ProgramSolver) else None
        self._read_at = self._saved_at()
        self._line: tuple[int, int] | None = None
        """A step, and how far the viewer has come through the lines that follow it."""
        self.awaits_fault = True
        """Whether playing is still to stop at the first mistake."""

    @property
    def was_saved(self) -> bool:
        return self._saved_at() not in (self._read_at, None)

    @property
    def traced(self) -> bool:
        return self._program is not None

    @property
    def fault(self) -> Fault | None:
        return self._program.fault if self._program else None

    @property
    def standing(self) -> Standing:
        program = self._program
        if program is None:
            return Standing("", "No mistake is known in this run.")
        if program.closing is None:
            if program.is_long:
                wait = "play it to near its end, or try a smaller N"
                return Standing("too long to judge", f"It runs too long to be judged yet: {wait}.")
            return Standing("", "It is still running, so its answer is not known yet.")
        ruling = program.closing.ruling
        if ruling.verdict is Verdict.RIGHT:
            right = f"answer is right at N = {ruling.n}"
            others = "sizes and seeds" if ruling.drew else "sizes"
            return Standing(f"its {right}", f"Its {right}. Try other {others} too.")
        note = _NOTES.get(ruling.verdict, "its answer is not judged")
        return Standing(note, f"No step is known to be a mistake, but {ruling.problem}.")

    @property
    def fixed_n(self) -> str:
        return self._program.fixed_n if self._program else ""

    @property
    def candidates(self) -> Sequence[Candidate]:
        return self._program.candidates if self._program else ()

    @property
    def doubt(self) -> str:
        finding = self._program.finding if self._program else None
        return finding.doubt if finding else ""

    def with_board(self, expression: str) -> str:
        assert self._program
        return self._program.with_board(expression)

    def step_line(self, by: int) -> None:
        """The board moves on with the line that changes it."""
        run, narrator = self._run, self._run.narrator
        if not isinstance(narrator, ProgramNarrator):
            raise QueensError("only a program that is watched as it stands steps by line")
        index = self._index() + by
        if index < -1 and run.step:
            index = len(narrator.lines_before(run.event).lines) - 2
            for _ in run.seeking(run.step - 1):
                pass
        elif by > 0 and run.peek() and index >= len(self._lines_ahead().lines) - 1:
            run.advance(1)
            index = -1
        self._line = run.step, max(-1, min(index, len(self._lines_ahead().lines) - 1))

    def leave_lines(self) -> None:
        self._line = None

    def annotate(self, frame: Frame) -> Frame:
        """The frame with the line that the viewer is on, or with the squares of the mistake."""
        index, fault, names = self._index(), self.fault, frame.spec.solver.problem.names
        if index >= 0 and index < len((ahead := self._lines_ahead()).lines):
            return _at_line(frame, ahead, index)
        frame = self._with_verdict(frame)
        if fault and fault.squares and fault.step == frame.stats.steps and not frame.answer:
            square, *queens = map(names.seen, fault.squares)
            reasons = tuple((queen, square) for queen in queens if _in_line(queen, square))
            gone = next((queen for queen in queens if queen not in frame.scene.queens), None)
            scene = replace(frame.scene, selected=square, reasons=reasons)
            frame = replace(frame, scene=replace(scene, origin=gone) if gone else scene)
            return _blaming(frame, *fault.stale) if fault.stale else frame
        return frame

    def _with_verdict(self, frame: Frame) -> Frame:
        """A wrong program is called so at its mistake and at its end, whatever is on its board."""
        closing = self._program.closing if self._program else None
        if closing is None or (closing.fault and closing.fault.crash):
            return frame
        fault, step = closing.fault, frame.stats.steps
        wrong = fault or closing.ruling.verdict is Verdict.WRONG
        if wrong and (frame.ending or (fault and fault.step == step)):
            return replace(frame, status=Verdict.WRONG.value, ending=self._run.ending)
        return frame

    def _index(self) -> int:
        return self._line[1] if self._line and self._line[0] == self._run.step else -1

    def _lines_ahead(self) -> LinesRun:
        run, narrator = self._run, self._run.narrator
        assert isinstance(narrator, ProgramNarrator)
        following = run.peek()
        return narrator.lines_before(following[0]) if following else narrator.lines_after(run.event)

    def _saved_at(self) -> int | None:
        with suppress(OSError):
            return self._path.stat().st_mtime_ns
        return None


def _blaming(frame: Frame, name: str, member: str) -> Frame:
    """Only the stale variable is lit, which also keeps it in view."""

    def lit(view: CodeView) -> CodeView:
        variables = [
            one._replace(lit=(member or one.value) * (one.name == name), refuses=True)
            for one in view.variables
        ]
        return replace(view, variables=variables)

    panels = {
        key: lit(view) if isinstance(view, CodeView) else view for key, view in frame.panels.items()
    }
    return replace(frame, panels=panels)


def _at_line(frame: Frame, ahead: LinesRun, index: int) -> Frame:
    line, calls, variables, printed = ahead.lines[index]
    shown = CodeView(frame.spec.solver.pseudocode, line, (), variables, calls, printed, True)
    panels = {
        key: shown if isinstance(view, CodeView) else view for key, view in frame.panels.items()
    }
    code = "".join(frame.spec.solver.pseudocode[line : line + 1]).strip()
    skipped = f"After {plural(ahead.skipped, 'line')} that were not kept: "
    sentence = skipped * bool(ahead.skipped and not index) + f"Line {line + 1} has run: {code}"
    return replace(
        frame, panels=panels, sentence=sentence, warning="", ending=None, status="paused"
    )


def _in_line(one: tuple[int, int], other: tuple[int, int]) -> bool:
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    return one != other and (down == across or not down or not across)
