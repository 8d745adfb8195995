"""Users' paths, and writing a file so that a failure loses nothing."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedWriter
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock
from typing import BinaryIO

from queens_tui.helpers.errors import QueensError, WouldReplaceError
from queens_tui.helpers.text import printable

RETRY_SECONDS = 2.0
"""Seconds to wait for a file: Windows cannot replace one that another program has open."""

_temporary: dict[Path, BufferedWriter | None] = {}
_folders: "set[TemporaryDirectory[str]]" = set()
_NEW_FOLDERS = RLock()


def expand_home(path: str | Path) -> Path:
    """Unlike `Path.expanduser`, it leaves alone a `~name` that is nobody's."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def check_writable(path: Path, *, replace: bool) -> None:
    """Refuse a path that cannot be written, before any long work is spent on it."""
    with _naming(path):
        if _is_replaceable(path, replace):
            # Only trying tells: permissions say nothing of a full, read-only or remote disk.
            with _temporary_beside(Path(os.path.realpath(path))):
                pass


@contextmanager
def atomic_write(path: Path, *, replace: bool, retry: bool = True) -> Iterator[BinaryIO]:
    """Give a stream whose bytes reach `path` whole, or not at all."""
    with _naming(path):
        if not _is_replaceable(path, replace):
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        with _temporary_beside(target) as (temporary, stream):
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
            stream.close()
            _is_replaceable(path, replace)  # A file may have appeared during the work.
            if target.exists():
                temporary.chmod(target.stat().st_mode)
            _rename(temporary, target, RETRY_SECONDS if retry else 0)


def make_folder(path: Path) -> None:
    if path.is_file():
        raise QueensError(f"cannot write in {path}: it is a file, not a folder")
    with _naming(path):
        path.mkdir(parents=True, exist_ok=True)


@contextmanager
def temporary_folder() -> Iterator[Path]:
    with _NEW_FOLDERS:
        _folders.add(folder := TemporaryDirectory(prefix="queens-tui-", ignore_cleanup_errors=True))
    try:
        yield Path(folder.name).resolve()
    finally:
        folder.cleanup()
        _folders.discard(folder)


def remove_temporary_files() -> None:
    """For a process that is about to end without unwinding. No other thread can add a folder."""
    _NEW_FOLDERS.acquire()
    for temporary in list(_temporary):
        _discard(temporary)
    for folder in list(_folders):
        folder.cleanup()


def unreadable(path: Path, error: OSError) -> QueensError:
    missing_example = isinstance(error, FileNotFoundError) and path.parts[:1] == ("examples",)
    advice = ". To get the examples, run: queens-tui examples" if missing_example else ""
    return QueensError(f"cannot read {path}: {reason(error)}{advice}")


@contextmanager
def naming_input(source: str) -> Iterator[None]:
    """Puts the name of what is being read in front of any error."""
    try:
        yield
    except QueensError as error:
        raise QueensError(printable(f"cannot read {source}: {error}")) from None


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise QueensError(f"cannot write {path}: {reason(error)}") from error


def _is_replaceable(path: Path, replace: bool) -> bool:
    """False for a device or a pipe, which is written to in place. Refuses what must stay."""
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        if path.parent.is_dir():
            return True
        raise QueensError(f"cannot write {path}: there is no folder {path.parent}") from None
    if stat.S_ISDIR(mode):
        raise QueensError(f"cannot write {path}: it is a folder")
    if not stat.S_ISREG(mode):
        return False
    # A rename asks nothing of the file that it replaces, and `access` refuses root nothing.
    if not (mode & 0o222 and os.access(path, os.W_OK)):
        raise QueensError(f"cannot write {path}: it is read-only")
    if not replace:
        raise WouldReplaceError(f"{path} exists already; --force replaces it")
    return True


@contextmanager
def _temporary_beside(target: Path) -> Iterator[tuple[Path, BufferedWriter]]:
    temporary = target.with_name(f".queens-{os.urandom(6).hex()}.tmp")
    _temporary[temporary] = None  # Known before it exists, since a signal may come at any moment.
    try:
        with temporary.open("xb") as stream:
            _temporary[temporary] = stream
            yield temporary, stream
    finally:
        _discard(temporary)
        del _temporary[temporary]


def _discard(temporary: Path) -> None:
    with suppress(OSError):
        if stream := _temporary.get(temporary):
            stream.raw.close()  # Windows cannot delete an open file.
        temporary.unlink()


def _rename(temporary: Path, target: Path, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            temporary.replace(target)
            return
        except PermissionError as error:
            if time.monotonic() >= deadline:
                raise OSError(f"{reason(error)}; is it open in another program?") from error
            time.sleep(0.05)
