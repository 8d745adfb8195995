"""Saying where in a user's files something went wrong."""

import os
import sys
from functools import cache
from pathlib import Path
from traceback import walk_tb

from queens_tui.engine.events import NOWHERE
from queens_tui.text import printable

_TRACER = Path(__file__).with_name("tracer.py")


@cache
def is_beside(file: str, program: Path) -> bool:
    """Whether a module is one of the program's own, in its folder or below."""
    path = Path(file)
    if path.suffix != ".py" or not path.is_relative_to(program.resolve().parent):
        return False
    installed = Path(sys.prefix), Path(os.__file__).parent, Path(__file__).parents[2]
    others = (home for home in installed if not program.resolve().is_relative_to(home))
    return "site-packages" not in path.parts and not any(map(path.is_relative_to, others))


def locate_error(error: BaseException, path: Path) -> tuple[int, str]:
    """The innermost line of the user's file, and words for that of any module beside it."""
    line, helper = NOWHERE, ""
    for frame, number in walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        if file == str(path):
            line, helper = number - 1, ""
        elif is_beside(file, path):
            helper = f" (in {Path(file).name}, line {number})"
        elif Path(file) == _TRACER:
            helper = ", inside the tracer: that is a fault of queens-tui, and not of the program"
    return line, helper


def raised(error: BaseException) -> str:
    return f"it raised {type(error).__name__}: {error!s:.200}".rstrip(": ")


def located(path: Path, line: int, problem: str) -> str:
    """`line` counts from 0."""
    where = f"{path.name}, line {line + 1}" if line >= 0 else path.name
    return printable(f"{where}: {problem}")
