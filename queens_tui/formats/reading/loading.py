"""The BOARD argument: `-` for standard input, else an existing path, else the board itself."""

import os
import re
import sys
from pathlib import Path
from typing import BinaryIO

from queens_tui.errors import QueensError
from queens_tui.formats.reading.decoding import decode, refuse_other_files
from queens_tui.formats.reading.model import MAX_BYTES, Contents, Hints, NoBoardError
from queens_tui.formats.reading.scanning import scan

_EXTENSION = re.compile(r"[^\s.,]\.(?![Qq]+$)[A-Za-z]\w{1,7}$")
_FOLDERS = re.compile(
    r"^(?:~|\.{1,2}/(?!\.)|/|[A-Za-z]:\\)|[^\W\d_Qq]{2}.*[/\\]|[/\\].*[^\W\d_Qq]{2}"
)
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
    if argument == "-":
        return scan(_read_standard_input(), hints)
    if path := existing_path(argument):
        return scan(_read_file(path), hints, argument)
    if _looks_like_path(argument):
        raise QueensError("no such file")
    try:
        return scan(argument, hints)
    except NoBoardError:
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


def _read_file(path: Path) -> str:
    try:
        if path.is_dir():
            raise QueensError("it is a folder, not a board")
        if path.stat().st_size > MAX_BYTES:
            raise _too_large()
        with path.open("rb") as stream:
            return _read(stream)
    except FileNotFoundError as error:
        raise QueensError("no such file") from error
    except OSError as error:
        raise QueensError((error.strerror or str(error)).lower()) from error


def _read_standard_input() -> str:
    if sys.stdin is None:
        raise QueensError("it is closed")
    try:
        return _read(sys.stdin.buffer) if hasattr(sys.stdin, "buffer") else sys.stdin.read()
    except OSError as error:
        raise QueensError((error.strerror or str(error)).lower()) from error


def _read(stream: BinaryIO) -> str:
    data = bytearray(stream.read(4096))
    refuse_other_files(bytes(data))
    more = len(data) == 4096
    while more and (chunk := stream.read(1 << 22)):
        data += chunk
        if len(data) > MAX_BYTES:
            raise _too_large()
    return decode(data)


def _too_large() -> QueensError:
    return QueensError(f"it is larger than {MAX_BYTES >> 30} GiB")
