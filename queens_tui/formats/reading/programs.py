"""Telling a program from its output: a list in the code is not something that it found."""

import re

from queens_tui.errors import QueensError

A_PROGRAM = "it is a program, not its output"

_SUFFIX = re.compile(
    r"\.(?:pyw?|java|c|cc|cpp|h|cs|js|ts|go|rs|rb|kt|swift|php|hs|pl|m|r|jl)$", re.I
)
_SURELY_CODE = re.compile(
    r"""^[ \t]*+(?:
        (?:def|fn|func|function|fun)\ \w+\ ?\(.*[:{] | class\ \w+.*[:{]
      | import\ [\w.]+(?:\ as\ \w+)?;? | from\ [\w.]+\ import\ .* | \#include\b.*
      | (?:public|private|static|void|int|bool)\ [\w\ \[\]<>]+\(.*\)\ *\{?
      | (?:for\ [\w,\ ]+\ in|while|if)\ .*[\w)\]]:\n[ \t]+\w.*[=(].*
      | return\b.*[\[;].* | (?:print(?:f|ln)?|console\.log)\(.*\);?
    )\ *$""",
    re.M | re.X,
)
_LIST = r"[\[({](?:[^\[\](){}]|[\[({][^\[\](){}]*+[\])}])*+[\])}]"
_STATEMENT = re.compile(
    r"^[ \t]*+(?:[\w .\[\]<>*]{1,60}[-+]?= *[\w.]*|return |assert |yield |[\w.]+(?=\())"
    rf"(?:{_LIST})?.*"
    r"|^[ \t]*(?:def|if|elif|for|while) .*[:{] *$|^(?=.*[a-z]).*[;{] *$",
    re.M,
)
_ECHOED = re.compile(
    r'^(?:>>>|In ?\[\d+\]:|\?-) [^=\n]*\w\(.*|^ +File ".*", line \d+.*\n {4}.*', re.M
)
"""Code that a prompt or a traceback repeats."""


def code_in(text: str, source: str) -> list[tuple[int, int]]:
    """Where code stands among the output. A file that is named as a program is all code."""
    if not _SURELY_CODE.search(text):
        return [line.span() for line in _ECHOED.finditer(text)]
    if _SUFFIX.search(source):
        raise QueensError(A_PROGRAM)
    return [statement.span() for statement in _STATEMENT.finditer(text)]
