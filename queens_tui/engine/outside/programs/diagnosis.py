"""Finding the first step at which a program went wrong."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE, Event, Place, Reject, Remove
from queens_tui.engine.outside.programs.answers import Answer
from queens_tui.engine.outside.programs.follower import Follower
from queens_tui.engine.outside.programs.launch import Launch
from queens_tui.engine.outside.programs.layouts import Queens, is_solved
from queens_tui.engine.outside.programs.leftovers import Removal, Sample, find_leftover
from queens_tui.engine.outside.programs.moments import Moment, Variables
from queens_tui.engine.outside.programs.readings import Reading
from queens_tui.engine.outside.programs.truth import (
    LISTED_UP_TO,
    all_solutions,
    covers_by_symmetry,
    objection,
)
from queens_tui.engine.outside.reports import Fault
from queens_tui.engine.phrases import Names
from queens_tui.text import plural

_SAMPLES = 12
_MOST_REMOVALS = 100_000


class _Turn(NamedTuple):
    """A step that left a square, or a whole branch, behind."""

    step: int
    line: int
    moments: Sequence[Moment]


class Diagnosis:
    """Takes notes on a search as it goes, since only its answer shows whether they matter."""

    def __init__(self, reading: Reading, launch: Launch, names: Names) -> None:
        self._reading, self._launch, self._names = reading, launch, names
        self._solutions = all_solutions(names.n) if names.n <= LISTED_UP_TO else ()
        self._promising = {one[:depth] for one in self._solutions for depth in range(names.n + 1)}
        self._entered: set[Queens] = {()}
        self._left: dict[Queens, _Turn] = {}
        self._removals: list[Removal] = []
        self._samples: list[Sample] = []
        self._placed_at: dict[int, tuple[int, int]] = {}
        self._ever: set[Square] = set()
        self._last_placement = 0
        self._in_order = True
        self._trespass: Fault | None = None
        self._crossed: set[str] = set()
        """The kinds of line along which it has let queens attack, and gone deeper."""

    def note(self, event: Event, moments: Sequence[Moment], board: Board, step: int) -> None:
        if not isinstance(event, Place | Remove | Reject):
            return
        square, path = (event.row, event.col), (*board.queens[: event.row], event.col)
        if isinstance(event, Place):
            self._in_order &= board.placed == event.row + 1
            if board.attacks:
                self._note_attacks(square, board, step)
            self._placed_at[event.row], self._last_placement = (step, event.line), step
            if len(self._samples) < _SAMPLES:
                self._ever.add(square)
                standing = [one for one in board.squares() if one != square]
                if not board.attacks:
                    self._samples.append(Sample(_in_view(moments), standing, frozenset(self._ever)))
            if path in self._promising:
                self._entered.add(path)
                self._left.pop(path, None)
            return
        if isinstance(event, Remove) and len(self._removals) < _MOST_REMOVALS:
            self._removals.append(Removal(step, square))
        if path in self._promising:
            self._left.setdefault(path, _Turn(step, event.line, tuple(moments)))

    def _note_attacks(self, newest: Square, board: Board, step: int) -> None:
        """Placing a queen and then testing her is fine, so the newest is not held against it."""
        if board.attacks == board.conflicts(*newest) or len(self._crossed) == 3:
            return
        older = [square for square in board.squares() if square != newest]
        queen = max(older, key=lambda square: self._placed_at[square[0]])
        for other in board.attackers(*queen):
            if other != newest:
                rising = sum(other) == sum(queen)
                self._crossed.add("|" if other[1] == queen[1] else "/" if rising else "\\")
                self._trespass = self._trespass or self._trespass_of(queen, other, step)

    def _trespass_of(self, queen: Square, attacker: Square, step: int) -> Fault:
        names, line = self._names, self._placed_at[queen[0]][1] + 1
        sentence = (
            f"It goes deeper, though the queen that line {line} put at {names.square(queen)} is "
            f"attacked by the one at {names.square(attacker)}, along "
            f"{names.shared_line(queen, attacker)}."
        )
        return Fault(step, sentence, (queen, attacker))

    def conclude(
        self, follower: Follower, answer: Answer | None, results: Iterable[tuple[str, object]]
    ) -> Fault | None:
        """`results` are the values in which it may have kept its solutions, with their names."""
        found, last = follower.solutions, follower.steps
        if answer and answer.verb == "printed" and not self._crossed and found:
            # Boards with attacks that it never had are more likely a misreading of its output.
            answer = answer if all(map(is_solved, answer.boards)) else None
        complaint = objection(answer, self._launch, self._names) if answer else ""
        gave = f" In the end it {complaint}." * bool(complaint)
        alias = self._uncopied(found, results) if complaint or not answer else ""
        if answer and not complaint and not self._gives_too_few(answer, found):
            return None
        # A program may fill a whole board before it tests either diagonal, but not just one.
        lopsided = len(self._crossed & {"/", "\\"}) == 1 and self._names.n > 3
        faults = [self._trespass] if self._trespass and (complaint or lopsided) else []
        if self._last_placement and not (alias and len(found) == 1):
            faults += self._missed(found, last, bool(complaint))
        if alias:
            faults.append(Fault(min(found.values()), alias))
        if faults:
            first = min(faults, key=lambda fault: fault.step)
            return replace(first, sentence=first.sentence + gave)
        if not complaint or (answer and self._stopped_early(found) and _same(answer, found)):
            return None
        assert answer
        spoilt = next((Board.of(one) for one in answer.boards[::-1] if not is_solved(one)), None)
        shown = spoilt and list(spoilt.queens) == list(follower.board.queens)
        pair = follower.board.first_attack() if shown else None
        but = f"found {plural(len(found), 'solution')}, but " * bool(found)
        return Fault(last, f"It {but}{complaint}.", pair or ())

    def _gives_too_few(self, answer: Answer, found: dict[Queens, int]) -> bool:
        """A list of one solution is right from a search that stops there, and from no other."""
        went_on = self._last_placement > max(found.values(), default=0)
        return answer.listed and len(answer.boards) == 1 < len(self._solutions) and went_on

    def _stopped_early(self, found: dict[Queens, int]) -> bool:
        return bool(found) and self._last_placement < max(found.values())

    def _missed(self, found: dict[Queens, int], last: int, answer_is_wrong: bool) -> list[Fault]:
        missing = [one for one in self._solutions if one not in found]
        excused = found and not answer_is_wrong and len(found) == 1 and self._stopped_early(found)
        if not (missing and self._in_order) or excused:
            return []
        if found and covers_by_symmetry(found, self._names.n):
            return []
        turns = []
        for solution in missing:
            depth = next(k for k in range(len(solution) + 1) if solution[:k] not in self._entered)
            path = solution[:depth]
            turn = self._left.get(path) or self._left.get(path[:-1])
            turns.append((turn or _Turn(last, NOWHERE, ()), path, solution))
        turn, path, solution = min(turns, key=lambda one: one[0].step)
        if self._stopped_early(found) and turn.step > max(found.values()) - (not turn.moments):
            return []
        return [self._turned_away(turn, path, solution)]

    def _turned_away(self, turn: _Turn, path: Queens, solution: Queens) -> Fault:
        names, square = self._names, (len(path) - 1, path[-1])
        verb = "refuses" if path in self._left else "has passed over"
        sentence = (
            f"It {verb} {names.square(square)}, which is safe and leads to a solution that it "
            f"never finds: {' '.join(map(names.col_label, solution))}."
        )
        removals = [one for one in self._removals if one.step < turn.step]
        leftover = find_leftover(
            square, _in_view(turn.moments), removals, self._samples, self._reading
        )
        if leftover is None:
            return Fault(turn.step, sentence, (square,))
        step, gone = leftover.removal
        what = "the queen"
        if leftover.member is not None:
            what = f"{leftover.member}, for {names.shared_line(square, gone)}, from the queen"
        sentence += (
            f" `{leftover.name}` still holds {what} at {names.square(gone)}, "
            f"which was taken back at step {step:,}."
        )
        member = "" if leftover.member is None else str(leftover.member)
        return Fault(turn.step, sentence, (square, gone), (leftover.name, member))

    def _uncopied(self, found: dict[Queens, int], results: Iterable[tuple[str, object]]) -> str:
        """A list that has an item for each solution, all of them one and the same object."""
        for name, value in results:
            if not (isinstance(value, list) and len(value) == len(found) > 1):
                continue
            first, last = value[0], value[-1]
            if _same_object(first, last):
                return (
                    f"It finds {len(found):,} solutions, but stores `{self._reading.holder.name}` "
                    f"without a {'deep ' * (first is not last)}copy: all in {name} are one "
                    "board, which it goes on changing."
                )
        return ""


def _same_object(one: object, other: object) -> bool:
    """Or two matrices with the same object for their first row."""
    if one is other:
        return isinstance(one, list | dict | set)
    rows = [board[0] for board in (one, other) if isinstance(board, list) and board]
    return len(rows) == 2 and isinstance(rows[0], list) and rows[0] is rows[1]


def _same(answer: Answer, found: dict[Queens, int]) -> bool:
    """Whether it gave just the solutions that it found, perhaps turned over."""
    given = answer.count if answer.count is not None else len(set(answer.boards))
    return given == len(found) and all(map(is_solved, answer.boards)) and not answer.blanks


def _in_view(moments: Sequence[Moment]) -> Variables:
    """The variables of the last few lines, so that those of a helper that tests a square count."""
    variables: Variables = {}
    for moment in moments:
        variables |= moment.variables
    return variables
