"""Time the `swap-repair` search beside other programs that find one solution.

    python benchmarks/huge.py 10000000 --peer 'baseline=./swap_repair {n} {seed}'

A peer is any command that exits with 0, timed as a whole process. The contestants take turns
over seeds 1, 2, ..., and each one's median wall time stands.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import time
from collections import defaultdict

SEARCH = "ours, search"
OURS = """
import json, resource, sys
from queens_tui.compute.huge import solve_huge

seconds = solve_huge(int(sys.argv[1]), int(sys.argv[2])).seconds
unit = 1 if sys.platform == "darwin" else 1024
print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit]))
"""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sizes", type=int, nargs="+", metavar="N")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--repeat", type=int, default=3)
    options = parser.parse_args()
    run([sys.executable, "-c", OURS, "8", "0"])  # Fills the cache of compiled kernels.
    for n in options.sizes:
        compare(n, options.peer, options.repeat)


def compare(n: int, peers: list[str], repeat: int) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    peak = 0
    for seed in range(1, repeat + 1):
        output, process = run([sys.executable, "-c", OURS, str(n), str(seed)])
        search, memory = json.loads(output)
        peak = max(peak, memory)
        times[SEARCH].append(search)
        times["ours, whole process"].append(process)
        for peer in peers:
            name, _, command = peer.partition("=")
            command = command.replace("{n}", str(n)).replace("{seed}", str(seed))
            times[name].append(run(shlex.split(command))[1])

    print(f"N = {n:,}: ours peaks at {peak / 1e6:,.0f} MB, verification included")
    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    for name, median in medians.items():
        print(f"  {name:24} {median:8.3f} s  {median / medians[SEARCH]:6.2f} x our search")


def run(command: list[str]) -> tuple[str, float]:
    started = time.perf_counter()
    return subprocess.check_output(command, text=True), time.perf_counter() - started


if __name__ == "__main__":
    main()
