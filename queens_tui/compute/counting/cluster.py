"""Running a count's jobs on a Dask cluster."""

import logging
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from queens_tui.compute.counting.plain import PlainCounter
from queens_tui.compute.counting.task import DIVISION, CaseCounter, Runner, Task
from queens_tui.compute.kernels import require_kernels
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.processes import usable_cores

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 30
MOST_SUBMISSIONS = 10
"""Dask gives a job up after four deaths under it. One that it gives up this often is the cause."""
_JOBS_AHEAD_PER_THREAD = 8

_this_thread = threading.local()


@contextmanager
def cluster_runner(task: Task, address: str) -> Iterator[Runner]:
    """The jobs of a lost worker run again, and a job has one future at a time: it counts once."""
    distributed = _import_distributed()

    def run(jobs: Iterator[int]) -> Iterator[tuple[int, int]]:
        running = distributed.as_completed(loop=client.loop)
        job_of: dict[Any, int] = {}
        given_up: Counter[int] = Counter()

        def submit(numbers: list[int]) -> None:
            futures = _submit(client, task, numbers)
            job_of.update(zip(futures, numbers, strict=True))
            running.update(futures)

        with _cluster_errors(address):
            while True:
                # Asked anew each time, since workers come and go.
                threads = max(1, sum(client.nthreads().values()))
                room = max(0, threads * _JOBS_AHEAD_PER_THREAD - running.count())
                submit(list(islice(jobs, room)))
                if running.is_empty():
                    return
                batch = {future: job_of.pop(future) for future in running.next_batch()}
                try:
                    yield from client.gather(list(batch))
                except distributed.KilledWorker:
                    given_up.update(job for one, job in batch.items() if one.status == "error")
                    if max(given_up.values(), default=0) >= MOST_SUBMISSIONS:
                        raise QueensError(
                            f"the workers at {address} keep dying on one job: is memory short?"
                        ) from None
                    submit(list(batch.values()))

    with _quiet():
        client = _connect(distributed, address)
        try:
            # A worker that dies while it loads the kernel leaves the work to others.
            with _cluster_errors(address), suppress(distributed.KilledWorker):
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
        from queens_tui.compute.counting.compiled import CompiledCounter, warm_up

        warm_up()
        _this_thread.counter, _this_thread.task = CompiledCounter.one_of(usable_cores()), task
    counter: CaseCounter = _this_thread.counter
    return counter
