"""The one reader: boards as people write them. docs/formats.md lists the notations and limits.

`decoding` makes plain text and `rows` cuts it up. `side_by_side` and `grids` take the rows that
draw a board, and `notations` reads the rest. `scanning` runs them in turn.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from queens_tui.engine.phrases import By
from queens_tui.errors import QueensError
from queens_tui.formats.reading.loading import contents_of, source_of, text_of
from queens_tui.formats.reading.model import Contents, Flaw, Hints, Reading
from queens_tui.formats.reading.scanning import scan
from queens_tui.text import printable

__all__ = [
    "Contents",
    "Flaw",
    "Hints",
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
    hints = Hints(base, n, encoding, _known_by(by))
    with _naming(source):
        text = data if isinstance(data, str) else text_of(BytesIO(data), encoding)
        return _sound_boards(scan(text, hints, source), n)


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
    hints = Hints(base, n, encoding, _known_by(by))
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


def _known_by(by: By | str | None) -> By:
    try:
        return By.ROWS if by is None else By(by)
    except ValueError:
        raise QueensError(f"by is rows or columns, not {by!r}") from None


def _sound_boards(contents: Contents, n: int | None) -> list[Reading]:
    if contents.flaws:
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
