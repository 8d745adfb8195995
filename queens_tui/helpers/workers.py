"""One function over many tasks, in worker processes that can be ended at any moment.

Each worker has its own pipe. Those of `multiprocessing.Pool` share a lock, so its `terminate` never
returns if one is killed while it holds that, or misses the signal as it begins to wait for it.
"""

import multiprocessing
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from traceback import format_exc
from typing import Any, TypeVar, cast

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import remove_temporary_files
from queens_tui.helpers.processes import clean_up_on_signals, exit_after

Task = TypeVar("Task")
Result = TypeVar("Result")


def map_unordered(
    function: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """Each result as it comes, or what its call raised. Closing this ends every worker."""
    waiting, busy = iter(tasks), set[Connection]()
    with _workers(function, jobs) as idle:
        while True:
            try:
                answers = [pipe.recv() for pipe in idle if pipe in busy]
                busy.difference_update(idle)
                for pipe, task in zip(idle, waiting, strict=False):
                    pipe.send(task)
                    busy.add(pipe)
            except (EOFError, OSError):
                raise QueensError(
                    "a worker process was ended from outside: is memory short?"
                ) from None
            for answer in answers:
                if isinstance(answer, Exception):
                    raise answer
                yield answer
            if not busy:
                return
            idle = cast(list[Connection], wait(busy))


@contextmanager
def _workers(function: Callable[[Any], object], jobs: int) -> Iterator[list[Connection]]:
    context, pipes = multiprocessing.get_context("spawn"), []
    with ExitStack() as joining, ExitStack() as ending:
        with _ignoring_ctrl_c():
            for _ in range(jobs):
                ours, theirs = context.Pipe()
                worker = context.Process(target=_work, args=(function, theirs), daemon=True)
                with theirs:
                    worker.start()
                joining.callback(worker.join)
                # The signal ends a busy worker, and the closed pipe one that missed it.
                ending.enter_context(ours)
                ending.callback(worker.terminate)
                pipes.append(ours)
        yield pipes


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Workers inherit that from their start. Ctrl+C is the parent's to answer."""
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            restore.callback(signal.signal, signal.SIGINT, handler)
        yield


def _work(function: Callable[[Any], object], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():
        exit_after(parent.join)
    with clean_up_on_signals():
        with suppress(EOFError, OSError):
            while True:
                task = pipe.recv()
                try:
                    answer = function(task)
                except Exception as error:
                    error.add_note(format_exc())
                    answer = error
                pipe.send(answer)
        remove_temporary_files()  # A compiled program's folder outlasts a task.
