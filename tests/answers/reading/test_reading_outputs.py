"""What students' programs print: the boards among it, and what is no board."""

import json
import random

import pytest

from queens_tui.answers.model import Hints
from queens_tui.answers.reading import read_boards
from queens_tui.answers.reading.loading import contents_in
from queens_tui.helpers.errors import QueensError
from tests.answers.reading.test_reading_notations import BOARDS, NOTATIONS

A, B, DIAGONAL = (1, 3, 0, 2), (2, 0, 3, 1), (0, 1, 2, 3)
FIVE, EIGHT = (0, 2, 4, 1, 3), (0, 4, 7, 5, 2, 6, 1, 3)
GRID = ".Q..\n...Q\nQ...\n..Q.\n"
SAT = "-1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16"

OUTPUTS = [
    ("Enter the number of queens: 4\nSolution 1:\n" + GRID + "\nTotal solutions: 2", [A]),
    ("Enter N: 4\n 0  1  0  0 \n 0  0  0  1 \n 1  0  0  0 \n 0  0  1  0 \nTrue", [A]),
    ("Board size? 8\nFound after 1432 iterations and 3 restarts\n" + str(list(EIGHT)), [EIGHT]),
    ("Generation 1: best fitness 24\nGeneration 2: best fitness 28\nBest: 15863724", [EIGHT]),
    ("Chromosome = [2, 4, 1, 3],  Fitness = 6\nSolved in Generation 1203!", [A]),
    ("Fitness history: [2, 3, 3, 4, 4, 5]\nFinal state: [1, 3, 0, 2]", [A]),
    ("conflicts_per_row = [0, 0, 0, 0]\nqueens = [1, 3, 0, 2]", [A]),
    ("Min-conflicts: [1, 3, 0, 2]\nBacktracking: [2, 0, 3, 1]", [A, B]),
    ("Board with fewest conflicts: [0, 1, 2, 3]", [DIAGONAL]),
    ("Solved in 12 steps: 1 3 0 2", [A]),
    ("Step 1: [0, 1, 2, 3]\nStep 2: [1, 3, 0, 2]", [DIAGONAL, A]),
    ("sizes = [4, 5, 6, 7, 8]\ntimes = [0.1, 0.2, 0.4, 0.9, 2.5]\n" + GRID, [A]),
    ("[4, 8, 16, 32]\nand [1, 3, 0, 2] is valid", [A]),
    ("1 0 0 2 10 4 40 92\n\n1 3 0 2", [A]),
    ("{4: 2, 5: 10, 6: 4}\n[1, 3, 0, 2]", [A]),
    ("[(4, 2), (5, 10), (6, 4), (7, 40)]\n[1, 3, 0, 2]", [A]),
    ("1 1\n2 0\n3 0\n4 2\n\n" + GRID, [A]),
    ("n solutions nodes restarts\n4 2 3 1\n5 10 4 0\n\n1 3 0 2", [A]),
    ("| N | Solutions | Time |\n|---|---|---|\n| 4 | 2 | 0.01 |\n| 5 | 10 | 0.02 |\n\n2413", [A]),
    ("N=4: 2 solutions\nN=5: 10 solutions\nN=6: 4 solutions\n" + GRID, [A]),
    ("Run 1: 3\nRun 2: 1\nRun 3: 0\nRun 4: 2\n[2, 0, 3, 1]", [B]),
    ("Conflict counts:\n2 1 2 3\n1 2 3 0\n3 2 2 1\n1 1 0 2\n\n" + GRID, [A]),
    ("Placing at (0, 0)\nPlacing at (1, 2)\nRemoving (1, 2)\nPlacing at (1, 3)\n\n" + GRID, [A]),
    ("".join(f"Queen placed at {square}\n" for square in enumerate(A)), [A]),
    ("Solution 1: (1,2) (2,4) (3,1) (4,3)\nSolution 2: (1,3) (2,1) (3,4) (4,2)", [A, B]),
    ("[[0, 1], [1, 3], [2, 0], [3, 2]]\n[[0, 2], [1, 0], [2, 3], [3, 1]]", [A, B]),
    ("{0: 1, 1: 3, 2: 0, 3: 2}\n{0: 2, 1: 0, 2: 3, 3: 1}", [A, B]),
    ("Row 0: 1\nRow 1: 3\nRow 2: 0\nRow 3: 2", [A]),
    ("Row 0: [0, 1, 0, 0]\nRow 1: [0, 0, 0, 1]\nRow 2: [1, 0, 0, 0]\nRow 3: [0, 0, 1, 0]", [A]),
    ("board[0][1] board[1][3] board[2][0] board[3][2]", [A]),
    ("Q1=2 Q2=4 Q3=1 Q4=3", [A]),
    ("Q_0[2], Q_1[4], Q_2[1], Q_3[3]", [A]),
    ("R1 F2\nR2 F4\nR3 F1\nR4 F3", [A]),
    ("{1-3} {2-1} {3-4} {4-2}\n1", [B]),
    ("Qs = [1-2,2-4,3-1,4-3] ;\nQs = [1-3,2-1,3-4,4-2] ;\nfalse.", [A, B]),
    ("0-2, 1-0, 2-3, 3-1, .\n0-1, 1-3, 2-0, 3-2, .", [B, A]),
    (f"SAT\n{SAT} 0", [A]),
    ("c solved in 0.01 s\ns SATISFIABLE\nv " + SAT.replace(" 9 ", "\nv 9 ") + " 0", [A]),
    (f"[{SAT.replace(' ', ', ')}]", [A]),
    ("  0 1 2 3\n0   Q\n1       Q\n2 Q\n3     Q", [A]),
    ("abcd\n *  4\n   *3\n*   2\n  * 1", [A]),
    ("+----+\n| Q  |\n|   Q|\n|Q   |\n|  Q |\n+----+", [A]),
    ("   X      \n         X\nX         \n      X   \n\n      X\nX\n         X\n   X", [A, B]),
    ("  0 1 2 3\n0   Q\n1\n2 Q\n3     Q", [(1, -1, 0, 2)]),
    (" Q  \n   Q\nQ   \n  Q \n    ", [(1, 3, 0, 2, -1)]),
    ("n = 1\nQ\n\nn = 2\nno solution\n\nn = 4\n" + GRID, [(0,), A]),
    ("1234\n13524\n15863724", [DIAGONAL, FIVE, EIGHT]),
    ('call(4, Q).\ntry again: "go(4,Q)"?\n\n[2, 4, 1, 3]', [A]),
    ("Tried with seeds 1, 2, 3, 4, 5.\n\n" + str(list(EIGHT)), [EIGHT]),
    ("1 2 3 4 5 6\n\n" + GRID, [A]),
    (GRID + "\n0 1 2 3 is what I started from.", [A]),
    (GRID + "\nMy other answer is 1, 2, 3 and 4.", [A, DIAGONAL]),
    (GRID + "\nSolution 2: 0 0 1 1 2", [A, (0, 0, 1, 1, 2)]),
    ("def solve(n):\n    board = [0, 0, 0, 0]\n    return board\n\nOutput:\n" + GRID, [A]),
    ("import sys\nboard = [" + "[0, 0, 0, 0],\n" * 4 + "]\n\n" + GRID, [A]),
    (">>> is_valid([0, 1, 2, 3])\nFalse\n>>> solve(4)\n[1, 3, 0, 2]", [A]),
    ("Ann: 2413\nBob: 3142\nCy: 1122", [A, B, (1, 1, 2, 2)]),
    ("Lösung: 2413", [A]),
    ("Legend:\nQ = queen\n. = empty\n" + GRID, [A]),
    ("####\n####\n####\n####\n\n[1,3,0,2]", [A]),
    ("step h\n0 3\n1 2\n2 1\n3 0\n\n[1,3,0,2]", [A]),
    ("0 5\n1 3\n2 2\n3 0\n\nh: 3 -> 2 -> 1 -> 0\nn = [1, 2, 3, 4]\n" + GRID, [A]),
    ("rows = [0, 1, 2, 3]\ncols = [1, 3, 0, 2]", [A]),
    ("4 1\n2 4 1 3", [A]),
    ("Enter the number of queens: [1, 3, 0, 2]", [A]),
    ("n=1: [0]\nn=2: []\nn=4: [[1,3,0,2],[2,0,3,1]]", [(0,), A, B]),
    ("solution_id,row,col\n" + "".join(f"1,{row},{col}\n" for row, col in enumerate(A)), [A]),
    ('[" Q  ", "   Q", "Q   ", "  Q "]', [A]),
    ("[2413, 3142]", [A, B]),
    ("Solution 1203:\n" + str(list(EIGHT)), [EIGHT]),
    ("Queen 1: column 1\nQueen 2: column 3\nQueen 3: column 0\nQueen 4: column 2", [A]),
    ("real\t0m0.021s\nuser\t0m0.012s\n1 3 0 2\nProcess finished with exit code 0", [A]),
    ("[INFO] 12:01:33 pid 1320 solved\n[INFO] 12:01:33 [1, 3, 0, 2]", [A]),
    ("#1\t2 4 1 3\n#2\t3 1 4 2\n2", [A, B]),
    ("2 4 1 3 \n3 1 4 2 \n2\n", [A, B]),
    ("[2 4 1 3 ] [3 1 4 2 ] ", [A, B]),
    ("No.1 1 3 0 2\nNo.2 2 0 3 1", [A, B]),
    ("Solutions: 2413 3142", [A, B]),
    ("Vector(1, 3, 0, 2)\nList(2, 0, 3, 1)", [A, B]),
    ("([1, 3, 0, 2], 17)", [A]),
    ("第1种解法：2 4 1 3\n第2种解法：3 1 4 2\n共有2种解法", [A, B]),
    ("Mine is 2413", [A]),
    ("Initial board (6 attacks):\nQ...\n.Q..\n..Q.\n...Q\nAfter 3 steps:\n" + GRID, [A]),
    ("Before:\n[0, 0, 0, 0]\nAfter:\n[1, 3, 0, 2]", [A]),
    ("0 0 0 0\n" * 4 + "\n1 3 0 2", [A]),
    ("iteration 1230\n1203 solutions\n" + GRID, [A]),
    ("".join(f"x_{r}_{c} = {float(c == A[r])}\n" for r in range(4) for c in range(4)), [A]),
    ("x[1,2] 1\nx[2,4] 1\nx[3,1] 1\nx[4,3] 1\nObj: 4", [A]),
    ("ann lee 1 3 0 2\nbo ng 2 0 3 1\ncy fox 1 1 0 2", [A, B, (1, 1, 0, 2)]),
    ("Ann Lee 1 3 0 2\ncy fox 1 1 0 2", [A, (1, 1, 0, 2)]),
    ("Solution: 1 3 0 2\nlap order 2 0 3 1", [A]),
    ("name,answer,comment\nAnn,3142,I did tasks 2 4 1 3\nBo,2413,Lab: 3142", [B, A]),
    ("lap order 2 0 3 1\n" + GRID, [A]),
    ("def solve(n):\n    start = [0, 1, 2, 3]\n\nOutput:\nqueens = [1, 3, 0, 2]", [A]),
    ("--- Sample output ---\nq = [1, 3, 0, 2];\nimport sys\n\nOutput\nq = [2, 0, 3, 1];", [B]),
    ("class CS101:\nanswer = [1, 3, 0, 2]", [A]),
    ("class 3B, Ann Lee:\nq = [2, 4, 1, 3];", [A]),
    ("return value: [1, 3, 0, 2]", [A]),
    ("return to menu [y/n]\nqueens = [1, 3, 0, 2]", [A]),
    ("function solve(4):\nresult = [1, 3, 0, 2]", [A]),
    ("if you count from 0:\n    board = [1, 3, 0, 2]", [A]),
]  # fmt: skip

