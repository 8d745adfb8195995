"""The process in which a user's solver runs: `python -m` this, with the arguments of `main`."""

import io
import os
import sys
from pathlib import Path

from queens_tui.programs.process.sender import Sender, take_pipe
from queens_tui.programs.python.generator import GeneratorRunner
from queens_tui.programs.python.running import flush_files


def main(path: str, n: str, seed: str, find_all: str, echo: str) -> None:
    to_parent = take_pipe()
    sys.argv = [path]
    runner = GeneratorRunner(Path(path), int(n), int(seed), find_all == "True")
    if echo == "True":
        sys.stdout = sys.stderr
    else:
        sys.stdout = sys.stderr = io.TextIOWrapper(runner.printed, "utf-8", write_through=True)
    sender = Sender(to_parent, Path(path))
    ending = runner.run(sender.emit)
    flush_files()
    sender.flush(ending)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
