"""The copy of a program's files in which it runs."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from queens_tui.sandbox.confining import is_clutter

MOST_FILES, MOST_BYTES = 1000, 20 * 2**20


def copy_files(code: Sequence[Path], whole_folder: bool, target: Path) -> str:
    """`code` starts with the main file. Gives a clause if it names a file that is not copied."""
    folder, size = code[0].parent, 0
    target.mkdir()
    shutil.copyfile(code[0], target / code[0].name)
    others = _entries(folder, target) if whole_folder else iter(code[1:])
    for _, path in zip(range(MOST_FILES), others, strict=False):
        # A link may lead to any file of the teacher's.
        if not (path.resolve().is_relative_to(folder.resolve()) and os.access(path, os.R_OK)):
            continue
        copy = target / path.resolve().relative_to(folder.resolve())
        if path.is_dir():
            copy.mkdir(parents=True, exist_ok=True)
        elif path.is_file() and size + path.stat().st_size <= MOST_BYTES:
            copy.parent.mkdir(parents=True, exist_ok=True)
            size += shutil.copyfile(path, copy).stat().st_size
    text = "".join(file.read_text("utf-8", "replace") for file in code)
    for name in re.findall(r"""["'](?:\./)?([\w][^"'\\\n]{0,80})(?=\\?["'])""", text):
        if os.path.lexists(folder / name) and not os.path.lexists(target / name):
            if whole_folder:
                limits = f"{MOST_FILES:,} files and {MOST_BYTES >> 20} MB"
                return f"it names {name}, and only {limits} of its folder are copied"
            return f"it names {name}, which is copied only from a folder of the student's own"
    return ""


def _entries(top: Path, target: Path) -> Iterator[Path]:
    """The nearest and smallest first."""
    folders = [top]
    for folder in folders:
        if os.access(folder, os.R_OK | os.X_OK):
            for path in sorted(folder.iterdir(), key=lambda path: (path.lstat().st_size, path)):
                if not (is_clutter(path.name) or path.is_symlink() or target.is_relative_to(path)):
                    folders += [path] if path.is_dir() else []
                    yield path
