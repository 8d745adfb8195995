"""Marking files and folders of answers. One that cannot be read never stops the rest."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from queens_tui.engine.checking.board import Verdict, check_board
from queens_tui.errors import QueensError
from queens_tui.files import reason
from queens_tui.formats.reading import Contents, Flaw, Hints, Reading
from queens_tui.formats.reading.loading import contents_of, existing_path, source_of

if TYPE_CHECKING:
    from queens_tui.engine.checking.sets import SetVerdict

_CLUTTER = frozenset({"__macosx", "__pycache__", "thumbs.db", "desktop.ini"})
_FLAWS_NAMED = 5


class Mark(NamedTuple):
    board: Reading
    verdict: Verdict


class Answer(NamedTuple):
    """One file, or one board given as an argument."""

    source: str
    marks: list[Mark]
    unreadable: str | None = None
    """Why the file, or a part of it, could not be read."""
    as_set: "SetVerdict | None" = None
    flaws: Sequence[Flaw] = ()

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
        found = [item for item in _files_in(path) if os.path.realpath(item[0]) != skipped]
        for name, problem in found or [(argument, "this folder holds no files")]:
            yield Answer(name, [], problem) if problem else _mark(name, assignment)


def _files_in(folder: Path) -> list[tuple[str, str | None]]:
    """Each file at any depth, with the reason if it cannot be opened; `2` comes before `10`."""
    found: list[tuple[str, str | None]] = []

    def note_failure(error: OSError) -> None:
        found.append((error.filename, reason(error)))

    for parent, folders, files in os.walk(folder, onerror=note_failure):
        folders[:] = filter(_is_visible, folders)
        for name in filter(_is_visible, files):
            path = Path(parent, name)
            # Opening a pipe would wait for ever.
            regular = os.path.isfile(path)  # noqa: PTH113
            shown = f".{os.sep}-" if str(path) == "-" else str(path)
            found.append((shown, None if regular else "it is not a regular file"))
    return sorted(found, key=lambda item: re.sub(r"\d+", lambda n: n[0].zfill(20), item[0].lower()))


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _CLUTTER


def _mark(argument: str, assignment: Assignment) -> Answer:
    source = source_of(argument)
    try:
        contents = contents_of(argument, assignment.hints)
        if assignment.all_solutions:
            return _mark_set(source, contents, assignment)
    except QueensError as error:
        return Answer(source, [], str(error))
    if not contents.boards and not contents.flaws:
        return Answer(source, [], "its list of solutions is empty")
    marks = _marks(contents.boards, assignment.hints.n)
    return Answer(source, marks, _describe(contents.flaws), flaws=contents.flaws)


def _mark_set(source: str, contents: Contents, assignment: Assignment) -> Answer:
    from queens_tui.engine.checking.sets import check_set

    sizes = Counter(board.n for board in contents.boards).most_common(1)
    known = (assignment.hints.n, contents.n, *(size for size, _ in sizes))
    n = next((size for size in known if size is not None), None)
    if n is None:
        return Answer(source, [], _describe(contents.flaws) or "it does not say N; -n gives it")
    # Here `[]` is a list of no solutions, unless the empty board is what was asked for.
    marks = _marks([board for board in contents.boards if board.n or not n], n)
    claimed = [board.queens() if verdict.valid else None for board, verdict in marks]
    return Answer(
        source, marks, _describe(contents.flaws), check_set(n, claimed, unique=assignment.unique)
    )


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
