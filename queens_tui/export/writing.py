"""Writing one board, or many, in each format."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TypeAlias, cast

import msgspec

from queens_tui.answers.checking.board import check_board
from queens_tui.engine.phrases import USUAL, By, Convention, Numbering
from queens_tui.export import versioned
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed
from queens_tui.view.scene import Scene

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Columns: TypeAlias = "Sequence[int] | NDArray[np.int32]"

SMALL_BOARD = 64
"""The largest N that is written as a grid unless a format is asked for."""
MAX_GRID = 3_000
MAX_FEN = 1_000_000

_SLICE = 1 << 16
_FROM_0, _encode = Numbering.FROM_0, msgspec.json.Encoder(enc_hook=int).encode


class Format(NamedTuple):
    extension: str
    summary: str
    max_n: int | None = None
    is_picture: bool = False
    is_text: bool = True


FORMATS = {
    "txt": Format(".txt", "a grid of . and Q", MAX_GRID),
    "list": Format(".list", "the column of each row"),
    "json": Format(".json", "a JSON document"),
    "csv": Format(".csv", "a 0/1 matrix", MAX_GRID),
    "leetcode": Format(".leetcode", "LeetCode's list of strings", MAX_GRID),
    "fen": Format(".fen", "chess FEN", MAX_FEN),
    "svg": Format(".svg", "a vector picture", is_picture=True),
    "png": Format(".png", "a picture", is_picture=True, is_text=False),
    "tex": Format(".tex", "a TikZ picture for LaTeX", is_picture=True),
    "pdf": Format(".pdf", "a vector picture for printing", is_picture=True, is_text=False),
}
PICTURES = tuple(name for name, format in FORMATS.items() if format.is_picture)


def choose_format(path: Path | None, name: str | None, n: int) -> str:
    """The format named, else the one of the path's extension, else one that suits N."""
    if name is not None:
        chosen = name.lower()
    elif path is not None and path.suffix:
        chosen = path.suffix[1:].lower()
        if chosen not in FORMATS:
            extensions = listed(format.extension for format in FORMATS.values())
            raise QueensError(f"no format ends in {path.suffix!r}: use {extensions}, or --format")
    else:
        chosen = "txt" if 0 < n <= SMALL_BOARD else "list"
    _check_format(chosen, n)
    return chosen


def _check_format(name: str, n: int) -> None:
    if name not in FORMATS:
        raise QueensError(f"there is no format {name!r}: use {listed(FORMATS)}")
    working = [other for other, format in FORMATS.items() if n <= (format.max_n or n)]
    if name not in working:
        limit = FORMATS[name].max_n
        raise QueensError(f"{name} takes N up to {limit:,}; for N = {n:,} use {listed(working)}")


def write_board(
    stream: BinaryIO,
    format: str,
    queens: Columns,
    convention: Convention = USUAL,
    *,
    record: Mapping[str, object] | None = None,
    scene: Scene | None = None,
    plain: bool = False,
) -> None:
    """`record` adds a run's keys to JSON; a picture shows `scene` in place of the board alone."""
    n = len(queens)
    _check_format(format, n)
    if FORMATS[format].is_picture:
        from queens_tui.export import pictures

        scene = scene or pictures.scene_for(queens, convention)
        pictures.write_picture(stream, format, scene, plain)
    elif format == "json":
        keys = {"n": n, "by": convention.by, **(record or {})}
        if "attacks" not in keys:
            keys["attacks"] = check_board(cast(Sequence[int], queens)).attacks
        stream.write(versioned.opening(keys, "queens"))
        stream.writelines(list_pieces(queens))
        stream.write(b"}\n")
    else:
        write_boards(stream, format, n, [cast(Sequence[int], queens)], convention)


def write_boards(
    stream: BinaryIO,
    format: str,
    n: int,
    boards: Iterable[Sequence[int]],
    convention: Convention = USUAL,
    *,
    plain: bool = False,
) -> None:
    """Write boards of one size as they come, so that only one is in memory."""
    _check_format(format, n)
    if FORMATS[format].is_picture:
        from queens_tui.export import pictures

        pictures.write_sheet(stream, format, n, boards, convention, plain)
        return
    opening, body, between, closing = _layout(format, n, convention)
    stream.write(opening)
    separator = b""
    for board in boards:
        stream.write(separator)
        stream.writelines(body(board))
        separator = between
    stream.write(closing)


