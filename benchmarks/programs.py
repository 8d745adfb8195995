"""Watching a program as it stands: how soon it shows, and what tracing costs.

python -m benchmarks.programs [PROGRAM.py...]
"""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.terminal import QUEENS_TUI, Terminal
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.job import Job
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.solving import make_solver

HOMEWORK = str(Path(__file__).parent.parent / "examples" / "homework.py")
FIRST_STEP = r"step [1-9][\d,]* +\S* *attacks"
ROUNDS = 3


def first_step(algorithm: str) -> float:
    with Terminal([QUEENS_TUI, "8", "-a", algorithm, "--step", "1"]) as terminal:
        return terminal.wait_for(FIRST_STEP)[0] - terminal.started


def all_of_eight(algorithm: str) -> float:
    started = perf_counter()
    result = Job(RunSpec(make_solver(algorithm, Problem(8)), 1, find_all=True)).finish()
    if result.stats.solutions != 92:
        sys.exit(f"{algorithm} did not find all 92 solutions: {result.message}")
    return perf_counter() - started


def untraced(program: str) -> float:
    started = perf_counter()
    subprocess.run([sys.executable, program], input=b"8\n", capture_output=True, check=False)
    return perf_counter() - started


def seconds(measure: Callable[[], float]) -> str:
    return f"{median(measure() for _ in range(ROUNDS)):10.2f} s"


def main() -> None:
    print(f"{'':24}  first step  all of N = 8    untraced")
    for algorithm in "backtracking", *(sys.argv[1:] or [HOMEWORK]):
        measures = [first_step, all_of_eight] + [untraced] * algorithm.endswith(".py")
        cells = (seconds(partial(measure, algorithm)) for measure in measures)
        print(f"{Path(algorithm).name:24}{' '.join(cells)}")


if __name__ == "__main__":
    main()
