"""A sheet as one web page. Nothing that it is given tells an answer."""

from html import escape
from pathlib import Path

from queens_tui.engine.phrases import Names
from queens_tui.export.page import filled
from queens_tui.homework.marks import full_name
from queens_tui.homework.worksheets.exercises import Exercise
from queens_tui.homework.worksheets.key import Key
from queens_tui.homework.worksheets.line import LETTERS
from queens_tui.homework.worksheets.sheets import Worksheets
from queens_tui.text import printable


def sheet_page(worksheets: Worksheets, at: int) -> bytes:
    key, sheet = worksheets.key, worksheets.key.sheets[at]
    names, lines = Names(key.n, labels=key.labels), range(key.n)
    data = {
        "code": sheet.code,
        "letters": LETTERS,
        "puzzles": key.algorithm is None,
        "rows": [names.row_label(row) for row in lines],
        "columns": [names.col_label(col) for col in lines],
        "squares": [[names.square((row, col)) for col in lines] for row in lines],
        "questions": [_shown(one, key) for one in worksheets.exercises[at]],
    }
    return filled(
        Path(__file__).with_name("sheet.html"),
        ["sheet.js"],
        data,
        title=escape(worksheets.title),
        student=escape(printable(full_name(sheet.student))),
        rule=escape(worksheets.rule),
    )


def _shown(exercise: Exercise, key: Key) -> dict[str, object]:
    seen = key.names.seen
    line = [] if exercise.row is None else [(exercise.row, col) for col in range(key.n)]
    return {
        "prompt": exercise.prompt,
        "queens": key.squares(exercise.queens),
        "labels": [[*seen(square), label] for square, label in sorted(exercise.labels.items())],
        "marked": list(map(seen, [exercise.proposed] if exercise.proposed else line)),
        "words": {word: seen(square) for word, square in exercise.words.items()},
        "wordsOnly": exercise.proposed is not None,
    }
