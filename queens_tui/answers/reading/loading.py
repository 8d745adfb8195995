"""The BOARD argument: `-` for standard input, else an existing path, else the board itself."""

import os
import re
import sys
from io import BufferedIOBase, BytesIO
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from queens_tui.answers.classlists.cells import read_class_list
from queens_tui.answers.classlists.sheets import (
    AN_ARCHIVE,
    NO_VALUE,
    ZIP_SIGNATURE,
    Worksheet,
    as_text,
    rows_of,
    sheets_of,
)
from queens_tui.answers.model import MAX_BYTES, Contents, Hints, Malformed, NoBoardError, PassedOver
from queens_tui.answers.notations.boards import from_squares
from queens_tui.answers.notations.cleaning import A_PICTURE, normalise
from queens_tui.answers.notations.scanning import ENCODING_HINT, SHEETS, scan_text
from queens_tui.answers.reading.documents import notebook_outputs, read_document
from queens_tui.helpers.encodings import decode
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import reason

_EXTENSION = re.compile(r"[^\s.,]\.(?![Qq]+$)[A-Za-z]\w{1,7}$")
_FOLDERS = re.compile(
    r"^(?:~|\.{1,2}/(?!\.)|/|[A-Za-z]:\\)|[^\W\d_Qq]{2}.*[/\\]|[/\\].*[^\W\d_Qq]{2}"
)
_HANDED_IN_BY_MISTAKE = {
    (b"\x89PNG", b"GIF8", b"\xff\xd8\xff"): A_PICTURE,
    (b"%PDF",): "it is a PDF: copy the board into a text file",
    (b"\xd0\xcf\x11\xe0", ZIP_SIGNATURE): AN_ARCHIVE,
    (b"{\\rtf",): "it is rich text: save the board as plain text",
}
_TOO_LARGE = f"it is larger than {MAX_BYTES >> 30} GiB"
_NAME = re.compile(r"[\w -]*[^\W\d_]{3}[\w-]*")


def existing_path(argument: str) -> Path | None:
    # os.path, unlike Path, answers False for text that cannot be a path at all.
    path = os.path.expanduser(argument)  # noqa: PTH111
    return Path(path) if os.path.lexists(path) else None


def _looks_like_path(argument: str) -> bool:
    if "\n" in argument or len(argument) > 4096 or re.search(r" [wb] [-KQkq]", argument):
        return False
    if _NAME.fullmatch(argument) and not re.search(r"\d[ -]+\d+[ -]+\d| [a-z]\d", argument):
        return True
    return bool(_EXTENSION.search(argument) or _FOLDERS.search(argument))


def data_of(argument: str) -> tuple[bytes | str, str]:
    """What an argument stands for, and the name of its file if it has one."""
    try:
        if argument == "-":
            return _read_standard_input(), ""
        if path := existing_path(argument):
            return _read_file(path), argument
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        raise QueensError("no such file" if missing else reason(error)) from error
    if _looks_like_path(argument):
        raise QueensError("no such file")
    return argument, ""


def contents_of(argument: str, hints: Hints) -> Contents:
    """Errors leave it to the caller to name the argument."""
    data, source = data_of(argument)
    try:
        return contents_in(data, hints, source)
    except NoBoardError as error:
        if error.passed_over or data is not argument:
            raise
        raise QueensError("no such file, and it is not a board either") from None


def source_of(argument: str) -> str:
    """What to call an argument in messages."""
    if argument == "-":
        return "standard input"
    if not argument.strip():
        return repr(argument)
    if len(argument) > 60 and not existing_path(argument) and not _looks_like_path(argument):
        return argument[:57] + "..."
    return argument


def _read_file(path: Path) -> bytes:
    if path.is_dir():
        raise QueensError("it is a folder, not a board")
    if path.stat().st_size > MAX_BYTES:
        raise QueensError(_TOO_LARGE)
    with path.open("rb") as stream:
        return _read_stream(stream)


