"""The board in each student's cell."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from queens_tui.answers.classlists.sheets import A_DATE, SheetRow
from queens_tui.answers.classlists.tables import Submission, submissions_in
from queens_tui.answers.model import Hints, Malformed, PassedOver, Reading, excerpt
from queens_tui.answers.notations.choosing import uses_each_column
from queens_tui.answers.notations.page import SMALLEST_PUZZLE
from queens_tui.answers.notations.scanning import scan_text
from queens_tui.helpers.errors import QueensError

_DATE = re.compile(r"\d\d?([-/.])\d\d?\1\d{4}|\d{4}-\d\d-\d\d|\d\d?-[A-Z][a-z]{2}(?:-\d\d)?")


def read_class_list(
    rows: Iterator[SheetRow], hints: Hints, *, is_sheet: bool
) -> list[Reading | Malformed | PassedOver]:
    """At least one item for each row; or none at all, if the rows are not students."""

    @cache
    def read(text: str) -> list[Reading | Malformed]:
        try:
            contents = scan_text(text, hints)
        except QueensError:
            return []
        boards = contents.boards
        if passed := contents.passed_over:
            doubt = f"its cell also holds {excerpt(passed[0].text)}, which was passed over"
            boards = [board.with_doubt(doubt) for board in boards]
        return [*boards, *contents.malformed]

    def is_board(text: str) -> bool:
        """A number must use each digit once, as no year or mark does."""
        boards = [
            one for one in read(text) if isinstance(one, Reading) and one.n >= SMALLEST_PUZZLE
        ]
        sure = [one for one in boards if "nothing calls" not in (one.doubt or "")]
        return any(uses_each_column(one) or not text.strip().isdecimal() for one in sure)

    found = submissions_in(rows, is_board, hints.column, is_sheet=is_sheet)
    items: list[Reading | Malformed | PassedOver] = [i for i in found if isinstance(i, PassedOver)]
    # The column itself calls whatever stands in it an answer.
    answers = [
        (one, read(one.text) or read(f"answer: {one.text}"))
        for one in found
        if isinstance(one, Submission)
    ]
    sizes = Counter(one.n for _, boards in answers for one in boards if isinstance(one, Reading))
    usual = hints.n or max(sizes, key=lambda n: (sizes[n], n), default=0)
    for (student, line, text, problem), boards in answers:
        if problem := problem or _why_no_board(text, boards, usual):
            items.append(Malformed(line, problem, student))
        else:
            items += [replace(board, line=line, student=student) for board in boards]
    return items


def _why_no_board(text: str, boards: list[Reading | Malformed], usual: int) -> str:
    """A cell that is far too short is a mark or a slip, and must not pass as a tiny board."""
    if not text:
        return "no board is given"
    if _DATE.fullmatch(text):
        return A_DATE
    if len(text) == usual - 1 > 2 and sorted(text) == list("123456789"[: usual - 1]):
        return f"{excerpt(text)} is short: a spreadsheet may have dropped a first 0"
    smallest = min(usual if usual > 1 else 2, SMALLEST_PUZZLE if text.isdecimal() else 2)
    if not boards or any(isinstance(one, Reading) and one.n < smallest for one in boards):
        return f"{excerpt(text)} is not a board"
    return ""
