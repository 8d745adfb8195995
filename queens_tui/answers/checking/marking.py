"""Marking files and folders of answers. One that cannot be read never stops the rest."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from queens_tui.answers.checking.board import BoardCheck, check_board
from queens_tui.answers.model import Contents, Hints, Malformed, NoBoardError, PassedOver, Reading
from queens_tui.answers.reading.documents import EarlierMarksError
from queens_tui.answers.reading.loading import contents_of, existing_path, source_of
from queens_tui.engine.phrases import Numbering
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import reason
from queens_tui.helpers.text import listed

if TYPE_CHECKING:
    from queens_tui.answers.checking.sets import SetCheck

_CLUTTER = frozenset({"__macosx", "__pycache__", "thumbs.db", "desktop.ini"})
_NAMED = 5


class CheckedBoard(NamedTuple):
    reading: Reading
    verdict: BoardCheck


class CheckedFile(NamedTuple):
    """One file, or one board given as an argument."""

    source: str
    boards: list[CheckedBoard]
    unreadable: str | None = None
    """Why the file, or a part of it, could not be read."""
    set_check: "SetCheck | None" = None
    malformed: Sequence[Malformed] = ()
    passed_over: Sequence[PassedOver] = ()
    skipped: str | None = None
    """Why something in a folder is no answer, and was not marked."""

    @property
    def is_class(self) -> bool:
        """Whether it is a class list, with a row for each student."""
        students = (part.student for part in self.malformed)
        return any(students) or any(board.reading.student for board in self.boards)

    @property
    def right(self) -> bool:
        all_right = all(board.verdict.valid for board in self.boards)
        return all_right and not self.unreadable and (not self.set_check or self.set_check.complete)


class Assignment(NamedTuple):
    """What was asked of the answers."""

    hints: Hints
    all_solutions: bool = False
    unique: bool = False
    pins: Reading | None = None
    """Queens that every answer must keep."""
    labels: Numbering | None = None
    """How to name squares; if None, as each answer does."""


def mark_answers(
    arguments: Iterable[str], assignment: Assignment, skip: Path | None = None
) -> Iterator[CheckedFile]:
    """`skip` is a file in the folders that is no answer: the marks of an earlier run."""
    skipped = os.path.realpath(skip) if skip else None
    for argument in arguments:
        path = None if argument == "-" else existing_path(argument)
        if path is None or not os.path.isdir(path):  # noqa: PTH112
            yield _mark(argument, assignment)
            continue
        answers = [
            _mark(item, assignment, in_folder=True) if isinstance(item, str) else item
            for item in files_in(path)
            if isinstance(item, CheckedFile) or os.path.realpath(item) != skipped
        ]
        yield from answers
        if all(answer.skipped for answer in answers):
            yield CheckedFile(argument, [], "this folder holds no files to mark")


def files_in(folder: Path) -> list[str | CheckedFile]:
    """Each file at any depth and through links, or why it is not opened; `2` comes before `10`."""
    found: list[str | CheckedFile] = []

    def note_failure(error: OSError) -> None:
        found.append(CheckedFile(error.filename, [], reason(error)))

    for parent, folders, files in os.walk(folder, onerror=note_failure, followlinks=True):
        if _leads_back(Path(parent), folder):
            found.append(CheckedFile(parent, [], skipped="it links to a folder that holds it"))
            folders.clear()
            continue
        folders[:] = filter(_is_visible, folders)
        for name in filter(_is_visible, files):
            path = Path(parent, name)
            shown = f".{os.sep}-" if str(path) == "-" else str(path)
            # Opening a pipe would wait for ever.
            regular = os.path.isfile(path)  # noqa: PTH113
            found.append(shown if regular else CheckedFile(shown, [], "it is not a regular file"))
    return sorted(found, key=_natural_order)


def _leads_back(subfolder: Path, folder: Path) -> bool:
    passed = (parent for parent in subfolder.parents if parent.is_relative_to(folder))
    return any(parent.resolve().is_relative_to(subfolder.resolve()) for parent in passed)


def _natural_order(item: str | CheckedFile) -> str:
    name = item if isinstance(item, str) else item.source
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.lower())


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _CLUTTER


def _mark(argument: str, assignment: Assignment, *, in_folder: bool = False) -> CheckedFile:
    source = source_of(argument)
    try:
        contents = contents_of(argument, assignment.hints)
        if assignment.all_solutions:
            return _mark_set(source, contents, assignment)
    except EarlierMarksError as error:
        if in_folder:
            return CheckedFile(source, [], skipped=str(error))
        return CheckedFile(source, [], f"{error}: check the answers themselves")
    except NoBoardError as error:
        return CheckedFile(source, [], str(error), passed_over=error.passed_over)
    except QueensError as error:
        return CheckedFile(source, [], str(error))
    if not contents.boards and not contents.malformed:
        return CheckedFile(source, [], "its list of solutions is empty")
    return _checked_file(source, contents, [_check(one, assignment) for one in contents.boards])


def _checked_file(source: str, contents: Contents, boards: list[CheckedBoard]) -> CheckedFile:
    malformed = contents.malformed
    return CheckedFile(source, boards, _describe(malformed), None, malformed, contents.passed_over)


def _mark_set(source: str, contents: Contents, assignment: Assignment) -> CheckedFile:
    from queens_tui.answers.checking.sets import check_set

    sizes = Counter(board.n for board in contents.boards).most_common(1)
    known = (assignment.hints.n, contents.n, *(size for size, _ in sizes))
    n = next((size for size in known if size is not None), None)
    if n is None:
        return CheckedFile(
            source, [], _describe(contents.malformed) or "it does not say N; -n gives it"
        )
    # Here `[]` is a list of no solutions, unless the empty board is what was asked for.
    assignment = assignment._replace(hints=assignment.hints._replace(n=n))
    boards = [_check(board, assignment) for board in contents.boards if board.n or not n]
    claimed = [reading.queens() if verdict.valid else None for reading, verdict in boards]
    pins = assignment.pins.queens() if assignment.pins else None
    verdict = check_set(n, claimed, unique=assignment.unique, pins=pins)
    return _checked_file(source, contents, boards)._replace(set_check=verdict)


def _check(board: Reading, assignment: Assignment) -> CheckedBoard:
    if assignment.labels:
        board = replace(board, numbering=assignment.labels)
    n, pins = assignment.hints.n, assignment.pins
    verdict = check_board(
        board.columns, extras=board.extras, n=n, numbering=board.numbering, by=board.by
    )
    if pins and pins.n == board.n and (problem := _moved_pins(board, pins)):
        verdict = BoardCheck(False, verdict.attacks, (*verdict.problems, problem))
    return CheckedBoard(board, verdict)


def _moved_pins(board: Reading, pins: Reading) -> str:
    extras = set(board.extras)
    moved = [
        (row, col)
        for row, col in enumerate(pins.columns)
        if col >= 0 and board.columns[row] != col and (row, col) not in extras
    ]
    if not moved:
        return ""
    squares = _first_few(
        [f"({board.names.square(square)})" for square in moved[:_NAMED]], len(moved)
    )
    queens, verb = ("queen", "is") if len(moved) == 1 else ("queens", "are")
    return f"The pinned {queens} at {listed(squares, 'and')} {verb} missing."


def _describe(malformed: list[Malformed]) -> str | None:
    return "; ".join(_first_few(list(map(str, malformed[:_NAMED])), len(malformed))) or None


def _first_few(named: list[str], total: int) -> list[str]:
    return [*named, f"{total - len(named):,} more"] if total > len(named) else named