NO_BOARDS = [
    "I counted 14200 ways in all",
    "14200",
    "search gave up\nnodes visited: 2413\nbacktracks: 77",
    "Number of solutions: 1302",
    "Solutions found: 2413",
    "Steps\n2413",
    "It took 2413 steps to give up on the board.",
    "No solution exists\n0",
    "Solutions:\n1",
    "Answer: 1",
    "Ann Lee\n2023\nI ran out of time.",
    "9 352\n10 724\n11 2680\n12 14200",
    "4 -> 2\n5 -> 10\n6 -> 4",
    "seeds: [2, 4, 1, 3]",
    "We met on days 2, 4, 2, 3 last week.",
    "n,solutions,seconds\n4,2,0\n5,10,1\n6,4,2",
    "def solve(n):\n    return [1, 3, 0, 2]",
    "#include <stdio.h>\nint q[4] = {1, 3, 0, 2};\nint main() {\n}",
    "UNSAT",
    "  0 1 2 3\n0 a Q b c\n1 d e f Q\n2 Q g h i\n3 j k Q l",
    "No solution found: 2413",
    "board = [0]\nerror",
    'Traceback:\n  File "q.py", line 3, in <module>\n    solve([1, 3, 0, 2])\nIndexError',
    "class Board:\n\n    queens = [1, 3, 0, 2]",
    "if n == 4 and not done:\n    queens = [1, 3, 0, 2]",
    "return new int[] {1, 3, 0, 2};",
    "CS 2413",
    "Ann: 2023",
    "Size: 2413",
    "N = 8: 2413",
    "Enter the number of queens: 2413",
    "gave up\nProbes: 2413",
    "2413 is the number of solutions",
    "Ann: 2413 steps",
    "queue lengths 1 2 2 1",
    "tested with 1 2 3 4",
    "random seeds 1 3 0 2",
]

