import json
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace

from queens_tui import solutions
from queens_tui.answers.given import read_answer
from queens_tui.engine.totals import total_solutions
from queens_tui.programs.deciding import decide
from queens_tui.programs.deciding.evidence import End, evidence_of, unfinished
from queens_tui.programs.plan import Exit, Form, Mode, Plan, Request, Sizing, Task
from queens_tui.programs.python.results import plain
from queens_tui.programs.reports import Mistake, Trace
from tests.support import DATA

ONE, OTHER = (1, 3, 0, 2), (2, 0, 3, 1)
PLAN = Plan("program.py", Sizing.ARGUMENT, call="solve(n)")


def exited(result, printed, uses_random=False):
    return Exit(printed, json.dumps(plain(result)), uses_random=uses_random)


def judged(result, printed, n, uses_random=False, expect=None):
    task = Task([n], expect and Form(expect))
    run = evidence_of(exited(result, printed, uses_random), Request(PLAN, n, 0, Mode.ANSWER))
    return decide(task, [run])[0]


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
        ((list(ONE), 17, True), "", [ONE], 17),
        (2, "", [], 2),
        (113, grid(ONE), [ONE], 113),
        (True, grid(ONE, "1", "0") + "----\n" + grid(OTHER, "1", "0"), [ONE, OTHER], None),
        (None, f"Solution 1:\n{grid(ONE, ' Q ', '   ', '|')}Steps: 26", [ONE], None),
        (None, "[[0, 1], [1, 3], [2, 0], [3, 2]]\n", [ONE], None),
        (None, "(0, 1) (1, 3) (2, 0) (3, 2) \n", [ONE], None),
        (None, "A2 B4 C1 D3", [ONE], None),
        (None, "Solution 2: 3 1 4 2\n", [OTHER], None),
        (None, "The 4 queens puzzle has 2 solutions, found in 0.1 s", [], 2),
        (None, "solutions for n=4 -> 1,204", [], 1204),
        (None, "N? \n2\n", [], 2),
        (None, "Solution does not exist", [], None),
        (None, "No solutions for 4", [], None),
        (None, "No of solutions: 0", [], 0),
        (False, "", [], None),
    ],
)
def test_what_is_returned_or_printed_is_read(result, printed, boards, count):
    answer = read_answer(printed, plain(result), "returned", 4, is_called=True)
    assert (answer.boards, next(iter(answer.totals + answer.numbers), None)) == (boards, count)


@pytest.mark.parametrize(
    ("result", "n", "said"),
    [
        ([ONE], 4, ""),
        ([ONE, ONE], 4, "returned the same solution 2 times"),
        ([[], []], 4, "returned what is no answer: its list has 2 items, and 2 are not"),
        ([0, 1, 3, 2], 4, "returned a board that still has 2 attacks"),
        ([[0, 2, 4, 1, 3], [4, 2, 0, 3, 1], [3, 1, 4, 2, 0]], 5, "returned 3 of the 10 solutions"),
        (13, 8, "returned a count of 13, but N = 8 has 92 solutions"),
        (12, 8, "may give only the solutions that differ under rotation"),
        ([], 4, "returned no solution, but N = 4 has 2"),
        ([], 3, ""),
        (0, 8, "returned a count of 0, but N = 8 has 92 solutions"),
        (5, 17, "returned a count of 5, but N = 17 has 95,815,104 solutions"),
        (95_815_104, 17, ""),
        (1, 2, "returned a count of 1, but N = 2 has no solution"),
    ],
)
def test_what_is_wrong_with_an_answer(result, n, said):
    complaint = judged(result, "", n).problem
    assert complaint.removeprefix("it ").startswith(said) and bool(complaint) == bool(said)


