"""The process that compiles one kernel: its description comes in, and its machine code goes out."""

import os
import pickle
import sys

from queens_tui.helpers.processes import end_with_parent


def main() -> None:
    module, name, example = pickle.load(sys.stdin.buffer)
    end_with_parent()
    try:
        from queens_tui.compute.kernels.compiler import machine_code

        answer, status = machine_code(module, name, example), 0
    except Exception as error:
        answer, status = str(error).encode(errors="replace"), 1
    sys.stdout.buffer.write(answer)
    sys.stdout.flush()
    os._exit(status)


if __name__ == "__main__":
    main()
