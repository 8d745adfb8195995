"""Whether a compiler's complaint is certainly the program's fault.

Compilers differ in their libraries, their extensions and their age, so a program that fails here
may compile for its writer. It is blamed only for what no compiler accepts.
"""

import re
from collections.abc import Mapping

from queens_tui.helpers.errors import QueensError
from queens_tui.programs.compiled.syntax import CALLS, SourceFile, called_name, line_of, text
from queens_tui.programs.plan import CannotBuildError

ERROR = re.compile(r"^(.*?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)", re.MULTILINE)
_NOT_HERE = re.compile(
    r"No such file|Permission denied|No space|file not found|package \S+ does not exist"
    r"|preview|-source \d|error while writing"
)
_SYNTAX = re.compile(r"expected|illegal start|stray|missing terminating|end of file")
_UNKNOWN = re.compile(r"undeclared|not declared|cannot find symbol")
_NAME = re.compile(r"(?:['‘]|symbol: +\w+ )(\w+)")
_BAD_CALL = re.compile(r"(?:too (?:few|many) arguments|no matching function).*?(\w+)[('’](?!\w+ )")


def refusal(complaint: str, files: Mapping[str, SourceFile]) -> QueensError:
    """`files` are by the names of their copies, the main file first."""
    if not (error := ERROR.search(complaint)):
        cause = re.search(r"undefined (reference|symbol).*|error: .*", complaint, re.IGNORECASE)
        first = cause[0] if cause else complaint.splitlines()[0]
        return CannotBuildError(f"{next(iter(files.values())).path.name}: {first:.300}")
    name = re.split(r"[/\\]", error[1])[-1]
    file = files.get(name)
    problem = f"{file.path.name if file else name}, line {error[2]}: {error[3]:.300}"
    notes = ERROR.split(complaint)[4]
    if symbol := re.search(r"symbol: +(.{1,100})", notes):
        problem += f": {symbol[1]}"
    if file and _is_certain(file, int(error[2]), error[3], notes):
        return QueensError(problem)
    return CannotBuildError(problem)


def _is_certain(file: SourceFile, line: int, message: str, notes: str) -> bool:
    here = [node for node in file.nodes if line_of(node) == line and not node.children]
    if _NOT_HERE.search(message) or "#include <" in notes:
        return False
    if file.language != "java" and any(text(node).startswith("_") for node in here):
        return False  # C keeps such names for each compiler's own use.
    if _SYNTAX.search(message):
        return file.root.has_error  # Its grammar knows more dialects than one compiler does.
    named = _NAME.search(f"{message} {notes.rpartition('^')[2]}")
    name = named[1] if named else ""
    own = {function.name for function in file.functions}
    if _UNKNOWN.search(message):
        # A function, a type or a constant may be of another library. A plain variable is not.
        is_called = name in map(called_name, file.find(*CALLS))
        is_plain = any(node.type == "identifier" and text(node) == name for node in here)
        return name in own or (is_plain and name[0].islower() and not is_called)
    return file.language == "java" or not own.isdisjoint(_BAD_CALL.findall(message))