@pytest.mark.parametrize(
    ("result", "printed", "verdict"),
    [
        (None, f"[0, 1, 2, 3]\n{ONE}\n[0, 0, 0, 0]", "right"),
        (2, f"[0, 1, 2, 3]\n{ONE}", "right"),
        (None, f"{ONE}\n{OTHER}\n[0, 1, 2, 3]", "unsure"),
        (None, f"{ONE}\n{OTHER}\nStuck at [0, 1, 2, 3]", "right"),
        (None, f"{ONE}\n{OTHER}\n[0, 1, 2, 3], h = 6", "right"),
        (None, "Final board: [1, 3, 0, 0]\nConflicts: 1", "gave-up"),
        (None, "[1, 3, 0, 0] has 2 attacked queens", "gave-up"),
        (None, "[1, 3, 0, 0]\nFitness: 5", "gave-up"),
        (None, "[1, 3, 0, 0]\n1", "gave-up"),
        (([1, 3, 0, 0], 1), "", "gave-up"),
        ((False, 9, [1, 3, 0, 0], [[0, 0, 0, 0], [1, 3, 0, 0]]), "", "gave-up"),
        ((True, 9, list(ONE), [[1, 3, 0, 0], list(ONE)]), "", "right"),
        (None, f"Stuck\nSolution: [0, 1, 2, 3]\nSolution: {ONE}", "unsure"),
        (None, f"Solution: {ONE}\nSolution: [0, 1, 2, 3]", "wrong"),
        (None, f"Solution: [3, 4, 8]\n0 : [0, 1, 2, 3]\n1 : [0, 1, 3, 2]\n{grid(ONE)}", "right"),
        (None, f"Stuck\n\n[0, 1, 2, 3]\n{ONE}\n{OTHER}\n[3, 2, 1, 0]", "unsure"),
        (None, "Accuracy: 10/10", "unsure"),
        (None, "Accuracy: 2/10", "unsure"),
        (None, "7 solutions in 10 runs", "unsure"),
        (([1, 3, 0, 0], 0), "", "wrong"),
        (None, "Final board: [1, 3, 0, 0]\nConflicts: 0", "wrong"),
        (None, "Solution: [1, 3, 0, 0]", "wrong"),
        (None, f"{ONE}\n3 solutions", "wrong"),
        (0, "", "unsure"),
        (None, "[1, 3, 0, 0]", "gave-up"),
        (None, "[1, 3, 0, 0]\nAtaques: 1", "gave-up"),
        (None, "[0, 1, 2, 3]\nNo solution found", "gave-up"),
    ],
)
def test_a_random_search_may_wander_or_give_up_but_not_miscount(result, printed, verdict):
    assert judged(result, printed, 4, uses_random=True).verdict == verdict


BOTH = f"{list(ONE)}\n{list(OTHER)}\n"


@pytest.mark.parametrize(
    ("printed", "verdict"),
    [
        (f"{BOTH}2 solutions", "right"),
        (f"{BOTH}3 solutions", "wrong"),
        (f"{BOTH}3", "unsure"),
        (f"{BOTH}16", "right"),
        (f"{BOTH}Placements: 16", "right"),
        (f"{BOTH}16 solutions explored", "right"),
        (f"{BOTH}Solutions generated: 16", "right"),
        (f"{BOTH}Total number of solutions found: 16", "wrong"),
        ("Solutions explored: 16\nYhteensä 2", "right"),
        ("Askelia 16\nYhteensä 3", "wrong"),
        (f"{BOTH}Yhteensä 3", "unsure"),
        (f"{BOTH}Yhteensä 2", "right"),
        (f"{BOTH}[1, 3, 0, 2, 1]", "unsure"),
        (f"{list(ONE)}\n[1, 3, 0, 2, 1]\n2 solutions", "wrong"),
        (f"{list(ONE)}\n2 solutions", "right"),
        (f"{list(ONE)}\nFound 1 solution", "unsure"),
        (f"{list(ONE)}\n{grid(OTHER)}", "right"),
        (f"[0]\n[0, 2]\n[1]\n[1, 3]\n[1, 3, 0]\n{list(ONE)}", "right"),
        (f"{list(ONE)}\n" * 4, "unsure"),
        (f"{list(ONE)}\n" * 11, "wrong"),
        (f"{list(ONE)}\n[0, 2, -1, -1]", "wrong"),
        (f"Example: [0, 1, 2, 3]\n{BOTH}", "unsure"),
        (f"Esimerkki:\n[0, 1, 2, 3]\n{BOTH}2 solutions", "right"),
        (f"Example: [0, 1, 2, 3]\n{BOTH}3 solutions", "wrong"),
        (f"Example: [0, 1, 2, 3]\n{BOTH}[3, 2, 1, 0]", "wrong"),
        (f"Board 1: [0, 1, 2, 3]\nBoard 2: {ONE}\nBoard 3: {OTHER}", "wrong"),
        (f"Solution: [0, 1, 2, 3]\n{BOTH}", "wrong"),
        ("Expected solutions: 2\nGot: 7", "unsure"),
        ("The 4 queens puzzle has 2 solutions.\nResult: 7", "unsure"),
        ("Number of possible solutions: 24\nValid: 2", "unsure"),
        ("Solutions: 2\nRecursive invocations: 17", "right"),
        (f"debug {ONE}\nFinal answer:\n{grid(range(4))}", "unsure"),
        (f"found {ONE}\nSolution 1:\n{grid([9] * 4)}", "unsure"),
        ("[1, 1, 1, 1]\n[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]", "unsure"),
        (f"{grid(range(4))}Valid: True. 0 conflicts", "wrong"),
        ("Non-attacking placement of 6 queens:\n[0, 1, 2, 3]", "wrong"),
        ("Solution: [0, 1, 2, 3]\nN = 2 has no solution.", "wrong"),
        (f"{list(ONE)}\nNo solution", "unsure"),
        ("-2 solutions", "wrong"),
        ("All done!", "unsure"),
        ("", "error"),
    ],
)
def test_a_verdict_accounts_for_all_that_was_printed(printed, verdict):
    assert judged(None, printed, 4).verdict == verdict


