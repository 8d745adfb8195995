"""Running a count's jobs on this machine."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from queue import SimpleQueue

from queens_tui.compute.counting.plain import PlainCounter
from queens_tui.compute.counting.task import MAX_PLAIN_ROWS, Runner, Task
from queens_tui.compute.kernels import require_kernels
from queens_tui.helpers.processes import usable_cores

_JOBS_AHEAD_PER_THREAD = 4


@contextmanager
def local_runner(task: Task, threads: int | None) -> Iterator[Runner]:
    if not task.compiled:
        yield lambda jobs: ((job, task.run(job, PlainCounter())) for job in jobs)
        return

    require_kernels(f"counting more than {MAX_PLAIN_ROWS} free rows")
    from queens_tui.compute.counting.compiled import CompiledCounter, warm_up

    warm_up()
    size = min(threads or usable_cores(), usable_cores())
    counters = [CompiledCounter.one_of(size) for _ in range(size)]
    idle: SimpleQueue[CompiledCounter] = SimpleQueue()
    for counter in counters:
        idle.put(counter)

    def count(job: int) -> tuple[int, int]:
        counter = idle.get()
        try:
            return job, task.run(job, counter)
        finally:
            idle.put(counter)

    def run(jobs: Iterator[int]) -> Iterator[tuple[int, int]]:
        running: set[Future[tuple[int, int]]] = set()
        while True:
            room = size * _JOBS_AHEAD_PER_THREAD - len(running)
            running |= {pool.submit(count, job) for job in islice(jobs, room)}
            if not running:
                return
            # Windows delivers Ctrl+C only between waits.
            finished, running = wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in finished)

    pool = ThreadPoolExecutor(size, "count")
    try:
        yield run
    finally:
        for counter in counters:
            counter.stop()
        pool.shutdown(cancel_futures=True)
