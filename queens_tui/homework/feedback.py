"""A page for one student: their verdicts, the cause, and the run at its first wrong step."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from html import escape
from io import BytesIO
from pathlib import Path
from string import Template
from time import monotonic

from msgspec.structs import replace

from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run, batches
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.export.page import write_page
from queens_tui.export.steps import Playback
from queens_tui.helpers.errors import QueensError, WouldReplaceError
from queens_tui.helpers.files import atomic_write, check_writable, make_folder
from queens_tui.helpers.text import CODE_NAME, printable
from queens_tui.homework.marks import Mark, file_stems, full_name
from queens_tui.homework.programs import StudentPrograms, mark, name_within
from queens_tui.programs.judging.programs import JudgedProgram
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.programs.watching.traced_solver import open_file
from queens_tui.view.scene import OverlayKind

_STEPS_BEFORE, _STEPS_AFTER = 1000, 200
_SECONDS = 10
_VERDICTS = {
    Verdict.TIMEOUT: "too slow",
    Verdict.UNSURE: "not decided",
    Verdict.GAVE_UP: "gave up",
    Verdict.SKIPPED: "not run",
}


class FeedbackFolder:
    def __init__(
        self, folder: Path, students: list[StudentPrograms], most: float, force: bool
    ) -> None:
        stems = file_stems([own.hand_in.student for own in students])
        self._paths = {
            own.hand_in: folder / f"{stem}.html" for own, stem in zip(students, stems, strict=True)
        }
        self._most, self._force, self.written = most, force, 0
        self.problems: list[str] = []
        """Why pages could not be written. That must not end the judging of a class."""
        make_folder(folder)
        for path in self._paths.values():
            try:
                check_writable(path, replace=force)
            except WouldReplaceError:
                raise
            except QueensError:
                continue  # Writing it will tell.

    def write(self, own: StudentPrograms, judged: Mapping[Path, JudgedProgram]) -> None:
        page = _page(own, judged, mark(own, judged), self._most)
        try:
            with atomic_write(self._paths[own.hand_in], replace=self._force) as stream:
                stream.write(page)
            self.written += 1
        except QueensError as error:
            self.problems.append(str(error))


def _page(
    own: StudentPrograms, judged: Mapping[Path, JudgedProgram], mark: Mark, most: float
) -> bytes:
    programs = {
        name_within(own.hand_in, file): judged[file] for file in own.programs if file in judged
    }
    name, points = _html(full_name(mark.student)), mark.points(most)
    score = (
        "Your teacher will decide your points."
        if points is None
        else f"{points} of {most:g} points"
    )
    parts = [f"<h1>{name}</h1>", f'<p class="score">{score}</p>']
    if own.hand_in.problem or not programs:
        parts.append(f"<p>What you handed in could not be judged: {_html(mark.reason)}.</p>")
    for source, program in programs.items():
        parts += _verdicts(source, program)
    for source, program in programs.items():
        if (failure := _worth_showing(program)) is not None:
            with suppress(QueensError, OSError):
                guide = _guide(source, program, failure)
                return _with_run(_section([*parts, *guide]), program, failure)
    return _template("feedback.html").substitute(title=name, section=_section(parts)).encode()


def _verdicts(source: str, program: JudgedProgram) -> Iterator[str]:
    yield f"<h2>{_html(source)}</h2><table><tr><th>N<th>Verdict<th>Why"
    for one in program.sizes:
        verdict = _VERDICTS.get(one.verdict, one.verdict)
        yield f'<tr><td>{one.n}<td class="{one.verdict}">{verdict}<td>{_sentence(one.problem)}'
    yield "</table>"
    if (failure := _worth_showing(program)) and failure.cause:
        yield f"<p><b>What went wrong at N = {failure.n}.</b> {_html(failure.cause)}</p>"


def _worth_showing(program: JudgedProgram) -> Judgement | None:
    """A run that broke a limit is not run again."""
    shown = [
        one for one in program.failures if one.cause or one.attacked or one.verdict is Verdict.WRONG
    ]
    # A cause that names a variable of the program helps most.
    return min(
        shown, key=lambda one: (not one.cause, "`" not in one.cause, one.n < 4), default=None
    )


def _guide(source: str, program: JudgedProgram, failure: Judgement) -> Iterator[str]:
    where = f"at step {failure.wrong_step:,}" if failure.wrong_step else "from its start"
    yield f"<h2>Your run at N = {failure.n}</h2><p>Here is {_html(source)} {where}. "
    yield "Step through it with the buttons below. With queens-tui installed, this opens it too:"
    own = replace(program, name=program.name._replace(path=source))
    yield f"</p><pre>{escape(printable(own.command(failure)))}</pre>"


def _with_run(preface: str, program: JudgedProgram, failure: Judgement) -> bytes:
    problem = Problem(failure.n, convention=program.terms.convention, any_n=not program.takes_n)
    solver = open_file(program.name._replace(sandbox=True), problem)
    step, deadline = failure.wrong_step or 0, monotonic() + _SECONDS
    with Run(RunSpec(solver, failure.seed, find_all=solver.finds_all)) as run:
        for _ in run.seeking(step + (_STEPS_AFTER if step else _STEPS_BEFORE)):
            if monotonic() > deadline:
                break
        if run.step < max(step, 1):
            raise QueensError("there is no step to show")
        overlay, page = OverlayKind(run.narrator.overlay), BytesIO()
        playback = Playback(run, batches(run, run.step), run.ending, overlay)
        first = max(0, step - _STEPS_BEFORE)
        write_page(page, playback, first=first, opening=step, preface=preface)
    return page.getvalue()


def _section(parts: list[str]) -> str:
    return _template("feedback_section.html").substitute(content="\n".join(parts))


def _template(name: str) -> Template:
    return Template(Path(__file__).with_name(name).read_text("utf-8"))


def _sentence(problem: str) -> str:
    """A problem that starts with a file's name keeps its case."""
    text = f"I{problem[1:]}" if problem.startswith(("it ", "its ")) else problem
    return _html(f"{text.rstrip('.')}.") if text else ""


def _html(text: str) -> str:
    return CODE_NAME.sub(r"<code>\1</code>", escape(printable(text)))
