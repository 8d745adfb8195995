"""Plain text, whatever editor or web page it came through."""

import re
import unicodedata

from queens_tui.errors import QueensError

_PICTURE = "it is a picture, and pictures cannot be read back"
_OFFICE = "it is an archive or an Office file: save the board as text or CSV"
_SIGNATURES = {
    b"\x89PNG": _PICTURE,
    b"GIF8": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"%PDF": "it is a PDF: copy the board into a text file",
    b"PK\x03\x04": _OFFICE,
    b"\xd0\xcf\x11\xe0": _OFFICE,
    b"{\\rtf": "it is rich text: save the board as plain text",
}
_DRAWING = re.compile(r"<svg\b|\\begin\{tikzpicture\}")

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\x1a")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f][^\0-\x7f]*")
_RUNS_OF_TWO = re.compile(r"(?:(?![«»¦\xad])[¡-ÿ]{2})++")
"""GBK that was taken for Windows-1252. Simplified, it would turn into letters and digits."""
_GARBLED_DIGIT = re.compile("£[°-¹]")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("“”„«»「」", '"')
    | dict.fromkeys("‘’‚", "'")
    | dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", "")
    | dict.fromkeys("−–‐", "-")
    | dict.fromkeys("│┃║¦", "|")
    | dict.fromkeys("\x85\u2028\u2029", "\n")
    | {"、": ",", "。": ".", "【": "[", "】": "]", "⟨": "(", "⟩": ")", "〈": "(", "〉": ")"}
)

_QUOTING = re.compile(r"^(?:>+ )+|^ *```[\w+-]* *$", re.MULTILINE)
_NUMPY_SCALAR = re.compile(r"\bnp\.\w{1,12}\((-?[\d.]+)\)")
_LATEX_TABLE = re.compile(r"\\\\|\\hline|\\(?:begin|end)(?:\{[^{}\n]{1,200}\}){1,2}")
_R_INDEX = re.compile(r"\[,?(\d+),?\]")
_JAVA_POINT = re.compile(r"(?:java\.awt\.)?Point\[(x=\d+,y=\d+)\]")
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


def refuse_other_files(start: bytes) -> None:
    """Say what to do with the kinds of file that people hand in by mistake."""
    for signature, problem in _SIGNATURES.items():
        if start.startswith(signature):
            raise QueensError(problem)


def normalise(text: str) -> str:
    """One kind of line end, and ASCII for whatever only looks different from it."""
    if _DRAWING.search(text, 0, 4096):
        raise QueensError(_PICTURE)
    if len(set(_GARBLED_DIGIT.findall(text) if "£" in text else ())) > 2:
        # Skipped like any other line of noise, such a list would go missing without a word.
        raise QueensError("its full-width digits are garbled: try --encoding gbk")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text or "\x1a" in text:
        text = _TERMINAL_CODES.sub("", text)
    return text if text.isascii() else _BEYOND_ASCII.sub(_plain, text)


def _plain(run: re.Match[str]) -> str:
    if _RUNS_OF_TWO.fullmatch(run[0]):
        return run[0]
    return unicodedata.normalize("NFKC", run[0]).translate(_LOOKALIKES)


def without_noise(text: str) -> str:
    """Drop code fences, mail quoting and dates, and simplify numbers and tables. No line moves."""
    text = _QUOTING.sub("", text)
    if "np." in text:
        text = _NUMPY_SCALAR.sub(r"\1", text)
    if "e+" in text or "E+" in text:
        text = _SCIENTIFIC.sub(lambda number: f"{float(number[0]):.15g}", text)
    if "&" in text and "\\\\" in text:
        text = _LATEX_TABLE.sub("", text).replace("&", ",")
    if "[,1]" in text:
        text = _R_INDEX.sub(r"\1", text)
    if "Point[" in text:
        text = _JAVA_POINT.sub(r"(\1)", text)
    return _TIMESTAMP.sub("", text)


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)
