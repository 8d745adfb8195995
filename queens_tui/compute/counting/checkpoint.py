"""Keeping the score of a count, in memory and in a file that survives a crash."""

import hashlib
import json
import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, Self

from queens_tui.compute.counting.task import DIVISION, Task
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import atomic_write, check_writable, reason
from queens_tui.helpers.text import plural, printable

FORMAT = "queens-tui count checkpoint"
VERSION = 1
SAVE_SECONDS = 0.5
_LARGEST_FILE = 1 << 24


@dataclass(frozen=True)
class Subtotal:
    """`solutions` is the sum over the jobs below `reached`, but for the `missing` ones.

    A subtotal is replaced whole, so that no interruption leaves it half updated.
    """

    solutions: int = 0
    reached: int = 0
    missing: frozenset[int] = frozenset()

    @property
    def done(self) -> int:
        return self.reached - len(self.missing)

    def remaining(self, jobs: int) -> Iterator[int]:
        return chain(sorted(self.missing), range(self.reached, jobs))

    def including(self, job: int, solutions: int) -> "Subtotal":
        if job < self.reached and job not in self.missing:
            return self
        missing = self.missing.union(range(self.reached, job)) - {job}
        return Subtotal(self.solutions + solutions, max(self.reached, job + 1), missing)


class Subtotals:
    """A subtotal. Given a path, it resumes from there, and saves at intervals and on exit."""

    def __init__(self, task: Task, path: Path | None) -> None:
        self._task, self._path = task, path
        self._saved = None if path is None else _read(path, task)
        self._saved_at = time.monotonic()
        self._warned = False
        self.subtotal = self._saved or Subtotal()

    def __enter__(self) -> Self:
        if self._path is not None and not self._complete:
            check_writable(self._path, replace=True)
        self._save()
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._save()
        except QueensError as error:
            if not self._complete:
                raise
            _warn(f"The count is complete, but its checkpoint is not: {error}")

    def record(self, job: int, solutions: int) -> None:
        self.subtotal = self.subtotal.including(job, solutions)
        if time.monotonic() - self._saved_at >= SAVE_SECONDS:
            try:
                self._save(retry=False)
            except QueensError as error:
                if not self._warned:
                    _warn(f"The count goes on, and will try to save again: {error}")
                self._warned = True
            self._saved_at = time.monotonic()

    @property
    def _complete(self) -> bool:
        return self.subtotal.done == self._task.jobs

    def _save(self, retry: bool = True) -> None:
        if self._path is not None and self.subtotal != self._saved:
            with atomic_write(self._path, replace=True, retry=retry) as stream:
                stream.write(_encode(self._task, self.subtotal))
        self._saved = self.subtotal


def _warn(text: str) -> None:
    """On standard error, unless a program that uses the library has set up logging."""
    logging.getLogger(__name__).warning(printable(text))


def _encode(task: Task, subtotal: Subtotal) -> bytes:
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "n": task.n,
        "pins": _pins(task),
        "division": DIVISION,
        "jobs": task.jobs,
        "reached": subtotal.reached,
        "missing": sorted(subtotal.missing),
        "solutions": subtotal.solutions,
    }
    return json.dumps({**fields, "sha256": _digest(fields)}).encode() + b"\n"


def _read(path: Path, task: Task) -> Subtotal | None:
    try:
        if not path.exists():
            return None
        if not path.is_file():
            raise QueensError(f"the checkpoint {path} is not a regular file")
        with path.open("rb") as stream:
            content = stream.read(_LARGEST_FILE)
    except OSError as error:
        raise QueensError(f"cannot read {path}: {reason(error)}") from error
    try:
        return _decode(json.loads(content), task)
    except QueensError as error:
        raise QueensError(f"the checkpoint {path} {error}; it is left as it is") from None
    except (ValueError, TypeError, KeyError, RecursionError):
        raise QueensError(f"{path} is damaged or is no checkpoint; it is left as it is") from None


def _decode(fields: Any, task: Task) -> Subtotal:
    if fields["format"] != FORMAT:
        raise ValueError("another format")
    if fields["version"] != VERSION:
        raise QueensError(f"has format version {fields['version']!r}, and only {VERSION} is known")
    if fields.pop("sha256") != _digest(fields):
        raise QueensError("is damaged: its checksum does not match")
    if fields["n"] != task.n:
        raise QueensError(f"belongs to another count, of N = {fields['n']}")
    if fields["pins"] != _pins(task):
        pins = plural(len(fields["pins"]), "pin")
        raise QueensError(f"belongs to another count, with other pins ({pins})")
    if (fields["division"], fields["jobs"]) != (DIVISION, task.jobs):
        raise QueensError("comes from a version of queens-tui that divides the work differently")
    subtotal = Subtotal(fields["solutions"], fields["reached"], frozenset(fields["missing"]))
    numbers = [subtotal.solutions, subtotal.reached, *subtotal.missing]
    if not all(type(number) is int and number >= 0 for number in numbers):
        raise ValueError("not a count")
    if not max(subtotal.missing, default=-1) < subtotal.reached <= task.jobs:
        raise ValueError("no such job")
    return subtotal


def _pins(task: Task) -> list[list[int]]:
    return [list(square) for square in sorted(task.pinned)]


def _digest(fields: dict[str, object]) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()
