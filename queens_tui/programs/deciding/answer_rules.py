"""Holding an answer against the task. The first rule that has something to say decides."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.board import Board, Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.runs.job import solutions
from queens_tui.engine.symmetry import covers_by_symmetry
from queens_tui.engine.totals import total_solutions
from queens_tui.programs.deciding.evidence import End, Evidence
from queens_tui.programs.launch import Fault, Form, Sizing, Task
from queens_tui.programs.verdicts import Finding, Verdict
from queens_tui.text import listed, plural

_RIGHT = Finding(Verdict.RIGHT)
_NO_ANSWER = "it gave no answer: it returned and printed no board and no count"
_MOST_REPEATS = 3
"""A solution may be shown as it is found, in a list of all, and once more at the end."""
_ASKED = {
    Form.ONE: "one solution",
    Form.ALL: "all the solutions",
    Form.COUNT: "the number of solutions",
}


class Habits(NamedTuple):
    """What a program's runs show together, and no one of them can."""

    shows_answers: bool
    """Its way of writing an answer has been read."""
    lists_at: int | None
    """A size at which it gives several solutions."""
    may_list_some: bool
    """Whenever it gives too few, that may be on purpose: the first three, say, or one half."""
    by_symmetry: bool | None
    """Whether it leaves out rotations and reflections. Small sizes cannot tell."""
    has_bug: bool
    starts_again: bool

    @classmethod
    def of(cls, runs: Sequence[Evidence]) -> "Habits":
        plain = [run for run in runs if run.n > 3 and not (run.uses_random or run.problem)]
        traces = [run.trace for run in runs if run.trace]
        by_symmetry: bool | None = None
        if not all(map(_gives_classes, plain)):
            by_symmetry = False
        elif any(run.n > 6 and (len(plain) > 1 or run.answer.solutions) for run in plain):
            by_symmetry = True
        elif any(run.trace and run.trace.solutions == 1 for run in plain if run.n > 4):
            by_symmetry = False  # It counts 1 because it stops at its first.
        listing = [run for run in plain if len(run.answer.solutions) > 1]
        some = [run for run in listing if len(run.answer.solutions) != total_solutions(run.n)]
        return cls(
            any(run.answer.solutions or run.answer.totals for run in runs),
            listing[0].n if listing else None,
            bool(some) and all(map(_looks_chosen, some)),
            by_symmetry,
            any(trace.proves_bug for trace in traces),
            any(trace.starts_again for trace in traces),
        )


def _looks_chosen(run: Evidence) -> bool:
    return run.answer.is_round or covers_by_symmetry(run.answer.solutions, run.n)


def _gives_classes(run: Evidence) -> bool:
    answer, classes = run.answer, total_solutions(run.n, by_class=True)
    if len(answer.solutions) == classes:
        return covers_by_symmetry(answer.solutions, run.n)
    return classes in answer.totals + answer.numbers