@pytest.mark.parametrize(
    ("printed", "accepted"),
    [
        (list(ONE), "one"),
        (BOTH, "all"),
        (2, "count"),
        (f"{BOTH}2 solutions", "all count"),
        (f"{list(ONE)}\n2 solutions", "one count"),
    ],
)
def test_the_task_says_which_answer_is_wanted(printed, accepted):
    verdicts = {form: judged(None, str(printed), 4, expect=form).verdict for form in Form}
    assert verdicts == {form: "right" if form in accepted else "wrong" for form in Form}


def test_counts_are_held_against_the_published_totals_and_are_not_right_beyond_them():
    reference = json.loads((DATA / "reference.json").read_text())
    for key, by_class in ("solutions", False), ("unique_solutions", True):
        totals = reference[key]["by_n"]
        assert {n: total_solutions(int(n), by_class) for n in totals} == totals
    assert judged(5, "", 28).verdict == "skipped"


def test_thousands_of_false_boards_on_one_line_are_read():
    boards = [list(board) for board in product(range(7), repeat=7) if board[0] == board[1] == 0]
    assert len(read_answer("", boards, "returned", 7, True).unsolved) == 7**5


@pytest.mark.parametrize(
    ("printed", "n"),
    [
        (f"Example:\n{grid(ONE)}", 2),
        ("Format: (row,col), e.g. (1,2)\n0 solutions", 2),
        ("Like (row,col), e.g. (1,2)\n(1,1) (2,3) (3,5) (4,2) (5,4)", 5),
    ],
)
def test_a_sample_or_a_legend_costs_no_points(printed, n):
    assert judged(None, printed, n).verdict == "unsure"


@pytest.mark.parametrize(("larger", "verdict"), [("2 4 1 3", "right"), ("2", "wrong")])
def test_a_lone_1_is_a_square_from_a_program_that_gives_boards(larger, verdict):
    printed = {1: "Rows: 1", 4: f"Rows: {larger}"}
    runs = [
        evidence_of(exited(None, printed[n]), Request(PLAN, n, 0, Mode.ANSWER)) for n in printed
    ]
    assert decide(Task([1, 4], Form.ONE), runs)[0].verdict == verdict


@pytest.mark.parametrize(
    ("printed", "n", "verdict"),
    [
        ({4: "N Nodes Solutions Time\n-------\n4 17 2 0.000"}, 4, "unsure"),
        ({4: "Here it is\n4 17 2 0"}, 4, "wrong"),
        ({2: "0\n3"}, 2, "unsure"),
        ({2: "N: 0\n1"}, 2, "unsure"),
        ({2: "N-Queens\n\n0\n3\n"}, 2, "unsure"),
        ({3: "\n0\n6"}, 3, "unsure"),
        ({2: "1\n0"}, 2, "wrong"),
        ({2: "0 1"}, 2, "wrong"),
        ({1: "Found 1 solution(s) in 0ms\n[Q]"}, 1, "unsure"),
        ({2: "Leider nichts: [1, 0]", 4: f"Ergebnis: {ONE}"}, 2, "unsure"),
        ({2: "Ergebnis: [1, 0]", 4: f"Ergebnis: {ONE}"}, 2, "wrong"),
        ({4: f"{BOTH}7 8 9 nodi 5 6: [0, 0, 1, 1]\n[3, 3, 1, 1]\n2 solutions"}, 4, "unsure"),
    ],
)
def test_what_may_be_no_answer_is_no_false_one(printed, n, verdict):
    runs = [
        evidence_of(exited(None, printed[k]), Request(PLAN, k, 0, Mode.ANSWER)) for k in printed
    ]
    assert decide(Task([*printed]), runs)[0].verdict == verdict and runs[0].n == n


@pytest.mark.parametrize("uses_random", [False, True])
def test_one_square_may_be_drawn_with_any_mark(uses_random):
    assert judged(None, "* \n", 1, uses_random).verdict == "unsure"
    assert judged(None, "\n", 1, uses_random).verdict == ("gave-up" if uses_random else "error")


@pytest.mark.parametrize(("printed", "verdict"), [("", "error"), ("33332222" * 4, "unsure")])
def test_an_exit_code_does_not_decide_what_could_not_be_read(printed, verdict):
    ended = Exit(printed, problem="it ended with exit code 1", on_purpose=True)
    run = evidence_of(ended, Request(PLAN, 4, 0, Mode.ANSWER))
    assert decide(Task([4]), [run])[0].verdict == verdict


