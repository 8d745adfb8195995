"""A user's program, watched as it stands. Its N and its direction are known once it has started."""

import ast
import copy
import weakref
from math import inf

from msgspec.structs import replace

from queens_tui.engine.events import Ending, Outcome
from queens_tui.engine.problem import Problem
from queens_tui.engine.sources import Source
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import expand_home
from queens_tui.programs.analysis.candidates import Variable
from queens_tui.programs.naming import ProgramName
from queens_tui.programs.plan import MAX_N, Mode, Plan, Request, Sizing
from queens_tui.programs.process.source import ChildSource
from queens_tui.programs.reports import BoardOption, BoardReport, FinalReport, Mistake
from queens_tui.programs.starting import plan_of, start
from queens_tui.programs.watching.file_solver import FileSolver, GeneratorSolver
from queens_tui.programs.watching.narrator import ProgramNarrator

_LEAD = 150_000
"""Far enough ahead for the program's end, and so its mistake, to be known while its start plays."""
_START_SECONDS = 20.0
_END_SECONDS = 10.0


def open_file(name: ProgramName, problem: Problem) -> FileSolver:
    """A generator of events runs as it is. Any other file is traced."""
    path = expand_home(name.path)
    source, plan = plan_of(path, name.entry, traced=bool(name.board))
    solver = GeneratorSolver if plan.yields_events else TracedSolver
    return solver(problem, name._replace(path=str(path)), source, plan)


class TracedSolver(FileSolver):
    definition = "a user's program; only what is seen is counted; a square tried is 1 evaluation"
    max_n = MAX_N

    def __init__(self, problem: Problem, name: ProgramName, source: str, plan: Plan) -> None:
        super().__init__(problem, name, source, plan)
        _check_expression(Variable.parse(name.board), plan.language)
        self.randomised = plan.facts.draws
        self.board_report: BoardReport | None = None
        """None until it is `started`, and if it has no board."""
        self.fixed_n = next((guess.clause for guess in plan.guesses if guess.skips), "")
        """Why N cannot be changed, if it is the program's own."""
        self._source: ChildSource | None = None
        self._unopened: Request | None = None

    def with_board(self, expression: str) -> str:
        """The `algorithm` for this program with that board."""
        return str(self.program_name._replace(board=expression))

    @property
    def candidates(self) -> tuple[BoardOption, ...]:
        """What may be the board, starting with what is shown."""
        return self.board_report.candidates if self.board_report else ()

    @property
    def final_report(self) -> FinalReport | None:
        """Known once the program has ended, which it does well ahead of what is played."""
        return self._source.report(FinalReport) if self._source else None

    @property
    def is_long(self) -> bool:
        """Whether it has had to wait for what is played to catch up."""
        return bool(self._source and self._source.was_held_back)

    @property
    def mistake(self) -> Mistake | None:
        return self.final_report.trace.mistake if self.final_report else None

    def started(self, seed: int, echo: bool) -> "TracedSolver":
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

    def later_failure(self, last_step: int | None = None) -> Ending | None:
        """A remark on a right answer ends the run too, as solved."""
        assert self._source
        source, most = self._source, inf if last_step is None else last_step
        source.wait_for(lambda: source.received > most, _END_SECONDS)
        final, report = source.final, self.final_report
        if final is None or source.received > most:
            return None
        return final if final.outcome is not Outcome.SOLVED or (report and report.remark) else None

    def unmeasured(self) -> frozenset[str]:
        """The neighbours that a local search scores are not seen."""
        report = self.board_report
        unseen = set() if report and report.shows_tries else {"evaluations", "rejections"}
        unseen |= set() if report and report.depth_first else {"placements", "removals"}
        return frozenset(unseen)

    def record(self) -> dict[str, object]:
        found: dict[str, object] = {"entry": self.plan.entry or None, "board": None, "by": None}
        if report := self.board_report:
            board, by = report.candidates[0].expression, report.convention.by
            found = {"entry": report.entry, "board": board, "by": by, "doubt": report.doubt or None}
        return {"program": found | {"language": self.plan.language}}

    def make_narrator(self) -> ProgramNarrator:
        return ProgramNarrator(self)

    def _start(self, seed: int, echo: bool) -> None:
        plan, problem = self.plan, self.problem
        keeps_its_n = plan.sizing is Sizing.CONSTANT and problem.any_n
        n = (plan.written_n if keeps_its_n else None) or problem.n
        board = self.program_name.board
        request = Request(plan, n, seed, Mode.EVENTS, board, problem.convention, echo=echo)
        child = start(request, self.sandboxed, self.program_name.whole_folder)
        self._source = source = ChildSource(self.name, child, _LEAD)
        # Until a run has opened it, nobody else would close it.
        self._unclaimed = weakref.finalize(self, source.close)
        try:
            source.wait_for(lambda: source.report(BoardReport), _START_SECONDS)
            self._adopt(source, request.n)
        except BaseException:
            source.close()
            raise
        self._unopened = request

    def _adopt(self, source: ChildSource, passed: int) -> None:
        self.board_report = board_report = source.report(BoardReport)
        if not (board_report or source.final):
            raise QueensError(
                f"{self.name}, {self.plan.place(source.line)}: it was still here after "
                f"{_START_SECONDS:g} s, with no board found yet"
            )
        if board_report is None:
            return
        n, convention = board_report.n, board_report.convention
        if own := self.plan.sizing is Sizing.OWN or n != passed:
            self.fixed_n = f"{self.name} has a board of N = {n}, and no N that can be set"
        if n != self.n and not self.problem.any_n:
            raise QueensError(
                f"{self.fixed_n}, so it cannot run at N = {self.n}: change it in the file, "
                "or name a function that takes N with --entry"
            )
        self.n, self.account = n, board_report.sentence
        self.grows_tree = board_report.depth_first
        self.loads_are_moves = not board_report.depth_first
        self.problem = replace(self.problem, n=n, convention=convention, any_n=own)


def _check_expression(board: Variable, language: str) -> None:
    if board.name and board.computed:
        if language != "python":
            raise QueensError(
                f"--board takes the name of a variable in this language, not {board.name!r}"
            )
        try:
            ast.parse(board.name, mode="eval")
        except (SyntaxError, ValueError):
            raise QueensError(f"--board {board.name!r} is not a Python expression") from None
