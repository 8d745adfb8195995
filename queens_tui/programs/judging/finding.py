"""Which files of a folder are programs."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from queens_tui.errors import QueensError
from queens_tui.files import unreadable
from queens_tui.programs.process.sandbox import is_clutter
from queens_tui.programs.python.source import imports, read_python

_TEST = re.compile(r"tests?|tests?_.*|.*_tests?", re.IGNORECASE)


def find_programs(paths: Iterable[Path]) -> tuple[list[Path], dict[Path, str]]:
    """The programs; and all else that is in the folders, each with why it is left out."""
    reasons: dict[Path, str] = {}
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            raise unreadable(path, error) from None
        within = _sort_out(path) if path.is_dir() else {path: ""}
        if all(within.values()):
            others = (
                ", other than tests and imported modules" if any(map(_is_python, within)) else ""
            )
            raise QueensError(f"there is no .py file in {path}{others}")
        reasons |= {file: why for file, why in within.items() if reasons.get(file) != ""}
    left_out = {file: why for file, why in reasons.items() if why}
    return [file for file in reasons if file not in left_out], left_out


def _sort_out(folder: Path) -> dict[Path, str]:
    """What it holds at any depth, each with the reason why it is no program, if it is none."""
    reasons: dict[Path, str] = {}
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if any(map(_is_clutter, parts[:-1])):
            continue
        if _is_clutter(path.name):
            reasons[path] = "hidden, or part of Python's set-up"
        elif not path.is_dir():
            reasons[path] = "" if _is_python(path) else "not a .py file"
    imported = {file: _imports_of(file) for file, why in reasons.items() if not why}
    tested = {"pytest", "unittest", *(file.stem for file in imported)}
    for file, modules in imported.items():
        # A submission may well be called test.py.
        if _TEST.fullmatch(file.stem) and tested & {name.split(".")[-1] for name in modules}:
            reasons[file] = "a test"
    programs = {file for file in imported if not reasons[file]}
    for file in programs:
        helpers = {file.parent / f"{name.replace('.', '/')}.py" for name in imported[file]} - {file}
        reasons |= dict.fromkeys(helpers & programs, "imported by a program")
    return reasons


def _imports_of(file: Path) -> Collection[str]:
    with suppress(QueensError):
        return list(imports(read_python(file)[1]))
    return ()


def _is_clutter(name: str) -> bool:
    return is_clutter(name) or name in ("__init__.py", "conftest.py")


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()
