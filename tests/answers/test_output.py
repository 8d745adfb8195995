"""What programs print and return, read with N known."""

import random

import pytest

from queens_tui.answers.output import read_output
from queens_tui.engine.phrases import By
from tests.answers.reading.test_reading_notations import BOARDS, NOTATIONS, grid, matrix, strings

A, B, SIX = [1, 3, 0, 2], [2, 0, 3, 1], [1, 3, 5, 0, 2, 4]
GRID = grid(A, between=" ") + "\n"


def lines(*values):
    return "".join(f"{value}\n" for value in values)


def summary(output):
    """Only what is there, so that a case also says what is not."""
    found = {
        "boards": [list(board.columns) for board in output.boards],
        "starts": [list(board.columns) for board in output.starts],
        "malformed": [line for line, _ in output.malformed],
        "totals": output.totals,
        "others": [value for *_, value in output.other_numbers],
        "none": output.says_none,
        "alternative": output.alternative and summary(output.alternative),
    }
    return {key: value for key, value in found.items() if value}


@pytest.mark.parametrize(
    "prompt", ["", "Enter N: ", "N? ", "Größe des Bretts: ", "请输入N：", "n = "]
)
@pytest.mark.parametrize(
    "text",
    [
        "246135",
        "135024\n",
        lines(2, 4, 6, 1, 3, 5),
        "1 3 5 0 2 4 ",
        str([cell for row in matrix(SIX) for cell in row]),
        " ".join(str(cell) for row in matrix(SIX) for cell in row),
        lines(*(f"Row {row}, Column {col}" for row, col in enumerate(SIX))),
        grid(SIX, "\x1b[31mQ\x1b[0m", ".", between=" "),
        grid(SIX, "1", "0", between=" "),
        lines(*matrix(SIX)),
        str([[bool(cell) for cell in row] for row in matrix(SIX)]),
        str([strings(SIX)]),
        str(list(enumerate(SIX))),
        str(dict(enumerate(SIX))),
        repr(grid(SIX)),
        repr("246135"),
    ],
)
def test_spellings_of_one_board(text, prompt):
    if not (prompt and text.startswith("'")):
        text = prompt + text
    assert summary(read_output(text, 6)) == {"boards": [SIX]}


@pytest.mark.parametrize("name", NOTATIONS)
def test_every_notation_of_check_is_read(name):
    for queens in BOARDS[:6]:
        output = read_output(NOTATIONS[name](queens), len(queens))
        assert ([list(board.columns) for board in output.boards], output.malformed) == (
            [queens],
            [],
        )


@pytest.mark.parametrize(
    "text",
    [
        str([A, B]),
        str([tuple(A), tuple(B)]),
        str([strings(A), strings(B)]),
        str([matrix(A), matrix(B)]),
        str([list(enumerate(A)), list(enumerate(B))]),
        str([grid(A), grid(B)]),
        str(["2413", "3142"]),
        lines(*A, *B),
        lines(*A, "", *B),
        lines(1, grid(A), 2, grid(B)),
        lines("Solution 1:", grid(A), "Solution #2", grid(B), "Time: 0.5 s, 26 steps"),
        lines(f"第1个解：{A}", f"第2个解：{B}"),
        lines(*(f"({row}, {col})" for board in (A, B) for row, col in enumerate(board))),
        lines(f"1: {A}", f"2: {B}", "Nodes visited: 2413", "Attacks = 0"),
    ],
)
def test_two_boards_and_no_total(text):
    assert summary(read_output(text, 4)) == {"boards": [A, B]}


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("92", 92),
        ("Enter the number of queens: 92", 92),
        ("N? \n92\n", 92),
        ("The 8 queens puzzle has 92 solutions, found in 0.1 s", 92),
        ("solutions for n=8 -> 1,204", 1204),
        ("Total solutions for 8-Queens on an 8x8 board: 92", 92),
        ("Found 92 solutions in 2057 steps (15 ms)", 92),
        ("Number of solutions for 8: 92", 92),
        ("Total solutions:\n92\nSteps:\n2057", 92),
        ("No of solutions: 0", 0),
        ("solution_count = 92", 92),
        ("Count: 92\nTotal time: 3", 92),
        ("The answer is 92.", 92),
        ("N = 8: 92", 92),
        ("8皇后：一共 93 个解", 93),
        ("共有92种解法", 92),
        ("Anzahl der Lösungen: 92", 92),
        ("Hay 92 soluciones para 8 reinas", 92),
        ("Found 8 solutions", 8),
        ("14200", 14200),
        ("{'solutions': 92, 'nodes': 2057}", 92),
    ],
)
def test_a_total(text, total):
    assert summary(read_output(text, 8)) == {"totals": [total]}