UNNAMED = [
    "I did tasks 2, 4, 1, 3",
    *("Ann: 2413", "Ann Lee - 2413", "王伟：2413", "N=4: 2413", "2413 is my answer"),
    *("ann lee 1 3 0 2", "J. Smith 2,4,1,3", "1 3 0 2 - Ann Lee", "Hi,\nI found 2 4 1 3\nBye"),
]

CHATTER = [
    "Tried with seeds 1, 2, 3, 4, 5.",
    "seeds = [3, 1, 0, 2]",
    "nodes visited: 2413",
    "Backtracks: 13524",
    "I counted 14200 ways in all",
    "Total solutions: 92",
    "Time: 0.0123 s",
    "Ann Lee, student 20231187",
    "2023",
    "I ran it for sizes 4, 5, 6, 7 and 8.",
    "See pages 1, 3, 3, 2 of the notes.",
    "Conflicts per step: 3 2 1 0",
    "how many, by size\n4 -> 2\n5 -> 10\n6 -> 4\n7 -> 40",
    "N  solutions  nodes\n4  2  17\n5  10  54",
    "Counts: [1, 0, 0, 2, 10, 4, 40, 92]",
    "Python 3.12.1 on 2024-03-12",
    "1,234,567 nodes in 2.5 s (12 restarts)",
    "Q3: explain why it is slow.",
    "Press any key to continue . . .",
    "Score 10/10, range 4-8, at 10:30",
]


