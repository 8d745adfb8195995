"""The files that a command is given to read: finding them, and keeping `-o` off them."""

import glob
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import Any

import click

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import expand_home
from queens_tui.programs.naming import ProgramName

BOARDS = ("board", "boards", "start", "pin")
"""The parameters that take a file, a folder, a board itself or `-`."""
_SOLVERS = ("named", "algorithms")
_SHELL_EXPANDS = sys.platform != "win32"
_MARKS_HEADER = re.compile(rb"\xef\xbb\xbfsource,(name,)?line,result,")


def guarding_inputs(command: click.Command) -> click.Command:
    """The same command, but with its inputs seen to before it starts."""

    def run(**values: Any) -> Any:
        if "boards" in values and not _SHELL_EXPANDS:
            values["boards"] = tuple(name for one in values["boards"] for name in _matches(one))
        if output := values.get("path"):  # what `-o` names
            _refuse_an_input(output, values)
        return command.callback and command.callback(**values)

    guarded = copy(command)
    guarded.callback = run
    return guarded


def _matches(pattern: str) -> list[str]:
    """As in cmd.exe, only `*` and `?` are wild: `[1,3,0,2]` is a board."""
    wild = "*" in pattern or "?" in pattern
    literal_brackets = str(expand_home(pattern)).replace("[", "[[]")
    return (sorted(glob.glob(literal_brackets)) if wild else []) or [pattern]  # noqa: PTH207


def _refuse_an_input(output: Path, values: Mapping[str, Any]) -> None:
    if not os.path.isfile(output):  # noqa: PTH113
        return
    written = output.stat()
    for source in _sources(values, in_folders=not _holds_marks(output)):
        if _is_file(source, written):
            raise QueensError(f"{output} is one of this command's inputs: give -o another name")


def _is_file(source: Path | int, file: os.stat_result) -> bool:
    """By identity, since links and a disk that ignores case give one file many names."""
    with suppress(OSError, ValueError):
        return os.path.samestat(file, os.stat(source))  # noqa: PTH116
    return False


def _sources(values: Mapping[str, Any], in_folders: bool) -> Iterator[Path | int]:
    for name in (*BOARDS, *_SOLVERS):
        given = values.get(name) or ()
        for argument in [given] if isinstance(given, str) else given:
            if name in BOARDS:
                yield 0 if argument == "-" else expand_home(argument)
            elif program := ProgramName.parse(argument):
                yield expand_home(program.path)
            if name == "boards" and in_folders and argument:
                yield from _files_under(expand_home(argument))


def _files_under(folder: Path) -> Iterator[Path]:
    seen = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
        seen.add(real)
        yield from (Path(parent, name) for name in files)


def _holds_marks(path: Path) -> bool:
    """A folder of answers may hold the marks of an earlier run, which are no answer."""
    with suppress(OSError), path.open("rb") as stream:
        return bool(_MARKS_HEADER.match(stream.read(64)))
    return False
