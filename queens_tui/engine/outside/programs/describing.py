"""Saying what was found in a program."""

import ast
import re
from collections.abc import Sequence

from queens_tui.engine.outside.programs.effects import last_name
from queens_tui.engine.outside.programs.launch import Launch
from queens_tui.engine.outside.programs.layouts import Grid, Population, Squares, Taken
from queens_tui.engine.outside.programs.moments import RETURNED, Moment
from queens_tui.engine.outside.programs.readings import Holder, Reading
from queens_tui.engine.outside.programs.rehearsal import Choice, Style
from queens_tui.engine.outside.reports import Candidate, Finding
from queens_tui.engine.phrases import By, Convention, Numbering
from queens_tui.text import listed, plural, printable

_ROW, _COLUMN = re.compile(r"r|.*row.*", re.I), re.compile(r"c|.*col.*", re.I)
_LOOKED_FOR = (
    "a list or dict of positions, a matrix, row strings, a list of squares, "
    "or a set or bit mask of columns"
)


def describe(
    choice: Choice, doubt: str, by: By | None, habit: Convention, launch: Launch
) -> Finding:
    reading, layout = choice.reading, choice.reading.layout
    from_1 = layout.base and habit.labels is Numbering.FROM_0
    convention = habit.unless(by, Numbering.FROM_1 if from_1 else None)
    verb = "may be" if doubt else "is"
    what = _named(reading.holder)
    if isinstance(layout, Taken):
        verb, what = f"{verb} read from", f"the order in which {what} changes"
    elif isinstance(layout, Population):
        what = f"the best in {what}"
    sentence = f"The board {verb} {what}, by {convention.by}, from {layout.base}"
    sentence += f", but {doubt}." if doubt else "."
    if by is None:
        sentence += " Its names do not say which way it goes; --by turns it over."
    if launch.other_entries:
        sentence += f" It runs {launch.entry}; --entry picks {listed(launch.other_entries)}."
    return Finding(
        layout.n,
        convention,
        printable(sentence),
        printable(doubt),
        tuple(map(_candidate, [reading, *choice.others])),
        launch.entry or _outermost_function(reading.changes[-1].moment),
        choice.style is Style.DEPTH_FIRST,
    )


def direction(choice: Choice, tried: str, tree: ast.Module) -> By | None:
    """A matrix shows which way it is filled. Of a list, only the program's names tell."""
    layout = choice.reading.layout
    if layout.transposed or isinstance(layout, Grid):
        return By.COLUMNS if layout.transposed else By.ROWS
    alike = (one for one in (choice.reading, *choice.others) if type(one.layout) is type(layout))
    boards = {one.holder.name.split(".")[-1] for one in alike if not isinstance(layout, Taken)}
    lean = -3 * _leaning(tried)
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(board, index) if last_name(board) in boards:
                lean += _leaning(last_name(index))
            case ast.Call(ast.Attribute(board, "append"), [item]) if last_name(board) in boards:
                lean -= _leaning(last_name(item))
    if not lean:
        return By.ROWS if isinstance(layout, Squares) else None
    return By.COLUMNS if lean > 0 else By.ROWS


def _leaning(name: str) -> int:
    """1 for the name of a column, and -1 for that of a row."""
    return bool(_COLUMN.fullmatch(name)) - bool(_ROW.fullmatch(name))


def nothing_found(moments: Sequence[Moment], wanted: Holder | None, launch: Launch) -> str:
    names = dict.fromkeys(
        name
        for moment in moments
        for name, snapshot in moment.fresh.items()
        if isinstance(snapshot.value, list | tuple | set | dict) and name != RETURNED
    )
    seen = f" Its collections are {listed(list(names)[:8], 'and')}." if names else ""
    if wanted:
        return f"`{wanted.expression}` never held a board: that is, {_LOOKED_FOR}.{seen}"
    lines = plural(len(moments), "line")
    hint = "--board names the board" if names else "--entry names the function to call"
    ran = f"of {launch.call}" if launch.call else "that it ran"
    return f"no board was found in the {lines} {ran}. Looked for {_LOOKED_FOR}.{seen} {hint}."


def _named(holder: Holder) -> str:
    if holder.name == RETURNED:
        return f"what {f'`{holder.function}`' if holder.function else 'it'} returns or yields"
    return f"`{holder.label}`"


def _candidate(reading: Reading) -> Candidate:
    function = reading.changes[-1].moment.call.function
    where = "at the top level" if function == "<module>" else f"in {function}()"
    seen = f"{plural(len(reading.boards), 'board')} seen"
    return Candidate(reading.holder.expression, f"{reading.layout.describe()} {where}; {seen}")


def _outermost_function(moment: Moment) -> str:
    call = moment.call
    while call.caller and call.caller.function != "<module>":
        call = call.caller
    return call.function
