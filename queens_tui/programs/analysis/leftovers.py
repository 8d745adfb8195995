"""Finding the set, array or matrix that holds a queen who has gone, or one on another line."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from msgspec.structs import replace

from queens_tui.engine.board import Board, Queens, Square, attack
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.phrases import Names
from queens_tui.helpers.text import listed
from queens_tui.programs.analysis.candidates import Candidate
from queens_tui.programs.analysis.layouts import Matrix, Taken
from queens_tui.programs.analysis.records import Record, Variables
from queens_tui.programs.analysis.snapshots import members
from queens_tui.programs.plan import Plan
from queens_tui.programs.reports import Mistake

_SAMPLES, _MOST_REMOVALS = 12, 100_000
_Numbering = Callable[[Square], int]
_LINES = {(0, 1): "|", (1, 1): "/", (1, -1): "\\", (-1, 1): "\\"}
"""A line's number is so many times a square's row, and so many times its column."""


class _Placement(NamedTuple):
    """The variables as a queen was placed, with the queens before her."""

    variables: Variables
    standing: list[Square]
    ever: frozenset[Square]
    """Every square that has had a queen, hers included."""


class _Removal(NamedTuple):
    step: int
    square: Square
    record: Record | None


class Leftovers:
    def __init__(self, candidates: Sequence[Candidate], names: Names, plan: Plan | None) -> None:
        self._candidates, self._names, self._plan = candidates, names, plan
        self._samples: list[_Placement] = []
        self._removals: list[_Removal] = []
        self._placed: list[Square] = []
        self._before_removal = 0
        self.removals = 0
        self.uncleared: Mistake | None = None
        """The first backtrack that leaves its queen in a list or a matrix."""

    def note_placement(self, square: Square, board: Board, records: Sequence[Record]) -> None:
        if not records or len(self._placed) > 2 * _SAMPLES:
            return
        self._placed.append(square)
        self._before_removal += not self._removals
        if len(self._samples) < _SAMPLES and not (board.attacks and self.removals):
            standing = [other for other in board.squares() if other != square]
            self._samples.append(_Placement(_in_view(records), standing, frozenset(self._placed)))
        for name, snapshot in records[-1].variables.items():
            # A list that holds every column that was ever placed, beyond a backtrack.
            held = snapshot.value if type(snapshot.value) is list else []
            columns = ([col + base for _, col in self._placed[: len(held)]] for base in (0, 1))
            if len(held) > self._before_removal and held in columns and not self.uncleared:
                self.uncleared = self._still_there(name, self._removals[0])

    def note_removal(self, square: Square, step: int, records: Sequence[Record]) -> None:
        self.removals += 1
        if self.removals < _MOST_REMOVALS:
            record = records[-1] if records and self.removals < 100 * _SAMPLES else None
            self._removals.append(_Removal(step, square, record))
        for candidate in self._candidates if records and self.removals <= _SAMPLES else ():
            name, layout = candidate.variable.name, candidate.layout
            is_stale = type(layout) is Matrix and layout.stale
            held = records[-1].variables.get(name) if is_stale else None
            if held and not self.uncleared and square in layout.squares(held.value):
                self.uncleared = self._still_there(name, self._removals[-1])

    def explaining(
        self, mistake: Mistake, path: Queens, records: Sequence[Record]
    ) -> Mistake | None:
        """With what made the program take the last square of this path for an attacked one."""
        if not self._candidates:
            return None
        square, names, variables = mistake.squares[0], self._names, _in_view(records)
        removals = [removal for removal in reversed(self._removals) if removal.step < mistake.step]
        layout, board = self._candidates[0].layout, self._candidates[0].variable.name

        def blaming(name: str, member: object, other: Square, line: int, clause: str) -> Mistake:
            cause, stale = f"{mistake.cause} `{name}` {clause}", (name, str(member))
            return replace(mistake, cause=cause, squares=(square, other), stale=stale, line=line)

        aliases = {candidate.variable.name for candidate in self._candidates}
        for name, snapshot in variables.items():
            held: Any = snapshot.value if name != board or isinstance(layout, Taken) else None
            taken = members(held) or frozenset()
            if taken and name in aliases and isinstance(held, list) and max(held) > 1:
                continue  # It is the list of columns under another name, and no row of flags.
            for _, number in self._numberings(name, held) if taken else ():
                if (place := _wrapped(number(square), held)) not in taken:
                    continue
                sharing = (q for q in enumerate(path[:-1]) if _wrapped(number(q), held) == place)
                if other := next(sharing, None):
                    low, high = sorted((number(square), number(other)))
                    clause = (
                        f"has {len(held)} places, and a negative index counts from its end. So "
                        f"the diagonals {low} and {high} share one, and the queen at "
                        f"{names.square(other)} seems to attack."
                    )
                    return blaming(name, "", other, mistake.line, clause)
                on_its_line = (r for r in removals if number(r.square) == number(square))
                for step, gone, record in on_its_line:
                    line, undo = self._undo(record)
                    mark = f"a mark at index {place}" if isinstance(held, list) else place
                    clause = (
                        f"still holds {mark}, for {names.shared_line(square, gone)}, from the "
                        f"queen at {names.square(gone)}, which was taken back at step "
                        f"{step:,}.{undo}"
                    )
                    return blaming(name, place, gone, line, clause)
        marked = layout.squares(variables[board].value) if board in variables else []
        for step, gone, record in removals:
            if gone in marked and (gone[0] == square[0] or attack(gone, square)):
                line, undo = self._undo(record)
                clause = (
                    f"still holds the queen at {names.square(gone)}: it backtracked at step "
                    f"{step:,} without taking her off.{undo}"
                )
                return blaming(board, "", gone, line, clause)
        return None

    def not_holding(self, along: str, tested: set[str], records: Sequence[Record]) -> str:
        """A sentence, if no set or list of flags that a test reads has lines in this direction."""
        kept = {
            name: {way for way, _ in self._numberings(name, snapshot.value, early=True)}
            for name, snapshot in _in_view(records).items()
            if name.rpartition(".")[2] in tested and isinstance(snapshot.value, set | list | dict)
            if members(snapshot.value) is not None and name != self._candidates[0].variable.name
        }
        if not any(kept.values()) or any(along in ways for ways in kept.values()):
            return ""
        idle = [name for name, ways in kept.items() if not ways]
        if len(idle) == 1:
            return f" `{idle[0]}` does not keep track of the queens."
        return f" That line is not marked in {listed(f'`{name}`' for name in kept)}."

    def _still_there(self, name: str, removal: _Removal) -> Mistake:
        square, (line, undo) = removal.square, self._undo(removal.record)
        sentence = (
            f"It backtracks from {self._names.square(square)}, but `{name}` still holds "
            f"the queen there: no line takes her off.{undo}"
        )
        return Mistake(removal.step, sentence, (square, square), (name, ""), "missed", line=line)

    def _undo(self, record: Record | None) -> tuple[int, str]:
        if not (record and self._plan):
            return NOWHERE, ""
        where = "at the end of the loop at" if record.loops else "beside"
        line = record.shown_line
        return line, f" An undo is missing {where} {self._plan.place(line)}."

    def _numberings(
        self, name: str, held: Any, early: bool = False
    ) -> Iterator[tuple[str, _Numbering]]:
        """Each direction and numbering under which this variable has kept track of the queens.

        `early` goes by those before the first undo, which unmarks a line that two queens share.
        """
        kept, least = (self._before_removal, 0) if early else (_SAMPLES, 1)
        samples = [sample for sample in self._samples[:kept] if name in sample.variables]
        seen = [(at, members(at.variables[name].value) or frozenset()) for at in samples]
        n, taken = self._names.n, set(members(held) or ())
        is_seen_enough = any(len(sample.standing) > least for sample in samples)
        for (down, across), shift in product(_LINES, (0, 1, 2, -1, n - 1, n, n + 1)):

            def number(square: Square, by: tuple[int, int, int] = (down, across, shift)) -> int:
                return by[0] * square[0] + by[1] * square[1] + by[2]

            def places(squares: Any) -> set[int]:
                return {_wrapped(number(square), held) for square in squares}

            fits = (places(at.standing) <= found <= places(at.ever) for at, found in seen)
            lost = (ever - taken for at in samples if taken <= (ever := places(at.ever)))
            holds_all = (len(taken) > 1 + len(lines) and len(lines) <= 1 for lines in lost)
            if (is_seen_enough or any(holds_all)) and all(fits):
                yield _LINES[down, across], number


def _wrapped(number: int, held: Any) -> int:
    return number + len(held) if isinstance(held, list) and number < 0 else number


def _in_view(records: Sequence[Record]) -> Variables:
    """The variables of the last few lines, so that those of a helper that tests a square count."""
    variables: Variables = {}
    for record in records:
        variables |= record.variables
    return variables
