"""Saying where in a user's files something went wrong, and whether that is the program's fault."""

import os
import re
import sys
from collections.abc import Collection
from functools import cache
from pathlib import Path
from traceback import walk_tb
from types import FrameType, ModuleType

from queens_tui.engine.events import NOWHERE
from queens_tui.programs.plan import Exit, Plan
from queens_tui.programs.python.source import LINES, read_python
from queens_tui.programs.python.versions import is_python_2

_TRACER = Path(__file__).with_name("tracer.py")
_SHORT_OF_INPUT = {
    EOFError: "",
    IndexError: r"\b(argv|split|readlines)\b",
    SystemExit: r"\bparse_args\b",
    ValueError: r"\b(argv|stdin|input)\b",
}
"""Each error, with what its line has if it may come of wanting more input."""


@cache
def is_beside(file: str, program: Path) -> bool:
    """Whether a module is one of the program's own, in its folder or below."""
    path = Path(file)
    if path.suffix != ".py" or not path.is_relative_to(program.resolve().parent):
        return False
    installed = Path(sys.prefix), Path(os.__file__).parent, Path(__file__).parents[2]
    others = (home for home in installed if not program.resolve().is_relative_to(home))
    return "site-packages" not in path.parts and not any(map(path.is_relative_to, others))


def present_line(file: str, frame: FrameType | None) -> int:
    """The innermost line of the user's file that is running, counted from 0."""
    while frame and frame.f_code.co_filename != file:
        frame = frame.f_back
    return (frame.f_lineno or 0) % LINES - 1 if frame else NOWHERE


def locate_error(error: BaseException, path: Path) -> tuple[int, str]:
    """The innermost line of the user's file, and words for that of any module beside it."""
    line, helper = NOWHERE, ""
    for frame, number in walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        if file == str(path):
            line, helper = number % LINES - 1, ""
        elif is_beside(file, path):
            helper = f" (in {Path(file).name}, line {number % LINES})"
    return line, helper


def raised(error: BaseException) -> str:
    return f"it raised {type(error).__name__}: {error!s:.200}".rstrip(": ")


def exit_by(error: BaseException, plan: Plan, lost: Collection[str], printed: str) -> Exit:
    """`lost` are the names that its own script would have set, had that been run."""
    line, helper = locate_error(error, Path(plan.path))
    match error:
        case SystemExit(code=None | 0):
            return Exit(line=line)
        case SystemExit():
            problem = f"it called sys.exit({error.code!r:.200})"
            problem += "".join(f" after printing {one!r}" for one in printed.splitlines()[-1:])
        case RecursionError():
            problem = "it recursed too deep (RecursionError). Is a base case missing?"
        case _:
            problem = raised(error)
    excuse = _excuse(error, plan, line, lost)
    problem = plan.located(line, problem + helper + (f". {excuse}" if excuse else ""))
    bad = "(" in plan.entry and line == NOWHERE and not helper
    chosen = isinstance(error, SystemExit)
    return Exit(problem=problem, line=line, on_purpose=chosen, excused=bool(excuse), bad_entry=bad)


def _excuse(error: BaseException, plan: Plan, line: int, lost: Collection[str]) -> str:
    """Why this error may not happen when its writer runs it."""
    frames = [frame.f_code.co_filename for frame, _ in walk_tb(error.__traceback__)]
    text = read_python(Path(plan.path)).text
    source = "".join(text.split("\n")[line : line + 1])
    if str(_TRACER) in frames:
        return "That is a fault of queens-tui, and not of the program"
    if isinstance(error, ModuleNotFoundError):
        return "It needs a module that is not available here: install it, or add it to PYTHONPATH"
    if isinstance(error, ImportError) or type(error).__name__ == "TclError":
        return "It needs a module or a window that is not available here"
    if isinstance(error, OSError) or (isinstance(error, KeyError) and "environ" in source):
        return "It needs a file, a setting or a connection that is not available here"
    if is_python_2(text) or _is_of_another_version(error, Path(plan.path), frames):
        return "It may be written for another version of Python, or of a library"
    reads = _SHORT_OF_INPUT.get(type(error))
    if reads is not None and re.search(reads, source):
        return "It may need more input than N, which is all that it is given"
    if plan.call and (line == NOWHERE or (isinstance(error, NameError) and error.name in lost)):
        return f"It was started by {plan.call}, which may be wrong: --entry sets another call"
    return ""


def _is_of_another_version(error: BaseException, program: Path, files: list[str]) -> bool:
    """`files` are those of its traceback."""
    unparsed = [error.filename or ""] if isinstance(error, SyntaxError) else []
    modules = {file for file in (*files, *unparsed) if is_beside(file, program)}
    texts = (Path(file).read_text("latin-1") for file in modules if Path(file).exists())
    if any(map(is_python_2, texts)):
        return True
    if isinstance(error, NameError):
        return error.name in ("raw_input", "xrange", "unicode", "long", "reduce")
    module = error.obj if isinstance(error, AttributeError) else None
    is_gone = "module 'numpy' has no attribute" in str(error)
    is_library = isinstance(module, ModuleType)
    return is_gone or (is_library and not is_beside(getattr(module, "__file__", ""), program))
