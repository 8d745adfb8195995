"""Boards from files, arguments and text. docs/formats.md lists the notations and limits."""

from collections.abc import Callable
from numbers import Integral

from queens_tui.answers.model import Contents, Hints, NoBoardError, Reading
from queens_tui.answers.notations.steps import steps_in
from queens_tui.answers.reading.loading import contents_in, contents_of, data_of, source_of, text_of
from queens_tui.engine.phrases import By
from queens_tui.helpers.encodings import known_encoding
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import naming_input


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
    # The library's users may pass anything.
    for name, value in (("base", base), ("n", n)):
        if value is not None and not (isinstance(value, Integral) and int(value) >= 0):
            raise QueensError(f"{name} must be a whole number, not {value!r}")
    if base not in (None, 0, 1):
        raise QueensError(f"base is 0 or 1, not {base}")
    if not isinstance(by, str | None) or by not in (None, *By):
        raise QueensError(f"by is rows or columns, not {by!r}")
    encoding = encoding if encoding is None else known_encoding(encoding)
    hints = Hints(base and int(base), n and int(n), encoding, By(by or By.ROWS))
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise QueensError(f"boards are read from text or bytes, not from {type(data).__name__}")
    given = data if isinstance(data, str) else bytes(data)
    with naming_input(str(source) or "the text"):
        return _boards(lambda: contents_in(given, hints, str(source)), hints)


def read_board(text: str, by: By = By.ROWS) -> Reading:
    """The first board in the text; its doubt says so if there are more."""
    return _first(read_boards(text, by=by))


def load_boards(argument: str, hints: Hints) -> list[Reading]:
    """Read `-` as standard input, else an existing path as a file, else the argument itself."""
    with naming_input(source_of(argument)):
        return _boards(lambda: contents_of(argument, hints), hints)


def load_board(argument: str, hints: Hints) -> Reading:
    return _first(load_boards(argument, hints))


def load_steps(argument: str, hints: Hints) -> list[Reading]:
    """Every board in order, with starting and partial ones, all of one N and one base."""
    with naming_input(source_of(argument)):
        return steps_in(text_of(data_of(argument)[0], hints.encoding), hints)


def _boards(read: Callable[[], Contents], hints: Hints) -> list[Reading]:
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
        if hints.n not in (None, board.n):
            raise QueensError(f"the board has N = {board.n:,}, but N = {hints.n:,} was asked for")
    return contents.boards


def _first(boards: list[Reading]) -> Reading:
    doubt = f"this is the first of {len(boards):,} boards"
    return boards[0].with_doubt(doubt) if len(boards) > 1 else boards[0]
