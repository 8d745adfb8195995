"""Unpacking zips that anybody may have made, within limits."""

import re
import shutil
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from queens_tui.helpers.encodings import encoding_of
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import reason
from queens_tui.sandbox.confining import is_clutter

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
MOST_FOLDERS_DEEP = 20


class Allowance:
    """What may still be unpacked. A student's is part of the class's."""

    def __init__(self, files: int, megabytes: int, within: "Allowance | None" = None) -> None:
        self._files, self._bytes, self._within = files, megabytes << 20, within
        self._limits = f"{files:,} files", f"{megabytes:,} MB"

    def spend(self, files: int, size: int) -> None:
        if files > self._files or size > self._bytes:
            limit = self._limits[files <= self._files]
            whose = "one student" if self._within else "a whole class"
            raise QueensError(f"it unpacks to more than {limit}, the limit for {whose}")
        if self._within:
            self._within.spend(files, size)
        self._files, self._bytes = self._files - files, self._bytes - size


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def unpack(archive: Path, target: Path, allowance: Allowance) -> None:
    """Hidden files and tools' folders are passed over. Errors do not name the archive."""
    try:
        with ZipFile(archive) as opened:
            names = _names(opened.infolist())
            entries = [(entry, _parts(name)) for entry, name in names.items()]
            entries = [(one, parts) for one, parts in entries if not any(map(is_clutter, parts))]
            _refuse_unusable(entries)
            # No more of an entry is ever read than the size that it states.
            allowance.spend(len(entries), sum(one.file_size for one, _ in entries))
            target.mkdir(parents=True, exist_ok=True)
            for entry, parts in entries:
                path = target.joinpath(*parts)
                is_folder = names[entry].endswith(("/", "\\")) or not parts
                (path if is_folder else path.parent).mkdir(parents=True, exist_ok=True)
                if not is_folder:
                    with opened.open(entry) as packed, _unused(path).open("xb") as unpacked:
                        shutil.copyfileobj(packed, unpacked)
    except QueensError:
        raise
    except (BadZipFile, EOFError, zlib.error, NotImplementedError, ValueError):
        raise QueensError("it is not a zip, or it is damaged") from None
    except OSError as error:
        raise QueensError(reason(error)) from None


def _names(entries: list[ZipInfo]) -> dict[ZipInfo, str]:
    """One machine made the zip, so the names of no stated encoding are all in the same one."""
    names = {entry: _name(entry) for entry in entries}
    parts = (
        part for name in names.values() if isinstance(name, bytes) for part in name.split(b"/")
    )
    encoding = encoding_of(b"\n".join(sorted({part for part in parts if not part.isascii()})))
    return {
        entry: name if isinstance(name, str) else name.decode(encoding or "cp437", "replace")
        for entry, name in names.items()
    }


def _name(entry: ZipInfo) -> str | bytes:
    """`filename` is not used, since from Python 3.12 it may or may not be decoded already."""
    if entry.flag_bits & _UTF8_NAME:
        return entry.orig_filename
    stored = entry.orig_filename.encode("cp437")
    # The Unicode Path field: its tag, its size, version 1, the checksum of `stored`, and the name.
    checksum = re.escape(zlib.crc32(stored).to_bytes(4, "little"))
    if field := re.search(b"up(..)\x01" + checksum + b"(.+)", entry.extra, re.DOTALL):
        return field[2][: int.from_bytes(field[1], "little") - 5].decode()
    return stored


def _parts(name: str) -> list[str]:
    """None of them leads out of the folder, on any system."""
    parts = (re.sub(r'[:*?"<>|\0-\x1f]', "_", part) for part in re.split(r"[/\\]", name))
    return [part for part in parts if part.strip(". ")]


def _refuse_unusable(entries: list[tuple[ZipInfo, list[str]]]) -> None:
    for entry, parts in entries:
        if entry.flag_bits & _ENCRYPTED:
            raise QueensError("it needs a password")
        # The other methods cannot be read a little at a time.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise QueensError("it is compressed by an unusual method: unpack it yourself")
        if len(parts) > MOST_FOLDERS_DEEP:
            raise QueensError(f"its folders are nested more than {MOST_FOLDERS_DEEP} deep")


def _unused(path: Path) -> Path:
    """Two entries may have one name, or differ only in case."""
    while path.exists():
        path = path.with_stem(f"{path.stem} copy")
    return path
