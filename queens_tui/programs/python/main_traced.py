"""The process in which a program is traced: `python -m` this, with an `Request`."""

import os
import sys
from pathlib import Path

from queens_tui.programs.analysis.analyser import Analyser
from queens_tui.programs.process.sender import Sender, take_pipe
from queens_tui.programs.python.launch import Request


def main(encoded: str) -> None:
    request = Request.from_argument(encoded)
    sender = Sender(take_pipe(), Path(request.launch.path))
    Analyser(request, sender, lambda: os._exit(0)).run()


if __name__ == "__main__":
    main(sys.argv[1])
