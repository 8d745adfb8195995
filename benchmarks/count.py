"""Time `queens-tui count` beside other counters, or project the time of boards too big to run.

    python benchmarks/count.py 16 17 --peer 'baseline=./count {n}' --portable --cores 2
    python benchmarks/count.py --start
    python benchmarks/count.py 19 20 21 22 23 24 --project 20

A peer is any command that prints the total. The contestants take turns, and each one's best
wall time stands. Every time is a whole process's, but for ours that are marked as the search alone.
"""

import argparse
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import time
from collections import defaultdict

OURS = "ours, 1 thread"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sizes", type=int, nargs="*", metavar="N")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--portable", action="store_true", help="also run without AVX2")
    parser.add_argument("--cores", type=int, help="also run on this many threads")
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--project", type=float, metavar="SECONDS", help="sample for this long")
    parser.add_argument("--start", action="store_true", help="`count 13` beside `import numba`")
    options = parser.parse_args()
    if options.start:
        start()
    for n in options.sizes:
        if options.project:
            project(n, options.project)
        else:
            compare(n, options)


def start() -> None:
    run_ours(13, 1, {})
    bare = [sys.executable, "-c", "import numba"]
    rounds = [(run_ours(13, 1, {})[2], run(bare, {})[1]) for _ in range(15)]
    ours, numba = map(statistics.median, zip(*rounds, strict=True))
    print(f"count 13: {ours:.3f} s; import numba: {numba:.3f} s; ratio {ours / numba:.2f}")


def compare(n: int, options: argparse.Namespace) -> None:
    variants: dict[str, tuple[int, dict[str, str]]] = {OURS: (1, {})}
    if options.cores:
        variants[f"ours, {options.cores} threads"] = (options.cores, {})
    if options.portable:
        variants["ours, portable"] = (1, {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""})
    for _, environment in variants.values():
        run_ours(13, 1, environment)  # Fills the cache of compiled kernels.

    times: dict[str, list[float]] = defaultdict(list)
    totals = set()
    for _ in range(options.repeat):
        for name, (threads, environment) in variants.items():
            total, counting, process = run_ours(n, threads, environment)
            totals.add(total)
            times[name].append(process)
            times[f"{name}, search"].append(counting)
        for peer in options.peer:
            name, _, command = peer.partition("=")
            output, process = run(shlex.split(command.replace("{n}", str(n))), {})
            if len(totals) > 1 or str(total) not in re.findall(r"\d+", output):
                sys.exit(f"at N = {n} we count {totals}, but {name} prints {output!r}")
            times[name].append(process)

    print(f"N = {n}: {total:,} solutions")
    for name, seconds in times.items():
        ratio = min(seconds) / min(times[OURS])
        print(f"  {name:32} {min(seconds):8.3f} s  {ratio:6.2f} x the time of {OURS}", flush=True)
    if options.cores:
        # Round by round, because a shared machine's speed drifts between them.
        rounds = zip(
            times[f"{OURS}, search"], times[f"ours, {options.cores} threads, search"], strict=True
        )
        speed_up = statistics.median(one / many for one, many in rounds)
        print(
            f"  the search's median speed-up on {options.cores} threads: {speed_up:.2f}", flush=True
        )


def run_ours(n: int, threads: int, environment: dict[str, str]) -> tuple[int, float, float]:
    command = [sys.executable, "-m", "queens_tui", "count", str(n), f"--jobs={threads}", "--json"]
    output, process = run(command, environment)
    document = json.loads(output)
    return document["solutions"], document["seconds"], process


def run(command: list[str], environment: dict[str, str]) -> tuple[str, float]:
    started = time.perf_counter()
    output = subprocess.check_output(command, env={**os.environ, **environment}, text=True)
    return output, time.perf_counter() - started


def project(n: int, seconds: float) -> None:
    """Run the first jobs, which are a fair sample, and scale up. The total shows how fair."""
    from queens_tui.compute.counting.compiled import CompiledCounter, warm_up
    from queens_tui.compute.counting.task import Task

    warm_up()
    task, counter = Task(n), CompiledCounter.one_of(1)
    done = solutions = 0
    started = time.process_time()
    while done < task.jobs and (done % len(task.cases) or time.process_time() - started < seconds):
        solutions += task.run(done, counter)
        done += 1
    scale = task.jobs / done
    hours = (time.process_time() - started) * scale / 3600
    print(
        f"N = {n}: {hours:.3g} core-hours and {solutions * scale:.3g} solutions, "
        f"from {done:,} of {task.jobs:,} jobs",
        flush=True,
    )


if __name__ == "__main__":
    main()
