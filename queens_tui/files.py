"""Users' paths, and writing a file so that a failure loses nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from queens_tui.errors import QueensError, WouldReplaceError


def expand_home(path: str | Path) -> Path:
    """Unlike `Path.expanduser`, it leaves alone a `~name` that is nobody's."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def check_writable(path: Path, *, replace: bool) -> None:
    """Refuse a path that cannot be written, before any long work is spent on it."""
    try:
        if path.is_dir():
            raise QueensError(f"cannot write {path}: it is a folder")
        if not path.parent.is_dir():
            raise QueensError(f"cannot write {path}: there is no folder {path.parent}")
        if path.is_file() and not replace:
            raise WouldReplaceError(f"{path} exists already; --force replaces it")
    except OSError as error:
        raise QueensError(f"cannot write {path}: {reason(error)}") from error


@contextmanager
def atomic_write(path: Path, *, replace: bool) -> Iterator[BinaryIO]:
    """Give a stream whose bytes reach `path` whole, or not at all."""
    check_writable(path, replace=replace)
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe is written to, never swapped for a file.
            with path.open("wb") as stream:
                yield stream
        else:
            with _draft_of(Path(os.path.realpath(path))) as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise QueensError(f"cannot write {path}: {reason(error)}") from error


@contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".queens-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
