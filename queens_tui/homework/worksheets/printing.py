"""Sheets and their key as pages to print."""

import textwrap
from collections.abc import Iterator

from queens_tui.export.pictures.board import draw_marks
from queens_tui.export.pictures.figures import INK
from queens_tui.export.pictures.legend import Entry, key_to, with_legend
from queens_tui.export.pictures.shapes import LETTER_WIDTH, Anchor, Drawing, Shape, Text, moved
from queens_tui.homework.marks import full_name
from queens_tui.homework.worksheets.exercises import Exercise
from queens_tui.homework.worksheets.key import Key, KeyQuestion, KeySheet
from queens_tui.homework.worksheets.sheets import Worksheets

PAGE_POINTS = 595
"""The width of A4. With the height of Letter, a page fits both."""
_WIDTH, _HEIGHT, _MARGIN, _SIZE = 595, 792, 42, 9.5
_LEADING = 1.3 * _SIZE
_BOARD = 158


class _Pages:
    """Lines and boards from the top down, in points. Every page is headed by its title."""

    def __init__(self, title: str, n: int) -> None:
        self._title = title
        # A board's squares are 1 wide, so the page is drawn in that unit.
        self._unit = _BOARD / (1.12 * n)
        self.drawings: list[Drawing] = []
        self.top = float(_HEIGHT)

    def make_room(self, height: float) -> None:
        if self.top + height > _HEIGHT - _MARGIN:
            self.drawings.append(
                Drawing(_WIDTH / self._unit, _HEIGHT / self._unit, self._title, [])
            )
            self.top = _MARGIN
            self.write([f"{self._title}, page {len(self.drawings)}"])
            self.top += _LEADING / 2

    def write(self, lines: list[str], left: float = _MARGIN, size: float = _SIZE) -> None:
        for line in lines:
            at = left / self._unit, (self.top + size / 2) / self._unit
            self._add(Text(at, line, size / self._unit, INK, Anchor.START))
            self.top += 1.3 * size

    def draw(self, board: Drawing) -> None:
        for shape in board.shapes:
            self._add(moved(shape, (_MARGIN / self._unit, self.top / self._unit)))

    def draw_key(self, entries: list[Entry]) -> None:
        room = Drawing((_WIDTH - 2 * _MARGIN) / self._unit, 0, "", [])
        self.draw(key := with_legend(room, entries, _SIZE / self._unit))
        self.top += key.height * self._unit

    def _add(self, shape: Shape) -> None:
        self.drawings[-1].shapes.append(shape)


def _wrapped(text: str, left: float = _MARGIN) -> list[str]:
    return textwrap.wrap(text, int((_WIDTH - _MARGIN - left) / (LETTER_WIDTH * _SIZE)))


def sheet_pages(worksheets: Worksheets, at: int) -> list[Drawing]:
    key, sheet = worksheets.key, worksheets.key.sheets[at]
    pages, beside = _Pages(full_name(sheet.student), key.n), _MARGIN + _BOARD + 24
    pages.make_room(0)
    pages.write([worksheets.title], size=16)
    pages.write([] if key.named else ["", "Name: " + "_" * 40, ""])
    pages.write([*_wrapped(worksheets.rule), ""])
    exercises = worksheets.exercises[at]
    boards = list(map(worksheets.board, exercises))
    pages.draw_key(key_to(mark.symbol for _, marks in boards for mark in marks))
    for number, (exercise, board) in enumerate(zip(exercises, boards, strict=True), 1):
        pages.make_room(_BOARD)
        top = pages.top
        pages.draw(draw_marks(*board, lettering=1.4))
        pages.top += _LEADING
        pages.write([f"Question {number}"], beside, size=12)
        pages.write([*_wrapped(exercise.prompt, beside), "", _how(exercise, key)], beside)
        pages.top = top + _BOARD + 12
    return pages.drawings


def _how(exercise: Exercise, key: Key) -> str:
    if key.algorithm is None:
        return "Draw them on the board."
    if exercise.words_only:
        return f"Circle one:   {'     '.join(exercise.words)}"
    return "Circle a square" + (
        "".join(f", or this word:   {word}" for word in exercise.words) or "."
    )


def key_pages(worksheets: Worksheets) -> list[Drawing]:
    key = worksheets.key
    pages = _Pages(f"Key to {worksheets.title}", key.n)
    for sheet in key.sheets:
        lines = list(_key_lines(sheet, key))
        pages.make_room(_LEADING * (len(lines) + 2))
        pages.write([full_name(sheet.student)], size=12)
        for line in [*lines, ""]:
            pages.make_room(_LEADING if line else -_HEIGHT)
            pages.write([line])
    return pages.drawings


def _key_lines(sheet: KeySheet, key: Key) -> Iterator[str]:
    for number, question in enumerate(sheet.questions, 1):
        yield from _wrapped(f"{number}.  {right_answers(question, key)}  ({question.kind})")


def right_answers(question: KeyQuestion, key: Key) -> str:
    words = [word for word, square in question.words.items() if square in question.answers]
    squares = (key.names.square(key.names.seen(square)) for square in question.answers)
    return words[0] if words else ("; or " if key.algorithm else "; ").join(squares)
