"""Marks for programs: which are whose, and what their verdicts are worth."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from queens_tui.answers.model import Student
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import unreadable
from queens_tui.helpers.text import listed
from queens_tui.homework.hand_ins import Collector, HandIn, is_download
from queens_tui.homework.marks import Mark, file_stems
from queens_tui.programs.judging.finding import TEST, USED, sort_out
from queens_tui.programs.judging.programs import JudgedProgram
from queens_tui.programs.language import SUFFIXES
from queens_tui.programs.naming import ProgramName
from queens_tui.programs.plan import Plan, Sizing
from queens_tui.programs.planning import UNCALLED
from queens_tui.programs.starting import code_of, plan_of
from queens_tui.programs.verdicts import Verdict

_NAMED_FILES = 4
_Found = list[tuple[HandIn, list[Path]]]


class StudentPrograms(NamedTuple):
    hand_in: HandIn
    programs: dict[Path, str]
    """Each with what reports call it."""

    def program_name(self, file: Path, entry: str) -> ProgramName:
        """A lone file lies among those of the teacher and the class, so it gets only its code."""
        return ProgramName(str(file), entry, whole_folder=len(self.hand_in.files()) > 1)


class Class(NamedTuple):
    students: list[StudentPrograms]
    left_out: dict[str, str]
    """What is no program, each with why."""


def gather(paths: Sequence[Path], scratch: Path, by_student: bool) -> Class:
    """Unless `by_student`, no zip is opened, and a folder with no program is left out."""
    collector, found = Collector(scratch, by_student), _Found()
    left_out, taken, used = collector.left_out, set[Path](), dict[Path, HandIn]()
    for path in paths:
        within = _within(path, collector)
        used |= {one.path: one for one, reasons in within if reasons.get(one.path) == USED}
        for hand_in, reasons in within:
            programs = [file for file, why in reasons.items() if not (why or file in taken)]
            is_part = any(why in ("", USED) for why in reasons.values())
            if programs or (by_student and hand_in.path.is_dir() and not is_part):
                found.append((hand_in, programs))
                taken.update(programs)
            if not (hand_in.is_copy and hand_in.path.is_dir()):
                named = {file.name if hand_in.is_copy else str(file): file for file in reasons}
                left_out |= {name: reasons[file] for name, file in named.items() if reasons[file]}
        if not any(one.system or not all(reasons.values()) for one, reasons in within):
            tests = any(TEST in reasons.values() for _, reasons in within)
            others = ", other than tests and their helpers" if tests else ""
            causes = "".join(f"; {one.problem}" for one, _ in within[:1] if one.problem)
            raise QueensError(f"there is no {listed(SUFFIXES)} file in {path}{others}{causes}")
    owners = {hand_in.path.resolve() for hand_in, programs in found if programs}
    found = [(_apart(hand_in, programs, owners), programs) for hand_in, programs in found]
    if by_student and len(found) > 1:
        found = _unless_borrowed(found, used)
        taken.update(file for _, programs in found for file in programs)
    stems = file_stems([hand_in.student for hand_in, _ in found])
    students = [
        StudentPrograms(hand_in, {file: _source(hand_in, stem, file) for file in programs})
        for (hand_in, programs), stem in zip(found, stems, strict=True)
    ]
    return Class(students, {name: why for name, why in left_out.items() if Path(name) not in taken})


def _apart(hand_in: HandIn, programs: list[Path], owners: set[Path]) -> HandIn:
    """With a problem, if a program in a student's folder includes a file of another student."""
    own = hand_in.path.resolve()
    for program in programs if own.is_dir() else ():
        with suppress(QueensError):  # Judging it will tell.
            for file in map(Path.resolve, code_of(program)[1:]):
                if not (file.is_relative_to(own) or owners.isdisjoint([file, *file.parents])):
                    return hand_in._replace(problem=f"it uses {file.name} of another student")
    return hand_in


def _whole_search_in(file: Path) -> Plan | None:
    """Its plan, if it is a whole search that takes N."""
    with suppress(QueensError):  # Judging its users will tell.
        plan = plan_of(file)[1]
        is_run = plan.sizing is not Sizing.OWN and UNCALLED not in plan.guesses
        searches = plan.entry.rpartition(".")[2] in plan.searches if plan.call else plan.searches
        return plan if plan.yields_events or (is_run and searches) else None
    return None


def _searches_only_by(user: Path, other: Plan | None) -> bool:
    with suppress(QueensError):  # Judging it will tell.
        return other is not None and plan_of(user)[1].searches <= other.searches
    return False


