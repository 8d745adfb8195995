"""A sheet as one web page. Nothing that it is given tells an answer."""

from html import escape
from pathlib import Path

from queens_tui.export.page import filled
from queens_tui.export.page.board import PageBoard
from queens_tui.export.pictures.symbols import Symbol
from queens_tui.helpers.text import printable
from queens_tui.homework.marks import full_name
from queens_tui.homework.worksheets.line import LETTERS
from queens_tui.homework.worksheets.sheets import Worksheets


def sheet_page(worksheets: Worksheets, at: int) -> bytes:
    key, sheet = worksheets.key, worksheets.key.sheets[at]
    board, questions = PageBoard(), []
    for exercise in worksheets.exercises[at]:
        scene, marks = worksheets.board(exercise)
        questions.append(
            {
                "prompt": exercise.prompt,
                "queens": key.squares(exercise.queens),
                "marks": board.numbered(marks),
                "words": {word: key.names.seen(square) for word, square in exercise.words.items()},
                "wordsOnly": exercise.words_only,
            }
        )
    data = {
        "code": sheet.code,
        "letters": LETTERS,
        "puzzles": key.algorithm is None,
        "answerSymbol": board.symbols[Symbol("chosen" if key.algorithm else "added")],
        "board": board.data_to_choose_on(scene),
        "questions": questions,
    }
    return filled(
        Path(__file__).with_name("sheet.html"),
        ["sheet.js"],
        data,
        title=escape(worksheets.title),
        student=escape(printable(full_name(sheet.student))),
        rule=escape(worksheets.rule),
    )
