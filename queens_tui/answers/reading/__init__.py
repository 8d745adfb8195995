"""The one reader: boards as people write them. docs/formats.md lists the notations and limits.

`scanning` holds the table of notations, and `ranking` decides which of their finds count.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral

from queens_tui.answers.reading.loading import contents_in, contents_of, source_of
from queens_tui.answers.reading.model import Contents, Flaw, Hints, PassedOver, Reading
from queens_tui.answers.reading.scanning import scan
from queens_tui.encodings import known_encoding
from queens_tui.engine.phrases import By
from queens_tui.errors import QueensError
from queens_tui.text import printable

__all__ = [
    "Contents",
    "Flaw",
    "Hints",
    "PassedOver",
    "Reading",
    "load_board",
    "load_boards",
    "read_board",
    "read_boards",
    "scan",
]


def read_boards(
    data: bytes | str,
    *,
    source: str = "",
    base: int | None = None,
    n: int | None = None,
    encoding: str | None = None,
    by: By | str | None = By.ROWS,
) -> list[Reading]:
    """Every board in the data, in order. One flawed board, or one of another N, is an error.

    By columns, a list has a place for each column; grids and squares are read as they look.
    """
    hints = _hints(base, n, encoding, by)
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise QueensError(f"boards are read from text or bytes, not from {type(data).__name__}")
    source = str(source)
    with _naming(source):
        contents = contents_in(data if isinstance(data, str) else bytes(data), hints, source)
        return _sound_boards(contents, n)


def read_board(
    data: bytes | str,
    *,
    source: str = "",
    base: int | None = None,
    n: int | None = None,
    by: By | str | None = By.ROWS,
) -> Reading:
    """The first board in the data; its doubt says so if there are more."""
    return _first(read_boards(data, source=source, base=base, n=n, by=by))


def load_boards(
    argument: str,
    *,
    base: int | None = None,
    n: int | None = None,
    encoding: str | None = None,
    by: By | str | None = By.ROWS,
) -> list[Reading]:
    """Read `-` as standard input, else an existing path as a file, else the argument itself."""
    hints = _hints(base, n, encoding, by)
    with _naming(source_of(argument)):
        return _sound_boards(contents_of(argument, hints), n)


def load_board(
    argument: str,
    *,
    base: int | None = None,
    n: int | None = None,
    encoding: str | None = None,
    by: By | str | None = By.ROWS,
) -> Reading:
    return _first(load_boards(argument, base=base, n=n, encoding=encoding, by=by))


def _hints(base: int | None, n: int | None, encoding: str | None, by: By | str | None) -> Hints:
    base, n = _whole(base, "base"), _whole(n, "n")
    if base not in (None, 0, 1):
        raise QueensError(f"base is 0 or 1, not {base}")
    if not isinstance(by, str | None) or by not in (None, *By):
        raise QueensError(f"by is rows or columns, not {by!r}")
    return Hints(
        base, n, encoding if encoding is None else known_encoding(encoding), By(by or By.ROWS)
    )


def _whole(value: int | None, name: str) -> int | None:
    if value is not None and not (isinstance(value, Integral) and value >= 0):
        raise QueensError(f"{name} must be a whole number, not {value!r}")
    return None if value is None else int(value)


def _sound_boards(contents: Contents, n: int | None) -> list[Reading]:
    if contents.flaws and not (contents.is_marks and contents.boards):
        raise QueensError(str(contents.flaws[0]))
    if not contents.boards:
        raise QueensError("its list of solutions is empty")
    for board in contents.boards:
        if n is not None and board.n != n:
            raise QueensError(f"the board has N = {board.n:,}, but N = {n:,} was asked for")
    return contents.boards


def _first(boards: list[Reading]) -> Reading:
    first = boards[0]
    if len(boards) == 1:
        return first
    return first.doubting(f"this is the first of {len(boards):,} boards")


@contextmanager
def _naming(source: str) -> Iterator[None]:
    try:
        yield
    except QueensError as error:
        raise QueensError(printable(f"cannot read {source or 'the text'}: {error}")) from None
