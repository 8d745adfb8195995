"""The process in which a program is traced: `python -m` this, with an `Order`."""

import os
import sys
from pathlib import Path

from queens_tui.engine.outside.parcels import Sender, take_pipe
from queens_tui.engine.outside.programs.launch import Order
from queens_tui.engine.outside.programs.watcher import Watcher


def main(encoded: str) -> None:
    order = Order.from_argument(encoded)
    sender = Sender(take_pipe(), Path(order.launch.path))
    Watcher(order, sender, lambda: os._exit(0)).run()


if __name__ == "__main__":
    main(sys.argv[1])
