"""Time and peak memory of writing and checking a huge board.

    python benchmarks/check.py [N]

Each check runs as a user's would: `queens-tui check FILE` in a new process, start-up included.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from numpy.typing import NDArray

from queens_tui.export.writing import write_board


def valid_board(n: int) -> NDArray[np.int32]:
    """The odd columns and then the even ones: a solution unless N leaves 2 or 3 modulo 6."""
    return np.concatenate([np.arange(1, n, 2), np.arange(0, n, 2)]).astype(np.int32)


def time_writing(path: Path, format: str, queens: NDArray[np.int32]) -> float:
    start = time.perf_counter()
    with path.open("wb") as stream:
        # A run knows its attacks, so counting them is no part of writing.
        write_board(stream, format, queens, record={"attacks": None})
    return time.perf_counter() - start


def time_checking(path: Path, *options: str) -> tuple[float, int, int]:
    """Seconds, peak resident bytes (sampled every 5 ms) and the exit code."""
    command = [sys.executable, "-m", "queens_tui", "check", str(path), *options]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    return time.perf_counter() - start, peak, process.returncode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("n", nargs="?", type=int, default=10_000_000)
    n = parser.parse_args().n
    if n % 6 in (2, 3):
        parser.error("N must not leave 2 or 3 modulo 6, so that a valid board is easy to make")
    boards = {
        "valid": (valid_board(n), 0),
        "shuffled": (np.random.default_rng(0).permutation(n).astype(np.int32), 1),
        "one column": (np.zeros(n, np.int32), 1),
    }
    print(f"N = {n:,}\n{'board':12}{'format':16}{'write s':>8}{'check s':>9}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        for name, (queens, expected) in boards.items():
            for format, *options in (("list",), ("json",), ("list", "--json")):
                path = Path(folder, f"board.{format}")
                writing = time_writing(path, format, queens)
                seconds, peak, code = time_checking(path, *options)
                if code != expected:
                    sys.exit(f"check exited with {code} on the {name} board, not {expected}")
                label = " ".join([format, *options])
                print(f"{name:12}{label:16}{writing:8.2f}{seconds:9.2f}{peak / 1e6:9.0f}")


if __name__ == "__main__":
    main()
