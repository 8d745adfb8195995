"""What every checker of a rule has."""

from abc import ABC, abstractmethod
from enum import Flag, auto
from typing import Any, ClassVar

from msgspec import Struct

from queens_tui.engine.board import Queens
from queens_tui.engine.phrases import Names


class Sign(Flag):
    """What tells an algorithm from a list of the right steps, or from a simpler algorithm."""

    NONE = 0
    SEARCH = auto()
    """It has moved a queen, or backtracked, or tried squares in order."""
    WORSE_MOVE = auto()
    SELECTION = auto()
    """It has made far fewer worse moves than chance would."""
    ONE_QUEEN = auto()
    """It has moved a queen though another had a better move, which a steepest climb never does."""
    LEVEL_MOVE = auto()
    """Where no move helps, min-conflicts and a climb with sideways moves look alike."""


class BrokenRule(Struct, frozen=True):
    step: int
    action: str
    """What the step did, such as `places a queen at row 1, column 1`."""
    reason: str
    doubt: str = ""
    """Why it may be no fault, in a program whose answer is right."""

    @property
    def sentence(self) -> str:
        return f"It {self.action}. {self.reason}"


class RuleChecker(ABC):
    visible_options: ClassVar[set[str]]
    """The options, or values of them, that the boards of a search show."""
    needs: ClassVar[Sign] = Sign.SEARCH
    is_local: ClassVar[bool] = False
    goes_by_cost: ClassVar[bool] = False
    """Whether a step can keep its rule under one cost, and break it under another."""

    def __init__(self, solver: Any, on_paper: bool, cost: str) -> None:
        self.name: str = solver.title
        self.broken: BrokenRule | None = None
        """The first step that broke the rule."""
        self.signs = Sign.NONE
        self._names: Names = solver.problem.names
        self._solver, self._on_paper = solver, on_paper

    @abstractmethod
    def see(self, step: int, queens: Queens, draws: int = 0) -> None:
        """Take the board after a step. `draws` counts the random numbers since the step before."""

    @abstractmethod
    def finish(self, step: int, draws: int = 0) -> None:
        """The search has stopped."""

    def _break(self, step: int, action: str, reason: str) -> None:
        self.broken = self.broken or BrokenRule(step, action, reason)
