"""Finding the set, array or matrix that still holds a queen who has gone."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from queens_tui.engine.board import Square
from queens_tui.programs.analysis.candidates import Candidate
from queens_tui.programs.analysis.layouts import Taken
from queens_tui.programs.analysis.records import Variables
from queens_tui.programs.analysis.snapshots import members

_LINES: tuple[Callable[[int, int], int], ...] = (
    lambda row, col: col,
    lambda row, col: row + col,
    lambda row, col: row - col,
    lambda row, col: col - row,
)


class Placement(NamedTuple):
    """The variables as a queen was placed, with the queens before her."""

    variables: Variables
    standing: list[Square]
    ever: frozenset[Square]
    """Every square that has had a queen, hers included."""


class Removal(NamedTuple):
    step: int
    square: Square


class Leftover(NamedTuple):
    name: str
    member: int | None
    """None for a queen in the board itself."""
    removal: Removal


def find_leftover(
    square: Square,
    variables: Variables,
    removals: Sequence[Removal],
    samples: Sequence[Placement],
    candidate: Candidate,
) -> Leftover | None:
    """What may have made the program take this safe square for an attacked one."""
    layout, name = candidate.layout, candidate.variable.name
    for other, snapshot in variables.items():
        if other == name and not isinstance(layout, Taken):
            continue
        for key in _keys(other, snapshot.value, samples, layout.n):
            gone = [one for one in removals if key(one.square) == key(square)]
            if gone and key(square) in (members(snapshot.value) or ()):
                return Leftover(other, key(square), gone[-1])
    if name in variables:
        marked = layout.squares(variables[name].value)
        for removal in reversed(removals):
            in_line = any(line(*removal.square) == line(*square) for line in _LINES)
            if removal.square in marked and (in_line or removal.square[0] == square[0]):
                return Leftover(name, None, removal)
    return None


def _keys(
    name: str, value: Any, samples: Sequence[Placement], n: int
) -> Iterator[Callable[[Square], int]]:
    """The ways of numbering lines under which this variable has kept track of the queens."""
    held = [(one, members(one.variables[name].value)) for one in samples if name in one.variables]
    if not any(len(sample.standing) > 1 for sample, _ in held):
        return
    for line, shift in product(_LINES, (0, 1, 2, -1, n - 1, n, n + 1)):

        def key(square: Square, line: Callable[..., int] = line, shift: int = shift) -> int:
            number = line(*square) + shift
            return number % len(value) if isinstance(value, list) and value else number

        if all(
            found is not None and {*map(key, sample.standing)} <= found <= {*map(key, sample.ever)}
            for sample, found in held
        ):
            yield key
