"""Which files make up a Python program."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from os.path import isfile
from pathlib import Path

from queens_tui.helpers.errors import QueensError
from queens_tui.programs.python.source import read_python


def python_files(path: Path) -> list[Path]:
    """The file itself, and then every module beside or below it that it imports, however deep."""
    files = [path]
    for file in files:
        with suppress(QueensError):  # Importing it will tell what is wrong with it.
            found = dict.fromkeys(filter(isfile, _imported(file, path.parent)))
            files += [module for module in found if module not in files]
    return files


def _imported(file: Path, top: Path) -> Iterator[Path]:
    for node in ast.walk(read_python(file).tree):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        level, package = getattr(node, "level", 0), getattr(node, "module", None) or ""
        for alias in node.names if level <= len(file.relative_to(top).parts) else ():
            folder = file.parents[level - 1] if level else top
            for part in filter(None, f"{package}.{alias.name}".split(".")):
                if part == "*":  # The package's __all__ may name any of its modules.
                    yield from folder.glob("*.py") if folder != top else ()
                yield from (folder / f"{part}.py", folder / part / "__init__.py")
                folder /= part
