from itertools import pairwise

import pytest

from queens_tui import Load, Move
from queens_tui.engine.board import Board
from tests.compiled_programs import case, needs_java, verdicts
from tests.sample_programs import played, write
from tests.support import ROOT

CLIMBER = ROOT / "examples" / "Climber.java"
SHUFFLES = """
    static int cost(int[] q) {
        int pairs = 0;
        for (int i = 0; i < n; i++)
            for (int j = 0; j < i; j++) if (q[i] == q[j] || abs(q[i] - q[j]) == i - j) pairs++;
        return pairs;
    }
    MAIN {
        int[] q = new int[n];
        SEED;
        for (int i = 0; i < n; i++) q[i] = i;
        for (int step = 0; step < 40 && cost(q) > 0; step++) q[step % n] = DRAW;
    }
"""


def in_java(seed, draw):
    members = SHUFFLES.replace("MAIN", "public static void main(String[] args)")
    source = f"class A {{ static int n = 8; {members.replace('abs', 'Math.abs')} }}"
    return source.replace("SEED", seed).replace("DRAW", draw)


def in_cpp(header, seed, draw):
    members = SHUFFLES.replace("MAIN", "int main()").replace("int[] q", "int *q")
    source = f"#include <cstdlib>\n#include <{header}>\nint n = 8;{members}"
    return source.replace("SEED", seed).replace("DRAW", draw)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        case("A.java", in_java("Random r = new Random()", "r.nextInt(n)"), id="Random"),
        case("A.java", in_java("", "(int) (Math.random() * n)"), id="Math.random"),
        case("a.cpp", in_cpp("ctime", "srand(time(0))", "rand() % n"), id="rand"),
        case(
            "a.cpp",
            in_cpp("random", "std::random_device d; std::mt19937 g(d())", "g() % n"),
            id="<random>",
        ),
    ],
)
def test_random_numbers_follow_the_seed(tmp_path, name, source):
    path = write(tmp_path, source, name)
    first, again, other = ([q for _, q in played(path, seed=seed)[1]] for seed in (1, 1, 2))
    assert first == again != other


@needs_java
def test_a_climber_shows_its_moves_and_restarts_and_not_what_it_only_tries(cli):
    _, steps = played(CLIMBER, n=8)
    moves = [(a, b) for (_, a), (event, b) in pairwise(steps) if isinstance(event, Move)]
    assert moves and all(Board.of(b).attacks < Board.of(a).attacks for a, b in moves)
    assert sum(isinstance(event, Load) for event, _ in steps) > 1
    assert verdicts(cli, CLIMBER, "--as", "hill-climbing", sizes="5") == ["right"]
