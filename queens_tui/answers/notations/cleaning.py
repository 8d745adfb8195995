"""Plain text, whatever editor or web page it came through."""

import re
import unicodedata
from itertools import pairwise

from queens_tui.answers.model import MAX_LINES, MAX_NESTING, MAX_TEXT
from queens_tui.helpers.errors import QueensError

A_PICTURE = "it is a picture, and pictures cannot be read back"
A_PROGRAM = "it is a program, not its output"
_DRAWING = re.compile(r"<svg\b|\\begin\{tikzpicture\}")

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\x1a")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("“”„«»「」", '"')
    | dict.fromkeys("‘’‚", "'")
    | dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", "")
    | dict.fromkeys("−–‐", "-")
    | dict.fromkeys("│┃║¦", "|")
    | dict.fromkeys("\x85\u2028\u2029", "\n")
    | {"、": ",", "。": ".", "【": "[", "】": "]", "⟨": "(", "⟩": ")", "〈": "(", "〉": ")"}
)

_QUOTING = re.compile(r"^(?!>>> )(?:>+ )+|^ *```[\w+-]* *$", re.MULTILINE)
_NUMPY_SCALAR = re.compile(r"\bnp\.\w{1,12}\((-?[\d.]+)\)")
_NUMPY_STRINGS = re.compile(r"\[(?:'[^'\n]{0,3}' )++'[^'\n]{0,3}'\]")
_LATEX_TABLE = re.compile(r"\\\\|\\hline|\\(?:begin|end)(?:\{[^{}\n]{1,200}\}){1,2}")
_R_INDEX = re.compile(r"\[,?(\d+),?\]")
_SCIENTIFIC = re.compile(r"(?<![\w.])\d(?:\.\d{1,20})?[eE]\+0?\d(?!\d)")
_TIMESTAMP = re.compile(
    r"(?<![\d/.:-])(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}|\d\d?:\d\d:\d\d)"
    r"(?![\d/:-])(?:[ T]\d\d?:\d\d(?::\d\d)?)?(?:[.,]\d{3,})?"
)
# A mark opens a comment only if a word or a list follows: `# Q # #` is a row, `#1` a label, and
# `#REF!` a spreadsheet's cell.
_COMMENT = re.compile(
    r"(?<!\S)(?:\#++|//++|%++|\$|--(?=\ ))(?![\d,;\t]|N/A|[A-Z/0]+[!?])"
    r"(?=[^\#%$\n]{0,80}?(?:([^\W\d_])(?!\1)[^\W\d_]|[\[({]\d|\d[ ,]+\d)).*"
    r"|/\*\ .{0,500}?\*/"
)
_PROGRAM_NAME = re.compile(r"\.(?:pyw?|java|c|cc|cpp|h|cs|js|ts|go|rs|rb|kt|hs|pl|m|r|jl)$", re.I)
_SURELY_CODE = re.compile(
    r"""^[ \t]*+(?:
        (?:def|fn|func|function|fun)\ \w+\ ?\((?!\d).*[:{]
      | class\ \w+(?:.*\{|(?:\(.*\))?:\ *\n\s*[ \t]\S.*)
      | import\ [\w.]+(?:\ as\ \w+)?;? | from\ [\w.]+\ import\ .* | \#include\b.*
      | (?:public|private|static|void|int|bool)\ [\w\ \[\]<>]+\(.*\)\ *\{?
      | for\ [\w,\ ]+\ in\ range\(.*: | (?:if|while)\ \w+\ ?[=!<>]=.*: | return\ (?:\[.*|.*;)
      | (?:print(?:f|ln)?|console\.log)\(.*\);?
    )\ *$""",
    re.M | re.X,
)
_STATEMENT = re.compile(
    r"^[ \t]*+(?:[\w .\[\]<>*]{1,60}[-+]?= *[\w.]*|return |assert |yield |[\w.]+(?=\())"
    r"(?:[\[({](?:[^\[\](){}]|[\[({][^\[\](){}]*+[\])}])*+[\])}])?.*"
    r"|^[ \t]*(?:def|if|elif|for|while) .*[:{] *$|^(?=.*[a-z]).*[;{] *$",
    re.M,
)
_ECHOED = re.compile(
    r'^(?:>>>|In ?\[\d+\]:|\?-) [^=\n]*\w\(.*|^ +File ".*", line \d+.*\n {4}.*', re.M
)
"""Code that a prompt or a traceback repeats."""
_OUTPUT_HEADING = re.compile(r"^(?! )[-=* ]*+(?:\w+ )?output[-=*: ]*$", re.M | re.I)


def normalise(text: str) -> str:
    """One kind of line end, and ASCII for whatever only looks different from it."""
    if _DRAWING.search(text, 0, 4096):
        raise QueensError(A_PICTURE)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text or "\x1a" in text:
        text = _TERMINAL_CODES.sub("", text)
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def refuse_too_much(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise QueensError(f"it holds more than {MAX_TEXT >> 20} MiB of text besides long lists")
    if max(1 + text.count("\n") - 2 * text.count("\n\n"), *map(text.count, "[(")) > MAX_LINES:
        raise QueensError(f"it has more than {MAX_LINES:,} lines and lists")
    too_deep = re.search(rf"(?:[\[({{]\s*+){{{MAX_NESTING + 1}}}", text)
    if too_deep or text.count("[") > text.count("]") + 100 * MAX_NESTING:
        raise QueensError(f"its brackets nest more than {MAX_NESTING} deep")


def without_noise(text: str) -> str:
    """Drop code fences, mail quoting and dates, and simplify numbers and tables. No line moves."""
    text = _QUOTING.sub("", text).replace("\0", " ")
    if "np." in text:
        text = _NUMPY_SCALAR.sub(r"\1", text)
    if "' '" in text:  # With commas, a square that is a space cannot be lost.
        text = _NUMPY_STRINGS.sub(lambda row: re.sub(r"('[^']*') ", r"\1, ", row[0]), text)
    if "e+" in text or "E+" in text:
        text = _SCIENTIFIC.sub(lambda number: f"{float(number[0]):.15g}", text)
    if "&" in text and "\\\\" in text:
        text = _LATEX_TABLE.sub("", text).replace("&", ",")
    if "[,1]" in text:
        text = _R_INDEX.sub(r"\1", text)
    return _TIMESTAMP.sub("", text)


def comments_in(text: str) -> list[tuple[int, int]]:
    return [comment.span() for comment in _COMMENT.finditer(text)]


def code_in(text: str, source: str) -> list[tuple[int, int]]:
    """A list in a program is not something that the program found."""
    if not _SURELY_CODE.search(text):
        return [line.span() for line in _ECHOED.finditer(text)]
    if _PROGRAM_NAME.search(source):
        raise QueensError(A_PROGRAM)
    # Under its heading, `queens = [1, 3, 0, 2]` is output, unless more code stands there too.
    spans = []
    headings = [heading.start() for heading in _OUTPUT_HEADING.finditer(text)]
    for start, end in pairwise([0, *headings, len(text)]):
        part = text[start:end]
        is_code = _SURELY_CODE.search(part) or re.search(r"^[\w.]+\([a-z_].*\)$", part, re.M)
        lines = (_STATEMENT if is_code else _ECHOED).finditer(text, start, end)
        spans += [line.span() for line in lines]
    return spans