def read(text, **hints):
    return [board.queens() for board in read_boards(text, **hints)]


@pytest.mark.parametrize(("text", "boards"), OUTPUTS, ids=lambda text: str(text)[:30])
def test_the_boards_in_an_output(text, boards):
    assert read(text) == boards


@pytest.mark.parametrize("text", UNNAMED)
def test_a_board_that_only_its_order_shows_is_read_with_a_doubt(text):
    (board,) = read_boards(text)
    assert board.queens() == A
    assert "nothing calls these numbers an answer" in board.doubt


@pytest.mark.parametrize("text", NO_BOARDS, ids=lambda text: text[:30])
def test_what_is_no_board(text):
    with pytest.raises(QueensError, match=r"no board was found|it is a program"):
        read(text)


@pytest.mark.parametrize("name", [name for name in NOTATIONS if name != "list: quoted cell"])
def test_prose_and_statistics_never_change_a_board(name):
    rng = random.Random(name)
    for queens in rng.sample(BOARDS, 4):
        parts = rng.sample(CHATTER, 5)
        parts.insert(rng.randint(0, 5), NOTATIONS[name](queens))
        text = "\n\n".join(parts)
        assert read(text) == [tuple(queens)], text


def test_prose_and_statistics_never_make_a_board():
    rng = random.Random(1)
    for _ in range(200):
        text = rng.choice(["\n", "\n\n"]).join(rng.sample(CHATTER, rng.randint(2, 8)))
        with pytest.raises(QueensError, match="no board was found"):
            pytest.fail(f"{read(text)} in {text}")


