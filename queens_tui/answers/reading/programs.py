"""Telling a program from its output: a list in the code is not something that it found."""

import re
from itertools import pairwise

from queens_tui.errors import QueensError

A_PROGRAM = "it is a program, not its output"

_SUFFIX = re.compile(
    r"\.(?:pyw?|java|c|cc|cpp|h|cs|js|ts|go|rs|rb|kt|swift|php|hs|pl|m|r|jl)$", re.I
)
_OPERAND = r"\b(?!(?:if|else|for|while|return|in|is|not|and|or|new)\b)\w++"
_NO_PROSE = rf"""(?![^"'\n]*?{_OPERAND}\ {_OPERAND})"""
"""In an expression, two words never stand side by side unless one is a keyword."""
_SURELY_CODE = re.compile(
    rf"""^[ \t]*+(?:
        (?:def|fn|func|function|fun)\ \w+\ ?\((?!\d).*[:{{]
      | class\ \w+(?:.*\{{|(?:\(.*\))?:\ *\n\s*[ \t]\S.*)
      | import\ [\w.]+(?:\ as\ \w+)?;? | from\ [\w.]+\ import\ .* | \#include\b.*
      | (?:public|private|static|void|int|bool)\ [\w\ \[\]<>]+\(.*\)\ *\{{?
      | (?:for\ [\w,\ ]+\ in|while|if)\ {_NO_PROSE}.*[\w)\]]:\n[ \t]+\w.*[=(].*
      | return\b(?![\w\ ]*[:=](?![:=])){_NO_PROSE}.*[\[;].*
      | (?:print(?:f|ln)?|console\.log)\(.*\);?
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
_OUTPUT_HEADING = re.compile(r"^(?! )[-=* ]*+(?:\w+ )?output[-=*: ]*$", re.M | re.I)
_CALL = re.compile(r"^[\w.]+\([a-z_].*\);? *$", re.M)


def code_in(text: str, source: str) -> list[tuple[int, int]]:
    """Where code stands among the output. A file that is named as a program is all code."""
    if not _SURELY_CODE.search(text):
        return [line.span() for line in _ECHOED.finditer(text)]
    if _SUFFIX.search(source):
        raise QueensError(A_PROGRAM)
    # Under its heading, `queens = [1, 3, 0, 2]` is output, unless more code stands there too.
    spans = []
    headings = [heading.start() for heading in _OUTPUT_HEADING.finditer(text)]
    for start, end in pairwise([0, *headings, len(text)]):
        is_code = _SURELY_CODE.search(text, start, end) or _CALL.search(text, start, end)
        lines = (_STATEMENT if is_code else _ECHOED).finditer(text, start, end)
        spans += [line.span() for line in lines]
    return spans
