"""The child process in which a Python program runs."""

import io
import os
import sys
import threading
from pathlib import Path

from queens_tui.engine.events import Ending, Outcome
from queens_tui.programs.plan import Mode, Request
from queens_tui.programs.process.child import begin
from queens_tui.programs.process.pipe import Sender
from queens_tui.programs.python.errors import present_line
from queens_tui.programs.python.running import Program, flush_files


def main() -> None:
    request, pipe = begin()
    main_thread = threading.get_ident()
    path, frames = request.plan.path, sys._current_frames
    sender = Sender(pipe, lambda: present_line(path, frames().get(main_thread)))
    if request.plan.yields_events:
        _run_generator(request, sender)
    elif request.mode is Mode.ANSWER:
        Program(request, lambda exited: sender.flush(Ending(Outcome.SOLVED), exited)).run()
    else:
        _trace(request, sender)


def _trace(request: Request, sender: Sender) -> None:
    from queens_tui.programs.analysis.analyser import Analyser
    from queens_tui.programs.analysis.candidates import Variable
    from queens_tui.programs.python.tracer import Tracer

    program = Program(request, lambda exited: analyser.end(exited))
    analyser: Analyser = Analyser(request, sender, program.stop, program.seeding.state)
    wanted = Variable.parse(request.board)
    expression = wanted.name if wanted.computed else ""
    Tracer(Path(request.plan.path), program, analyser, expression).run()


def _run_generator(request: Request, sender: Sender) -> None:
    from queens_tui.programs.python.generator import GeneratorRunner

    sys.argv = [request.plan.path]
    runner = GeneratorRunner(request)
    if request.echo:
        sys.stdout = sys.stderr
    else:
        sys.stdout = sys.stderr = io.TextIOWrapper(runner.printed, "utf-8", write_through=True)
    ending = runner.run(sender.emit) if request.mode is Mode.EVENTS else runner.run_unseen()
    flush_files()
    if request.task.method and request.mode is Mode.REPORTS:
        sender.flush(report=runner.method_report())
    sender.flush(ending, runner.exit(ending))
    os._exit(0)


if __name__ == "__main__":
    main()
