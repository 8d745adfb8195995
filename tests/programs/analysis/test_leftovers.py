"""What is blamed for a safe square that a program turns away from."""

from types import SimpleNamespace

import pytest

from queens_tui.engine.board import Board
from queens_tui.engine.phrases import Names
from queens_tui.programs.analysis.candidates import Candidate, Variable
from queens_tui.programs.analysis.layouts import Numbers
from queens_tui.programs.analysis.leftovers import Leftovers
from queens_tui.programs.analysis.snapshots import Snapshot
from queens_tui.programs.reports import Mistake


def seeing(held):
    return [SimpleNamespace(variables={"other": Snapshot(held)})]


@pytest.mark.parametrize(("marks", "is_blamed"), [([1, 1, 1], True), ([1, 3, 5], False)])
def test_a_list_of_columns_is_not_blamed_as_a_row_of_flags(marks, is_blamed):
    """These queens stand on the diagonals 0, 1 and 2, which are their rows too."""
    boards = [Candidate(Variable(name), Numbers(5, base=1), [], 1) for name in ("board", "other")]
    leftovers, board = Leftovers(boards, Names(5), None), Board(5)
    for row, col in enumerate([0, 2, 4]):
        board.place(row, col)
        leftovers.note_placement((row, col), board, seeing(marks[: row + 1] + [0] * (4 - row)))
    leftovers.note_removal((2, 4), 4, [])
    missed = Mistake(9, "It refuses it.", ((1, 3),))
    blamed = leftovers.explaining(missed, (1, 3), seeing([*marks, 0, 0]))
    assert bool(blamed and "`other` still holds a mark" in blamed.cause) == is_blamed