def _read_standard_input() -> bytes | str:
    if sys.stdin is None:
        raise QueensError("it is closed")
    buffer = getattr(sys.stdin, "buffer", None)
    return _read_stream(buffer) if buffer else sys.stdin.read()


def _read_stream(stream: BufferedIOBase) -> bytes:
    data = BytesIO()
    # Unlike `read`, `read1` ends at a terminal's first Ctrl+D.
    while data.write(stream.read1(1 << 22)):
        if data.tell() > MAX_BYTES:
            raise QueensError(_TOO_LARGE)
    return data.getvalue()


def text_of(data: bytes | str, encoding: str | None) -> str:
    if isinstance(data, str):
        return data
    for signature, problem in _HANDED_IN_BY_MISTAKE.items():
        if data.startswith(signature):
            raise QueensError(problem)
    return decode(data, encoding)


def contents_in(data: bytes | str, hints: Hints, source: str = "") -> Contents:
    """Every board in a file of any kind, well formed or not. Raises if there is none."""
    if isinstance(data, bytes) and data.startswith(ZIP_SIGNATURE):
        contents = _of_workbook(sheets_of(data), hints)
    else:
        contents = _of_text(text := text_of(data, hints.encoding), hints, source)
        if not (contents.boards or hints.encoding) and _was_guessed(data, text):
            hinted = (
                replace(one, problem=one.problem + ENCODING_HINT) for one in contents.malformed
            )
            contents = contents._replace(malformed=list(hinted))
    return contents._replace(boards=[board.indexed(hints.by) for board in contents.boards])


def _was_guessed(data: bytes | str, text: str) -> bool:
    """UTF-8 is no guess."""
    return isinstance(data, bytes) and not (text.isascii() or data.endswith(text.encode()))


def _of_text(text: str, hints: Hints, source: str) -> Contents:
    if (outputs := notebook_outputs(text)) is not None:
        return scan_text(outputs, hints)
    plain = normalise(text)
    if (document := read_document(plain)) is not None:
        return document
    is_sheet = source.lower().endswith(SHEETS)
    if is_sheet and len(plain) < 10 and plain.strip() == "0":
        # Anywhere else, a lone 0 is the queen's column.
        return Contents([from_squares(1, [], "a 0/1 matrix", 1)], [])
    for rows in rows_of(text, is_sheet=is_sheet):
        if class_list := read_class_list(rows, hints, is_sheet=is_sheet):
            return Contents.of(class_list)
    return scan_text(plain, hints, source)


def _of_workbook(sheets: list[Worksheet], hints: Hints) -> Contents:
    """Every class list in it; if it has none, its sheets one under another."""
    hidden = [PassedOver(1, one.title, "this sheet is hidden") for one in sheets if one.hidden]
    shown = [sheet for sheet in sheets if not sheet.hidden and sheet.rows]
    lists = {one.title: read_class_list(iter(one.rows), hints, is_sheet=True) for one in shown}
    if any(lists.values()):
        hidden += [PassedOver(1, t, "this sheet lists no students") for t in lists if not lists[t]]
        return Contents.of(chain(hidden, *lists.values()))
    causes = [
        (row.line, why) for one in shown for row in one.rows for why in row.unreadable.values()
    ]
    if formula := next((Malformed(*cause) for cause in causes if cause[1] == NO_VALUE), None):
        raise QueensError(str(formula))
    try:
        contents = scan_text("\n\n".join(as_text(one.rows) for one in shown), hints, "sheet.csv")
    except NoBoardError as error:
        notes = [str(Malformed(*cause)) for cause in causes[:1]]
        notes += [f"the sheet {sheet.text!r} is hidden, and was not read" for sheet in hidden]
        raise NoBoardError("; ".join(notes) or str(error), error.passed_over) from None
    return contents._replace(passed_over=[*hidden, *contents.passed_over])
