"""A class's hand-ins, student by student, each file under the name that its student gave it."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from queens_tui.answers.model import Student
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import reason, unreadable
from queens_tui.homework.hand_ins.archives import Allowance, is_zip, unpack
from queens_tui.homework.hand_ins.downloads import Upload, uploads_in
from queens_tui.homework.marks import System
from queens_tui.sandbox.confining import is_clutter

CLASS_FILES, CLASS_MEGABYTES = 20_000, 500
STUDENT_FILES, STUDENT_MEGABYTES = 2_000, 100
MOST_NESTED_ZIPS = 2
"""A student's own zip, and one inside that."""


class HandIn(NamedTuple):
    student: Student
    path: Path
    """A folder, or one file."""
    is_copy: bool = False
    """Whether `path` is temporary."""
    system: System | None = None
    late: bool = False
    problem: str = ""
    """Why not all of it could be opened."""

    def files(self) -> list[Path]:
        return list(_files_in(self.path)) if self.path.is_dir() else [self.path]


class Collector:
    """It writes only in `scratch`."""

    def __init__(self, scratch: Path, opens_zips: bool = True) -> None:
        self._scratch, self._opens_zips = scratch, opens_zips
        self._allowance = Allowance(CLASS_FILES, CLASS_MEGABYTES)
        self.left_out: dict[str, str] = {}
        """What is nobody's latest hand-in, each with why."""

    def hand_ins(self, path: Path) -> list[HandIn]:
        """Those of a download. In any other folder or zip, each entry is one student's."""
        folder = path
        if is_zip(path):
            try:
                unpack(path, folder := self._new_folder(), self._allowance)
            except QueensError as error:
                raise QueensError(f"cannot unpack {path}: {error}") from None
        entries = _entries(folder)
        if not uploads_in(entries) and len(entries) == 1 and entries[0].is_dir():
            inner = _entries(entries[0])
            entries = inner if folder != path or uploads_in(inner) else entries
        if not (uploads := uploads_in(entries)):
            return [self._named_after(entry, folder != path) for entry in entries]
        kept = {file for upload in uploads for file in upload.files}
        earlier = {file for upload in uploads for file in upload.earlier}
        for entry in entries:
            if entry in earlier:
                self.left_out[entry.name] = "an earlier attempt"
            elif entry not in kept and not _is_receipt(entry):
                self.left_out[entry.name] = "not named after a student"
        return list(map(self._restored, uploads))

    def _named_after(self, entry: Path, is_copy: bool) -> HandIn:
        student = Student(entry.name if entry.is_dir() else entry.stem)
        as_it_is = HandIn(student, entry, is_copy)
        if self._opens_zips and any(map(is_zip, as_it_is.files())):
            return self._restored(Upload(student, {entry: "" if entry.is_dir() else entry.name}))
        return as_it_is

    def _restored(self, upload: Upload) -> HandIn:
        folder, problem = self._new_folder(), ""
        allowance = Allowance(STUDENT_FILES, STUDENT_MEGABYTES, self._allowance)
        try:
            for path, name in upload.files.items():
                self._copy(path, folder / re.sub(r"[/\\:]|^\.+$", "_", name))
            _open_zips(folder, allowance, MOST_NESTED_ZIPS)
        except QueensError as error:
            problem = str(error)
        except OSError as error:
            problem = f"its files cannot be copied: {reason(error)}"
        return HandIn(upload.student, folder, True, upload.system, upload.late, problem)

    def _copy(self, path: Path, target: Path) -> None:
        for file in _files_in(path) if path.is_dir() else [path]:
            if file.stat().st_size > STUDENT_MEGABYTES << 20:
                raise QueensError(f"{target.name} is larger than {STUDENT_MEGABYTES} MB")
            copy = target / file.relative_to(path)
            copy.parent.mkdir(parents=True, exist_ok=True)
            (shutil.move if file.is_relative_to(self._scratch) else shutil.copyfile)(file, copy)

    def _new_folder(self) -> Path:
        return Path(mkdtemp(dir=self._scratch))


def is_download(path: Path) -> bool:
    """Whether it is a zip, or a folder whose names a course system has made."""
    if not path.is_dir():
        return is_zip(path)
    entries = _entries(path)
    inner = _entries(entries[0]) if len(entries) == 1 and entries[0].is_dir() else []
    return bool(uploads_in(entries) or uploads_in(inner) or (entries and all(map(is_zip, entries))))


def _is_receipt(entry: Path) -> bool:
    return any(upload.system is System.BLACKBOARD for upload in uploads_in([entry]))


def _open_zips(folder: Path, allowance: Allowance, depth: int) -> None:
    for archive in filter(is_zip, list(_files_in(folder))):
        if not depth:
            raise QueensError(f"its zips are nested more than {MOST_NESTED_ZIPS} deep")
        target = archive.with_suffix("")
        while target.exists():
            target = target.with_name(f"{target.name}_")
        try:
            unpack(archive, target, allowance)
        except QueensError as error:
            raise QueensError(f"{archive.name} cannot be unpacked: {error}") from None
        archive.unlink()
        _open_zips(target, allowance, depth - 1)


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not is_clutter(path.name))
    except OSError as error:
        raise unreadable(folder, error) from None


def _files_in(folder: Path) -> Iterator[Path]:
    """A link could lead to any file of the teacher's."""
    for entry in _entries(folder):
        if not entry.is_symlink():
            yield from _files_in(entry) if entry.is_dir() else [entry] if entry.is_file() else []
