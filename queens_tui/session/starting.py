"""Starting a user's program in a thread, since compiling it and finding its board take seconds."""

from concurrent.futures import Future
from threading import Thread

from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers.base import Solver
from queens_tui.learn.lessons import Lesson


class Starting:
    def __init__(self, solver: Solver, seed: int, find_all: bool, lesson: Lesson | None) -> None:
        self.solver, self.lesson = solver, lesson
        self.spec: Future[RunSpec] = Future()
        self.spec.set_running_or_notify_cancel()
        # Quitting would wait for the thread of an executor.
        Thread(target=self._start, args=(seed, find_all), daemon=True).start()

    def _start(self, seed: int, find_all: bool) -> None:
        try:
            self.spec.set_result(RunSpec(self.solver, seed, find_all))
        except Exception as error:
            self.spec.set_exception(error)