class Answered:
    """One run's answer, beside the truth."""

    def __init__(self, task: Task, run: Evidence, habits: Habits) -> None:
        self._task, self._run, self._habits = task, run, habits
        self._answer, self._n, self._random = run.answer, run.n, run.uses_random
        self._found = len(run.answer.solutions)
        self._total = total_solutions(run.n) if task.pins is None else _completions(task.pins)
        self._by_symmetry = task.pins is None and habits.by_symmetry is not False
        self._count = self._its_count()
        self._truth = (
            f"N = {run.n} has {plural(self._total, 'solution') if self._total else 'many'}"
        )
        if task.pins is not None:
            self._truth = f"the pinned queens have {plural(self._total or 0, 'completion')}"
        elif self._total == 0:
            self._truth = f"N = {run.n} has no solution"

    @property
    def forms(self) -> tuple[Form, ...]:
        """What it gave, the fullest first."""
        found, counted = self._found, self._count is not None
        given = {
            Form.ALL: (found > 1 and not (self._random or counted)) or 0 < found == self._total,
            Form.COUNT: counted and (self._count == self._total or not found),
            Form.ONE: found == 1
            or (found > 1 and self._random)
            or bool(self._answer.boards and not found),
        }
        return () if self._total == 0 else tuple(form for form in given if given[form])

    def finding(self) -> Finding:
        """A text that can be read in two ways must be right in both."""
        first = self._first_finding()
        if self._answer.alternative is None:
            return first
        other = replace(self._run, answer=self._answer.alternative)
        second = Answered(self._task, other, self._habits).finding()
        if (first.verdict is Verdict.RIGHT) == (second.verdict is Verdict.RIGHT):
            return first
        if self._n == 1:  # A lone 0 or 1 is both a board and a count.
            return _RIGHT
        two = "its answer can be read in two ways, and only one of them is right"
        return self._doubt(f"{two}. In the other, {first.problem or second.problem}")

    def _first_finding(self) -> Finding:
        rules = (
            self._other_size,
            self._nothing,
            self._stopped_short,
            self._malformed,
            self._not_solutions,
            self._repeats,
            self._false_count,
            self._too_few,
            self._stray_number,
            self._not_as_asked,
        )
        return next(filter(None, (rule() for rule in rules)), _RIGHT)

    def _its_count(self) -> int | None:
        """A number with no word for solutions can bear a program out, but convicts it only alone."""
        answer = self._answer
        if answer.totals:
            return answer.totals[-1]
        if answer.says_none and self._total:
            return None
        # Among many numbers that could not be read as boards, the total is there by chance.
        stands_out = bool(answer.boards) or not answer.unread
        may_count_steps = self._random and (answer.boards or answer.has_words)
        if (
            self._total in answer.numbers
            and stands_out
            and (self._task.expect is Form.COUNT or not may_count_steps)
        ):
            return self._total
        is_alone = len(answer.numbers) == 1 and not (answer.boards or answer.malformed)
        is_all = is_alone and not (answer.says_none or answer.unread or may_count_steps)
        return answer.numbers[0] if is_all and (self._total != 0 or not answer.has_words) else None

    def _other_size(self) -> Finding | None:
        other = self._run.other_n
        if not (self._n or self._answer.is_empty):
            return Finding(Verdict.UNSURE, "it has no N that can be set, and its answer shows none")
        if other and self._run.sizing is Sizing.CONSTANT:
            return Finding(
                Verdict.SKIPPED, f"its N could not be set: its answer is for N = {other}"
            )
        if other:
            return Finding(
                Verdict.UNSURE, f"it was given {self._n}, but its answer is for N = {other}"
            )
        return None

    def _nothing(self) -> Finding | None:
        run, answer = self._run, self._answer
        if answer.boards or answer.malformed or self._count is not None:
            return None
        if self._total == 0:
            return self._rightly_nothing()
        if answer.says_none:
            return self._no_solution()
        if run.end is End.EXITED:
            return Finding(Verdict.ERROR, run.problem)
        if not (answer.has_words or answer.numbers or answer.unread):
            if self._random and not (run.trace and run.trace.solutions):
                return self._gave_up("it gave up, and returned None")
            return Finding(Verdict.ERROR, _NO_ANSWER, Fault.ABSENCE)
        unreadable = "no board or count could be read in its answer"
        if answer.unread or self._random:
            return self._doubt(unreadable)
        if answer.numbers and self._total:
            if self._by_symmetry and _gives_classes(run):
                return self._symmetric()
            numbers = listed([f"{number:,}" for number in answer.numbers], "and")
            return self._wrong(f"only {numbers}, but {self._truth}", Fault.ABSENCE)
        if self._habits.shows_answers:
            return self._wrong(f"no board and no count, but {self._truth}", Fault.ABSENCE)
        return self._doubt(unreadable)

    def _rightly_nothing(self) -> Finding:
        """To give nothing is right here, unless it is only that the program did not get to run."""
        may_be_ours = any(
            not guess.retry and guess.explains is Fault.ANY for guess in self._run.guesses
        )
        if self._answer.says_none or self._habits.shows_answers or not may_be_ours:
            if self._answer.says_none or not self._answer.numbers or self._random:
                return _RIGHT
        return self._doubt(
            self._run.problem or "it is not plain whether it says that there is none"
        )

    def _stopped_short(self) -> Finding | None:
        """A local search that shows the board on which it got stuck, and does not call it solved."""
        answer = self._answer
        if self._found or answer.listed or not answer.boards or NOWHERE in answer.boards[-1]:
            return None
        says_so = answer.says_none and len(set(answer.boards[-1])) > 1
        admits = answer.admits_attacks or (says_so and (self._random or not answer.claimed))
        left = plural(Board.of(answer.boards[-1]).attacks, "attack")
        if admits and self._total == 0:
            return _RIGHT
        if admits:
            return self._gave_up(f"it gave up with {left} left", answer.boards[-1])
        if not self._random or answer.claimed or answer.verb != "printed":
            return None
        ended = f"it ended with {left} left, and did not say whether that is a solution"
        return self._doubt(ended) if self._total == 0 else self._gave_up(ended, answer.boards[-1])

    def _malformed(self) -> Finding | None:
        answer, count = self._answer, self._count or 0
        if not answer.malformed or answer.shows_steps or (answer.says_none and not self._found):
            return None
        what = f"what is no answer: {answer.malformed[0]}"
        # More of them than it counts are the notes of a search, and not its answers.
        are_counted = self._found < count and len(answer.malformed) <= count
        are_all_of_it = not answer.boards and self._count != self._total
        if answer.is_plain and (answer.verb == "returned" or are_counted or are_all_of_it):
            if answer.verb == "returned" or not self._random:
                return self._wrong(what)
        return self._doubt(f"it {answer.verb} {what}")

    def _not_solutions(self) -> Finding | None:
        answer, unsolved = self._answer, self._answer.unsolved
        if answer.says_none and not (self._found or answer.claimed):
            return self._no_solution() if self._total and self._count is None else None
        if not unsolved or self._are_steps():
            return None
        queens = unsolved[-1] if self._random and not answer.listed else unsolved[0]
        queens = next(iter(answer.claimed), queens)
        unfinished = sum(NOWHERE in board for board in unsolved)
        if self._found and 2 * unfinished > len(unsolved) > self._n**2:
            return self._doubt("it printed its steps, and its answers cannot be told from them")
        if self._found and self._random and not answer.claimed:
            return self._doubt(
                f"it {answer.verb} solutions and other boards, which may be runs that failed"
            )
        if NOWHERE in queens:
            return self._wrong(
                f"a board with only {plural(self._n - queens.count(NOWHERE), 'queen')}"
            )
        trace = self._run.trace
        clash = f": the queens {trace.clash}" if trace and trace.attacked == queens else ""
        attacks = plural(Board.of(queens).attacks, "attack")
        wrong = self._wrong(f"a board that still has {attacks}{clash}")
        return replace(wrong, attacked=queens, stopped_short=not (self._found or answer.listed))

    def _are_steps(self) -> bool:
        """Whether the boards that are no solutions are those that a search showed as it went."""
        answer, found = self._answer, self._answer.solutions
        if answer.verb == "returned" or not (found or answer.shows_steps):
            return False
        if any(NOWHERE not in board for board in answer.claimed) and not answer.shows_steps:
            return False
        if found.issuperset(answer.boards) and len(answer.unsolved) > 2 * len(answer.boards):
            return True  # Its steps are written in one way, and its answers in another.
        if answer.shows_steps and found.issuperset(b for b in answer.boards if NOWHERE not in b):
            return True
        if found.union(answer.disowned).issuperset(answer.boards) and answer.disowned:
            return True  # An experiment, in which some runs fail.
        signs = len(found) == 1, answer.boards[-1] in found, self._random
        return sum(signs) >= 2 or len(found) == self._count

    def _repeats(self) -> Finding | None:
        answer, pins = self._answer, self._task.pins or ()
        for board in answer.solutions if pins else ():
            if any(pin not in (NOWHERE, col) for pin, col in zip(pins, board, strict=True)):
                return self._wrong("a solution without the pinned queens")
        given = Counter(board for board in answer.boards if board in answer.solutions)
        repeats = max(given.values(), default=0)
        if repeats > 1 and (answer.listed or (repeats > _MOST_REPEATS and not self._random)):
            return self._wrong(f"the same solution {repeats:,} times")
        if self._found and answer.retracts and not self._random:
            return self._doubt(f"it {answer.verb} a solution, and then said that there is none")
        return None

    def _false_count(self) -> Finding | None:
        answer, count, found = self._answer, self._count, self._found
        if count is None or count == self._total:
            return None
        if self._total is None and not found:
            unknown = f"it {answer.verb} a count, and nobody knows the count for N = {self._n}"
            return Finding(Verdict.SKIPPED, unknown)
        if self._total in answer.totals:
            return self._doubt(f"it {answer.verb} several totals, of which the last is {count:,}")
        if self._random and not found and self._task.expect in (None, Form.ONE):
            if answer.totals == [0]:
                return self._no_solution()
            return self._doubt(
                f"it {answer.verb} {count:,} and no board. It may count runs or steps"
            )
        if count == found and (self._random or found == 1):
            # That is true of what it found, though it may be meant as the total.
            if self._task.expect is not None or (self._random and found == 1):
                return None
            return self._doubt(
                f"it {answer.verb} {plural(found, 'solution')}, and says so: {self._truth}"
            )
        if self._by_symmetry and count == total_solutions(self._n, by_class=True):
            return self._symmetric()
        return self._wrong(f"a count of {count:,}, but {self._truth}")

    def _too_few(self) -> Finding | None:
        answer, found, total, lists_at = (
            self._answer,
            self._found,
            self._total,
            self._habits.lists_at,
        )
        if not found:
            return self._no_solution() if self._count is None and total != 0 else None
        if found == total or (self._count == total and not answer.listed):
            return None  # To give the total and the first few is no fault.
        if self._by_symmetry and _gives_classes(self._run) and (found > 1 or lists_at):
            return self._symmetric()
        if (found == 1 and not lists_at) or (self._random and (found == 1 or not answer.listed)):
            return None
        some = f"{found:,} of the {f'{total:,}' if total else 'many'} solutions"
        if self._random or answer.unread:
            return self._doubt(
                f"it {answer.verb} {some}, {'found at random' if self._random else 'and more that could not be read'}"
            )
        if self._habits.may_list_some and self._task.expect is not Form.ALL:
            return self._doubt(f"it {answer.verb} {some}, perhaps on purpose")
        more = f", though it gave several at N = {lists_at}" if found == 1 else ""
        return self._wrong(some + more, Fault.ABSENCE)

    def _stray_number(self) -> Finding | None:
        """A false total may stand beside words that we do not know. A count of steps is larger."""
        found, total = self._found, self._total or 0
        numbers = Counter(self._answer.numbers)
        if self._random or self._count is not None or not found or self._task.expect is Form.ONE:
            return None
        for first in 0, 1:
            if found > 1 and all(numbers[place] for place in range(first, first + found)):
                numbers -= Counter(range(first, first + found))  # They number its boards.
                break
        classes = total_solutions(self._n, by_class=True)
        for number in numbers.keys() - {self._n, classes, 1}:
            if found > 1 and number <= 2 * total:
                return self._doubt(
                    f"it {self._answer.verb} {number:,}, which may be a count: {self._truth}"
                )
        return None

    def _not_as_asked(self) -> Finding | None:
        expect, forms = self._task.expect, self.forms
        if expect is None or not forms or expect in forms:
            return None
        problem = f"{_ASKED[forms[0]]}, but the task was to give {_ASKED[expect]}"
        if self._answer.unread and expect is not Form.ONE:
            return self._doubt(f"it {self._answer.verb} {problem}. Some of it could not be read")
        return self._wrong(problem, Fault.ABSENCE)

    def _symmetric(self) -> Finding:
        if self._habits.by_symmetry and self._task.expect is None:
            return _RIGHT
        classes = "only the solutions that differ under rotation and reflection"
        return Finding(
            Verdict.UNSURE,
            f"it may give {classes}: {self._truth} in all",
            needs_trace=not self._habits.by_symmetry,
        )

    def _no_solution(self) -> Finding:
        verb, trace = self._answer.verb, self._run.trace
        if self._random and not (self._habits.has_bug or (trace and trace.solutions)):
            return self._gave_up(f"it gave up, and {verb} no solution")
        wrong = self._wrong(f"no solution, but {self._truth}")
        return replace(wrong, stopped_short=not self._habits.has_bug)

    def _gave_up(self, problem: str, board: Queens | None = None) -> Finding:
        return Finding(Verdict.GAVE_UP, problem, Fault.ABSENCE, board, stopped_short=True)

    def _wrong(self, what: str, fault: Fault = Fault.OTHER) -> Finding:
        return Finding(Verdict.WRONG, f"it {self._answer.verb} {what}", fault)

    def _doubt(self, problem: str) -> Finding:
        """What an answer leaves open is settled by a step that is seen to be a bug."""
        if self._habits.has_bug:
            return Finding(Verdict.WRONG, problem)
        return Finding(Verdict.UNSURE, problem, Fault.ABSENCE, needs_trace=True)


@cache
def _completions(pins: Queens) -> int:
    return sum(1 for _ in solutions(len(pins), pins))
