"""A user's own solver. It runs in a child process: the only way to cancel one that hangs."""

from pathlib import Path

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Place, Solution
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.solvers.narrator import Narrator
from queens_tui.engine.sources import Source
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural, printable
from queens_tui.programs.naming import ProgramName
from queens_tui.programs.plan import Mode, Plan, Request
from queens_tui.programs.process.source import ChildSource
from queens_tui.programs.starting import start

_LEAD = 2048


class FileSolver(Solver):
    """A user's file, whose source is its pseudocode."""

    origin = Origin.FILE

    def __init__(self, problem: Problem, name: ProgramName, source: str, plan: Plan) -> None:
        self.path, self.plan, self.program_name = Path(name.path), plan, name
        self.sandboxed = name.sandbox
        self.name = printable(self.path.name)
        if problem.pins is not None or problem.start is not None:
            raise QueensError(f"{self.name} makes its own board, so it takes no --pin or --from")
        self.pseudocode = [printable(line.expandtabs(4)) for line in source.split("\n")]
        super().__init__(problem)

    @property
    def algorithm(self) -> str:
        return str(self.program_name)


class GeneratorSolver(FileSolver):
    """A generator of events."""

    definition = "a user's solver; a Place, Move, Swap or Reject is one evaluation by default"

    def open(self, seed: int, find_all: bool, echo: bool) -> Source:
        request = Request(self.plan, self.n, seed, Mode.EVENTS, find_all=find_all, echo=echo)
        child = start(request, self.sandboxed, self.program_name.whole_folder)
        return ChildSource(self.name, child, _LEAD)

    def make_narrator(self) -> "GeneratorNarrator":
        return GeneratorNarrator(self)


class GeneratorNarrator(Narrator[GeneratorSolver]):
    def __init__(self, solver: GeneratorSolver) -> None:
        super().__init__(solver)
        self.pseudocode = solver.pseudocode

    def introduce(self, board: Board) -> str:
        return f"The board starts empty, and {self.solver.name} has yet to yield."

    def warning(self, event: Event | None) -> str:
        return event.note if isinstance(event, Solution) else ""

    def explain(self, board: Board, event: Event) -> str:
        if warning := self.warning(event):
            return warning
        said = super().explain(board, event)
        if isinstance(event, Place) and board.placed == board.n and (pair := board.first_attack()):
            attacks = plural(board.attacks, "attack")
            clash = self.names.clash(*pair)
            said = f"The board is full but still has {attacks}: the queens {clash}."
        return f"{said} {event.note}".rstrip()
