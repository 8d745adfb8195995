"""Boards from files, arguments and text. docs/formats.md lists the notations and limits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any, TypedDict, Unpack

from queens_tui.answers.model import Contents, Hints, NoBoardError, Reading
from queens_tui.answers.notations.steps import steps_in
from queens_tui.answers.reading.loading import contents_in, contents_of, data_of, source_of, text_of
from queens_tui.encodings import known_encoding
from queens_tui.engine.phrases import By
from queens_tui.errors import QueensError
from queens_tui.text import printable

__all__ = [
    "Hints",
    "Reading",
    "load_board",
    "load_boards",
    "load_steps",
    "read_board",
    "read_boards",
]


class _Options(TypedDict, total=False):
    base: int | None
    n: int | None
    encoding: str | None
    by: By | str | None


def read_boards(
    data: bytes | str,
    *,
    source: str = "",
    base: int | None = None,
    n: int | None = None,
    encoding: str | None = None,
    by: By | str | None = By.ROWS,
) -> list[Reading]:
    """Every board in the data, in order. One malformed board, or one of another N, is an error.

    By columns, a list has a place for each column; grids and squares are read as they look.
    """
    hints = _hints(base, n, encoding, by)
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise QueensError(f"boards are read from text or bytes, not from {type(data).__name__}")
    given = data if isinstance(data, str) else bytes(data)
    with _naming(str(source)):
        return _boards(lambda: contents_in(given, hints, str(source)), hints)


def read_board(data: bytes | str, **options: Unpack[_Options]) -> Reading:
    """The first board in the data; its doubt says so if there are more."""
    return _first(read_boards(data, **options))


def load_boards(argument: str, **options: Unpack[_Options]) -> list[Reading]:
    """Read `-` as standard input, else an existing path as a file, else the argument itself."""
    hints = _hints(**options)
    with _naming(source_of(argument)):
        return _boards(lambda: contents_of(argument, hints), hints)


def load_board(argument: str, **options: Unpack[_Options]) -> Reading:
    return _first(load_boards(argument, **options))


def load_steps(argument: str, hints: Hints) -> list[Reading]:
    """Every board in order, with starting and partial ones, all of one N and one base."""
    with _naming(source_of(argument)):
        return steps_in(text_of(data_of(argument)[0], hints.encoding), hints)


def _hints(base: Any = None, n: Any = None, encoding: Any = None, by: Any = None) -> Hints:
    """The library's users may pass anything."""
    for name, value in (("base", base), ("n", n)):
        if value is not None and not (isinstance(value, Integral) and int(value) >= 0):
            raise QueensError(f"{name} must be a whole number, not {value!r}")
    if base not in (None, 0, 1):
        raise QueensError(f"base is 0 or 1, not {base}")
    if not isinstance(by, str | None) or by not in (None, *By):
        raise QueensError(f"by is rows or columns, not {by!r}")
    encoding = encoding if encoding is None else known_encoding(encoding)
    return Hints(base and int(base), n and int(n), encoding, By(by or By.ROWS))


def _boards(read: Callable[[], Contents], hints: Hints) -> list[Reading]:
    n = hints.n
    try:
        contents = read()
    except NoBoardError as error:
        if not error.starts:
            raise
        # A starting board is no answer, but it can be drawn, or a search can start from it.
        contents = Contents([board.indexed(hints.by) for board in error.starts], [])
    if contents.malformed:
        raise QueensError(str(contents.malformed[0]))
    if not contents.boards:
        raise QueensError("its list of solutions is empty")
    for board in contents.boards:
        if n is not None and board.n != n:
            raise QueensError(f"the board has N = {board.n:,}, but N = {n:,} was asked for")
    return contents.boards


def _first(boards: list[Reading]) -> Reading:
    doubt = f"this is the first of {len(boards):,} boards"
    return boards[0].with_doubt(doubt) if len(boards) > 1 else boards[0]


@contextmanager
def _naming(source: str) -> Iterator[None]:
    try:
        yield
    except QueensError as error:
        raise QueensError(printable(f"cannot read {source or 'the text'}: {error}")) from None