def test_what_is_passed_over_is_listed():
    text = f"seeds: [0, 1, 2, 3]\n{GRID}\n# was 3 2 1 0\nnodes: 2413\nTime: 15 s\n"
    assert [(one.line, one.text) for one in contents_in(text, Hints()).passed_over] == [
        (1, "[0, 1, 2, 3]"),
        (7, "3 2 1 0"),
        (8, "2413"),
    ]


def test_the_numbers_of_a_long_run_of_solutions_are_not_listed():
    contents = contents_in(
        "".join(f"Solution {k}: {list(EIGHT)}\n" for k in range(1, 1300)), Hints()
    )
    assert [board.queens() for board in contents.boards] == [EIGHT] * 1299
    assert not contents.passed_over


def test_a_list_that_was_cut_short_is_a_flaw():
    contents = contents_in("Bs = [[2, 4, 1, 3], [3, 1|...], [...|...]].", Hints())
    assert [board.queens() for board in contents.boards] == [A]
    assert "cut short" in contents.malformed[0].problem


def test_a_sat_model_with_more_variables_needs_n():
    with pytest.raises(QueensError, match="18 variables"):
        read(f"{SAT} 17 -18 0")
    assert read(f"{SAT} 17 -18 0", n=4) == [A]


def test_a_file_named_as_a_program_is_one_only_if_it_holds_code():
    with pytest.raises(QueensError, match="it is a program"):
        read("print([1, 3, 0, 2])\n# [1, 3, 0, 2]", source="ann.py")
    assert read("queens = [1, 3, 0, 2]", source="ann.py") == [A]


def test_a_starting_board_can_be_drawn_but_is_no_answer(cli):
    text = "Initial board: [1, 3, 0, 2]\ngave up"
    assert read(text) == [A]
    ran = cli("check", text)
    assert ran.code == 2 and "it is the starting board" in ran.err


def test_a_trace_is_named():
    with pytest.raises(QueensError, match=r"a trace.*replay"):
        read('{"version": 1, "n": 1}\n{"event": "place", "row": 0, "col": 0}\n')


def test_a_notebook_gives_its_outputs_only():
    def notebook(*outputs):
        code = {"cell_type": "code", "source": ["start = [0, 1, 2, 3]"], "outputs": outputs}
        return json.dumps(
            {"cells": [{"cell_type": "markdown", "source": "2413"}, code], "nbformat": 4}
        )

    printed = {"text": GRID.splitlines(keepends=True)}
    shown = {"data": {"text/plain": "[2, 0, 3, 1]", "image/png": "1302"}}
    assert read(notebook(printed, shown)) == [A, B]
    with pytest.raises(QueensError, match="notebook with no output"):
        read(notebook())
    with pytest.raises(QueensError, match="damaged notebook"):
        read(notebook(printed)[:-30])


@pytest.mark.parametrize(
    "arguments",
    [{"base": 2}, {"base": "1"}, {"n": -1}, {"n": "4"}, {"n": 4.5}, {"by": "x"}, {"encoding": 8}],
)
def test_bad_arguments(arguments):
    with pytest.raises(QueensError, match=next(iter(arguments))):
        read("2413", **arguments)


@pytest.mark.parametrize("data", [None, 2413, [1, 3, 0, 2]])
def test_only_text_or_bytes_are_read(data):
    with pytest.raises(QueensError, match="text or bytes"):
        read(data)
