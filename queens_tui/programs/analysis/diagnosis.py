"""Finding the first step at which a program went wrong."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.answers.given import Answer
from queens_tui.compute.jobs import solutions
from queens_tui.engine.board import Board, Queens, Square
from queens_tui.engine.events import NOWHERE, Event, Place, Reject, Remove
from queens_tui.engine.phrases import Names
from queens_tui.engine.symmetry import covers_by_symmetry
from queens_tui.helpers.text import plural
from queens_tui.programs.analysis.blame import Blame, direction
from queens_tui.programs.analysis.candidates import Candidate
from queens_tui.programs.analysis.follower import Follower
from queens_tui.programs.analysis.leftovers import Leftovers
from queens_tui.programs.analysis.records import Record
from queens_tui.programs.analysis.tries import TryLoop
from queens_tui.programs.plan import Exit, Plan
from queens_tui.programs.reports import Mistake
from queens_tui.programs.verdicts import Judgement, Verdict

_LISTED_UP_TO = 10
"""Beyond this N, a solution that it misses is not traced back to a step."""
Found = dict[Queens, int]
"""Each solution, with its step."""


class _Turn(NamedTuple):
    """A step that left a square, or a whole branch, behind."""

    step: int
    records: Sequence[Record]
    """Those since the step before."""


class Diagnosis:
    """Takes notes on a search as it goes, since only its answer shows whether they matter."""

    def __init__(
        self, candidates: Sequence[Candidate], names: Names, plan: Plan | None, loop: TryLoop | None
    ) -> None:
        """The first candidate is the board that is shown. A trace has none, and no `plan`."""
        self._loop, self._columns = loop if loop and loop.in_main_file else None, set[int]()
        self._candidates, self._names, self._plan = candidates, names, plan
        self._leftovers, self._blame = Leftovers(candidates, names, plan), Blame(plan)
        self._solutions = list(solutions(names.n)) if names.n <= _LISTED_UP_TO else []
        self._promising = {one[:depth] for one in self._solutions for depth in range(names.n + 1)}
        self._lost_at = names.n
        """The row of the first queen that leads to no solution, and N if there is none."""
        self._entered: set[Queens] = {()}
        self._built_on: set[Queens] = {()}
        self._left: dict[Queens, _Turn] = {}
        self._placed_at: dict[int, int] = {}
        """The line that placed each row's queen."""
        self._lead_up: dict[Square, tuple[int, Sequence[Record]]] = {}
        """The line and the records of the latest placement on each square that was attacked."""
        self._at_solution: Sequence[Record] = ()
        self._last: tuple[Event | None, int] = None, 0
        """The step before, and the number of its record."""
        self._last_placement = self._last_descent = self.full_boards = 0
        self._in_order = True
        self._ignored_attack: Mistake | None = None
        self._attacked_placement: Mistake | None = None
        self._off_board: Mistake | None = None
        self._tests_first = False
        """Whether it has refused an attacked square without putting a queen there."""
        self._crossed: set[str] = set()
        """The directions along which it has let queens attack, and gone deeper."""

    def cares_about(self, board: Board, row: int, col: int) -> bool:
        """Whether the lines that test this square could come into a cause."""
        may_promise = row <= self._lost_at  # This is asked of every square, and is mostly false.
        return self._blame.is_learning or (may_promise and self._is_promising(board, row, col))

    def _is_promising(self, board: Board, row: int, col: int) -> bool:
        return row <= self._lost_at and (*board.queens[:row], col) in self._promising

    def note(self, event: Event, records: Sequence[Record], board: Board, step: int) -> None:
        if not (type(event) is Reject or type(event) is Place or type(event) is Remove):
            return
        (before, number), self._last = self._last, (event, records[-1].number if records else 0)
        self._columns.add(event.col)
        refuses_again = type(event) is type(before) is Reject and self._tests_first
        if refuses_again and event.row > self._lost_at and not self._blame.is_learning:
            return  # Most steps are such: this branch has no solution to miss.
        square = event.row, event.col
        is_promising = self._is_promising(board, event.row, event.col)
        path = (*board.queens[: event.row], event.col) if is_promising else ()
        if is_promising or self._blame.is_learning or board.attacks:
            records = [record for record in records if record.number > number] or records
        # No test has seen the queens of a board that is made whole, such as one to be printed.
        is_whole = type(before) is Place and bool(records) and records[-1].number == number
        if type(before) is Place and event.row > before.row:
            self._last_descent = step
            if records:
                self._blame.note_descent(records[-1].call)
            if event.row <= self._lost_at and self._solutions:
                self._built_on.add(tuple(board.queens[: event.row]))
            if not is_whole:
                self._note_descent((before.row, before.col), square, board, step)
        if type(event) is Place:
            self._note_placement(event, records, board, step)
            if board.attacks and not is_whole:
                self._note_attack(event, records, board, step)
            self._lost_at = board.n if is_promising else min(self._lost_at, event.row)
            if is_promising:
                self._entered.add(path)
                self._left.pop(path, None)
            return
        teaches = self._blame.is_learning and type(before) is Reject and before.row == event.row
        if type(event) is Remove:
            self._leftovers.note_removal(square, step, records)
            if is_promising and event.row == board.n - 1:
                self._at_solution = self._at_solution or records
            self._lost_at = board.n if event.row <= self._lost_at else self._lost_at
        elif type(event) is Reject and event.attacker != NOWHERE:
            self._tests_first = True
            if teaches:
                self._blame.note_refusal(square, board, records)
        if is_promising:
            self._left.setdefault(path, _Turn(step, tuple(records)))

    def _note_placement(
        self, event: Place, records: Sequence[Record], board: Board, step: int
    ) -> None:
        square = event.row, event.col
        if self._in_order and board.placed != event.row + 1:
            self._in_order, self._off_board = False, self._beyond_the_edge(records, board, step)
        self.full_boards += board.placed == board.n
        self._placed_at[event.row], self._last_placement = event.line, step
        self._leftovers.note_placement(square, board, records)

    def _note_attack(
        self, event: Place, records: Sequence[Record], board: Board, step: int
    ) -> None:
        square, names = (event.row, event.col), self._names
        if not self._ignored_attack:
            self._lead_up[square] = event.line, tuple(records)
        if not self._attacked_placement and (others := board.attackers(*square)):
            sentence = (
                f"{self._doer(event.line).capitalize()} puts a queen at {names.square(square)}, "
                f"though the one at {names.square(others[0])} attacks that square along "
                f"{names.shared_line(square, others[0])}."
            )
            self._attacked_placement = Mistake(step, sentence, (square, others[0]), kind="attack")

    def _note_descent(self, queen: Square, newest: Square, board: Board, step: int) -> None:
        """Placing a queen and then testing her is fine, but not going on to the next row."""
        names = self._names
        for other in board.attackers(*queen) if board.attacks and len(self._crossed) < 3 else ():
            if other != newest:
                self._crossed.add(direction(queen, other))
                doer = self._doer(self._placed_at[queen[0]])
                sentence = (
                    f"It goes deeper, though the queen that {doer} put at {names.square(queen)} is "
                    f"attacked by the one at {names.square(other)}, along "
                    f"{names.shared_line(queen, other)}."
                )
                mistake = Mistake(step, sentence, (queen, other), kind="attack")
                self._ignored_attack = self._ignored_attack or mistake

    def _beyond_the_edge(
        self, records: Sequence[Record], board: Board, step: int
    ) -> Mistake | None:
        """A row that seems to have been left out may hold a column that does not exist."""
        if not (records and self._candidates and NOWHERE in board.queens):
            return None
        row, name = board.queens.index(NOWHERE), self._candidates[0].variable.name
        layout, held = self._candidates[0].layout, records[-1].variables.get(name)
        cells = held.value[layout.pad :] if held and isinstance(held.value, list | tuple) else ()
        if tuple(cells[row : row + 1]) != (board.n + layout.base,):
            return None
        names, loops = self._names, [record for record in records if record.loops]
        sentence = (
            f"It builds on a queen that is off the board: `{name}` puts one in {names.row(row)}, "
            f"{names.col(board.n)}, and the last is {names.col(board.n - 1)}."
        )
        line = next((one.shown_line for one in loops if one.call is records[-1].call), NOWHERE)
        loop = f" The loop at {self._doer(line)} goes too far." if line != NOWHERE else ""
        return Mistake(step, sentence + loop, stale=(name, ""), kind="attack", line=line)

    def _doer(self, line: int) -> str:
        return self._plan.place(line) if self._plan else "it"

    def _with_test(self, attack: Mistake) -> Mistake:
        queen, other = attack.squares
        if queen not in self._lead_up:
            return attack
        (line, records), along = self._lead_up[queen], direction(queen, other)
        lines, lit, sentence = self._blame.letting_through(along, line, records)
        unmarked = self._leftovers.not_holding(along, self._blame.names_on(lines), records)
        cause = attack.cause + sentence + unmarked
        return replace(attack, cause=cause, line=lit)

    def certain_mistake(self, found: Found, steps: int) -> Mistake | None:
        """One that is certain, though the search gave no answer."""
        mistakes = [one for one in self._missed(found, steps, True) if one.step < steps]
        if self._ignored_attack and not self._crossed >= {"/", "\\"}:
            mistakes.append(self._with_test(self._ignored_attack))
        elif self._attacked_placement and self._tests_first:
            mistakes.append(self._with_test(self._attacked_placement))
        return min(mistakes, key=lambda mistake: mistake.step, default=None)

    def proves_bug(self, found: Found, steps: int, is_random: bool) -> bool:
        """A random search may turn away from any square, so there only a leftover counts."""
        missed = (one for one in self._missed(found, steps, True) if one.step < steps)
        backtracks = self._leftovers.removals > self._names.n > 4
        in_vain = not (found or is_random)
        is_plain = bool(self._off_board) or (self._is_lopsided and backtracks)
        return is_plain or any(one.stale or in_vain for one in missed)

    @property
    def _is_lopsided(self) -> bool:
        """A program may fill a whole board before it tests either diagonal, but not just one."""
        return len(self._crossed & {"/", "\\"}) == 1 and self._names.n > 3

    def conclude(
        self, follower: Follower, answer: Answer, judgement: Judgement, exited: Exit
    ) -> Mistake | None:
        found, last = follower.solutions, follower.steps
        complaint = judgement.problem if judgement.verdict is Verdict.WRONG else ""
        is_right = judgement.verdict is Verdict.RIGHT and not answer.is_empty
        # A list of one solution is right from a search that stops there, and from no other.
        gives_one = answer.listed and len(answer.boards) == 1 < len(self._solutions)
        is_cleared = is_right and (self._stopped(found) or not gives_one)
        if is_cleared or judgement.verdict is Verdict.GAVE_UP:
            return None
        is_emptied = len(found) == 1 == self._names.n and json.loads(exited.result) == [[]]
        uncopied = None if is_right else self._uncopied(found, exited, is_emptied)
        counts_them = self.full_boards in answer.all_numbers and self.full_boards > len(found)
        finds_all = len(found) == len(self._solutions)
        only_miscounts = finds_all and not (judgement.attacked or counts_them)
        mistakes = [uncopied, self._off_board if complaint else None]
        if self._ignored_attack and (self._is_lopsided or (complaint and not only_miscounts)):
            mistakes.append(self._with_test(self._ignored_attack))
        elif self._attacked_placement and complaint and (self._tests_first or counts_them):
            mistakes.append(self._with_test(self._attacked_placement))
        # If it gave a board that the variable never held, the variable may be misread.
        shown = follower.as_shown(judgement.attacked) if judgement.attacked else None
        is_misread = judgement.attacked and not (shown or found)
        # So it may if it seems to miss solutions, and yet its answer may be the true count.
        is_unsure = judgement.verdict is Verdict.UNSURE
        is_misread = is_misread or (is_unsure and len(self._solutions) in answer.all_numbers)
        if self._last_placement and not (is_misread or (uncopied and len(found) == 1)):
            given = [len(answer.solutions)] if answer.solutions else answer.all_numbers
            gives_too_few = bool(complaint) and len(found) > 1 and len(found) in given
            mistakes += self._missed(found, last, bool(complaint), gives_too_few)
        # A board that no test looks at does harm only to the boards that are given.
        if not any(mistakes) and (answer.is_empty or answer.malformed):
            mistakes.append(self._leftovers.uncleared)
        if first := min(filter(None, mistakes), key=lambda mistake: mistake.step, default=None):
            return replace(first, cause=first.cause + self._blame.skipping_rows(), effect=complaint)
        if not complaint:
            return None
        pair = follower.board.first_attack() if shown == tuple(follower.board.queens) else None
        sentence = f"It found {plural(len(found), 'solution') if found else 'no solution'}."
        # With one row, a queen that is off the board is never built on, and so is not seen.
        if 1 < len(found) == len(self._solutions) == self.full_boards and self._in_order:
            sentence = self._blame.handling(self._at_solution, follower.recent)
        if pair and not (found and self._last_placement):
            sentence = "It stops here, on a board that is not a solution."
        return Mistake(last, sentence + self._blame.skipping_rows(), pair or (), effect=complaint)

    def _stopped(self, found: Found) -> bool:
        """Whether it searched no further after its last solution."""
        return bool(found) and self._last_descent < max(found.values())

    def _missed(
        self, found: Found, last: int, answer_is_wrong: bool, gives_too_few: bool = False
    ) -> list[Mistake]:
        """If it `gives_too_few`, and just what it found, no symmetry or early stop excuses it."""
        missing = [one for one in self._solutions if one not in found]
        excused = len(found) == 1 and self._stopped(found) and not answer_is_wrong
        if not (missing and self._in_order) or excused:
            return []
        if not gives_too_few and covers_by_symmetry(found, self._names.n):
            return []
        turns = []
        for solution in missing:
            depth = next(k for k in range(len(solution) + 1) if solution[:k] not in self._entered)
            path = solution[:depth]
            turn = self._left.get(path) or self._left.get(path[:-1])
            turns.append((turn or _Turn(last, ()), path, solution))
        turn, path, solution = min(turns, key=lambda one: one[0].step)
        is_late = self._stopped(found) and turn.step > max(found.values()) - (not turn.records)
        return [] if is_late and not gives_too_few else [self._turned_away(turn, path, solution)]

    def _turned_away(self, turn: _Turn, path: Queens, solution: Queens) -> Mistake:
        names, square, refuses = self._names, (len(path) - 1, path[-1]), path in self._left
        sentence = (
            f"It {'refuses' if refuses else 'skips'} {names.square(square)}, which is "
            "safe and leads to a solution that it never finds: "
            f"{' '.join(map(names.col_label, solution))}."
        )
        line, why = NOWHERE, ""
        if refuses:
            line, why = self._blame.refusing(turn.records)
        elif self._loop and square[1] not in self._columns and path[:-1] in self._built_on:
            line = self._loop.line - 1
            used = self._blame.names_on([line]) - {self._loop.variable}
            limits = used.intersection(*(record.variables for record in turn.records[-1:]))
            by = f", which goes by `{min(limits)}`," if turn.records and limits else ""
            why = f" The loop at {self._doer(line)}{by} never reaches {names.col(square[1])}."
        elif path[:-1] not in self._built_on and (ran := self._blame.after_placing(turn.records)):
            why = f" It tries no square of {names.row(square[0])}, and only runs {ran}."
        mistake = Mistake(turn.step, sentence, (square,), kind="missed", line=line)
        explained = self._leftovers.explaining(mistake, path, turn.records)
        return explained or replace(mistake, cause=sentence + why)

    def _uncopied(self, found: Found, exited: Exit, is_emptied: bool) -> Mistake | None:
        """A lone solution has no other to be the same object as, but it can be seen emptied."""
        items = next((items for items in exited.shared_items if items.count == len(found)), None)
        if not (self._plan and (items or is_emptied)):
            return None
        board = self._candidates[0].variable.name
        stores = (at for _, item, at in self._plan.facts.items if item == board.split(".")[-1])
        if (line := next(stores, NOWHERE)) == NOWHERE and not items:
            return None
        copy = "deep copy" if items and items.only_rows else "copy"
        effect = f"all in {items.name} are one board" if items else "that is the one board"
        sentence = (
            f"It finds {plural(len(found), 'solution')}, but "
            f"{'it' if line == NOWHERE else self._doer(line)} stores `{board}` without a "
            f"{copy}: {effect}, which it goes on changing."
        )
        return Mistake(min(found.values()), sentence, kind="copy", line=line)
