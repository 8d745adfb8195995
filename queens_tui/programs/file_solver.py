"""A user's own solver. It runs in a child process: the only way to cancel one that hangs."""

import ast
import warnings
from importlib.util import decode_source
from pathlib import Path

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Place, Solution
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.solvers.narrator import Narrator
from queens_tui.engine.sources import Source
from queens_tui.errors import QueensError
from queens_tui.files import expand_home, unreadable
from queens_tui.programs.process.receiver import ChildSource, start_child
from queens_tui.text import plural, printable

_LEAD = 2048


class FileSolver(Solver):
    """A user's Python file, whose source is its pseudocode."""

    origin = Origin.FILE

    def __init__(self, problem: Problem, path: Path, source: str) -> None:
        self.path = expand_home(path)
        self.name = printable(path.name)
        if problem.pins is not None or problem.start is not None:
            raise QueensError(f"{self.name} makes its own board, so it takes no --pin or --from")
        self.pseudocode = [printable(line.expandtabs(4)) for line in source.split("\n")]
        super().__init__(problem)

    @property
    def algorithm(self) -> str:
        return str(self.path)


class GeneratorSolver(FileSolver):
    """A generator of events."""

    definition = "a user's solver; a Place, Move, Swap or Reject is one evaluation by default"

    def open(self, seed: int, find_all: bool, echo: bool) -> Source:
        child = start_child("main_generator", (self.path, self.n, seed, find_all, echo), echo)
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
            said = (
                f"The board is full but still has {attacks}: the queens {self.names.clash(*pair)}."
            )
        return f"{said} {event.note}".rstrip()


def read_python(path: Path) -> tuple[str, ast.Module]:
    """Its source and syntax tree, or a refusal if it would not compile."""
    try:
        source = decode_source(path.read_bytes())
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, str(path))
            compile(tree, str(path), "exec")
    except OSError as error:
        raise unreadable(path, error) from None
    except SyntaxError as error:
        where = f", line {error.lineno}" if error.lineno else ""
        raise QueensError(f"{path}{where}: {type(error).__name__}: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise QueensError(f"cannot read {path} as Python: {error}") from None
    return source.rstrip(), tree
