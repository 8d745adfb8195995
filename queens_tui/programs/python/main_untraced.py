"""The process in which a program runs untraced, to be judged: `python -m` this, with an `Request`.

It sends a newline when it is ready, and then a `Judgement` as JSON.
"""

import ast
import os
import sys
from pathlib import Path
from time import perf_counter

from msgspec import json
from msgspec.structs import replace

from queens_tui.engine.events import Event, Outcome
from queens_tui.programs.process.sender import take_pipe
from queens_tui.programs.python.generator import GeneratorRunner
from queens_tui.programs.python.launch import Request, yields_events
from queens_tui.programs.python.running import Output, flush_files, run_program
from queens_tui.programs.truth import judge_run, size_of
from queens_tui.programs.verdicts import Judgement, Verdict


def main(encoded: str) -> None:
    request, pipe = Request.from_argument(encoded), take_pipe()
    generator = yields_events(ast.parse(Path(request.launch.path).read_bytes()))
    os.write(pipe, b"\n")
    judgement = (
        _judge_generator(request)
        if generator and not request.launch.call
        else _judge(request, pipe)
    )
    flush_files()
    os.write(pipe, json.encode(judgement))
    os._exit(0)


def _judge(request: Request, pipe: int) -> Judgement:
    output, started = Output(), perf_counter()
    exited = run_program(request.launch, request.n, request.seed, output)
    seconds = perf_counter() - started
    os.write(pipe, b"\n")  # The time that reading its answer takes is not the program's.
    judgement, _ = judge_run(request.launch, size_of(request, exited, output), exited, output)
    return replace(judgement, seconds=seconds)


def _judge_generator(request: Request) -> Judgement:
    runner = GeneratorRunner(Path(request.launch.path), request.n, request.seed, find_all=False)
    started = perf_counter()
    ending = runner.run(_ignore, until_solved=True)
    seconds, uses_random = perf_counter() - started, runner.seeding.uses_random()
    if ending.outcome in (Outcome.SOLVED, Outcome.IMPOSSIBLE):
        return Judgement(request.n, Verdict.RIGHT, "", seconds, uses_random=uses_random)
    unsolved = Verdict.GAVE_UP if uses_random else Verdict.WRONG
    verdict = Verdict.ERROR if ending.outcome is Outcome.ERROR else unsolved
    return Judgement(request.n, verdict, ending.message, seconds, uses_random=uses_random)


def _ignore(event: Event) -> None:
    pass


if __name__ == "__main__":
    main(sys.argv[1])
