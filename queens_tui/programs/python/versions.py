"""Whether a program's own text says that it is written for Python 2."""

import re

_STRING_OR_COMMENT = re.compile(r"""(?s)("{3}|'{3}).*?\1|(["'])(?:\\.|[^\\\n])*?\2|#[^\n]*""")
_OF_PYTHON_2 = re.compile(
    r"""(?mx)
    (^|[:;]) [ \t]* print \b [ \t]* [^\s(=.,)]
    | \b print [ \t]* \("" \) [ \t]* %
    | ^ [ \t]* except \b [^:(\n]* ,
    | <>
    | \b (xrange|raw_input|has_key|iteritems|iterkeys|itervalues) \(
    | \b sys\.maxint \b
    """
)
_OF_PYTHON_3 = re.compile(r'\bf""|\bprint\(.*\b(end|sep)\s*=|\bnonlocal\b|\) *->')


def is_python_2(source: str) -> bool:
    """It has what only Python 2 has, and nothing that only Python 3 has."""
    code = _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else '""', source)
    if re.match(r"#!.*python2", source) or "import print_function" in code:
        return True
    return bool(_OF_PYTHON_2.search(code)) and not _OF_PYTHON_3.search(code)