def grid_text(queens: Columns, convention: Convention = USUAL) -> str:
    stream = io.BytesIO()
    write_board(stream, "txt", queens, convention)
    return stream.getvalue().decode()


class _Layout(NamedTuple):
    opening: bytes
    body: Callable[[Columns], Iterable[bytes]]
    between: bytes
    closing: bytes


def _layout(format: str, n: int, convention: Convention) -> _Layout:
    by = convention.by
    return {
        "txt": _Layout(b"", partial(_grid, by), b"\n", b""),
        "list": _Layout(b"", partial(_list_line, convention.labels), b"", b""),
        "json": _Layout(
            versioned.opening({"n": n, "by": by}, "solutions") + b"[",
            list_pieces,
            b", ",
            b"]}\n",
        ),
        "csv": _Layout(b"", partial(_matrix, by), b"\n", b""),
        "leetcode": _Layout(b"[", partial(_strings, by), b",\n ", b"]\n"),
        "fen": _Layout(b"", partial(_fen, by), b"", b""),
    }[format]


def list_pieces(queens: Columns, labels: Numbering = Numbering.FROM_0) -> Iterator[bytes]:
    """`[1, 3, 0, 2]`, in pieces of bounded size. An empty row is -1 however the columns count."""
    yield b"["
    for start in range(0, len(queens), _SLICE):
        part = queens[start : start + _SLICE]
        # msgspec formats a whole slice in compiled code.
        digits = msgspec.json.encode(_numbered(part, labels), enc_hook=int)
        yield (b", " if start else b"") + digits[1:-1].replace(b",", b", ")
    yield b"]"


def _numbered(queens: Columns, labels: Numbering) -> Sequence[int]:
    columns = queens.tolist() if hasattr(queens, "tolist") else queens
    return columns if labels is Numbering.FROM_0 else [col + (col >= 0) for col in columns]


def _list_line(labels: Numbering, queens: Columns) -> Iterable[bytes]:
    if type(queens) is tuple and len(queens) <= SMALL_BOARD and labels is _FROM_0:
        # A listing has millions of short lines, for which pieces take most of the time.
        return (_encode(queens).replace(b",", b", "), b"\n")
    return chain(list_pieces(queens, labels), [b"\n"])


def _gaps(by: By, queens: Columns) -> Iterator[list[int]]:
    """For each row as it looks, the empty squares before, between and after its queens."""
    rows: list[list[int]] = [[] for _ in queens]
    for index, value in enumerate(map(int, queens)):
        if value >= 0:
            row, col = (value, index) if by is By.COLUMNS else (index, value)
            rows[row].append(col)
    return ([b - a - 1 for a, b in pairwise((-1, *cols, len(rows)))] for cols in rows)


def _rows(by: By, queens: Columns, blank: bytes, queen: bytes) -> Iterator[bytes]:
    return (queen.join(blank * gap for gap in gaps) for gaps in _gaps(by, queens))


def _grid(by: By, queens: Columns) -> Iterator[bytes]:
    return (row + b"\n" for row in _rows(by, queens, b".", b"Q"))


def _matrix(by: By, queens: Columns) -> Iterator[bytes]:
    return (row[:-1] + b"\n" for row in _rows(by, queens, b"0,", b"1,"))


def _strings(by: By, queens: Columns) -> Iterator[bytes]:
    yield b"["
    for number, row in enumerate(_rows(by, queens, b".", b"Q")):
        yield (b', "%s"' if number else b'"%s"') % row
    yield b"]"


def _fen(by: By, queens: Columns) -> Iterator[bytes]:
    ranks = ("Q".join(str(gap or "") for gap in gaps) for gaps in _gaps(by, queens))
    yield f"{'/'.join(ranks)} w - - 0 1\n".encode()
