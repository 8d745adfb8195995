"""Reading a text, by trying each notation in turn."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from queens_tui.answers.model import Contents, Hints, Malformed, NoBoardError, PassedOver, Reading
from queens_tui.answers.notations import (
    cleaning,
    digits,
    fast_paths,
    lists,
    solvers,
    squares,
    tables,
)
from queens_tui.answers.notations.choosing import choose, is_empty
from queens_tui.answers.notations.grids import layouts
from queens_tui.answers.notations.long_lists import take_long_lists
from queens_tui.answers.notations.page import SMALLEST_PUZZLE, TAKEN, Confidence, Find, Page

Notation = Callable[[Page], Iterator[Find]]

NOTATIONS: tuple[Notation, ...] = (
    fast_paths.lists,
    fast_paths.pairs,
    fast_paths.grids,
    solvers.csplib,
    solvers.variables,
    layouts.in_one_bracket,
    layouts.on_one_line,
    solvers.fen,
    solvers.sat_models,
    layouts.in_nested_brackets,
    layouts.with_spaces,
    layouts.on_lines,
    tables.headed_tables,
    *squares.IN_WORDS,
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
SHEETS = ".csv", ".tsv"
ENCODING_HINT = "; if its encoding was mistaken, --encoding names it"
_IN_CODE, _IN_COMMENT = "it is part of a program", "it is in a comment"


class Scan(NamedTuple):
    text: str
    """As it was cleaned: the finds' offsets count in this."""
    counted: list[Find]
    others: list[Find]
    has_code: bool


def find_boards(
    text: str, hints: Hints, source: str = "", notations: Sequence[Notation] = NOTATIONS
) -> Scan:
    long_lists, text = take_long_lists(cleaning.normalise(text), hints)
    cleaning.refuse_too_much(text)
    page = Page(cleaning.without_noise(text), hints, source.lower().endswith(SHEETS))
    finds = [Find(0, 0, board) for board in long_lists]
    for find in _finds(page.split_off(cleaning.comments_in(page.text), " ")):
        sure = find.confidence > Confidence.IF_ALONE
        find.style = ""
        finds.append(find.lower(Confidence.IF_ALONE if sure else Confidence.NEVER, _IN_COMMENT))
    code = cleaning.code_in(page.text, source)
    finds += [
        find.lower(Confidence.NEVER, _IN_CODE) for find in _finds(page.split_off(code, TAKEN))
    ]
    finds += _finds(page, notations)
    return Scan(page.whole, *choose(finds, page), bool(code))


def scan_text(text: str, hints: Hints, source: str = "") -> Contents:
    """The answers in a text, well formed or not. Raises if there is none."""
    scan = find_boards(text, hints, source)
    answers = [find for find in scan.counted if not find.is_start]
    starts = [find for find in scan.counted if find.is_start]
    if not answers and all(is_empty(find.board) for find in starts):
        answers, starts = starts, []  # with nothing after it, it is not the start of anything
    passed = [_passed_over(scan, find, "it is the starting board") for find in starts]
    passed += [
        _passed_over(scan, find, find.reason or "a surer board is in the file")
        for find in scan.others
        if find.size >= SMALLEST_PUZZLE or (isinstance(find.board, Malformed) and not find.size)
    ]
    contents = Contents.of([*(find.board for find in answers), *passed])
    if answers:
        return contents
    boards = [find.board for find in starts if isinstance(find.board, Reading)]
    why = cleaning.A_PROGRAM if scan.has_code else _why_none(text, contents)
    raise NoBoardError(why, contents.passed_over, boards)


def _passed_over(scan: Scan, find: Find, reason: str) -> PassedOver:
    text = " ".join(scan.text[find.start : find.end][:200].split())
    return PassedOver(find.board.line, text, reason)


def _finds(page: Page, notations: Sequence[Notation] = NOTATIONS) -> list[Find]:
    finds: list[Find] = []
    for notation in notations if page.text else ():
        if found := list(notation(page)):
            page.take((find.start, find.end) for find in found)
            finds += found
    return finds


def _why_none(text: str, contents: Contents) -> str:
    if contents.passed_over:
        return f"no board was found in it; passed over {contents.passed_over[0]}"
    hint = "" if text.isascii() else ENCODING_HINT
    return f"no board was found in it{hint}" if text.strip() else "it is empty"
