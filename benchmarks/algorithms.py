"""The solvers without a screen, alone and beside aimacode/aima-python.

python -m benchmarks.algorithms [--aima CHECKOUT]
"""

import argparse
import random
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from itertools import combinations
from statistics import fmean, median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from queens_tui import Board, solve
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.local.scoring import move_scores
from queens_tui.engine.trials.experiment import Experiment
from queens_tui.solving import make_solver

Queens = tuple[int, ...]


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The median of a few runs."""
    times = []
    for _ in range(repeats):
        started = perf_counter()
        work()
        times.append(perf_counter() - started)
    return median(times)


def recount(queens: Sequence[int]) -> int:
    pairs = combinations(enumerate(queens), 2)
    return sum(c == d or abs(c - d) == s - r for (r, c), (s, d) in pairs)


def moves(queens: Queens) -> list[tuple[int, int]]:
    n = len(queens)
    return [(row, col) for row in range(n) for col in range(n) if col != queens[row]]


def moved(queens: Queens, move: tuple[int, int]) -> Queens:
    row, col = move
    return (*queens[:row], col, *queens[row + 1 :])


def random_board(n: int) -> Queens:
    return tuple(random.randrange(n) for _ in range(n))


def targets() -> None:
    for n, seeds in ((100, 50), (1000, 10)):
        times = [solve(n, "hill-climbing", seed=seed).seconds for seed in range(seeds)]
        print(f"hill-climbing, N {n}: median {median(times):.3f} s, worst {max(times):.3f} s")
    algorithms = [f"hill-climbing:sideways={cap},restarts=0" for cap in (0, 100)]
    words = [
        "compare",
        "8",
        "-a",
        algorithms[0],
        "-a",
        algorithms[1],
        "--trials",
        "5000",
        "--seed",
        "0",
    ]
    command = [sys.executable, "-m", "queens_tui", *words]
    took = seconds(lambda: subprocess.run(command, capture_output=True, check=True))
    print(f"compare, twice 5,000 climbs: {took:.1f} s")
    with TemporaryDirectory() as folder:
        sweep = ["-a", "hill-climbing:sideways=0..100..20", "--seed", "0"]
        plot = ["--plot", f"{folder}/sweep.png", "--force"]
        command = [sys.executable, "-m", "queens_tui", "compare", "8", *sweep, *plot]
        took = seconds(lambda: subprocess.run(command, capture_output=True, check=True))
    print(f"compare, six caps of 1,000 trials, with its plot: {took:.1f} s")


def rates() -> None:
    for n, algorithm, seeds in (
        (8, "annealing:restarts=0", 1000),
        (32, "annealing:restarts=0", 200),
        (100, "annealing:restarts=0", 100),
        (8, "genetic", 200),
        (8, "beam", 1000),
        (8, "tabu", 1000),
        (8, "las-vegas", 1000),
    ):
        solved = sum(solve(n, algorithm, seed=seed).solved for seed in range(seeds))
        print(f"{algorithm}, N {n}: {solved} of {seeds} seeds solved")
    for n in (100, 1000, 10_000, 100_000):
        repairs = fmean(solve(n, "min-conflicts", seed=seed).stats.moves for seed in range(30))
        print(f"min-conflicts, N {n}: {repairs:.0f} repairs")


def scoring() -> None:
    for n in (8, 32, 100):
        queens = random_board(n)
        board = Board.of(queens)
        ours = seconds(lambda board=board: move_scores(board), 101)
        plain = seconds(lambda queens=queens: [recount(moved(queens, m)) for m in moves(queens)])
        print(
            f"all neighbours, N {n}: {ours * 1e6:.0f} us; recounting {plain / ours:,.0f} times that"
        )


def beside_aima(checkout: str) -> None:
    sys.path.insert(0, checkout)
    search, csp = import_module("aima.search"), import_module("aima.csp")

    class CompleteState(search.Problem):
        def actions(self, state: Queens) -> list[tuple[int, int]]:
            return moves(state)

        def result(self, state: Queens, action: tuple[int, int]) -> Queens:
            return moved(state, action)

        def value(self, state: Queens) -> int:
            return -recount(state)

    def trials(count: int, trial: Callable[[int], Any]) -> Callable[[], object]:
        return lambda: [trial(seed) for seed in range(count)]

    def schedule(step: int) -> float:
        return 0.5 * (1 - 1 / 640) ** step if step < 300 else 0

    def anneal(_: int) -> None:
        search.simulated_annealing(CompleteState(random_board(8)), schedule)

    # Ours stops when it has solved the board, so it is charged by the step.
    steps = sum(solve(8, "annealing", seed=s, max_steps=300).stats.steps for s in range(50))
    climbs = Experiment([make_solver("hill-climbing:sideways=0,restarts=0", Problem(8))], 500, 0)
    contests = (
        (
            "500 climbs, N 8",
            trials(500, partial(climbs.trial, 0)),
            trials(500, lambda _: search.hill_climbing(CompleteState(random_board(8)))),
            1,
        ),
        (
            "15,000 annealing steps, N 8",
            trials(50, lambda s: solve(8, "annealing", seed=s, max_steps=300)),
            trials(50, anneal),
            15_000 / steps,
        ),
        (
            "5 min-conflicts, N 1,000",
            trials(5, lambda s: solve(1000, "min-conflicts", seed=s)),
            trials(5, lambda _: csp.min_conflicts(csp.NQueensCSP(1000))),
            1,
        ),
        (
            "first solution, N 20",
            lambda: solve(20, "bitmask"),
            lambda: search.depth_first_tree_search(search.NQueensProblem(20)),
            1,
        ),
    )
    for name, ours, theirs, scale in contests:
        # In turns, because a shared machine's speed drifts.
        rounds = [(seconds(ours, 1) * scale, seconds(theirs, 1)) for _ in range(5)]
        mine, other = map(median, zip(*rounds, strict=True))
        print(f"{name}: {mine:.3f} s; aima-python {other:.2f} s; {other / mine:.1f} times faster")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aima", metavar="CHECKOUT", help="a clone of aimacode/aima-python")
    parser.add_argument("--rates", action="store_true", help="success rates too: a few minutes")
    arguments = parser.parse_args()
    random.seed(0)
    targets()
    scoring()
    if arguments.aima:
        beside_aima(arguments.aima)
    if arguments.rates:
        rates()


if __name__ == "__main__":
    main()
