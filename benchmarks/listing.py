"""Time the searches that nobody watches beside a plain bitmask recursion in Python.

    python -m benchmarks.listing

Each time is the CPU time of a whole process, the best of the rounds. The contestants take turns,
and must print the same.
"""

import argparse
import resource
import subprocess
import sys

RECURSION = """
import sys

n, wanted = int(sys.argv[1]), sys.argv[2]
full, path, found = (1 << n) - 1, [], 0

def search(cols, left, right):
    global found
    if cols == full:
        found += 1
        if wanted != "count":
            print(path)
        if wanted == "first":
            sys.exit()
        return
    untried = full & ~(cols | left | right)
    while untried:
        bit = untried & -untried
        untried ^= bit
        path.append(bit.bit_length() - 1)
        search(cols | bit, (left | bit) >> 1, (right | bit) << 1)
        path.pop()

search(0, 0, 0)
if wanted == "count":
    print(found)
"""
LIBRARY = "import queens_tui; print(sum(1 for _ in queens_tui.solutions({n})))"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--all", type=int, default=14, metavar="N", help="list at this size")
    parser.add_argument("--first", type=int, default=30, metavar="N", help="solve at this size")
    parser.add_argument("--repeat", type=int, default=3)
    options = parser.parse_args()
    every, first = options.all, options.first
    run(solve("15 --all --max-steps 200000000"))  # Fills the cache of compiled kernels.
    for title, ours, plain in [
        (f"solve {every} --all", solve(f"{every} --all"), [str(every), "all"]),
        (f"solutions({every})", ["-c", LIBRARY.format(n=every)], [str(every), "count"]),
        (
            f"solve {first} -a backtracking",
            solve(f"{first} -a backtracking"),
            [str(first), "first"],
        ),
    ]:
        compare(title, ours, ["-c", RECURSION, *plain], options.repeat)


def solve(arguments: str) -> list[str]:
    return ["-m", "queens_tui", "solve", *arguments.split(), "--format", "list"]


def compare(title: str, ours: list[str], plain: list[str], repeat: int) -> None:
    our_times, plain_times = [], []
    for _ in range(repeat):
        (our_output, our_time), (plain_output, plain_time) = run(ours), run(plain)
        if our_output != plain_output:
            sys.exit(f"{title}: the two outputs differ")
        our_times.append(our_time)
        plain_times.append(plain_time)
    best, other = min(our_times), min(plain_times)
    print(f"{title:28} {best:6.2f} s; recursion {other:6.2f} s; {other / best:5.1f} times as fast")


def run(arguments: list[str]) -> tuple[bytes, float]:
    before = children_seconds()
    output = subprocess.run([sys.executable, *arguments], capture_output=True, check=False).stdout
    return output, children_seconds() - before


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