@pytest.mark.parametrize("square", ["{}|", "| {} ", "|{}", "{} "])
@pytest.mark.parametrize("prompt", ["", "Size [*]", "Enter size ", "Trying [1]\n"])
def test_squares_that_are_drawn_as_spaces_cost_no_points(square, prompt):
    for queens in (1, 3, 0, 2, 4), (0, 2, 4, 1, 3), (2, 0, 3, 1, 4):
        rows = ("".join(square.format(" Q"[c == col]) for c in range(5)) for col in queens)
        printed = prompt + "\n".join(map(str.rstrip, rows))
        assert judged(None, printed, 5).verdict in ("right", "unsure")
    assert judged(None, grid(ONE).partition("\n")[2], 4).verdict == "wrong"


def listing(n, count):
    return "".join(f"{list(board)}\n" for board in list(solutions(n))[:count])


@pytest.mark.parametrize(
    ("printed", "expect", "verdict"),
    [
        (listing(8, 2), None, "unsure"),
        (listing(8, 8), None, "unsure"),
        (listing(8, 9), None, "wrong"),
        (listing(8, 2), "all", "wrong"),
        (listing(8, 2) + "2 solutions", None, "wrong"),
        (listing(8, 1) * 5 + "92 solutions", None, "wrong"),
    ],
)
def test_a_few_true_solutions_may_come_from_several_searches(printed, expect, verdict):
    assert judged(None, printed, 8, expect=expect).verdict == verdict


def test_a_short_list_that_is_returned_is_wrong():
    assert judged(list(solutions(8))[:2], "", 8).verdict == "wrong"


def test_a_0_among_the_numbers_of_a_prompt_may_be_the_board():
    assert judged(None, "Rozmiar do 20: 0\nRozmiar do 20: ", 1).verdict == "unsure"


def out_of_time(trace):
    run = unfinished(Request(PLAN, 8, 0, Mode.ANSWER), End.OUT_OF_TIME, "it was still running")
    return replace(run, trace=trace)


@pytest.mark.parametrize(("step", "cause"), [(0, ""), (7, "Step 7: it was stopped")])
def test_a_run_that_used_up_its_time_is_not_said_to_crash(step, cause):
    run = out_of_time(Trace(mistake=Mistake(step, "it was stopped", kind="crash")))
    assert decide(Task([8]), [run])[0].cause == cause


@pytest.mark.parametrize(("count", "verdict"), [(1, "timeout"), (2, "unsure")])
def test_several_random_solutions_at_a_smaller_size_show_an_experiment(count, verdict):
    small = evidence_of(exited(None, listing(5, count), True), Request(PLAN, 5, 0, Mode.ANSWER))
    assert decide(Task([5, 8]), [small, out_of_time(Trace())])[1].verdict == verdict


@pytest.mark.parametrize("lines", ["│─┌┬┐├┼┤└┴┘", "║═╔╦╗╠╬╣╚╩╝", "│─╭┬╮├┼┤╰┴╯", "|-+++++++++"])
@pytest.mark.parametrize("has_axes", [False, True])
@pytest.mark.parametrize("blank", " .")
@pytest.mark.parametrize("n", range(4, 9))
def test_a_board_in_a_box_is_read_at_every_size(n, blank, has_axes, lines):
    board, bar = next(iter(solutions(n))), lines[0]
    top, rule, bottom = (
        f"   {left}{joint.join([lines[1] * 3] * n)}{right}\n"
        for left, joint, right in (lines[2:5], lines[5:8], lines[8:])
    )
    rows = (
        f"{row + 1 if has_axes else '':>2} {bar}"
        + "".join(f" {'♕' if at == col else blank} {bar}" for at in range(n))
        + "\n"
        for row, col in enumerate(board)
    )
    axis = f"     {'   '.join('abcdefgh'[:n])}\n" * has_axes
    answer = read_answer(axis + top + rule.join(rows) + bottom, None, "returned", n, False)
    assert (answer.boards, answer.unsolved, answer.malformed) == ([board], [], [])


@pytest.mark.parametrize(
    ("after", "verdict"),
    [
        ("The number of solutions to a 8 x 8 chess board is 68.", "wrong"),
        ("The number of solutions to this lovely puzzle is 68.", "unsure"),
        ("The number of solutions to this lovely puzzle is 92.", "right"),
        ("Partial solutions tried: 876", "right"),
        ("876 configurations", "right"),
    ],
)
def test_a_false_count_after_one_solution_does_not_pass(after, verdict):
    assert judged(None, listing(8, 1) + after, 8).verdict == verdict


def test_a_bug_does_not_turn_a_number_beside_one_true_solution_into_a_count():
    printed = exited(None, listing(8, 1) + "Placements: 16")
    run = evidence_of(printed, Request(PLAN, 8, 0, Mode.ANSWER))
    assert decide(Task([8]), [replace(run, trace=Trace(proves_bug=True))])[0].verdict == "unsure"
