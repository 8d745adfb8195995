"""Reading a text: as one kind of file if it is one, else by trying each notation in turn."""

import re
from collections.abc import Callable, Iterator

from queens_tui.answers.reading import cleaning, digits, drawings, lists, solvers, squares, tables
from queens_tui.answers.reading.boards import from_squares
from queens_tui.answers.reading.documents import notebook_outputs, read_document
from queens_tui.answers.reading.long_lists import take_long_lists
from queens_tui.answers.reading.model import (
    MAX_LINES,
    MAX_NESTING,
    MAX_TEXT,
    Contents,
    Flaw,
    Hints,
    NoBoardError,
    PassedOver,
    Reading,
)
from queens_tui.answers.reading.page import TAKEN, Find, Page, Rank
from queens_tui.answers.reading.programs import A_PROGRAM, code_in
from queens_tui.answers.reading.ranking import NOT_CALLED, aside, judged
from queens_tui.answers.reading.rosters import read_roster
from queens_tui.answers.reading.sheets import Record, as_text, records_of
from queens_tui.errors import QueensError

NOTATIONS: tuple[Callable[[Page], Iterator[Find]], ...] = (
    lists.as_printed,
    solvers.csplib,
    drawings.in_one_bracket,
    drawings.on_one_line,
    solvers.fen,
    solvers.sat_models,
    drawings.in_nested_brackets,
    drawings.with_spaces,
    drawings.on_lines,
    tables.headed_tables,
    tables.pandas_header,
    squares.named_in_words,
    squares.named_in_chinese,
    squares.numbered_queens,
    squares.tuples,
    squares.indexed,
    squares.keyed,
    lists.lettered,
    squares.dashed,
    squares.algebraic,
    lists.in_brackets,
    squares.with_commas,
    squares.two_a_line,
    lists.on_lines,
    digits.one_a_line,
    lists.in_sentences,
    digits.digit_strings,
)
"""From the least mistakable to the most. Each sees only the text that those above it left."""

_TOO_DEEP = re.compile(rf"(?:[\[({{]\s*+){{{MAX_NESTING + 1}}}")


def scan(text: str, hints: Hints, source: str = "") -> Contents:
    """Every board in the text, and every flawed one. Raises if there is neither."""
    return _indexed(_scan_file(text, hints, source), hints)


def scan_sheets(sheets: dict[str, list[Record]], hints: Hints) -> Contents:
    """Every class's list in a workbook; if it has none, its sheets one under another."""
    results: list[Reading | Flaw | PassedOver] = []
    others = {}
    for title, records in sheets.items():
        if roster := read_roster(iter(records), hints, _scan_cell, tabular=True):
            results += [*roster.boards, *roster.flaws, *roster.passed_over]
        elif (text := as_text(records)).strip(",\n"):
            others[title] = text
    if not results:
        return scan("\n\n".join(others.values()), hints, "sheet.csv")
    results += [PassedOver(1, title, "this sheet lists no students") for title in others]
    return _indexed(Contents.of(results), hints)


def _indexed(contents: Contents, hints: Hints) -> Contents:
    return contents._replace(boards=[board.indexed(hints.by) for board in contents.boards])


def _scan_file(text: str, hints: Hints, source: str) -> Contents:
    if (outputs := notebook_outputs(text)) is not None:
        return scan_text(outputs, hints)
    plain = cleaning.normalise(text)
    if (document := read_document(plain)) is not None:
        return document
    if source.lower().endswith(".csv") and len(plain) < 10 and plain.strip() == "0":
        # Anywhere else, a lone 0 is the queen's column.
        return Contents([from_squares(1, [], "a 0/1 matrix", 1)], [])
    tabular = source.lower().endswith((".csv", ".tsv"))
    for records in records_of(text):
        if roster := read_roster(records, hints, _scan_cell, tabular=tabular):
            return roster
    return scan_text(plain, hints, source)


def _scan_cell(text: str, hints: Hints) -> Contents:
    """A remark in a cell is no name beside a board: the name has a cell of its own."""
    return scan_text(text, hints, least=Rank.FAINT)


def scan_text(text: str, hints: Hints, source: str = "", least: Rank = Rank.ASIDE) -> Contents:
    long_lists, text = take_long_lists(cleaning.normalise(text), hints)
    _refuse_too_much(text)
    page = Page(cleaning.without_noise(text), hints, source)
    comments = page.split_off(cleaning.comments_in(page.text), " ")
    code = page.split_off(code_in(page.text, source), TAKEN)
    finds = [Find(0, 0, board, Rank.EXPLICIT) for board in long_lists] + _finds(page)
    for find in _finds(comments) if comments else ():
        if find.rank > Rank.FAINT:
            find.rank, find.reason, find.form = Rank.FAINT, "it is in a comment", ""
            finds.append(find)
        else:
            finds.append(aside(find, "it is in a comment"))
    finds += [aside(find, "it is part of a program") for find in (_finds(code) if code else ())]
    finds = [
        find if find.rank >= least else aside(find, find.reason or NOT_CALLED) for find in finds
    ]
    contents = Contents.of(judged(finds, page))
    if contents.boards or contents.flaws:
        return contents
    raise NoBoardError(A_PROGRAM if code else _why_none(text, contents), contents.passed_over)


def _finds(page: Page) -> list[Find]:
    finds: list[Find] = []
    for notation in NOTATIONS:
        if found := list(notation(page)):
            page.take((find.start, find.end) for find in found)
            finds += found
    return finds


def _refuse_too_much(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise QueensError(f"it holds more than {MAX_TEXT >> 20} MiB of text besides long lists")
    lines = 1 + text.count("\n") - 2 * text.count("\n\n")
    if max(lines, text.count("["), text.count("(")) > MAX_LINES:
        raise QueensError(f"it has more than {MAX_LINES:,} lines and lists")
    if _TOO_DEEP.search(text) or text.count("[") > text.count("]") + 100 * MAX_NESTING:
        raise QueensError(f"its brackets nest more than {MAX_NESTING} deep")


def _why_none(text: str, contents: Contents) -> str:
    if contents.passed_over:
        return f"no board was found in it; passed over {contents.passed_over[0]}"
    hint = "" if text.isascii() else "; if its encoding was mistaken, --encoding names it"
    return f"no board was found in it{hint}" if text.strip() else "it is empty"
