"""Which files of a folder are programs."""

import re
from contextlib import suppress
from pathlib import Path

from queens_tui.helpers.errors import QueensError
from queens_tui.programs.language import SUFFIXES, language_of
from queens_tui.programs.starting import code_of
from queens_tui.sandbox.confining import is_clutter

TEST, USED = "a test", "used by a program"
_FOR_TOOLS = "__init__.py", "conftest.py", "setup.py", "module-info.java", "package-info.java"
_TEST = re.compile(r"tests?|tests?_.*|.*_tests?|.*[a-z]Tests?", re.IGNORECASE)
_FRAMEWORKS = re.compile(rb"import (pytest|unittest|org\.junit)|from (pytest|unittest)|gtest")


def sort_out(folder: Path) -> dict[Path, str]:
    """What it holds at any depth, each with the reason why it is no program, if it is none."""
    reasons: dict[Path, str] = {}
    for path in sorted(folder.rglob("*")):
        if any(map(is_clutter, path.relative_to(folder).parts[:-1])):
            continue
        if is_clutter(path.name) or path.name in _FOR_TOOLS:
            reasons[path] = "hidden, or made by a tool"
        elif not path.is_dir():
            reasons[path] = "" if _is_source(path) else "not a program"
    needs = {file: _needed_by(file) for file, why in reasons.items() if not why}
    for file, helpers in needs.items():
        # A submission may well be called test.py.
        if _TEST.fullmatch(file.stem) and (helpers & needs.keys() or _uses_framework(file)):
            reasons[file] = TEST
    programs = {file for file in needs if not reasons[file]}
    for file in sorted(programs):
        if not reasons[file]:
            reasons |= dict.fromkeys(needs[file] & programs, USED)
    return reasons


def _needed_by(file: Path) -> set[Path]:
    with suppress(QueensError):
        if (language := language_of(file)) == "python":
            return set(code_of(file)[1:])
        from queens_tui.programs.compiled.files import has_main, program_files

        main, *others = program_files(file, language)
        return {other.path for other in others if has_main(main) or not has_main(other)}
    return set()


def _uses_framework(file: Path) -> bool:
    with suppress(OSError):
        return bool(_FRAMEWORKS.search(file.read_bytes()))
    return False


def _is_source(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.is_file()
