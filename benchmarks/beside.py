"""This checkout beside another, in turns: python -m benchmarks.beside OTHER_CHECKOUT"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.screen import NEVER_COOLS, screen_rate, watch

SEARCH = """
import sys, queens_tui
result = queens_tui.solve(int(sys.argv[1]), sys.argv[2], seed=2, max_steps=int(sys.argv[3]))
print(result.stats.steps / result.seconds)
"""
SEARCHES = (
    (30, "backtracking", 600_000),
    (30, "bitmask", 200_000),
    (60, "forward-checking:order=rows", 20_000),
    (30, "hill-climbing:sideways=0", 4000),
    (100, NEVER_COOLS, 100_000),
    (50_000, "min-conflicts", 50_000),
    (30, "genetic", 100),
)
SCREENS = (
    (30, "backtracking", (80, 24)),
    (30, "backtracking", (160, 48)),
    (30, "bitmask", (120, 35)),
    (100, NEVER_COOLS, (160, 48)),
)


def search_rate(n: int, algorithm: str, steps: int) -> float:
    words = [sys.executable, "-P", "-c", SEARCH, str(n), algorithm, str(steps)]
    return float(subprocess.run(words, check=True, capture_output=True).stdout)


def shown_rate(n: int, algorithm: str, size: tuple[int, int]) -> float:
    with watch(n, algorithm, size=size) as terminal:
        return screen_rate(terminal, 1.2)[0]


def in_turns(label: str, measure: Callable[[], float], other: Path, rounds: int) -> None:
    rates: dict[Path, list[float]] = {Path.cwd(): [], other: []}
    for _ in range(rounds):
        for checkout, found in rates.items():
            os.environ["PYTHONPATH"] = str(checkout)
            found.append(measure())
    ours, theirs = map(median, rates.values())
    print(f"{label:<52} {ours:>10,.0f} {theirs:>10,.0f} {ours / theirs:>6.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=("solve", "screen"))
    arguments = parser.parse_args()
    print(f"{'steps a second':<52} {'here':>10} {'there':>10} {'ratio':>6}")
    for kind, rate, cases in (("solve", search_rate, SEARCHES), ("screen", shown_rate, SCREENS)):
        for case in cases if arguments.only in (None, kind) else ():
            label = " ".join(map(str, (kind, *case)))
            in_turns(label, partial(rate, *case), arguments.other.resolve(), arguments.rounds)


if __name__ == "__main__":
    main()
