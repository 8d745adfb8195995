"""What a language's front end says of a program's text. The planner knows nothing else of it.

A variable is named `function:name` if it is local, and by its last name if it is a global or a
field. What a function returns is the variable `function:return`.
"""

from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from queens_tui.programs.launch import Place, SourceFacts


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


class Function(Struct, frozen=True, eq=False):
    name: str
    """As `--entry` names it, with its class. Code outside any function has none."""
    callee: str
    """The name by which a `Call` knows it."""
    parameters: tuple[str, ...]
    calls: list[Call]
    uses: set[str]
    """The names of all that it may call."""
    weight: int
    """The size of its syntax tree."""
    tests: int
    """How many conditions it has."""
    repeats: bool
    """Whether it loops until it is done, and not for a count."""
    prints: bool
    call: str = ""
    """An expression that calls it, with `n` for N. It is empty if it needs more than that."""
    given_n: str = ""
    """The variable that gets `n`."""
    target: str = ""
    """What must stand before its arguments, where its name is not enough."""
    returns: str = ""
    """Its type, in a compiled language."""
    in_main_file: bool = True


class Wanted(Enum):
    """What a program does with something that is typed."""

    NUMBER = auto()
    WORD = auto()
    BOARD = auto()


class Read(NamedTuple):
    place: Place
    variable: str
    wanted: Wanted
    prompt: str
    in_loop: bool
    separator: str = " "


class Outline(Struct):
    start: Function | None = None
    """Its script or its `main`, if that does anything."""
    functions: list[Function] = []
    assignments: list[tuple[str, Operand]] = []
    defaults: list[Number] = []
    """Those that are a parameter's default."""
    limits: list[str] = []
    """A variable for each time that one is compared, or that a loop runs to one."""
    comparisons: list[tuple[str, int | str]] = []
    """Each variable that is tested for being equal to a literal, with that literal."""
    loop_variables: set[str] = set()
    sweeps: list[tuple[str, Number]] = []
    """The variable and the last value of each loop over a few literal numbers."""
    operands: list[tuple[Operand, Number]] = []
    """Each number that is worked with, or length of a literal list, and what it limits."""
    reads: list[Read] = []
    """In the order in which they are likely to run."""
    arguments: int = 0
    """How many numbers it takes from its command line."""
    flags: list[str] = []
    """The names of its command line's options and arguments."""
    reads_files: bool = False
    """Whether it could go on with no error when a file is missing."""
    writes_elsewhere: bool = False
    """Whether it draws, logs or saves."""
    facts: SourceFacts = SourceFacts()