def _unless_borrowed(found: _Found, used: Mapping[Path, HandIn]) -> _Found:
    """A loose file may be a student's if only one uses it, or if it does another's searching."""
    uses: dict[Path, list[Path]] = {}
    for hand_in, _ in found:
        with suppress(QueensError):  # Judging it will tell.
            files = code_of(hand_in.path)[1:] if hand_in.path.is_file() else []
            loose = (file for file in files if file.parent == hand_in.path.parent)
            uses[hand_in.path] = [file for file in loose if file.suffix.lower() in SUFFIXES]
    users = Counter(file for files in uses.values() for file in files)
    plans = {file: _whole_search_in(file) for file in users if file in used}
    checked, authors = [], {}
    for hand_in, programs in found:
        for file in uses.get(hand_in.path, ()):
            if is_search := _searches_only_by(hand_in.path, plans.get(file)):
                authors[file] = used[file], [file]
            if is_search or users[file] == 1:
                doubt = f"it uses {file.name}, which may be another student's"
                hand_in = hand_in._replace(problem=f"{doubt}: if not, put the two in a folder")
        checked.append((hand_in, programs))
    return [*checked, *authors.values()]


def _within(path: Path, collector: Collector) -> list[tuple[HandIn, dict[Path, str]]]:
    """Each hand-in's files, with the reason why any is no program."""
    try:
        path.stat()
    except OSError as error:
        raise unreadable(path, error) from None
    if not (path.is_dir() or is_download(path)):
        return [(HandIn(Student(path.stem), path), {path: ""})]
    hand_ins = collector.hand_ins(path)
    # A file that lies among the students' folders may import from any of them.
    shared = {one.path.parent for one in hand_ins if one.path.is_file()}
    reasons = {file: why for folder in shared for file, why in sort_out(folder).items()}
    return [
        (one, {file: why for file, why in reasons.items() if file.is_relative_to(one.path)})
        if one.path.parent in shared
        else (one, sort_out(one.path))
        for one in hand_ins
    ]


def _source(hand_in: HandIn, stem: str, file: Path) -> str:
    if not hand_in.is_copy:
        return str(file)
    return file.name if file == hand_in.path else f"{stem}/{name_within(hand_in, file)}"


def name_within(hand_in: HandIn, file: Path) -> str:
    return file.name if file == hand_in.path else file.relative_to(hand_in.path).as_posix()


def mark(own: StudentPrograms, judged: Mapping[Path, JudgedProgram]) -> Mark:
    hand_in = own.hand_in

    def marked(share: float | None, reason: str) -> Mark:
        return Mark(hand_in.student, share, reason, hand_in.system)

    if hand_in.problem or not own.programs:
        return marked(None, hand_in.problem or _no_program(hand_in))
    if not all(file in judged for file in own.programs):
        return marked(None, "it was not judged, since judging was interrupted")
    shares = {file: share_of(judged[file]) for file in own.programs}
    if len(set(shares.values())) > 1:
        each = (f"{name_within(hand_in, file)} {_standing(judged[file])}" for file in shares)
        return marked(None, f"it has several programs, and they differ: {'; '.join(each)}")
    first = next(iter(own.programs))
    return marked(shares[first], _first_fault(judged[first]))


def share_of(program: JudgedProgram) -> float | None:
    if program.right:
        return 1
    verdicts = [one.verdict for one in program.sizes if one.n in program.terms.sizes]
    right, skipped = verdicts.count(Verdict.RIGHT), verdicts.count(Verdict.SKIPPED)
    if program.undecided or Verdict.UNSURE in verdicts or (right and skipped):
        return None
    return right / len(verdicts)


def _standing(program: JudgedProgram) -> str:
    if share_of(program) is None:
        return "cannot be judged"
    right = sum(one.verdict is Verdict.RIGHT for one in program.sizes)
    return "is right" if program.right else f"is right at {right} of {len(program.sizes)} sizes"


def _first_fault(program: JudgedProgram) -> str:
    unsure = [one for one in program.failures if one.verdict is Verdict.UNSURE]
    fault = next(iter([] if program.right else unsure or program.failures or program.skips), None)
    if fault is None:
        return ""
    cause = f" {fault.cause}" if fault.cause else ""
    return f"At N = {fault.n}: {fault.problem.rstrip('.')}.{cause}"


def _no_program(hand_in: HandIn) -> str:
    names = [name_within(hand_in, file) for file in hand_in.files()]
    more = [f"{len(names) - _NAMED_FILES:,} more"] if len(names) > _NAMED_FILES else []
    held = listed([*names[:_NAMED_FILES], *more], "and") if names else ""
    return f"it has no program, only {held}" if held else "it has no file"
