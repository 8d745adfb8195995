"""The answer line: `NQ`, a sheet's code, its answers and a checksum. sheet.js writes the same.

Its letters are Crockford's base 32, in which none is easily taken for another.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 4
_GROUP = 4
_PRIME, _BASE = 1_048_573, 37
"""A checksum of four letters, which any one wrong letter or swap of two changes."""
_LOOKALIKES = str.maketrans("OIL", "011")
_GAP = r"[\s\-‐-―−]*"
_START = re.compile(rf"(?<![A-Z0-9])NQ{_GAP}")
_LETTER = re.compile(rf"([A-Z0-9]){_GAP}")
_LIKELY = re.compile(r"(?<![A-Z0-9])(?:NQ\W*\w{3,5}|\w{4})\W{1,3}\w{3,5}\W{1,3}\w{2}")
_BREAK = re.compile(r"[ \t]*=?[\r\n][\s>|]*")
"""With the marks of a quotation, or the `=` of an email's source."""
_WRAPPED = re.compile(r"(?<![A-Z0-9])(?=(NQ[A-Z0-9\s\-‐-―−>|=]{9,900}))", re.IGNORECASE)


class AnswerLine(NamedTuple):
    code: str
    numbers: tuple[int, ...]


def write_line(code: str, numbers: Sequence[int]) -> str:
    body = code + "".join(LETTERS[number] for number in numbers)
    whole = body + _checksum(body)
    return "-".join(["NQ", *(whole[at : at + _GROUP] for at in range(0, len(whole), _GROUP))])


def letters_of(number: int, count: int) -> str:
    return "".join(LETTERS[number >> 5 * place & 31] for place in reversed(range(count)))


def _checksum(body: str) -> str:
    total = 0
    for letter in body:
        total = (total * _BASE + LETTERS.find(letter) + 1) % _PRIME
    return letters_of(total, _GROUP)


def lines_in(text: str, length: int) -> Iterator[AnswerLine]:
    """Those with `length` numbers whose checksum fits, in any case and however they are spaced."""
    plain = _plain(text)
    for start in _START.finditer(plain):
        letters, at = "", start.end()
        while len(letters) < CODE_LENGTH + length + _GROUP and (one := _LETTER.match(plain, at)):
            letters, at = letters + one[1].translate(_LOOKALIKES), one.end()
        body, checksum = letters[: CODE_LENGTH + length], letters[CODE_LENGTH + length :]
        if checksum == _checksum(body) and "U" not in body:
            yield AnswerLine(body[:CODE_LENGTH], tuple(map(LETTERS.index, body[CODE_LENGTH:])))


def unwrapped(text: str) -> str:
    """With each answer line that an email has broken over several lines whole again."""
    pieces, done = [], 0
    for found in _WRAPPED.finditer(text):
        if found.start() >= done and (whole := _up_to_checksum(found[1])):
            pieces += [text[done : found.start()], _BREAK.sub("", whole)]
            done = found.start() + len(whole)
    return "".join([*pieces, text[done:]])


def _up_to_checksum(text: str) -> str:
    """Only the checksum shows where a line ends, and the words after it begin."""
    letters = ""
    for word in re.finditer(r"[A-Za-z0-9]+", text):
        letters += word[0].upper().translate(_LOOKALIKES)
        body, checksum = letters[len("NQ") : -_GROUP], letters[-_GROUP:]
        if len(body) > CODE_LENGTH and checksum == _checksum(body):
            return text[: word.end()]
    return ""


def looks_like_line(text: str) -> bool:
    plain = _plain(text)
    return bool(_START.search(plain) and (_LIKELY.search(plain) or re.search(r"NQ\w{9}", plain)))


def _plain(text: str) -> str:
    visible = (char for char in text if unicodedata.category(char) != "Cf")
    return unicodedata.normalize("NFKC", "".join(visible)).upper()
