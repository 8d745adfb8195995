"""Holding an answer against the task. The first rule that has something to say decides."""

from collections import Counter
from functools import cache

from msgspec.structs import replace

from queens_tui.compute.jobs import solutions
from queens_tui.engine.board import Board, Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.totals import total_solutions
from queens_tui.helpers.text import listed, plural
from queens_tui.programs.deciding.evidence import End, Evidence
from queens_tui.programs.deciding.habits import Habits, gives_classes
from queens_tui.programs.plan import Fault, Form, Sizing, Task
from queens_tui.programs.verdicts import Finding, Verdict

_RIGHT = Finding(Verdict.RIGHT)
_NO_ANSWER = "it gave no answer: it returned and printed no board and no count"
_MOST_REPEATS = 3
"""A solution may be shown as it is found, in a list of all, and once more at the end."""
_MOST_SEARCHES = 10
_SEVERAL = ", perhaps from several searches for one"
_ASKED = {"one": "one solution", "all": "all the solutions", "count": "the number of solutions"}


class Answered:
    """One run's answer, beside the truth."""

    def __init__(self, task: Task, run: Evidence, habits: Habits) -> None:
        self._task, self._run, self._habits = task, run, habits
        self._answer, self._n, self._random = run.answer, run.n, run.uses_random
        self._found = len(run.answer.solutions)
        total = total_solutions(run.n) if task.pins is None else _completions(task.pins)
        self._total = total
        may_turn = not task.pins and habits.by_symmetry is not False
        self._may_be_classes = may_turn and gives_classes(run)
        self._count = self._its_count()
        self._truth = f"N = {run.n} has {plural(total, 'solution') if total else 'many'}"
        if task.pins is not None:
            self._truth = f"the pinned queens have {plural(total or 0, 'completion')}"
        elif total == 0:
            self._truth = f"N = {run.n} has no solution"

    @property
    def forms(self) -> tuple[Form, ...]:
        """What it gave, the fullest first."""
        found, counted = self._found, self._count is not None
        given = {
            Form.ALL: (found > 1 and not (self._random or counted)) or 0 < found == self._total,
            Form.COUNT: counted and (self._count == self._total or not found),
            Form.ONE: bool(self._answer.boards) and (found < 2 or self._random),
        }
        return () if self._total == 0 else tuple(form for form in given if given[form])

    def finding(self) -> Finding:
        """A text that can be read in two ways must be right in both."""
        first = next(filter(None, (rule(self) for rule in _RULES)), _RIGHT)
        if self._answer.alternative is None:
            return first
        other = replace(self._run, answer=self._answer.alternative)
        second = Answered(self._task, other, self._habits).finding()
        if (first.verdict is Verdict.RIGHT) == (second.verdict is Verdict.RIGHT):
            return first
        two = f"what can be read in two ways. In one, {first.problem or second.problem}"
        return _RIGHT if self._n == 1 else self._doubt(two)  # A lone 0 is a board and a count.

    def _its_count(self) -> int | None:
        """A number that is not called the total can clear a program, but convicts it only alone."""
        answer, total = self._answer, self._total
        if answer.totals:
            return answer.totals[-1]
        may_count_steps = self._random and (answer.boards or answer.has_words)
        wants_count = self._task.expect is Form.COUNT
        if (answer.says_none and total) or (may_count_steps and not wants_count):
            return None
        is_named = total == answer.last_total
        # Among many numbers that could not be read as boards, the total is there by chance.
        if total in answer.numbers and (answer.boards or not answer.unread or is_named):
            return total
        has_more = answer.boards or answer.malformed or answer.unread or answer.says_none
        is_unclear = has_more or (total == 0 and answer.has_words)
        is_alone = len(answer.numbers) == 1 and not is_unclear
        return answer.numbers[0] if is_alone else None

    def wrong_type(self) -> Finding | None:
        return Finding(Verdict.WRONG, self._run.type_fault) if self._run.type_fault else None

    def other_size(self) -> Finding | None:
        if self._n < 0 and not self._answer.is_empty:
            return Finding(Verdict.UNSURE, "it has no N that can be set, and its answer shows none")
        if not self._run.other_n:
            return None
        its_answer = f"its answer is for N = {self._run.other_n}"
        if self._run.sizing is Sizing.CONSTANT:
            return Finding(Verdict.SKIPPED, f"its N could not be set: {its_answer}")
        return Finding(Verdict.UNSURE, f"it was given {self._n}, but {its_answer}")

    def nothing(self) -> Finding | None:
        run, answer = self._run, self._answer
        if answer.boards or answer.malformed or self._count is not None:
            return None
        if answer.says_none:
            return self._no_solution()
        if self._total == 0:
            # To give nothing is right here, unless it is only that the program did not get to run.
            untried = (guess for guess in run.guesses if not guess.retry)
            may_be_ours = any(guess.explains is Fault.ANY for guess in untried)
            is_plain = self._random or not answer.numbers
            is_right = is_plain and (self._habits.shows_answers or not may_be_ours)
            return _RIGHT if is_right else self._doubt("nothing that plainly says there is none")
        if run.end is End.EXITED and not answer.unread:
            return Finding(Verdict.ERROR, run.problem)
        if not (answer.has_words or answer.numbers or answer.unread):
            if self._random and not run.trace.solutions:
                return _gave_up("it gave up, and returned None")
            return Finding(Verdict.ERROR, _NO_ANSWER, Fault.ABSENCE)
        is_unread = answer.unread or (self._n == 1 and 0 in answer.numbers)  # That is a board.
        if is_unread or self._random or not (answer.numbers or self._habits.shows_answers):
            return self._doubt("no board or count that could be read")
        if self._may_be_classes:
            return self._only_classes()
        numbers = f", only {listed(map(str, answer.numbers), 'and')}" if answer.numbers else ""
        return self._wrong(f"no board{numbers}, but {self._truth}", Fault.ABSENCE)

    def stopped_short(self) -> Finding | None:
        """A local search that shows the board on which it got stuck, and claims nothing for it."""
        answer = self._answer
        if self._found or answer.listed or not answer.boards or NOWHERE in answer.boards[-1]:
            return None
        last = answer.boards[-1]
        left = plural(Board.of(last).attacks, "attack")
        says_so = answer.says_none and len(set(last)) > 1 and (self._random or not answer.claimed)
        if answer.admits_attacks or says_so:
            return _gave_up(f"it gave up with {left} left", last) if self._total != 0 else _RIGHT
        if answer.claimed or answer.verb != "printed" or not self._random:
            return None
        ended = f"a board with {left}, and did not say that it had failed"
        return _gave_up(f"it printed {ended}", last) if self._total != 0 else self._doubt(ended)

    def zero_and_statistics(self) -> Finding | None:
        """Two or three lines of one number are all that a board of N = 2 or 3 takes."""
        answer = self._answer
        if self._total == 0 and answer.opens_with_zero and (answer.boards or answer.malformed):
            return self._either("0 and more numbers, which may be a count or a board")
        return None

    def table(self) -> Finding | None:
        """N lines of N numbers may be one board in a code of its own, and not N false ones."""
        answer = self._answer
        lines = len(answer.malformed) + len(answer.unsolved)
        if answer.verb != "printed" or self._found or self._count is not None:
            return None
        if answer.claimed or self._n < 4 or lines not in (self._n, 2 * self._n):
            return None
        return self._doubt("a table of numbers that could not be read as a board")

    def malformed(self) -> Finding | None:
        answer, count = self._answer, self._count or 0
        if not answer.malformed or answer.shows_steps or (answer.says_none and not self._found):
            return None
        # More of them than it counts are the notes of a search, and not its answers.
        are_counted = self._found < count and len(answer.malformed) <= count
        are_alone = not answer.boards and self._count != self._total and not count
        are_answers = (are_counted or are_alone) and not (self._random or answer.other_sizes)
        # One square can be drawn in too many ways.
        is_sure = answer.is_plain and ((are_answers and self._n > 1) or answer.verb == "returned")
        what = f"what is no answer: {answer.malformed[0]}"
        return self._wrong(what) if is_sure else self._doubt(what)

    def not_solutions(self) -> Finding | None:
        answer, unsolved, queens = self._answer, self._answer.unsolved, self._run.false_board
        if answer.says_none and not (self._found or answer.claimed):
            return self._no_solution() if self._count is None else None
        if queens is None or answer.shows_its_way(self._random, self._count):
            return None
        unfinished = sum(NOWHERE in board for board in unsolved)
        if self._found and 2 * unfinished > len(unsolved) > self._n**2:
            return self._doubt("its steps, and its answers cannot be told from them")
        # To a local search, any full board may be a "solution".
        if self._found and self._random and not (answer.claimed and answer.ends_falsely):
            return self._doubt("solutions and other boards, which may be runs that failed")
        if self._may_be_examples:
            return None
        is_all_there = self._count == self._total == self._found
        if is_all_there and answer.verb == "printed" and not answer.claimed:
            return self._either("the true answer, and also a board that is no solution")
        if NOWHERE in queens:
            placed = plural(self._n - queens.count(NOWHERE), "queen")
            return self._wrong(f"a board with only {placed}")
        attacks = plural(Board.of(queens).attacks, "attack")
        wrong = self._wrong(f"a board that still has {attacks}{self._run.trace.clash}")
        return replace(wrong, attacked=queens, stopped_short=not (self._found or answer.listed))

    @property
    def _may_be_examples(self) -> bool:
        labels, known = self._answer.false_labels, self._habits.true_labels
        has_answer = self._found or self._total == 0
        return bool(labels and known and has_answer) and labels.isdisjoint(known)

    def examples(self) -> Finding | None:
        """Words that we do not know may say that a board is not meant as an answer."""
        if not self._may_be_examples or self._answer.shows_its_way(self._random, self._count):
            return None
        if self._answer.says_none and not self._found:
            return None
        return self._either("a board that is no solution, perhaps only as an example")

    def bad_solutions(self) -> Finding | None:
        answer, pins = self._answer, self._task.pins or ()
        for board in answer.solutions if pins else ():
            if any(pin not in (NOWHERE, col) for pin, col in zip(pins, board, strict=True)):
                return self._wrong("a solution without the pinned queens")
        given = Counter(board for board in answer.boards if board in answer.solutions)
        repeats = max(given.values(), default=0)
        if repeats > 1 and (answer.listed or (repeats > _MOST_REPEATS and not self._random)):
            same = f"the same solution {repeats:,} times"
            is_open = self._may_search_again and repeats <= _MOST_SEARCHES
            return self._doubt(same + _SEVERAL) if is_open else self._wrong(same)
        if self._found and answer.retracts and not self._random:
            return self._doubt("a solution, and then said that there is none")
        return None

    def false_count(self) -> Finding | None:
        count, found, task = self._count, self._found, self._task
        if count is None or count == self._total:
            return None
        if self._total is None and not found:
            unknown = f"it gave a count, and nobody knows it for N = {self._n}"
            return Finding(Verdict.SKIPPED, unknown)
        if self._total in self._answer.totals:
            return self._doubt(f"several totals, of which the last is {count:,}")
        if self._total == self._answer.last_number and not found and self._n > 1:
            return self._either(f"a count of {count:,}, and then the true one")
        if self._random and not found and task.expect in (None, Form.ONE):
            may_be_steps = f"{count:,} and no board. That may count runs or steps"
            return self._no_solution() if self._answer.totals == [0] else self._doubt(may_be_steps)
        if count == found and (self._random or found == 1):
            # That is true of what it found, though it may be meant as the total.
            is_enough = task.expect or task.method or (self._random and found == 1)
            return None if is_enough else self._doubt(f"a count of {count:,}, but {self._truth}")
        if self._may_be_classes and count == total_solutions(self._n, by_class=True):
            return self._only_classes()
        return self._wrong(f"a count of {count:,}, but {self._truth}")

    def too_few(self) -> Finding | None:
        answer, found, total = self._answer, self._found, self._total
        if not found:
            is_silent = self._count is None and not self._may_be_examples
            may_be_misread = answer.malformed and not (answer.is_plain or answer.says_none)
            if is_silent and may_be_misread and total != 0:
                return self._doubt(f"what is no answer: {answer.malformed[0]}")
            return self._no_solution() if is_silent else None
        if found == total or (self._count == total and not answer.listed):
            return None  # To give the total and the first few is no fault.
        if self._may_be_classes and self._habits.lists:
            return self._only_classes()
        if (found == 1 and not self._habits.lists) or (self._random and not answer.listed):
            return None
        some = f"{found:,} of the {f'{total:,}' if total else 'many'} solutions"
        if self._random or answer.unread:
            return self._doubt(f"{some}, and may have more to give")
        if self._habits.lists_some and self._task.expect is not Form.ALL:
            return self._doubt(f"{some}, perhaps on purpose")
        if self._may_search_again:
            return self._doubt(some + _SEVERAL)
        return self._wrong(some, Fault.ABSENCE)

    @property
    def _may_search_again(self) -> bool:
        """Whether neither it nor the task says that its true solutions are meant as all of them."""
        is_meant_as_all = self._count is not None or self._task.expect in (Form.ALL, Form.COUNT)
        return self._habits.prints_few and not is_meant_as_all

    def stray_number(self) -> Finding | None:
        """A false total may stand beside words that we do not know. A count of steps is larger."""
        found, numbers = self._found, set(self._answer.numbers)
        if not found or self._random or self._count is not None:
            return None
        for number in numbers - {self._n, total_solutions(self._n, by_class=True), 1}:
            what = f"the number {number:,}, which may be a count: {self._truth}"
            if found > 1 and number <= 2 * found:
                return self._doubt(what)
            if number == self._answer.last_total and number <= 2 * (self._total or 0):
                return self._either(what)
        return None

    def last_word(self) -> Finding | None:
        """A true answer may be a note, such as what it expects, and a later one the real answer."""
        answer = self._answer
        has_steps = answer.shows_steps or len(answer.unsolved) > 2 * len(answer.boards)
        if answer.ends_falsely and self._found and not (self._random or has_steps):
            return self._either("a solution, and also a last board that is none")
        is_borne_out = answer.totals or (self._habits.finds_all and not self._habits.has_bug)
        last = answer.last_total if is_borne_out else answer.last_number
        if self._count is None or last is None or self._found or self._random:
            return None
        if last in (self._count, self._n, total_solutions(self._n, by_class=True)):
            return None
        return self._either(f"the true count, and then {last:,}, which may be its answer")

    def not_as_asked(self) -> Finding | None:
        expect, forms = self._task.expect, self.forms
        if expect is None or not forms or expect in forms:
            return None
        is_lone_one = self._n == 1 and expect is not Form.COUNT and not self._answer.totals
        if is_lone_one and self._habits.gives_boards:
            return None  # Its 1 is the queen's square.
        problem = f"{_ASKED[forms[0]]}, but the task was to give {_ASKED[expect]}"
        if self._answer.unread and expect is not Form.ONE:
            return self._doubt(f"{problem}. Some of it could not be read")
        return self._wrong(problem, Fault.ABSENCE)

    def _only_classes(self) -> Finding:
        if self._habits.by_symmetry and self._task.expect is None:
            return _RIGHT
        classes = "it may give only the solutions that differ under rotation and reflection"
        is_open = self._habits.by_symmetry is None
        return Finding(Verdict.UNSURE, f"{classes}: {self._truth} in all", needs_trace=is_open)

    def _no_solution(self) -> Finding:
        if self._total == 0:
            return _RIGHT
        if self._random and not (self._habits.has_bug or self._run.trace.solutions):
            return _gave_up(f"it gave up, and {self._answer.verb} no solution")
        wrong = self._wrong(f"no solution, but {self._truth}")
        return replace(wrong, stopped_short=not self._habits.has_bug)

    def _wrong(self, what: str, fault: Fault = Fault.OTHER) -> Finding:
        return Finding(Verdict.WRONG, f"it {self._answer.verb} {what}", fault)

    def _doubt(self, what: str) -> Finding:
        """What an answer leaves open is settled by a step that is seen to be a bug."""
        return self._wrong(what, Fault.ABSENCE) if self._habits.has_bug else self._either(what)

    def _either(self, what: str) -> Finding:
        """No step counts against a program whose answer may be the true one that it gave."""
        return replace(self._wrong(what, Fault.ABSENCE), verdict=Verdict.UNSURE, needs_trace=True)


_RULES = (
    Answered.wrong_type,
    Answered.other_size,
    Answered.nothing,
    Answered.stopped_short,
    Answered.zero_and_statistics,
    Answered.table,
    Answered.malformed,
    Answered.not_solutions,
    Answered.bad_solutions,
    Answered.false_count,
    Answered.too_few,
    Answered.stray_number,
    Answered.not_as_asked,
    Answered.examples,
    Answered.last_word,
)


def _gave_up(problem: str, board: Queens | None = None) -> Finding:
    return Finding(Verdict.GAVE_UP, problem, Fault.ABSENCE, board, stopped_short=True)


@cache
def _completions(pins: Queens) -> int:
    return sum(1 for _ in solutions(len(pins), pins))
