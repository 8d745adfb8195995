"""Running a count's jobs on a Dask cluster."""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from queens_tui.engine.counting.local import usable_cores
from queens_tui.engine.counting.plain import PlainCounter
from queens_tui.engine.counting.task import DIVISION, CaseCounter, Runner, Task
from queens_tui.engine.kernels import require_kernels
from queens_tui.errors import QueensError

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 30
_JOBS_AHEAD_PER_THREAD = 8

_this_thread = threading.local()


@contextmanager
def cluster_runner(task: Task, address: str) -> Iterator[Runner]:
    """Dask reruns the jobs of a lost worker, and each job has one future: it counts once."""
    distributed = _import_distributed()

    def run(jobs: Iterator[int]) -> Iterator[tuple[int, int]]:
        running = distributed.as_completed(loop=client.loop)
        with _cluster_errors(address):
            while True:
                # Asked anew each time, since workers come and go.
                threads = max(1, sum(client.nthreads().values()))
                room = max(0, threads * _JOBS_AHEAD_PER_THREAD - running.count())
                running.update(_submit(client, task, list(islice(jobs, room))))
                if running.is_empty():
                    return
                yield from client.gather(running.next_batch())

    with _quiet():
        client = _connect(distributed, address)
        try:
            with _cluster_errors(address):
                _await_workers(client, task, address)
            yield run
        finally:
            with suppress(OSError):
                client.close(timeout=0.5)


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask's client logs a traceback for each failure, which is reported here in one line."""
    logger = logging.getLogger("distributed.client")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = was_disabled


def _import_distributed() -> Any:
    try:
        import distributed
    except ImportError:
        raise QueensError(
            "--scheduler needs Dask: in the clone, run pip install '.[cluster]'"
        ) from None
    return distributed


def _connect(distributed: Any, address: str) -> Any:
    if not address.strip():
        raise QueensError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError as error:
        raise QueensError(f"no Dask scheduler answers at {address}") from error
    except Exception as error:
        raise QueensError(f"cannot use the scheduler {address}: {_summary(error)}") from error


def _await_workers(client: Any, task: Task, address: str) -> None:
    """Wait for a first worker, and have those present load the kernel before the clock starts."""
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        raise QueensError(f"the scheduler at {address} has no workers") from None
    anywhere = {"allow_other_workers": True, "pure": False}
    client.gather(
        [
            client.submit(_get_ready, task, DIVISION, workers=[worker], **anywhere)
            for worker in client.nthreads()
        ]
    )


def _submit(client: Any, task: Task, jobs: list[int]) -> Any:
    return client.map(_count_job, jobs, task=task, division=DIVISION, pure=False) if jobs else []


@contextmanager
def _cluster_errors(address: str) -> Iterator[None]:
    try:
        yield
    except QueensError:
        raise
    except (CancelledError, OSError) as error:
        raise QueensError(f"lost the connection to the scheduler at {address}") from error
    except Exception as error:
        raise QueensError(f"the cluster at {address} failed: {_summary(error)}") from error


def _summary(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def _get_ready(task: Task, division: int) -> None:
    _counter_for(task, division)


def _count_job(job: int, task: Task, division: int) -> tuple[int, int]:
    return job, task.run(job, _counter_for(task, division))


def _counter_for(task: Task, division: int) -> CaseCounter:
    """Runs on a worker, where each thread keeps the counter of its latest task."""
    if division != DIVISION:
        raise QueensError("a worker has another version of queens-tui: install the same on all")
    if not task.compiled:
        return PlainCounter()
    if getattr(_this_thread, "task", None) != task:
        require_kernels("a worker")
        from queens_tui.engine.counting.compiled import CompiledCounter, warm_up

        warm_up()
        _this_thread.counter, _this_thread.task = CompiledCounter.one_of(usable_cores()), task
    counter: CaseCounter = _this_thread.counter
    return counter
