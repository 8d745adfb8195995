"""The process in which a program is traced: `python -m` this, with an `Order` as JSON."""

import os
import sys
from pathlib import Path

from msgspec import json

from queens_tui.engine.outside.parcels import Sender, take_pipe
from queens_tui.engine.outside.programs.launch import Order
from queens_tui.engine.outside.programs.watcher import Watcher


def main(encoded: str) -> None:
    order = json.decode(encoded, type=Order)
    sender = Sender(take_pipe(), Path(order.launch.path))
    Watcher(order, sender, lambda: os._exit(0)).run()


if __name__ == "__main__":
    main(sys.argv[1])
