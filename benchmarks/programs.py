"""Watching a program as it stands: how soon it shows, and what tracing costs.

python -m benchmarks.programs [PROGRAM...]

The last two tables are in CPU time, of this process and all that it starts.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import NoReturn

import psutil
from msgspec import json

from benchmarks.terminal import QUEENS_TUI, Terminal
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.job import Job
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.programs.analysis.analyser import Analyser
from queens_tui.programs.compiled import building
from queens_tui.programs.compiled.decoding import Decoder
from queens_tui.programs.compiled.sites import SITES_FILE, Site
from queens_tui.programs.plan import Mode, Request
from queens_tui.programs.process.child import RARE_COLLECTIONS
from queens_tui.programs.process.pipe import Sender
from queens_tui.programs.starting import plan_of
from queens_tui.solving import make_solver

EXAMPLES = Path(__file__).parent.parent / "examples"
HOMEWORK = str(EXAMPLES / "homework.py")
LARGE = sorted(Path(__file__).with_name("large").glob("*.py"))
COMPILED = [EXAMPLES / name for name in ("Climber.java", "count.c", "solution.cpp")]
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


def cpu_seconds() -> float:
    own = psutil.Process()
    return sum(sum(one.cpu_times()[:4]) for one in (own, *own.children(recursive=True)))


def finding_the_board(program: Path, n: int) -> float:
    building._builds.clear()
    started = cpu_seconds()
    solver = make_solver(str(program), Problem(n)).started(1, False)
    spent = cpu_seconds() - started
    solver.open(1, False, False).close()
    return spent


def records_a_second(program: Path, n: int = 8) -> float:
    """Decoded, analysed and sent as steps. The program has already written them."""
    plan = plan_of(program)[1]
    build = building.build(plan, n, traced=True)
    settings = {"QUEENS_N": str(n), "QUEENS_SEED": "1", "QUEENS_WIDEST": str(n + 2)}
    written = subprocess.run(
        build.command, input=b"%d\n" % n, capture_output=True, env=os.environ | settings, check=True
    )
    lines = [line for line in written.stderr.splitlines() if line[:1].isdigit()]
    sites = json.decode(Path(build.folder, SITES_FILE).read_bytes(), type=list[Site])

    def stop(line: int, problem: str) -> NoReturn:
        sys.exit(problem)

    sender = Sender(os.open(os.devnull, os.O_WRONLY), lambda: 0)
    analyser = Analyser(Request(plan, n, 1, Mode.EVENTS), sender, stop, object)
    gc.set_threshold(RARE_COLLECTIONS)
    started = process_time()
    Decoder(sites, stop).feed(lines, analyser)
    return len(lines) / (process_time() - started)


def seconds(measure: Callable[[], float]) -> str:
    return f"{median(measure() for _ in range(ROUNDS)):10.2f} s"


def main() -> None:
    print(f"{'':24}  first step  all of N = 8    untraced")
    for algorithm in "backtracking", *(sys.argv[1:] or [HOMEWORK]):
        measures = [first_step, all_of_eight] + [untraced] * algorithm.endswith(".py")
        cells = (seconds(partial(measure, algorithm)) for measure in measures)
        print(f"{Path(algorithm).name:24}{' '.join(cells)}")
    print(f"\n{'board found':24}      N = 30      N = 100")
    for program in LARGE:
        cells = (seconds(partial(finding_the_board, program, n)) for n in (30, 100))
        print(f"{program.name:24}{' '.join(cells)}")
    print(f"\n{'':24} board found   records a second")
    for program in COMPILED:
        found = seconds(partial(finding_the_board, program, 8))
        print(f"{program.name:24}{found} {records_a_second(program):18,.0f}")


if __name__ == "__main__":
    main()