@pytest.mark.parametrize(
    ("n", "text", "expected"),
    [
        (6, lines(0, 0, 0, 0, 0, 4), {"boards": [[0, 0, 0, 0, 0, 4]]}),
        (4, lines(*A, 2), {"boards": [A], "totals": [2]}),
        (4, GRID + "3 solutions", {"boards": [A], "totals": [3]}),
        (4, f"Initial board: [0, 0, 0, 0]\nSolution: {A}", {"boards": [A], "starts": [[0] * 4]}),
        (4, f"{grid([-1] * 4)}\n\n{GRID}", {"boards": [A], "starts": [[-1] * 4]}),
        (4, f"Random start state:\n\n{grid(B)}\nDone:\n{GRID}", {"boards": [A], "starts": [B]}),
        (4, f"Starting the search...\n{A}", {"boards": [A]}),
        (4, f"{A}\n[2, 0, 3]", {"boards": [A], "malformed": [2]}),
        (4, "1 3 0 2\n2 0 3 1 4", {"boards": [A], "malformed": [2]}),
        (4, "2413\n2419", {"boards": [A], "malformed": [2]}),
        (6, GRID, {"malformed": [1]}),
        (6, lines(1, 3, 5, 0, 2), {"malformed": [1]}),
        (4, "[1, 3, 0, 7]", {"malformed": [1]}),
        (4, "[[], []]", {"malformed": [1, 1]}),
        (4, f"[{A}, [1, 3], None]", {"boards": [A], "malformed": [1, 1]}),
        (4, f"4\n{GRID}", {"boards": [A]}),
        (4, "Found a solution after 3 restarts: 1 3 0 2", {"boards": [A]}),
        (4, ".Q.Q\n....\nQ...\n..Q.", {"boards": [[1, -1, 0, 2]]}),
        (4, f"({A}, 17)", {"boards": [A], "others": [17]}),
        (4, f"{A}\nProbes 17", {"boards": [A], "others": [17]}),
        (8, "92 solutions\n12 unique solutions", {"totals": [92], "others": [12]}),
        (5, "N=4: 2 solutions\nN=5: 10 solutions", {"totals": [10], "others": [2]}),
        (4, "[1, 2, 3, 3]", {"boards": [[1, 2, 3, 3]], "alternative": {"boards": [[0, 1, 2, 2]]}}),
        (4, "[1, 2, 3, 3]\n[2, 4, 1, 3]", {"boards": [[0, 1, 2, 2], A]}),
        (4, "[0, 1, 2, 3]\nStuck in a local minimum", {"boards": [[0, 1, 2, 3]], "none": True}),
        *(
            (3, text, {"none": True})
            for text in ("No solutions for 3", "[]", "None", "False", "-1")
        ),
        *((2, text, {"none": True}) for text in ("无解", "Solution does not exist", "Result: []")),
        (3, "0", {"totals": [0]}),
        (2, "Found 0 solutions for N = 2", {"totals": [0]}),
        *((3, text, {"boards": [[0, 2, 1]]}) for text in ("021", "0 2 1", "(0, 2, 1)", "0\n2\n1")),
        *(
            (2, text, {"boards": [[0, 1]]})
            for text in ("[0, 1]", "Q .\n. Q", "Board: 0 1", "(0, 1)")
        ),
        *(
            (1, text, {"boards": [[0]]})
            for text in (
                *("Q", "Solution 1:\nQ \n", "[0]", "[1]", "[[0]]", "[['Q']]", "[(0, 0)]", "(0,)"),
                *("Solution: [0]", "Row 0, Column 0", "[[1]]", "[[True]]", "{0: 0}", "['Q']"),
                *("| Q |", "[[['Q']]]", "[(0,)]"),
            )
        ),
        (1, "Q\n\n1", {"boards": [[0]], "totals": [1]}),
        (1, "Total solutions: 1", {"totals": [1]}),
        (1, "0", {"totals": [0], "alternative": {"boards": [[0]]}}),
        (4, "[" * 200, {"malformed": [1]}),
        (4, "", {}),
    ],
)
def test_what_is_read(n, text, expected):
    assert summary(read_output(text, n)) == expected


