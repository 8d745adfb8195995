"""The process in which a program runs untraced, to be judged: `python -m` this, with an `Order`.

It sends a newline when it is ready, and then a `Ruling` as JSON.
"""

import ast
import os
import sys
from pathlib import Path
from time import perf_counter

from msgspec import json
from msgspec.structs import replace

from queens_tui.engine.events import Event, Outcome
from queens_tui.engine.outside.child_supervisor import Supervisor
from queens_tui.engine.outside.parcels import take_pipe
from queens_tui.engine.outside.programs.launch import Order, yields_events
from queens_tui.engine.outside.programs.running import Output, flush_files, run_program
from queens_tui.engine.outside.programs.truth import rule_on_run, size_of
from queens_tui.engine.outside.verdicts import Ruling, Verdict


def main(encoded: str) -> None:
    order, pipe = Order.from_argument(encoded), take_pipe()
    generator = yields_events(ast.parse(Path(order.launch.path).read_bytes()))
    os.write(pipe, b"\n")
    ruling = _judge_generator(order) if generator and not order.launch.call else _judge(order, pipe)
    flush_files()
    os.write(pipe, json.encode(ruling))
    os._exit(0)


def _judge(order: Order, pipe: int) -> Ruling:
    output, started = Output(), perf_counter()
    finish = run_program(order.launch, order.n, order.seed, output)
    seconds = perf_counter() - started
    os.write(pipe, b"\n")  # The time that reading its answer takes is not the program's.
    ruling, _ = rule_on_run(order.launch, size_of(order, finish, output), finish, output)
    return replace(ruling, seconds=seconds)


def _judge_generator(order: Order) -> Ruling:
    supervisor = Supervisor(Path(order.launch.path), order.n, order.seed, find_all=False)
    started = perf_counter()
    ending = supervisor.run(_ignore, until_solved=True)
    seconds, drew = perf_counter() - started, supervisor.seeding.drew()
    if ending.outcome in (Outcome.SOLVED, Outcome.IMPOSSIBLE):
        return Ruling(order.n, Verdict.RIGHT, "", seconds, drew=drew)
    unsolved = Verdict.GAVE_UP if drew else Verdict.WRONG
    verdict = Verdict.ERROR if ending.outcome is Outcome.ERROR else unsolved
    return Ruling(order.n, verdict, ending.message, seconds, drew=drew)


def _ignore(event: Event) -> None:
    pass


if __name__ == "__main__":
    main(sys.argv[1])
