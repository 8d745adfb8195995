"""What `check` prints for people."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from queens_tui.answers.checking.marking import CheckedBoard, CheckedFile
from queens_tui.answers.model import Student
from queens_tui.cli.reports.check_board import ASCII, UNICODE, board_lines, fits
from queens_tui.engine.phrases import By, Numbering
from queens_tui.helpers.text import listed, plural, printable

if TYPE_CHECKING:
    from queens_tui.answers.checking.sets import SetCheck

_SHOWN = 5
"""How many wrong, doubtful or repeated boards of one file are shown."""
_INDENT = "  "
_RIGHT, _WRONG, _UNSURE = "green", "red", "yellow"


def print_report(answers: Sequence[CheckedFile]) -> None:
    console = Console(highlight=False, soft_wrap=True)
    report = _Report(console, alone=len(answers) == 1)
    for answer in answers:
        _print(console, list(report.of_answer(answer)))
    if len(answers) > 1:
        _print(console, [Text(), _summary(answers)])


def _print(console: Console, lines: list[Text]) -> None:
    # Written here and not by Rich, so that no encoding and no closed pipe ends in a traceback.
    with console.capture() as capture:
        console.print(Text("\n").join(lines))
    encoding = console.encoding
    sys.stdout.write(capture.get().encode(encoding, "backslashreplace").decode(encoding))


class _Report:
    def __init__(self, console: Console, *, alone: bool) -> None:
        self._glyphs = UNICODE if console.encoding.startswith("utf") else ASCII
        self._coloured = console.color_system is not None and not console.no_color
        self._width = console.width if console.is_terminal else 200
        self._alone = alone

    def of_answer(self, answer: CheckedFile) -> Iterator[Text]:
        yield self._headline(answer)
        details = [*self._details(answer), *_passed_over(answer)]
        yield from (Text(_INDENT) + line if line else line for line in details)
        if len(details) > 1 and not self._alone:
            yield Text()

    def _headline(self, answer: CheckedFile) -> Text:
        if answer.skipped:
            sign, colour = "-", _UNSURE
        elif answer.unreadable:
            sign, colour = "?", _UNSURE
        elif answer.right:
            sign, colour = self._glyphs.right, _RIGHT
        else:
            sign, colour = self._glyphs.wrong, _WRONG
        name = printable(answer.source)
        line = Text.assemble((f"{sign} ", f"bold {colour}"), (name, "bold"), ": ")
        line.append(_outcome(answer), colour)
        if answer.boards:
            line.append(f"  ({_how_read(answer.boards)})", "dim")
        return line

    def _details(self, answer: CheckedFile) -> Iterator[Text]:
        if answer.is_class:
            yield from _students(answer)
        elif answer.unreadable and answer.boards:
            yield Text(printable(f"Cannot read {answer.unreadable}."), _UNSURE)
        if answer.set_check:
            yield from _set_details(answer.set_check, answer.boards)
        if len(answer.boards) == 1 and not answer.set_check:
            yield from self._of_board(answer.boards[0])
            return
        notable = [
            (place, mark)
            for place, mark in enumerate(answer.boards)
            if not mark.verdict.valid or mark.reading.doubt
        ]
        for place, mark in notable[:_SHOWN]:
            yield Text()
            name = _board_name(place, answer.boards).capitalize()
            name += _whose(mark.reading.student)
            yield Text.assemble((name, "bold"), f": {_board_outcome(mark)}")
            yield from self._of_board(mark)
        if len(notable) > _SHOWN:
            more = plural(len(notable) - _SHOWN, "more board")
            yield Text(f"{more} not shown; -o or --json lists every one.", "dim")

    def _of_board(self, mark: CheckedBoard) -> Iterator[Text]:
        board, verdict = mark
        if (self._alone or not verdict.valid) and fits(board.n, self._width):
            yield from board_lines(board, self._glyphs, coloured=self._coloured)
            if verdict.problems or board.doubt:
                yield Text()
        yield from map(Text, verdict.problems)
        if board.doubt:
            yield Text(printable(f"In doubt: {board.doubt}."), _UNSURE)


def _students(answer: CheckedFile) -> Iterator[Text]:
    """Every one of them, in the order of their list."""
    rows = [(part.line, _whose(part.student), part.problem, _UNSURE) for part in answer.malformed]
    for mark in answer.boards:
        colour = _RIGHT if mark.verdict.valid else _WRONG
        outcome = _board_outcome(mark) + (", in doubt" if mark.reading.doubt else "")
        rows.append((mark.reading.line, _whose(mark.reading.student), outcome, colour))
    for line, name, outcome, colour in sorted(rows):
        yield Text.assemble(f"Line {line}{name}: ", (printable(outcome), colour))


def _whose(student: Student | None) -> str:
    return printable(f" ({student.label[:60]})") if student and student.label else ""


def _passed_over(answer: CheckedFile) -> Iterator[Text]:
    for passed in answer.passed_over[:_SHOWN]:
        yield Text(printable(f"Passed over {passed}."), _UNSURE)
    if (more := len(answer.passed_over) - _SHOWN) > 0:
        yield Text(f"{more:,} more passed over; --json lists every one.", "dim")


def _outcome(answer: CheckedFile) -> str:
    if answer.skipped:
        return f"skipped: {answer.skipped}"
    if verdict := answer.set_check:
        noun = "class" if verdict.up_to_symmetry else "solution"
        total = plural(verdict.expected, noun, "classes" if verdict.up_to_symmetry else "")
        counts = (
            (verdict.missing, "missing"),
            (len(verdict.repeats), "repeated"),
            (verdict.invalid, "wrong"),
        )
        faults = [f"{count:,} {fault}" for count, fault in counts if count] or ["complete"]
        return f"{verdict.expected - verdict.missing:,} of {total}, {', '.join(faults)}"
    if not answer.boards:
        return printable(f"unreadable: {answer.unreadable}")
    if len(answer.boards) == 1 and not answer.unreadable:
        return _board_outcome(answer.boards[0])
    wrong = sum(not mark.verdict.valid for mark in answer.boards)
    boards = plural(len(answer.boards), "board")
    if answer.unreadable:
        boards = f"partly unreadable; {boards} read"
    return f"{boards}, {wrong:,} wrong" if wrong else f"{boards}, all right"


def _board_outcome(mark: CheckedBoard) -> str:
    if mark.verdict.valid:
        return "right"
    return f"wrong, {plural(mark.verdict.attacks, 'attack')}" if mark.verdict.attacks else "wrong"


def _how_read(marks: list[CheckedBoard]) -> str:
    sizes = [f"{n:,}" for n in sorted({mark.reading.n for mark in marks})]
    notations = list(dict.fromkeys(mark.reading.read_as for mark in marks))
    size = listed(sizes, "and") if len(sizes) < 4 else f"{sizes[0]} to {sizes[-1]}"
    return printable(f"N = {size}, read as {listed(notations[:4], 'and')}")


def _board_name(place: int, marks: list[CheckedBoard]) -> str:
    on_one_line = marks[0].reading.line == marks[-1].reading.line
    return f"board {place + 1:,}" + ("" if on_one_line else f" on line {marks[place].reading.line}")


def _set_details(verdict: "SetCheck", marks: list[CheckedBoard]) -> Iterator[Text]:
    if verdict.examples:
        # In the file's own numbers, so that its writer can search for them.
        base = int(bool(marks) and marks[0].reading.numbering is Numbering.FROM_1)
        by_columns = bool(marks) and marks[0].reading.by is By.COLUMNS
        which = "Missing" if verdict.missing == len(verdict.examples) else "Missing, for example"
        yield Text(f"{which} ({'rows' if by_columns else 'columns'} from {base}):")
        yield from (Text(f"{_INDENT}{[col + base for col in board]}") for board in verdict.examples)
    for place, first in islice(verdict.repeats.items(), _SHOWN):
        same = marks[place].reading.queens() == marks[first].reading.queens()
        relation = "repeats" if same else "is a rotation or reflection of"
        yield Text(
            f"{_board_name(place, marks).capitalize()} {relation} {_board_name(first, marks)}."
        )
    if len(verdict.repeats) > _SHOWN:
        yield Text(f"{plural(len(verdict.repeats) - _SHOWN, 'more repeat')} not shown.", "dim")


def _summary(everything: Sequence[CheckedFile]) -> Text:
    answers = [answer for answer in everything if not answer.skipped]
    results = Counter(
        "unreadable" if answer.unreadable else "right" if answer.right else "wrong"
        for answer in answers
    )
    parts = (
        Text(f"{results[result]:,} {result}", colour)
        for result, colour in (("right", _RIGHT), ("wrong", _WRONG), ("unreadable", _UNSURE))
        if results[result]
    )
    return Text.assemble((f"{plural(len(answers), 'answer')}: ", "bold"), Text(", ").join(parts))
