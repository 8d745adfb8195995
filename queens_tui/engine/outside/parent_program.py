"""A user's program, watched as it stands. Its N and its direction are known once it has started."""

import ast
import copy
import weakref
from pathlib import Path

from msgspec.structs import replace

from queens_tui.engine.events import Ending, Outcome
from queens_tui.engine.outside.naming import FileName
from queens_tui.engine.outside.parent_solver import FileSolver, OwnSolver, read_python
from queens_tui.engine.outside.parent_source import ChildSource, start_child
from queens_tui.engine.outside.program_narrator import ProgramNarrator
from queens_tui.engine.outside.programs.hypotheses import Holder
from queens_tui.engine.outside.programs.launch import Order, Sizing, plan_launch, yields_events
from queens_tui.engine.outside.programs.snapshots import MAX_N
from queens_tui.engine.outside.reports import Candidate, Closing, Fault, Finding
from queens_tui.engine.problem import Problem
from queens_tui.engine.sources import Source
from queens_tui.errors import QueensError
from queens_tui.files import expand_home

_LEAD = 150_000
"""Far enough ahead for the program's end, and so its fault, to be known while its start plays."""
_START_SECONDS = 20.0
_END_SECONDS = 10.0


def open_file(name: FileName, problem: Problem) -> FileSolver:
    """A generator of events runs as it is. Any other file is traced."""
    path = expand_home(name.path)
    source, tree = read_python(path)
    if yields_events(tree) and not (name.entry or name.board):
        return OwnSolver(problem, path, source)
    return ProgramSolver(problem, name._replace(path=str(path)), source, tree)


class ProgramSolver(FileSolver):
    definition = "a user's program; each square that it is seen to try is one evaluation"
    max_n = MAX_N

    def __init__(self, problem: Problem, name: FileName, source: str, tree: ast.Module) -> None:
        super().__init__(problem, Path(name.path), source)
        if problem.n < 1:
            raise QueensError(f"{self.name} needs N of 1 or more to have a board")
        _check_expression(Holder.parse(name.board))
        self.launch = plan_launch(self.path.absolute(), tree, name.entry)
        self.randomised = self.launch.may_draw
        self.finding: Finding | None = None
        """None until it is `started`, and if it has no board."""
        self.fixed_n = ""
        """Why N cannot be changed, if it is the program's own."""
        self._file_name = name
        self._source: ChildSource | None = None
        self._unopened: Order | None = None

    @property
    def algorithm(self) -> str:
        return str(self._file_name)

    def with_board(self, expression: str) -> str:
        """The `algorithm` for this program with that board."""
        return str(self._file_name._replace(board=expression))

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        """What may be the board, starting with what is shown."""
        return self.finding.candidates if self.finding else ()

    @property
    def closing(self) -> Closing | None:
        """Known once the program has ended, which it does well ahead of what is played."""
        return self._source.closing if self._source else None

    @property
    def is_long(self) -> bool:
        """Whether it has had to wait for what is played to catch up."""
        return bool(self._source and self._source.was_held_back)

    @property
    def fault(self) -> Fault | None:
        return self.closing.fault if self.closing else None

    def started(self, seed: int, echo: bool) -> "ProgramSolver":
        """The process that finds the board is the one that `open` gives, so it runs only once."""
        if self._unopened and (self._unopened.seed, self._unopened.echo) == (seed, echo):
            return self
        solver = copy.copy(self)
        vars(solver).pop("narrator", None)
        solver._start(seed, echo)
        return solver

    def open(self, seed: int, find_all: bool, echo: bool) -> Source:
        if not self._unopened:
            self._start(seed, echo)
        assert self._source
        self._unopened = None
        self._unclaimed.detach()
        return self._source

    def objection(self) -> Ending | None:
        assert self._source
        self._source.wait_for(lambda: False, _END_SECONDS)
        final = self._source.final
        return final if final and final.outcome is not Outcome.SOLVED else None

    def record(self) -> dict[str, object]:
        finding = self.finding
        if finding is None:
            return {"program": {"entry": self.launch.entry or None, "board": None, "by": None}}
        board, by = finding.candidates[0].expression, finding.convention.by
        found = {"entry": finding.entry, "board": board, "by": by, "doubt": finding.doubt or None}
        return {"program": found}

    def make_narrator(self) -> ProgramNarrator:
        return ProgramNarrator(self)

    def _start(self, seed: int, echo: bool) -> None:
        launch, problem = self.launch, self.problem
        n = launch.written_n if problem.any_n and launch.argument_at else None
        order = Order(launch, n or problem.n, seed, self._file_name.board, problem.convention, echo)
        child = start_child("child_program", [order.as_argument()], echo)
        self._source = source = ChildSource(self.name, child, _LEAD)
        # Until a run has opened it, nobody else would close it.
        self._unclaimed = weakref.finalize(self, source.close)
        try:
            source.wait_for(lambda: source.finding, _START_SECONDS)
            self._adopt(source, order.n)
        except BaseException:
            source.close()
            raise
        self._unopened = order

    def _adopt(self, source: ChildSource, passed: int) -> None:
        self.finding = finding = source.finding
        if not (finding or source.final):
            raise QueensError(
                f"{self.name}, line {source.line + 1}: it was still here after "
                f"{_START_SECONDS:g} s, with no board found yet"
            )
        if finding is None:
            return
        own = self.launch.sizing is Sizing.OWN or finding.n != passed
        self.fixed_n = f"{self.name} fixes N = {finding.n} itself" * own
        if finding.n != self.n and not self.problem.any_n:
            raise QueensError(
                f"{self.fixed_n}, so it cannot run at N = {self.n}: change it in the file, "
                "or name a function that takes N with --entry"
            )
        self.n, self.grows_tree, self.account = finding.n, finding.depth_first, finding.sentence
        self.problem = replace(self.problem, n=finding.n, convention=finding.convention, any_n=own)


def _check_expression(board: Holder) -> None:
    if board.name and board.computed:
        try:
            ast.parse(board.name, mode="eval")
        except (SyntaxError, ValueError):
            raise QueensError(f"--board {board.name!r} is not a Python expression") from None
