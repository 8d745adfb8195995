"""The BOARD argument: `-` for standard input, else an existing path, else the board itself."""

import os
import re
import sys
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from queens_tui.answers.reading.cleaning import A_PICTURE
from queens_tui.answers.reading.model import MAX_BYTES, Contents, Hints, NoBoardError
from queens_tui.answers.reading.scanning import scan, scan_sheets
from queens_tui.answers.reading.sheets import AN_ARCHIVE, sheets_of
from queens_tui.encodings import decode
from queens_tui.errors import QueensError
from queens_tui.files import reason

_EXTENSION = re.compile(r"[^\s.,]\.(?![Qq]+$)[A-Za-z]\w{1,7}$")
_FOLDERS = re.compile(
    r"^(?:~|\.{1,2}/(?!\.)|/|[A-Za-z]:\\)|[^\W\d_Qq]{2}.*[/\\]|[/\\].*[^\W\d_Qq]{2}"
)
_HANDED_IN_BY_MISTAKE = {
    (b"\x89PNG", b"GIF8", b"\xff\xd8\xff"): A_PICTURE,
    (b"%PDF",): "it is a PDF: copy the board into a text file",
    (b"\xd0\xcf\x11\xe0",): AN_ARCHIVE,
    (b"{\\rtf",): "it is rich text: save the board as plain text",
}
_TOO_LARGE = f"it is larger than {MAX_BYTES >> 30} GiB"
_NAME = re.compile(r"[\w -]*[^\W\d_]{3}[\w-]*")


def existing_path(argument: str) -> Path | None:
    # os.path, unlike Path, answers False for text that cannot be a path at all.
    path = os.path.expanduser(argument)  # noqa: PTH111
    return Path(path) if os.path.lexists(path) else None


def _looks_like_path(argument: str) -> bool:
    if "\n" in argument or len(argument) > 4096 or re.search(r" [wb] [-KQkq]", argument):
        return False
    if _NAME.fullmatch(argument) and not re.search(r"\d[ -]+\d+[ -]+\d| [a-z]\d", argument):
        return True
    return bool(_EXTENSION.search(argument) or _FOLDERS.search(argument))


def contents_of(argument: str, hints: Hints) -> Contents:
    """What an argument stands for. Errors leave it to the caller to name the argument."""
    try:
        if argument == "-":
            return contents_in(_read_standard_input(), hints)
        if path := existing_path(argument):
            return contents_in(_read_file(path), hints, argument)
    except FileNotFoundError as error:
        raise QueensError("no such file") from error
    except OSError as error:
        raise QueensError(reason(error)) from error
    if _looks_like_path(argument):
        raise QueensError("no such file")
    try:
        return scan(argument, hints)
    except NoBoardError as error:
        if error.passed_over:
            raise
        raise QueensError("no such file, and it is not a board either") from None


def source_of(argument: str) -> str:
    """What to call an argument in messages."""
    if argument == "-":
        return "standard input"
    if not argument.strip():
        return repr(argument)
    if len(argument) > 60 and not existing_path(argument) and not _looks_like_path(argument):
        return argument[:57] + "..."
    return argument


def _read_file(path: Path) -> bytes:
    if path.is_dir():
        raise QueensError("it is a folder, not a board")
    if path.stat().st_size > MAX_BYTES:
        raise QueensError(_TOO_LARGE)
    with path.open("rb") as stream:
        return _read_stream(stream)


def _read_standard_input() -> bytes | str:
    if sys.stdin is None:
        raise QueensError("it is closed")
    return _read_stream(sys.stdin.buffer) if hasattr(sys.stdin, "buffer") else sys.stdin.read()


def _read_stream(stream: BinaryIO) -> bytes:
    data = BytesIO()
    data.write(start := stream.read(4096))
    # A terminal that has given less than was asked for would wait for a second Ctrl+D.
    while len(start) == 4096 and data.write(stream.read(1 << 22)):
        if data.tell() > MAX_BYTES:
            raise QueensError(_TOO_LARGE)
    return data.getvalue()


def contents_in(data: bytes | str, hints: Hints, source: str = "") -> Contents:
    if isinstance(data, bytes):
        for signature, problem in _HANDED_IN_BY_MISTAKE.items():
            if data.startswith(signature):
                raise QueensError(problem)
        if data.startswith(b"PK\x03\x04"):
            return scan_sheets(sheets_of(data), hints)
        data = decode(data, hints.encoding)
    return scan(data, hints, source)
