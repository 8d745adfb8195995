"""What `check --key` prints and saves."""

from collections.abc import Sequence
from pathlib import Path

from queens_tui.answers.reading.loading import source_of
from queens_tui.cli.marking import MarkingOptions, save_gradebook, save_marks, summary, table
from queens_tui.cli.output import Destination, note, print_json
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed, printable
from queens_tui.homework.marks import full_name
from queens_tui.homework.worksheets.key import load_key
from queens_tui.homework.worksheets.line import looks_like_line
from queens_tui.homework.worksheets.marking import MarkedSheet, mark_responses
from queens_tui.homework.worksheets.responses import responses_in


def report_sheets(
    arguments: Sequence[str],
    key_path: Path,
    column: str | None,
    encoding: str | None,
    marking: MarkingOptions,
    output: Destination,
    as_json: bool,
) -> int:
    key, gradebook = load_key(key_path), marking.prepare("check", output)
    own = [path for path in (key_path, marking.gradebook, output.path) if path]
    responses = [one for text in arguments for one in responses_in(text, column, encoding, own)]
    if all(one.is_unnamed and not (one.problem or looks_like_line(one.text)) for one in responses):
        where = listed(map(source_of, arguments))
        raise QueensError(f"there is no answer line in {where}: one starts with NQ-")
    marked = mark_responses(responses, key)
    marks, total = [one.mark for one in marked], len(key.sheets[0].questions)
    handed_in = [one.mark for one in marked if one.handed_in]
    counts = [[None if one.mark.share is None else total - len(one.wrong)] for one in marked]
    if as_json:
        students = [
            {**one.mark.record(marking.most), "questions_right": right, "wrong": _wrong(one)}
            for one, (right,) in zip(marked, counts, strict=True)
        ]
        print_json({"questions": total, "students": students})
    else:
        _print([one for one in marked if one.handed_in], marking.most, total)
    if output.path and gradebook:
        save_gradebook(gradebook, handed_in, marking.most, output)
    elif output.path:
        save_marks(marks, marking.most, ["questions right"], counts, output)
    if by_line := [full_name(sheet.mark.student) for sheet in marked if sheet.known_by_line]:
        note(f"Known only by the line, which another may have copied: {'; '.join(by_line)}")
    if absent := [full_name(one.mark.student) for one in marked if not one.handed_in]:
        note(f"No answer line from: {'; '.join(absent)}")
    note(summary(handed_in))
    return 0 if all(mark.right for mark in handed_in) else 1


def _wrong(sheet: MarkedSheet) -> list[dict[str, object]]:
    return [{"question": number, "reason": why} for number, why in sheet.wrong.items()]


def _print(marked: Sequence[MarkedSheet], most: float, total: int) -> None:
    counts = (
        ["not marked" if one.mark.share is None else f"{total - len(one.wrong)} of {total}"]
        for one in marked
    )
    lines = list(table([one.mark for one in marked], most, ["right"], counts))
    for mark, wrong in ((one.mark, one.wrong) for one in marked):
        if mark.reason:
            lines += ["", f"{full_name(mark.student)}: {'' if wrong else mark.reason}".rstrip()]
            lines += [f"  Question {number}: {why}" for number, why in wrong.items()]
    print(*map(printable, lines), sep="\n", flush=True)
