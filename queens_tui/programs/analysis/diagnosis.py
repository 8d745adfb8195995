"""Finding the first step at which a program went wrong."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.board import Board, Queens, Square
from queens_tui.engine.events import NOWHERE, Event, Place, Reject, Remove
from queens_tui.engine.phrases import Names
from queens_tui.engine.runs.job import solutions
from queens_tui.engine.symmetry import covers_by_symmetry
from queens_tui.programs.analysis.candidates import Candidate
from queens_tui.programs.analysis.follower import Follower
from queens_tui.programs.analysis.layouts import Matrix
from queens_tui.programs.analysis.leftovers import Leftover, Placement, Removal, find_leftover
from queens_tui.programs.analysis.records import Record, Variables
from queens_tui.programs.deciding.answer import Answer
from queens_tui.programs.launch import Launch, SharedItems
from queens_tui.programs.reports import Mistake
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.text import plural

_LISTED_UP_TO = 10
"""Beyond this N, a solution that it misses is not traced back to a step."""
_SAMPLES = 12
_MOST_REMOVALS = 100_000


class _Turn(NamedTuple):
    """A step that left a square, or a whole branch, behind."""

    step: int
    line: int
    records: Sequence[Record]


class Diagnosis:
    """Takes notes on a search as it goes, since only its answer shows whether they matter."""

    def __init__(
        self, candidates: Sequence[Candidate], names: Names, launch: Launch | None
    ) -> None:
        """The first candidate is the board that is shown. A trace has none, and no `launch`."""
        self._candidates, self._names = candidates, names
        self._launch = launch
        self._matrices = [
            one for one in candidates if type(one.layout) is Matrix and one.layout.stale
        ]
        self._uncleared: Mistake | None = None
        self._solutions = list(solutions(names.n)) if names.n <= _LISTED_UP_TO else []
        self._promising = {one[:depth] for one in self._solutions for depth in range(names.n + 1)}
        self._entered: set[Queens] = {()}
        self._left: dict[Queens, _Turn] = {}
        self._removals: list[Removal] = []
        self._first_columns: list[int] = []
        self._before_removal = 0
        """How many queens it placed before it first took one back."""
        self._samples: list[Placement] = []
        self._placed_at: dict[int, tuple[int, int]] = {}
        self._ever: set[Square] = set()
        self._last_placement = 0
        self._in_order = True
        self._ignored_attack: Mistake | None = None
        self._attacked_placement: Mistake | None = None
        self._tests_first = False
        """Whether it has refused an attacked square without putting a queen there."""
        self._full_boards = 0
        self._crossed: set[str] = set()
        """The kinds of line along which it has let queens attack, and gone deeper."""

    def note(self, event: Event, records: Sequence[Record], board: Board, step: int) -> None:
        if not isinstance(event, Place | Remove | Reject):
            return
        square, path = (event.row, event.col), (*board.queens[: event.row], event.col)
        if isinstance(event, Place):
            self._in_order &= board.placed == event.row + 1
            if board.attacks:
                self._note_attacks(square, board, step, event.line)
            self._full_boards += board.placed == board.n
            self._placed_at[event.row], self._last_placement = (step, event.line), step
            if records and len(self._first_columns) < 2 * _SAMPLES:
                self._note_unpopped(event.col, records[-1])
            if len(self._samples) < _SAMPLES:
                self._ever.add(square)
                standing = [one for one in board.squares() if one != square]
                if not board.attacks:
                    self._samples.append(
                        Placement(_in_view(records), standing, frozenset(self._ever))
                    )
            if path in self._promising:
                self._entered.add(path)
                self._left.pop(path, None)
            return
        self._tests_first |= isinstance(event, Reject) and event.attacker != NOWHERE
        if isinstance(event, Remove) and len(self._removals) < _MOST_REMOVALS:
            self._removals.append(Removal(step, square))
            if records and len(self._removals) <= _SAMPLES:
                self._note_uncleared(self._removals[-1], records[-1])
        if path in self._promising:
            self._left.setdefault(path, _Turn(step, event.line, tuple(records)))

    def _note_unpopped(self, col: int, record: Record) -> None:
        """A list that holds every column that was ever placed, beyond a backtrack."""
        columns = self._first_columns
        columns.append(col)
        self._before_removal += not self._removals
        for name, snapshot in record.variables.items():
            held = snapshot.value
            if type(held) is not list or len(held) <= self._before_removal or self._uncleared:
                continue
            if any(held == [one + base for one in columns[: len(held)]] for base in (0, 1)):
                self._uncleared = self._still_there(name, self._removals[0])

    def _still_there(self, name: str, removal: Removal) -> Mistake:
        step, square = removal
        sentence = (
            f"It backtracks from {self._names.square(square)}, but `{name}` still holds "
            "the queen there: no line takes her off."
        )
        return Mistake(step, sentence, (square, square), (name, ""), "missed")

    def _note_uncleared(self, removal: Removal, record: Record) -> None:
        for candidate in self._matrices:
            name, square = candidate.variable.name, removal.square
            held = record.variables.get(name)
            if held and not self._uncleared and square in candidate.layout.squares(held.value):
                self._uncleared = self._still_there(name, removal)

    def _note_attacks(self, newest: Square, board: Board, step: int, line: int) -> None:
        """Placing a queen and then testing her is fine, so the newest is noted apart."""
        if not self._attacked_placement and (attackers := board.attackers(*newest)):
            names, attacker = self._names, attackers[0]
            sentence = (
                f"{self._doer(line).capitalize()} puts a queen at {names.square(newest)}, "
                f"though the one at {names.square(attacker)} attacks that square along "
                f"{names.shared_line(newest, attacker)}."
            )
            self._attacked_placement = Mistake(step, sentence, (newest, attacker), kind="attack")
        if board.attacks == board.conflicts(*newest) or len(self._crossed) == 3:
            return
        older = [square for square in board.squares() if square != newest]
        queen = max(older, key=lambda square: self._placed_at[square[0]])
        for other in board.attackers(*queen):
            if other != newest:
                rising = sum(other) == sum(queen)
                self._crossed.add("|" if other[1] == queen[1] else "/" if rising else "\\")
                self._ignored_attack = self._ignored_attack or self._ignoring(queen, other, step)

    def _ignoring(self, queen: Square, attacker: Square, step: int) -> Mistake:
        names, line = self._names, self._doer(self._placed_at[queen[0]][1])
        sentence = (
            f"It goes deeper, though the queen that {line} put at {names.square(queen)} is "
            f"attacked by the one at {names.square(attacker)}, along "
            f"{names.shared_line(queen, attacker)}."
        )
        return Mistake(step, sentence, (queen, attacker), kind="attack")

    def _doer(self, line: int) -> str:
        return self._launch.place(line) if self._launch else "it"

    def certain_mistake(self, found: dict[Queens, int], steps: int) -> Mistake | None:
        """One that is certain, though the search gave no answer."""
        mistakes = [one for one in self._missed(found, steps, True) if one.step < steps]
        if self._ignored_attack and not self._crossed >= {"/", "\\"}:
            mistakes.append(self._ignored_attack)
        elif self._attacked_placement and self._tests_first:
            mistakes.append(self._attacked_placement)
        return min(mistakes, key=lambda mistake: mistake.step, default=None)

    def proves_bug(self, found: dict[Queens, int], steps: int, is_random: bool) -> bool:
        """A random search may turn away from any square, so there only a leftover counts."""
        missed = [one for one in self._missed(found, steps, True) if one.step < steps]
        is_lopsided = len(self._crossed & {"/", "\\"}) == 1 and self._names.n > 4
        in_vain = not (found or is_random)
        return (is_lopsided and len(self._removals) > self._names.n) or any(
            one.stale or in_vain for one in missed
        )

    def conclude(
        self,
        follower: Follower,
        answer: Answer,
        judgement: Judgement,
        shared: Iterable[SharedItems],
    ) -> Mistake | None:
        found, last = follower.solutions, follower.steps
        complaint = judgement.problem if judgement.verdict is Verdict.WRONG else ""
        if judgement.verdict is Verdict.GAVE_UP:
            # A random search may turn away from any square, so only a leftover is a mistake.
            return next((one for one in self._missed(found, last, True) if one.stale), None)
        is_right = judgement.verdict is Verdict.RIGHT and not answer.is_empty
        if is_right and not self._gives_too_few(answer, found):
            return None
        alias = "" if is_right else self._uncopied(found, shared)
        # A program may fill a whole board before it tests either diagonal, but not just one.
        lopsided = len(self._crossed & {"/", "\\"}) == 1 and self._names.n > 3
        counts_them = (
            self._full_boards in answer.totals + answer.numbers and self._full_boards > len(found)
        )
        only_miscounts = len(found) == len(self._solutions) and not (
            judgement.attacked or counts_them
        )
        mistakes = []
        if self._ignored_attack and (lopsided or (complaint and not only_miscounts)):
            mistakes.append(self._ignored_attack)
        elif self._attacked_placement and complaint and (self._tests_first or counts_them):
            mistakes.append(self._attacked_placement)
        if self._last_placement and not (alias and len(found) == 1):
            mistakes += self._missed(found, last, bool(complaint))
        if follower.implies_last and found and judgement.stopped_short:
            mistakes.append(self._refused_last(found))
        if alias:
            mistakes.append(Mistake(min(found.values()), alias, kind="copy"))
        # A board that no test looks at does harm only to the boards that are given.
        if self._uncleared and not mistakes and (answer.is_empty or answer.malformed):
            mistakes.append(self._uncleared)
        if mistakes:
            first = min(mistakes, key=lambda mistake: mistake.step)
            return replace(first, effect=complaint)
        if not complaint:
            return None
        shown = judgement.attacked and follower.as_shown(judgement.attacked)
        pair = follower.board.first_attack() if shown == tuple(follower.board.queens) else None
        sentence = f"It found {plural(len(found), 'solution') if found else 'no solution'}."
        if found and len(found) == len(self._solutions):
            sentence = (
                "Its search finds every solution, so the fault is in what it prints or returns."
            )
        if pair and not self._last_placement:
            sentence = "It stops here, on a board that is not a solution."
        return Mistake(last, sentence, pair or (), effect=complaint)

    def _refused_last(self, found: dict[Queens, int]) -> Mistake:
        """Its last queen was only inferred, and its answer shows that it never took her."""
        solution, step = next(iter(found.items()))
        square = len(solution) - 1, solution[-1]
        sentence = (
            f"It refuses {self._names.square(square)}, which is safe and completes a solution."
        )
        return Mistake(step - 1, sentence, (square,), kind="missed")

    def _gives_too_few(self, answer: Answer, found: dict[Queens, int]) -> bool:
        """A list of one solution is right from a search that stops there, and from no other."""
        went_on = self._last_placement > max(found.values(), default=0)
        return answer.listed and len(answer.boards) == 1 < len(self._solutions) and went_on

    def _stopped_early(self, found: dict[Queens, int]) -> bool:
        return bool(found) and self._last_placement < max(found.values())

    def _missed(self, found: dict[Queens, int], last: int, answer_is_wrong: bool) -> list[Mistake]:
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
        if self._stopped_early(found) and turn.step > max(found.values()) - (not turn.records):
            return []
        return [self._turned_away(turn, path, solution)]

    def _turned_away(self, turn: _Turn, path: Queens, solution: Queens) -> Mistake:
        names, square = self._names, (len(path) - 1, path[-1])
        verb = "refuses" if path in self._left else "has passed over"
        sentence = (
            f"It {verb} {names.square(square)}, which is safe and leads to a solution that it "
            f"never finds: {' '.join(map(names.col_label, solution))}."
        )
        removals = [one for one in self._removals if one.step < turn.step]
        leftover = None
        if self._candidates:
            variables, board = _in_view(turn.records), self._candidates[0]
            leftover = find_leftover(square, variables, removals, self._samples, board)
        if leftover is None:
            return Mistake(turn.step, sentence, (square,), kind="missed")
        gone = leftover.removal.square
        sentence += " " + self._still_holds(leftover, square)
        member = "" if leftover.member is None else str(leftover.member)
        return Mistake(turn.step, sentence, (square, gone), (leftover.name, member), "missed")

    def _still_holds(self, leftover: Leftover, square: Square) -> str:
        names, (step, gone) = self._names, leftover.removal
        holds, queen = f"`{leftover.name}` still holds", f"the queen at {names.square(gone)}"
        if leftover.member is None:
            return f"{holds} {queen}: it backtracked at step {step:,} without taking her off."
        line = names.shared_line(square, gone)
        return (
            f"{holds} {leftover.member}, for {line}, from {queen}, "
            f"which was taken back at step {step:,}."
        )

    def _uncopied(self, found: dict[Queens, int], shared: Iterable[SharedItems]) -> str:
        for items in shared:
            if items.count == len(found):
                board = self._candidates[0].variable.name
                copy = "deep copy" if items.only_rows else "copy"
                return (
                    f"It finds {len(found):,} solutions, but stores `{board}` without a {copy}: "
                    f"all in {items.name} are one board, which it goes on changing."
                )
        return ""


def _in_view(records: Sequence[Record]) -> Variables:
    """The variables of the last few lines, so that those of a helper that tests a square count."""
    variables: Variables = {}
    for record in records:
        variables |= record.variables
    return variables
