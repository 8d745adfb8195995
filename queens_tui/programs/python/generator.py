"""Running a user's generator, and naming its mistakes."""

import inspect
import io
import json
import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from msgspec.structs import replace

from queens_tui.engine.events import NOWHERE, Ending, Event, Move, Outcome, Place, Solution, Swap
from queens_tui.engine.method_checkers import checker_for
from queens_tui.engine.method_checkers.readings import Reading
from queens_tui.engine.phrases import Names
from queens_tui.engine.problem import UNSOLVABLE, Problem
from queens_tui.engine.runs.event_checker import EventChecker, IllegalEventError, plain
from queens_tui.engine.totals import total_solutions
from queens_tui.helpers.text import plural, printable
from queens_tui.programs.plan import Exit, Form, Mode, Request
from queens_tui.programs.python.errors import locate_error, raised
from queens_tui.programs.python.seeding import Seeding
from queens_tui.programs.python.source import read_python
from queens_tui.programs.reports import MethodReport

if TYPE_CHECKING:
    from typing_extensions import Buffer

_COUNTED_UP_TO = 16
_NOTE_LENGTH = 200


class _Notes(io.BytesIO):
    """Stands in for standard output, and keeps the latest of what was printed."""

    latest = b""

    def write(self, data: "Buffer") -> int:
        self.latest = (self.latest + bytes(data))[-_NOTE_LENGTH:]
        return len(bytes(data))

    def take(self) -> str:
        if not self.latest:
            return ""
        text, self.latest = " ".join(self.latest.decode(errors="ignore").split()), b""
        return f"It printed: {printable(text)}" if text else ""


class GeneratorRunner:
    def __init__(self, request: Request) -> None:
        self._plan, n, seed = request.plan, request.n, request.seed
        self.printed, self.seeding = _Notes(), Seeding(seed)
        self._path, self._find_all = Path(self._plan.path), request.find_all
        self._n, self._seed = n, seed
        self._checker = EventChecker(Problem(n))
        self._task = request.task
        checks = request.task.method and request.mode is Mode.REPORTS
        problem = Problem(n, convention=request.preferred)
        self._rule = checker_for(request.task.method, problem) if checks else None
        self._steps = 0
        self._line = NOWHERE
        self._solutions: set[tuple[int, ...]] = set()
        self._false_finish = ""

    def run(self, emit: Callable[[Event], None], stops: bool = False) -> Ending:
        try:
            for event in self._events():
                self._steps += 1
                emit(event)
                if self._rule:
                    self._rule.see(self._steps, tuple(self._checker.board.queens))
                if stops and (self._solutions or (self._rule and self._rule.broken)):
                    break
        except IllegalEventError as illegal:
            return replace(self._error(str(illegal)), square=illegal.square)
        except BaseException as error:
            line, helper = locate_error(error, self._path)
            self._line = self._line if line == NOWHERE else line
            return self._error(raised(error) + helper)
        return self._ending()

    def run_unseen(self) -> Ending:
        """Up to its first solution, unless it is to find all."""
        return self.run(lambda event: None, stops=not self._find_all or bool(self._rule))

    def exit(self, ending: Ending) -> Exit:
        counts = self._task.expect is Form.COUNT
        return Exit(
            result=json.dumps(len(self._solutions) if counts else sorted(self._solutions)),
            yielded=True,
            problem=ending.message if ending.outcome is Outcome.ERROR else "",
            uses_random=self.seeding.uses_random(),
        )

    def method_report(self) -> MethodReport:
        assert self._rule
        if not self._solutions:
            self._rule.finish(self._steps)
        reading = Reading(self._rule.broken, self._rule.signs, self._steps)
        return MethodReport({"": reading}, has_exponential=self._plan.facts.has_exponential)

    def _events(self) -> Iterator[Event]:
        generator, checker = self._start(), self._checker
        yield from self._solution_if_owed()
        for event in generator:
            self._line = self._line_that_yielded(generator)
            if inspect.isgenerator(event):
                raise IllegalEventError(
                    "it yielded a generator: a recursive call needs `yield from`"
                )
            if not isinstance(event, Event):
                raise IllegalEventError(
                    f"it yielded {event!r:.60}, not a Place, Remove, Move, Swap or Reject"
                )
            admitted = checker.admit(plain(event))
            if not isinstance(admitted, Solution):
                yield replace(admitted, line=self._line, facts=(), note=self.printed.take())
            if isinstance(event, Place):
                self._notice_false_finish()
            elif isinstance(event, Move | Swap):
                self._false_finish = ""  # Local search is meant to start with attacks.
            yield from self._solution_if_owed()

    def _start(self) -> Iterator[object]:
        module = sys.modules["own_solver"] = ModuleType("own_solver")
        module.__file__ = str(self._path)
        sys.path.insert(0, str(self._path.resolve().parent))
        exec(compile(read_python(self._path).tree, str(self._path), "exec"), vars(module))
        solve = getattr(module, "solve", None)
        if not callable(solve):
            raise IllegalEventError("it defines no function solve(n, rng)")
        self._line = solve.__code__.co_firstlineno - 1 if inspect.isfunction(solve) else NOWHERE
        generator = solve(self._n, random.Random(self._seed))
        if not inspect.isgenerator(generator):
            raise IllegalEventError("solve(n, rng) must yield its steps, but it only returned")
        return generator

    def _line_that_yielded(self, generator: object) -> int:
        line = self._line
        while inspect.isgenerator(generator) and generator.gi_frame:
            if generator.gi_code.co_filename == str(self._path):
                line = generator.gi_frame.f_lineno - 1
            generator = generator.gi_yieldfrom
        return line

    def _solution_if_owed(self) -> Iterator[Solution]:
        if self._checker.solution_pending:
            self._checker.solution_pending = False
            if self._find_all or len(self._solutions) < 2:
                self._solutions.add(tuple(self._checker.board.queens))
            doubt = f"Solved, but check the safety test. {self._false_finish}"
            yield Solution(self._line, note=doubt if self._false_finish else "")

    def _notice_false_finish(self) -> None:
        board = self._checker.board
        if not self._false_finish and board.placed == board.n and (pair := board.first_attack()):
            self._false_finish = (
                f"At step {self._steps:,} the board was full but still had "
                f"{plural(board.attacks, 'attack')}: rows {pair[0][0]} and {pair[1][0]} share "
                f"{Names(board.n).shared_line(*pair)}."
            )

    def _ending(self) -> Ending:
        name, n, found = printable(self._path.name), self._n, len(self._solutions)
        hint = f" {self._false_finish} Check the safety test." if self._false_finish else ""
        if not found and n in UNSOLVABLE:
            return Ending(Outcome.IMPOSSIBLE, f"{name} is right: N = {n} has no solution.{hint}")
        if not found:
            return Ending(Outcome.GAVE_UP, f"{name} found no solution, but one exists.{hint}")
        total = total_solutions(n) if self._find_all and n <= _COUNTED_UP_TO else None
        if total is None:
            return Ending(Outcome.SOLVED, f"{name} has returned, having solved the board.")
        outcome = Outcome.SOLVED if found == total else Outcome.GAVE_UP
        return Ending(outcome, f"{name} found {found:,} of {plural(total, 'solution')}.{hint}")

    def _error(self, problem: str) -> Ending:
        return Ending(Outcome.ERROR, self._plan.located(self._line, problem), self._line)
