"""Saying what was found in a program."""

import re
from collections.abc import Sequence

from queens_tui.engine.phrases import By, Convention, Numbering
from queens_tui.helpers.text import listed, plural, printable
from queens_tui.programs.analysis.candidates import Candidate, Variable
from queens_tui.programs.analysis.detection import Detection, SearchKind
from queens_tui.programs.analysis.layouts import BestOfMany, Matrix, Squares, Taken
from queens_tui.programs.analysis.records import RETURNED, Record
from queens_tui.programs.plan import Plan, SourceFacts
from queens_tui.programs.reports import BoardOption, BoardReport

_ROW, _COLUMN = re.compile(r"r|.*row.*", re.I), re.compile(r"c|.*col.*", re.I)
_COLLECTION = list, tuple, set, dict
_LOOKED_FOR = (
    "a list or dict of positions, a matrix, row strings, a list of squares, "
    "or a set or bit mask of columns"
)


def describe(
    detection: Detection,
    doubt: str,
    by: By | None,
    preferred: Convention,
    plan: Plan,
    shows_tries: bool,
) -> BoardReport:
    candidate, layout = detection.candidate, detection.candidate.layout
    from_1 = layout.base and preferred.labels is Numbering.FROM_0
    convention = preferred.unless(by, Numbering.FROM_1 if from_1 else None)
    what = _named(candidate.variable)
    if isinstance(layout, Taken):
        what += ", which holds the columns that are in use"
    elif isinstance(layout, BestOfMany):
        what = f"the best board in {what}"
    line, other = ("row", "columns") if convention.by is By.ROWS else ("column", "rows")
    sentence = f"The board may be {what}, but {doubt}." if doubt else f"Watching {what}."
    has = "is taken to have" if by is None else "has"
    sentence += f" The board {has} one queen in each {line}, counted from {layout.base}."
    if by is None:
        sentence += f" Use --by {other} if that is wrong."
    if plan.other_entries:
        sentence += f" It runs {plan.entry}; --entry can choose {listed(plan.other_entries)}."
    return BoardReport(
        layout.n,
        convention,
        printable(sentence),
        printable(doubt),
        tuple(map(_option, [candidate, *detection.others])),
        plan.entry or _outermost_function(candidate.changes[-1].record),
        detection.kind is SearchKind.DEPTH_FIRST,
        shows_tries,
    )


def direction(detection: Detection, tried: str, facts: SourceFacts) -> By | None:
    """A matrix shows which way it is filled. Of a list, only the program's names tell."""
    layout = detection.candidate.layout
    if layout.transposed or isinstance(layout, Matrix):
        return By.COLUMNS if layout.transposed else By.ROWS
    found = detection.candidate, *detection.others
    alike = (other for other in found if type(other.layout) is type(layout))
    boards = {one.variable.name.split(".")[-1] for one in alike if not isinstance(layout, Taken)}
    for_columns = sum(_column_evidence(index) for board, index in facts.indexes if board in boards)
    for_columns -= sum(_column_evidence(item) for board, item, _ in facts.items if board in boards)
    for_columns -= 3 * _column_evidence(tried)
    if not for_columns:
        return By.ROWS if isinstance(layout, Squares) else None
    return By.COLUMNS if for_columns > 0 else By.ROWS


def _column_evidence(name: str) -> int:
    """1 for the name of a column, and -1 for that of a row."""
    return bool(_COLUMN.fullmatch(name)) - bool(_ROW.fullmatch(name))


def nothing_found(
    records: Sequence[Record], wanted: Variable | None, plan: Plan, wrong: str = ""
) -> str:
    """`wrong` is what is wrong with its answer, which is then the likelier cause."""
    held = (pair for record in records for pair in record.fresh.items() if pair[0] != RETURNED)
    names = dict.fromkeys(name for name, now in held if isinstance(now.value, _COLLECTION))
    seen = f" Its collections are {listed(list(names)[:8], 'and')}." if names else ""
    if wanted:
        return f"`{wanted.expression}` never held a board: that is, {_LOOKED_FOR}.{seen}"
    ran = f"of {plan.call}" if plan.call else "that it ran"
    lines = f"the {plural(len(records), 'line')} {ran}"
    if wrong:
        return (
            f"{wrong}. No board was found in {lines}: does its search return too soon, or "
            "never start? If it does search, --board names the board."
        )
    hint = "--board names the board" if names else "--entry names the function to call"
    return f"no board was found in {lines}. Looked for {_LOOKED_FOR}.{seen} {hint}."


def shared_rows(plan: Plan, board: str) -> str:
    """A sentence on `[[0] * n] * n`, if the board is made so. With no `board`, on any matrix."""
    for name, line in plan.facts.shared_rows.items():
        if name == board.split(".")[-1] or not board:
            return (
                f" {plan.place(line).capitalize()} makes all the rows of `{name}` one and "
                "the same list, so what is put in one row is in all of them."
            )
    return ""


def _named(variable: Variable) -> str:
    if variable.name == RETURNED:
        return f"what {f'`{variable.function}`' if variable.function else 'it'} returns or yields"
    return f"`{variable.label}`"


def _option(candidate: Candidate) -> BoardOption:
    function = candidate.changes[-1].record.call.function
    where = "at the top level" if function == "<module>" else f"in {function}()"
    seen = f"{plural(len(candidate.boards), 'board')} seen"
    description = f"It is {candidate.layout.description}, {where}, with {seen}."
    return BoardOption(candidate.variable.expression, description)


def _outermost_function(record: Record) -> str:
    call = record.call
    while call.caller and call.caller.function != "<module>":
        call = call.caller
    return call.function
