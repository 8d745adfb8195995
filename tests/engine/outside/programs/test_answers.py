import numpy as np
import pytest

from queens_tui.engine.outside.programs.answers import read_answer
from queens_tui.engine.outside.programs.launch import Launch, Sizing
from queens_tui.engine.outside.programs.truth import objection
from queens_tui.engine.phrases import Names

ONE, OTHER = (1, 3, 0, 2), (2, 0, 3, 1)


def grid(queens, mark="Q", blank=".", gap=" "):
    return "".join(gap.join(mark if c == col else blank for c in range(4)) + "\n" for col in queens)


@pytest.mark.parametrize(
    ("result", "printed", "boards", "count"),
    [
        ([1, 3, 0, 2], "", [ONE], None),
        ([2, 4, 1, 3], "", [ONE], None),
        (np.array([ONE, OTHER]), "", [ONE, OTHER], None),
        ([grid(ONE, gap="").split(), grid(OTHER, gap="").split()], "", [ONE, OTHER], None),
        (dict(enumerate(ONE)), "", [ONE], None),
        ((list(ONE), 17, True), "", [ONE], None),
        (2, "", [], 2),
        (113, grid(ONE), [ONE], None),
        (True, grid(ONE, "1", "0") + "----\n" + grid(OTHER, "1", "0"), [ONE, OTHER], None),
        (None, f"Solution 1:\n{grid(ONE, ' Q ', '   ', '|')}Steps: 26", [ONE], None),
        (None, "[[0, 1], [1, 3], [2, 0], [3, 2]]\n", [ONE], None),
        (None, "(0, 1) (1, 3) (2, 0) (3, 2) \n", [ONE], None),
        (None, "A2 B4 C1 D3", [ONE], None),
        (None, "Solution 2: 3 1 4 2\n", [OTHER], None),
        (None, "The 4 queens puzzle has 2 solutions, found in 0.1 s", [], 2),
        (None, "solutions for n=4 -> 1,204", [], 1204),
        (None, "N? \n2\n", [], 2),
        (None, "Solution does not exist", [], 0),
        (False, "", [], 0),
    ],
)
def test_what_is_returned_or_printed_is_read(result, printed, boards, count):
    answer = read_answer(result, printed, 4)
    assert (list(answer.boards), answer.count) == (boards, count)


@pytest.mark.parametrize(
    ("result", "n", "said"),
    [
        ([ONE], 4, ""),
        ([ONE, ONE], 4, "returned 2 boards, of which only 1 differ"),
        ([[], []], 4, "returned a list of 2 items, of which 2 hold no full board"),
        ([0, 1, 3, 2], 4, "returned a board that still has 2 attacks"),
        ([[0, 2, 4, 1, 3], [4, 2, 0, 3, 1], [3, 1, 4, 2, 0]], 5, "returned 3 of the 10 solutions"),
        (12, 8, "returned a count of 12, but N = 8 has 92 solutions"),
        ([], 4, "returned no solution, but N = 4 has 2"),
        ([], 3, ""),
        (1, 2, "returned a count of 1, but N = 2 has no solution"),
    ],
)
def test_what_is_wrong_with_an_answer(result, n, said):
    complaint = objection(read_answer(result, "", n), Launch("", Sizing.ARGUMENT), Names(n))
    assert complaint.startswith(said) and bool(complaint) == bool(said)
