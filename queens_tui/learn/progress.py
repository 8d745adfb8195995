"""The stored record of which lessons are done."""

from pathlib import Path

from msgspec import DecodeError, Struct, json

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import atomic_write, reason

VERSION = 1


class _Progress(Struct):
    version: int
    done: list[str] = []


def lessons_done(path: Path) -> list[str]:
    try:
        progress = json.decode(path.read_bytes(), type=_Progress)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise QueensError(f"cannot read {path}: {reason(error)}") from None
    except (DecodeError, UnicodeError, RecursionError):
        raise QueensError(f"{path} is not a record of lessons: delete it to start again") from None
    if progress.version != VERSION:
        raise QueensError(f"{path} has version {progress.version}, and this reads only {VERSION}")
    return progress.done


def mark_done(path: Path, name: str) -> None:
    """A file that cannot be read is left as it is."""
    if name in (done := lessons_done(path)):
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise QueensError(f"cannot write {path}: {reason(error)}") from None
    with atomic_write(path, replace=True) as stream:
        stream.write(json.encode(_Progress(VERSION, [*done, name])) + b"\n")
