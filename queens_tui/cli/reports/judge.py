"""What `judge` prints and saves."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from queens_tui.cli import marking
from queens_tui.helpers.text import plural
from queens_tui.homework.marks import Mark, full_name
from queens_tui.homework.programs import StudentPrograms
from queens_tui.programs.judging.programs import JudgedProgram

COLUMNS = "source", "n", "verdict", "problem", "seconds", "command", "gave", "cause"


class _Named(NamedTuple):
    source: str
    program: JudgedProgram
    is_copy: bool
    """No command can open a temporary copy."""


class JudgedClass(NamedTuple):
    students: Sequence[StudentPrograms]
    judged: Mapping[Path, JudgedProgram]
    marks: Sequence[Mark]

    def programs(self, students: Sequence[StudentPrograms] = ()) -> list[_Named]:
        return [
            _Named(source, self.judged[file], own.hand_in.is_copy)
            for own in students or self.students
            for file, source in own.programs.items()
            if file in self.judged
        ]

    def sizes(self) -> list[int]:
        return sorted({one.n for program in self.judged.values() for one in program.sizes})


def record(results: JudgedClass, most: float, left_out: Mapping[str, str]) -> dict[str, object]:
    return {
        "programs": [
            {"source": one.source, "right": one.program.right, "sizes": list(_sizes_of(one))}
            for one in results.programs()
        ],
        "students": [
            {**mark.record(most), "sources": list(own.programs.values()), "late": own.hand_in.late}
            for own, mark in zip(results.students, results.marks, strict=True)
        ],
        "left_out": [{"source": name, "reason": why} for name, why in left_out.items()],
    }


def rows(results: JudgedClass) -> Iterator[list[object]]:
    return ([one.source, *size.values()] for one in results.programs() for size in _sizes_of(one))


def _sizes_of(named: _Named) -> Iterator[dict[str, object]]:
    program = named.program
    for one in program.sizes:
        can_open = one in program.failures and not named.is_copy
        yield {
            "n": one.n,
            "verdict": one.verdict,
            "problem": one.problem or None,
            "seconds": round(one.seconds, 4),
            "command": program.command(one) if can_open else None,
            "gave": program.gave(one),
            "cause": one.cause or None,
        }


def table(results: JudgedClass) -> Iterator[str]:
    """A verdict for each program and size, and then each program's first failure and skip."""
    sizes, programs = results.sizes(), results.programs()
    width = max([len("program"), *(len(one.source) for one in programs)])

    def row(first: str, gave: str, cells: Sequence[str]) -> str:
        return "  ".join(
            [first.ljust(width), gave.ljust(5), *(cell.ljust(7) for cell in cells)]
        ).rstrip()

    yield row("program", "gave", [f"N = {n}" for n in sizes])
    for one in programs:
        yield row(one.source, _gave([one]) or "-", _verdicts([one], sizes))
    for source, program, _ in programs:
        if program.failures or program.skips:
            yield ""
        # One that costs points is told before one that is only unsure.
        for failure in sorted(program.failures, key=lambda one: not one.verdict.is_failure)[:1]:
            yield f"{source}, N = {failure.n}: {failure.problem}"
            if failure.cause:
                yield f"  {failure.cause}"
            yield f"  {program.command(failure)}"
        for skip in program.skips[:1]:
            yield f"{source}, skipped: {skip.problem}"
    for own in results.students:
        if own.hand_in.problem:
            yield from ("", f"{own.hand_in.path} was not run: {own.hand_in.problem}")
    if any(one.program.may_be_local_search for one in programs):
        yield ""
        yield "A local search may rightly end without a solution. To mark its method, use --as."


def details(results: JudgedClass) -> tuple[list[str], list[list[str]]]:
    """The headings of what is told of each student beside their points, and its rows."""
    sizes, cells = results.sizes(), []
    for own in results.students:
        programs, late = results.programs([own]), "late" if own.hand_in.late else ""
        sources = "; ".join(own.programs.values())
        cells.append([late, _gave(programs), *_verdicts(programs, sizes), sources])
    return ["late", "gave", *(f"N = {n}" for n in sizes), "sources"], cells


def by_student(results: JudgedClass, most: float) -> Iterator[str]:
    headings, cells = details(results)
    shown = slice(0 if any(own.hand_in.late for own in results.students) else 1, -1)
    yield from marking.table(results.marks, most, headings[shown], (row[shown] for row in cells))
    for mark in results.marks:
        if mark.reason:
            yield from ("", f"{full_name(mark.student)}: {mark.reason}")


def _gave(programs: Sequence[_Named]) -> str:
    forms = (one.program.gave(size) for one in programs for size in reversed(one.program.sizes))
    return next(filter(None, forms), "")


def _verdicts(programs: Sequence[_Named], sizes: Sequence[int]) -> list[str]:
    """Where a student's programs differ, each of their verdicts."""
    judgements = [size for one in programs for size in one.program.sizes]
    return ["/".join(dict.fromkeys(one.verdict for one in judgements if one.n == n)) for n in sizes]


def summary(results: JudgedClass) -> str:
    judged = results.judged.values()
    right, undecided = sum(one.right for one in judged), sum(one.undecided for one in judged)
    apart = f"; {undecided:,} could not be judged, and a person must decide" if undecided else ""
    return f"{right:,} of {plural(len(judged), 'program')} right{apart}."
