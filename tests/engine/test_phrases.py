import re

import pytest

from queens_tui.engine.phrases import By, Names, Numbering
from queens_tui.engine.runs.run import Run
from tests.support import VARIANTS, spec_of


@pytest.mark.parametrize(
    ("by", "labels", "square", "same_col", "rising", "falling"),
    [
        ("rows", "0", "row 1, column 2", "column 2", "row + col = 3", "row - col = -1"),
        ("rows", "1", "row 2, column 3", "column 3", "row + col = 5", "row - col = -1"),
        ("columns", "0", "column 1, row 2", "row 2", "row + col = 3", "row - col = 1"),
        ("rows", "chess", "c7", "file c", "rank - file = 4", "rank + file = 10"),
        ("columns", "chess", "b6", "rank 6", "rank - file = 4", "rank + file = 8"),
    ],
)
def test_squares_and_lines(by, labels, square, same_col, rising, falling):
    names = Names(8, By(by), Numbering(labels))
    assert names.square((1, 2)) == square
    lines = [names.shared_line((1, 2), other) for other in ((5, 2), (3, 0), (3, 4))]
    assert lines == [same_col, f"the diagonal {rising}", f"the diagonal {falling}"]


def test_pseudocode_by_columns_and_from_1():
    lines = [line.strip() for line in spec_of(by="columns", labels="1").solver.narrator.pseudocode]
    assert lines[:4] == [
        "solve(col):",
        "if col > N: a solution",
        "for row in 1 … N:",
        "if row, row-col or row+col",
    ]
    assert lines[6] == "solve(col + 1)"
    assert Names(8, By.COLUMNS).reword("throw the rows a colour") == "throw the columns a colour"


@pytest.mark.parametrize("algorithm", VARIANTS)
def test_by_columns_every_sentence_swaps_its_rows_and_columns(algorithm):
    def swapped(text):
        words = {"row": "column", "column": "row", "Row": "Column", "Column": "Row"}
        return re.sub(r"\b([Rr]ow|[Cc]olumn)\b", lambda word: words[word[0]], text)

    with Run(spec_of(algorithm)) as rows, Run(spec_of(algorithm, by="columns")) as columns:
        for step in range(1, 60):
            rows.seek(step)
            columns.seek(step)
            said, turned = (run.sentence().split("the diagonal")[0] for run in (rows, columns))
            assert turned == swapped(said)
