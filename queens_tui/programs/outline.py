"""What a language's front end says of a program's text. The planner knows nothing else of it.

A variable is named `function:name` if it is local, and by its last name if it is a global or a
field. What a function returns is the variable `function:return`.
"""

from collections import Counter
from enum import Enum
from typing import NamedTuple

from msgspec import Struct, field

from queens_tui.programs.plan import Place


class Number(NamedTuple):
    value: int
    place: Place


Operand = Number | str
"""A whole number, or a variable. It is empty for any other expression."""


class Call(NamedTuple):
    callee: str
    """A function's last name, or the class of a constructor."""
    arguments: tuple[Operand, ...]
    is_own: bool
    """Whether it is made on no object, or on `self`, so that it is surely no library's."""
    place: Place


class Function(Struct, frozen=True, eq=False):
    name: str
    """As `--entry` names it, with its class. Code outside any function has none."""
    callee: str
    parameters: tuple[str, ...]
    calls: list[Call]
    uses: set[str]
    """The names of all that it may call."""
    weight: int
    """The size of its syntax tree."""
    tests: int
    repeats: bool
    """Whether it loops until it is done, and not for a count."""
    call: str
    """An expression that calls it, with `n` for N. It is empty if it needs more than that."""
    given_n: str
    """The variable that gets `n`."""
    in_main_file: bool
    target: str = ""
    """What must stand before its arguments, where its name is not enough."""
    returns: str = ""

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(name.rpartition(':')[2] for name in self.parameters)})"


class Wanted(Enum):
    """What a program makes of something that is typed, with what is typed for it by default."""

    NUMBER = "1"
    WORD = ""
    BOARD = "{board}"
    BOARD_WITH_COMMAS = "{board_with_commas}"


class Read(NamedTuple):
    place: Place
    variable: str
    wanted: Wanted
    prompt: str
    in_loop: bool


class Outline(Struct):
    file: str
    """The name of the main one."""
    start: Function | None = None
    """Its script or its `main`, if that does anything."""
    functions: list[Function] = []
    assignments: list[tuple[str, Operand]] = []
    asked_again: set[Operand] = set()
    """What a loop compares with a limit, and reads again. Python needs none: the read is seen."""
    defaults: set[Place] = set()
    """Where a parameter has one."""
    limits: Counter[Operand] = field(default_factory=Counter)
    """How often each variable is compared, or a loop runs to it."""
    comparisons: list[tuple[Operand, int | str]] = []
    """Each variable that is tested for being equal to a literal, with that literal."""
    tests: list[Place] = []
    """Each condition that could be the test of a square."""
    loop_variables: set[str] = set()
    sweeps: list[tuple[str, Number]] = []
    """The variable and the last value of each loop over a few literal numbers."""
    operands: list[tuple[Operand, Number]] = []
    """Each number that is worked with, or length of a literal list, after what it limits."""
    numbers: set[int] = set()
    reads: list[Read] = []
    """In the order in which they are likely to run."""
    arguments: int = 0
    """How many numbers it takes from its command line."""
    flags: list[str] = []
    """The names of its command line's options and arguments."""
    library: set[str] = set()
    """The modules, types and members that it names."""
    indexes: list[tuple[str, str]] = []
    """`(board, row)` for each `board[row]`."""
    items: list[tuple[str, str, Place]] = []
    """`(board, col)` for each `board.append(col)`."""
    shared_rows: dict[str, Place] = {}
    """Each matrix whose rows are all one list."""