def test_boards_keep_their_lines_and_follow_by_and_base():
    first, second = read_output(f"Hello\n{GRID}\n[1, 2, 3, 3]", 4, by=By.COLUMNS, base=1).boards
    assert (first.line, list(first.columns)) == (2, B)
    assert (second.line, list(second.columns)) == (7, [0, 1, 2, 2])


@pytest.mark.parametrize(
    "name",
    [
        "squares: tuples",
        "grid: Q. ' '",
        "grid: axes",
        "grid: python strings",
        "grid: nested matrix",
    ],
)
def test_a_long_output_is_read_like_a_short_one(name):
    rng = random.Random(name)
    boards = [rng.sample(range(8), 8) for _ in range(900)]
    boards[450] = [0, 0, 0, 0, 0, 0, 0, 1 if "tuples" in name else -1]
    output = read_output("\n\n".join(map(NOTATIONS[name], boards)), 8)
    assert summary(output) == {"boards": boards}


def test_damaged_output_gives_only_boards_of_the_right_size():
    rng, sizes = random.Random(2), set()
    for _ in range(600):
        text = list(rng.choice(list(NOTATIONS.values()))(rng.choice(BOARDS)))
        for _ in range(rng.randint(0, 4)):
            text[rng.randrange(len(text))] = rng.choice(["", *"\n[]():-.,09Q²\0"])
        n = rng.randint(0, 6)
        sizes |= {board.n - n for board in read_output("".join(text), n).boards}
    assert sizes == {0}


@pytest.mark.parametrize("blank", [" ", "", "."])
def test_a_numpy_array_of_strings_is_a_grid(blank):
    import numpy as np

    board = np.full((4, 4), blank)
    board[range(4), (1, 3, 0, 2)] = "Q"
    assert [one.queens() for one in read_output(str(board), 4).boards] == [(1, 3, 0, 2)]


@pytest.mark.parametrize("blank", [".", "-", "_"])
def test_a_grid_may_have_all_its_queens_in_one_row(blank):
    (board,) = read_output("Q Q Q Q\n" + f"{blank} {blank} {blank} {blank}\n" * 3, 4).boards
    assert sorted(board.squares()) == [(0, col) for col in range(4)]


@pytest.mark.parametrize("greeting", ["", "Welcome to N-Queens\n\n"])
@pytest.mark.parametrize("prompt", ["", "Size [*]\b\b", "Enter size", "Size (4-12) ", "Taille - "])
@pytest.mark.parametrize("square", ["10  {}  ", "Q.{}", "Q-{}\t", "Q | {} ", "Qx {}"])
def test_a_prompt_may_end_in_anything(greeting, prompt, square):
    queen, blank, written = square[0], square[1], square[2:]
    rows = ("".join(written.format(queen if c == col else blank) for c in range(6)) for col in SIX)
    assert summary(read_output(greeting + prompt + lines(*rows), 6)) == {"boards": [SIX]}


def test_a_heading_does_not_stand_in_for_a_missing_row():
    output = read_output("Here is the board\n" + grid(SIX).partition("\n")[2], 6)
    assert output.malformed and not output.boards


def test_what_stands_above_a_prompt_is_still_read():
    output = read_output("Total solutions: 5\nEnter size" + grid(SIX), 6)
    assert (output.totals, len(output.boards), output.malformed) == ([5], 1, [])
