"""The process in which a program runs untraced, to be judged: `python -m` this, with an `Order`.

It sends a newline when it is ready, and then a `Marking` as JSON.
"""

import ast
import os
import sys
from pathlib import Path
from time import perf_counter

from msgspec import json

from queens_tui.engine.events import Event, Outcome
from queens_tui.engine.outside.child_supervisor import Supervisor
from queens_tui.engine.outside.parcels import take_pipe
from queens_tui.engine.outside.programs.answers import read_answer
from queens_tui.engine.outside.programs.launch import Order, Sizing, yields_events
from queens_tui.engine.outside.programs.layouts import is_solved
from queens_tui.engine.outside.programs.running import Output, flush_files, run_program
from queens_tui.engine.outside.programs.truth import LISTED_UP_TO, objection, total_solutions
from queens_tui.engine.outside.reports import Marking, Verdict
from queens_tui.engine.phrases import Names
from queens_tui.engine.problem import DEFAULT_N, UNSOLVABLE

_LIKELY_SIZES = (DEFAULT_N, *range(32, 3, -1))


def main(encoded: str) -> None:
    order, pipe = Order.from_argument(encoded), take_pipe()
    generator = yields_events(ast.parse(Path(order.launch.path).read_bytes()))
    os.write(pipe, b"\n")
    marking = _mark_generator(order) if generator and not order.launch.call else _mark(order, pipe)
    flush_files()
    os.write(pipe, json.encode(marking))
    os._exit(0)


def _mark(order: Order, pipe: int) -> Marking:
    launch, output, started = order.launch, Output(), perf_counter()
    finish = run_program(launch, order.n, order.seed, output)
    seconds, printed = perf_counter() - started, output.text()
    os.write(pipe, b"\n")  # The time that reading its answer takes is not the program's.
    own = launch.sizing is Sizing.OWN
    n = _own_size(finish.result, printed, launch.written_n) if own else order.n
    if finish.problem:
        return Marking(n, Verdict.ERROR, finish.problem, seconds)
    if output.overflowed:
        return Marking(n, Verdict.ERROR, "it printed too much to be read", seconds)
    answer = read_answer(finish.result, printed, n)
    if answer is None:
        if n in UNSOLVABLE:
            return Marking(n, Verdict.RIGHT, "", seconds)
        problem = "no full board or count could be read from what it returned or printed"
        return Marking(n, Verdict.ERROR, problem, seconds)
    complaint = objection(answer, launch, Names(n))
    verdict, problem = (Verdict.WRONG, f"it {complaint}") if complaint else (Verdict.RIGHT, "")
    listed = len(answer.boards) if answer.listed else None
    return Marking(n, verdict, problem, seconds, listed)


def _own_size(result: object, printed: str, written: int | None) -> int:
    """The size of the boards that it gives; else the N in its source, or that its count fits."""
    sizes = [written, *_LIKELY_SIZES] if written else _LIKELY_SIZES
    answers = {}
    for n in sizes:
        answers[n] = answer = read_answer(result, printed[-100_000:], n)
        if answer and any(map(is_solved, answer.boards)):
            return n
    fitting = (
        n
        for n, answer in answers.items()
        if answer and (answer.boards or (n <= LISTED_UP_TO and answer.count == total_solutions(n)))
    )
    return written or next(fitting, DEFAULT_N)


def _mark_generator(order: Order) -> Marking:
    supervisor = Supervisor(Path(order.launch.path), order.n, order.seed, find_all=False)
    started = perf_counter()
    ending = supervisor.run(_ignore, until_solved=True)
    seconds = perf_counter() - started
    if ending.outcome in (Outcome.SOLVED, Outcome.IMPOSSIBLE):
        return Marking(order.n, Verdict.RIGHT, "", seconds)
    verdict = Verdict.ERROR if ending.outcome is Outcome.ERROR else Verdict.WRONG
    return Marking(order.n, verdict, ending.message, seconds)


def _ignore(event: Event) -> None:
    pass


if __name__ == "__main__":
    main(sys.argv[1])
