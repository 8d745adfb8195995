"""Marking files and folders of answers. One that cannot be read never stops the rest."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from queens_tui.answers.checking.board import BoardCheck, check_board
from queens_tui.answers.reading import Contents, Flaw, Hints, PassedOver, Reading
from queens_tui.answers.reading.loading import contents_of, existing_path, source_of
from queens_tui.answers.reading.model import NoBoardError
from queens_tui.errors import QueensError
from queens_tui.files import reason

if TYPE_CHECKING:
    from queens_tui.answers.checking.sets import SetCheck

_CLUTTER = frozenset({"__macosx", "__pycache__", "thumbs.db", "desktop.ini"})
_FLAWS_NAMED = 5


class Mark(NamedTuple):
    board: Reading
    verdict: BoardCheck


class Answer(NamedTuple):
    """One file, or one board given as an argument."""

    source: str
    marks: list[Mark]
    unreadable: str | None = None
    """Why the file, or a part of it, could not be read."""
    as_set: "SetCheck | None" = None
    flaws: Sequence[Flaw] = ()
    passed_over: Sequence[PassedOver] = ()
    skipped: str | None = None
    """Why something in a folder is no answer, and was not marked."""

    @property
    def is_class(self) -> bool:
        """Whether it is a spreadsheet that names its students."""
        return any(flaw.name for flaw in self.flaws) or any(mark.board.name for mark in self.marks)

    @property
    def right(self) -> bool:
        boards_valid = all(mark.verdict.valid for mark in self.marks)
        return boards_valid and not self.unreadable and (not self.as_set or self.as_set.complete)


class Assignment(NamedTuple):
    """What was asked of the answers."""

    hints: Hints
    all_solutions: bool = False
    unique: bool = False


def mark_answers(
    arguments: Iterable[str], assignment: Assignment, skip: Path | None = None
) -> Iterator[Answer]:
    """`skip` is a file in the folders that is no answer: the marks of an earlier run."""
    skipped = os.path.realpath(skip) if skip else None
    for argument in arguments:
        path = None if argument == "-" else existing_path(argument)
        if path is None or not os.path.isdir(path):  # noqa: PTH112
            yield _mark(argument, assignment)
            continue
        answers = [
            _mark(item, assignment, in_folder=True) if isinstance(item, str) else item
            for item in _files_in(path)
            if isinstance(item, Answer) or os.path.realpath(item) != skipped
        ]
        yield from answers
        if all(answer.skipped for answer in answers):
            yield Answer(argument, [], "this folder holds no files to mark")


def _files_in(folder: Path) -> list[str | Answer]:
    """Each file at any depth and through links, or why it is not opened; `2` comes before `10`."""
    found: list[str | Answer] = []

    def note_failure(error: OSError) -> None:
        found.append(Answer(error.filename, [], reason(error)))

    for parent, folders, files in os.walk(folder, onerror=note_failure, followlinks=True):
        if _leads_back(Path(parent), folder):
            found.append(Answer(parent, [], skipped="it links to a folder that holds it"))
            folders.clear()
            continue
        folders[:] = filter(_is_visible, folders)
        for name in filter(_is_visible, files):
            path = Path(parent, name)
            shown = f".{os.sep}-" if str(path) == "-" else str(path)
            # Opening a pipe would wait for ever.
            regular = os.path.isfile(path)  # noqa: PTH113
            found.append(shown if regular else Answer(shown, [], "it is not a regular file"))
    return sorted(found, key=_natural_order)


def _leads_back(subfolder: Path, folder: Path) -> bool:
    passed = (parent for parent in subfolder.parents if parent.is_relative_to(folder))
    return any(parent.resolve().is_relative_to(subfolder.resolve()) for parent in passed)


def _natural_order(item: str | Answer) -> str:
    name = item if isinstance(item, str) else item.source
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.lower())


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _CLUTTER


def _mark(argument: str, assignment: Assignment, *, in_folder: bool = False) -> Answer:
    source = source_of(argument)
    try:
        contents = contents_of(argument, assignment.hints)
        if contents.is_marks and in_folder:
            return Answer(source, [], skipped="it holds the marks of an earlier check")
        if assignment.all_solutions:
            return _mark_set(source, contents, assignment)
    except NoBoardError as error:
        return Answer(source, [], str(error), passed_over=error.passed_over)
    except QueensError as error:
        return Answer(source, [], str(error))
    if not contents.boards and not contents.flaws:
        return Answer(source, [], "its list of solutions is empty")
    return _answer(source, contents, _marks(contents.boards, assignment.hints.n))


def _answer(source: str, contents: Contents, marks: list[Mark]) -> Answer:
    flaws = contents.flaws
    return Answer(source, marks, _describe(flaws), flaws=flaws, passed_over=contents.passed_over)


def _mark_set(source: str, contents: Contents, assignment: Assignment) -> Answer:
    from queens_tui.answers.checking.sets import check_set

    sizes = Counter(board.n for board in contents.boards).most_common(1)
    known = (assignment.hints.n, contents.n, *(size for size, _ in sizes))
    n = next((size for size in known if size is not None), None)
    if n is None:
        return Answer(source, [], _describe(contents.flaws) or "it does not say N; -n gives it")
    # Here `[]` is a list of no solutions, unless the empty board is what was asked for.
    marks = _marks([board for board in contents.boards if board.n or not n], n)
    claimed = [board.queens() if verdict.valid else None for board, verdict in marks]
    verdict = check_set(n, claimed, unique=assignment.unique)
    return _answer(source, contents, marks)._replace(as_set=verdict)


def _marks(boards: list[Reading], n: int | None) -> list[Mark]:
    return [
        Mark(
            board,
            check_board(
                board.columns, extras=board.extras, n=n, numbering=board.numbering, by=board.by
            ),
        )
        for board in boards
    ]


def _describe(flaws: list[Flaw]) -> str | None:
    named = [str(flaw) for flaw in flaws[:_FLAWS_NAMED]]
    if more := len(flaws) - len(named):
        named.append(f"and {more:,} more")
    return "; ".join(named) or None
