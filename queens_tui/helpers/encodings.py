"""From users' bytes to text. chardet tells the encoding, unless `--encoding` has named it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import reason

_MARK = "\N{BYTE ORDER MARK}"
_START_OF_A_STREAM = 200_000
_NO_TEXT = "it is not a text file; if it is one, name its encoding, as in --encoding utf-16-le"


def encoding_of(data: bytes) -> str | None:
    """None if the data is no text."""
    if data.isascii() and 0 not in data:
        return "utf-8"  # Loading chardet would add a tenth of a second to every command.
    import chardet

    # A few foreign letters can pass for EBCDIC, in which no ASCII would survive.
    eras = chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME
    return chardet.detect(data, encoding_era=eras, max_bytes=len(data))["encoding"]


def known_encoding(name: str) -> str:
    """Refuses a name that is no text encoding."""
    try:
        "a".encode(name)  # Unlike a look-up, this refuses codecs such as `hex` and `rot13`.
    except (LookupError, TypeError, ValueError):
        raise QueensError(f"there is no encoding {name!r}: try utf-8, utf-16-le or gbk") from None
    return name


def decode(data: bytes, encoding: str | None = None) -> str:
    """A named encoding must fit every byte. Errors leave it to the caller to name the source."""
    codec = known_encoding(encoding) if encoding else encoding_of(data)
    if codec is None:
        raise QueensError(_NO_TEXT)
    try:
        return data.decode(codec, "strict" if encoding else "replace").removeprefix(_MARK)
    except UnicodeError:
        raise QueensError(f"it is not in {encoding}, which --encoding names") from None


def decode_to_edit(data: bytes) -> tuple[str, str] | None:
    """The text and its encoding, which with `surrogateescape` gives back even stray bytes."""
    with suppress(UnicodeError):
        if encoding := encoding_of(data):
            return data.decode(encoding, "surrogateescape"), encoding
    return None


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    """An ordinary file of any size, to be read line by line. Errors name it."""
    try:
        with path.open("rb") as stream:
            start = stream.read(_START_OF_A_STREAM)
        codec = known_encoding(encoding) if encoding else encoding_of(start)
        if codec is None:
            raise QueensError(f"cannot read {path}: {_NO_TEXT}")
        with path.open(encoding=codec, errors="strict" if encoding else "replace") as text:
            if text.read(1) != _MARK:
                text.seek(0)
            yield text
    except OSError as error:
        raise QueensError(f"cannot read {path}: {reason(error)}") from None
    except UnicodeError:
        raise QueensError(f"cannot read {path}: it is not in {encoding or codec}") from None
