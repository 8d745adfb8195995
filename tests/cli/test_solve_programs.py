"""`solve` on a user's program: what it counts, where it stops, and what it leaves untraced."""

import pytest

from tests.sample_programs import BACKTRACKERS, HOMEWORK, MISTAKES, played, write
from tests.support import ROOT, frame_at, spec_of

CLIMBER = MISTAKES / "stuck_climber.py"
MATRIX = (ROOT / "benchmarks" / "shapes" / "matrix.py").read_text()


def test_evaluations_that_were_not_seen_are_not_shown(cli):
    assert (
        cli("solve", 8, "-a", CLIMBER, "--seed", 1, "--json").json["stats"]["evaluations"] is None
    )
    assert cli("solve", 4, "-a", HOMEWORK, "--json").json["stats"]["evaluations"] == 26
    unseen, seen = (frame_at(spec_of(str(path)), 3).stats for path in (CLIMBER, HOMEWORK))
    assert (unseen.steps, unseen.evaluations, seen.evaluations) == (3, 0, 3)


def test_what_a_program_does_after_the_step_limit_does_not_count(cli):
    path = MISTAKES / "no_copy.py"
    first = cli("solve", 6, "-a", path, "--json").json
    assert first["outcome"] == "gave-up"
    limit = first["stats"]["steps"] + 5
    assert cli("solve", 6, "-a", path, "--max-steps", limit, "--json").json["outcome"] == "solved"


def test_the_step_limit_ends_a_program_that_takes_no_further_step(cli, tmp_path):
    source = "from queens_tui import Place\ndef solve(n, rng):\n    yield Place(0, 0)\n"
    ran = cli(
        "solve", 4, "-a", write(tmp_path, source + "    while True: pass\n"), "--max-steps", 1
    )
    assert ran.code == 1 and "its limit of 1 step" in ran.err


def test_the_hint_for_an_entry_names_its_parameters(cli, tmp_path):
    path = write(tmp_path, "def anneal(heat, cooling):\n    while heat > 1: heat *= cooling")
    assert "--entry 'anneal(heat, cooling)'" in cli("solve", "-a", path, "--entry", "anneal").err


@pytest.mark.parametrize(
    "source",
    [
        HOMEWORK.read_text(),
        HOMEWORK.read_text().replace("(0, row - r)", "(0, row - r, 7)"),
        HOMEWORK.read_text().replace("    return all(", "    return path != [6, 2] and all("),
        HOMEWORK.read_text().replace(
            "    return all(", "    1 / (path != [5, 1])\n    return all("
        ),
        MATRIX.replace(
            "col == len(board):\n        return True", "col == len(board):\n        return"
        ),
        *(source for _, source in list(BACKTRACKERS.values())[:4]),
    ],
)
def test_tracing_less_changes_no_step_and_no_cause(cli, tmp_path, source):
    path = write(tmp_path, source)
    run, _ = played(path, 8)
    ran = cli("solve", 8, "-a", path, "--all", "--format", "list")
    assert run.ending.message in ran.err and f"{run.step:,} steps" in ran.err


SLOW_CLIMB = """
import random
def attacks(queens):
    total = 0
    for row in range(len(queens)):
        for other in range(row):
            total += abs(queens[row] - queens[other]) in (0, row - other)
    return total
def climb(first):
    board = first[:]
    while attacks(board):
        moves = []
        for row in range(len(board)):
            for col in range(len(board)):
                hits = 0
                for other in range(len(board)):
                    hits += other != row and abs(board[other] - col) in (0, abs(row - other))
                    hits -= other != row and abs(board[other] - board[row]) in (0, abs(row - other))
                moves.append((hits, row, col))
        _, row, col = min(moves)
        board[row] = col
    return board
def solve(n):
    return climb([random.randrange(n) for _ in range(n)])
"""


def test_a_climb_that_is_slow_to_move_is_followed_on_the_board_that_moves(cli, tmp_path):
    path = write(tmp_path, SLOW_CLIMB)
    ran = cli("solve", 42, "-a", path, "--seed", 1, "--max-steps", 2, "--json")
    assert (ran.json["outcome"], ran.json["stats"]["moves"]) == ("out-of-budget", 1)
