"""The teacher's key, which is a stored format. Squares are as they are seen, counted from 0."""

from pathlib import Path

from msgspec import DecodeError, Struct, ValidationError, json

from queens_tui.answers.model import Student
from queens_tui.engine.board import Queens, Square
from queens_tui.engine.phrases import By, Names, Numbering
from queens_tui.helpers.encodings import open_text
from queens_tui.helpers.errors import QueensError

VERSION = 1


class KeyQuestion(Struct, frozen=True, omit_defaults=True):
    queens: Queens
    """The column of each row's queen, or -1; by columns, the row of each column's."""
    answers: list[Square]
    """Every right square. In a puzzle, all of them are needed."""
    kind: str
    words: dict[str, Square] = {}
    """The square that each word, such as `stuck`, stands for."""
    seed: int | None = None
    step: int | None = None
    """That run faces the question after this step. It gives the reason for a wrong answer."""


class KeySheet(Struct, frozen=True):
    name: str
    id: str | None
    email: str | None
    file: str
    code: str
    """With which its answer line starts."""
    line: str
    """An answer line that is all right."""
    questions: list[KeyQuestion]

    @property
    def student(self) -> Student:
        return Student(self.name, self.id or "", self.email or "")


class Key(Struct, frozen=True):
    version: int
    n: int
    algorithm: str | None
    """None for puzzles."""
    seed: int
    by: By
    labels: Numbering
    named: bool
    """Whether each sheet was made for one student."""
    sheets: list[KeySheet]

    @property
    def names(self) -> Names:
        return Names(self.n, self.by, self.labels)

    def squares(self, queens: Queens) -> list[Square]:
        return [self.names.seen((row, col)) for row, col in enumerate(queens) if col >= 0]


class _Versioned(Struct):
    version: int


def load_key(path: Path) -> Key:
    if path.suffix.lower() == ".pdf":
        raise QueensError(f"{path} is for people: give --key the key.json beside it")
    with open_text(path) as stream:
        text = stream.read()
    try:
        if (version := json.decode(text, type=_Versioned).version) != VERSION:
            raise QueensError(f"{path} is a key of version {version}: a newer queens-tui reads it")
        key = json.decode(text, type=Key)
    except (DecodeError, ValidationError) as error:
        raise QueensError(f"{path} is not the key.json of a worksheet: {error}") from None
    if not key.sheets:
        raise QueensError(f"{path} is damaged: it has no sheets")
    for sheet in key.sheets:
        boards = [(len(one.queens), max(one.queens, default=0)) for one in sheet.questions]
        if not boards or any(size != key.n or largest >= key.n for size, largest in boards):
            raise QueensError(f"{path} is damaged: the sheet of {sheet.name} does not fit its N")
    return key
