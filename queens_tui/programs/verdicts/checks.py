"""Holding an answer against the task. Each check names one thing that can be wrong with it."""

import re
from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from queens_tui.engine.board import Board, Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.engine.symmetry import canonical
from queens_tui.engine.totals import total_solutions
from queens_tui.programs.launch import Exit, Form, Homework, Launch, Request, Sizing
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.programs.verdicts.answer import GivenAnswer, is_solution
from queens_tui.text import plural

NO_ANSWER = "it gave no answer: it returned and printed no board and no count"
_UNCALLED = "nothing calls its search, which needs more than N"
_SYMMETRY = "symmetr", "rotat", "canonical", "fundamental", "mirror", "reflect"
_OTHER_OUTPUT = {"open", "pyplot", "plt", "pygame", "tkinter", "turtle", "fopen", "ofstream"}
_OF_SEVERAL_RUNS = re.compile(r"\b(runs?|trials?|attempts?|restarts?|tries)\b", re.IGNORECASE)
_MOST_REPEATS = 3
"""A solution may be shown as it is found, in a list of all, and once more at the end."""
_ASKED = {
    Form.ONE: "one solution",
    Form.ALL: "all the solutions",
    Form.COUNT: "the number of solutions",
}


def judge_answer(answer: GivenAnswer, n: int, exited: Exit, request: Request) -> Judgement:
    return _Judge(answer, n, exited, request.launch, request.homework).judgement()


class _Judge:
    """Each check gives a judgement if it has something against the answer."""

    def __init__(
        self, answer: GivenAnswer, n: int, exited: Exit, launch: Launch, homework: Homework
    ) -> None:
        self._answer, self._n, self._exited, self._launch = answer, n, exited, launch
        self._homework, self._random = homework, exited.uses_random
        self._local = launch.facts.is_local_search
        self._solutions = set(filter(is_solution, answer.boards))
        self._total = total_solutions(n) if homework.pins is None else _completions(homework.pins)
        self._by_symmetry = homework.pins is None and launch.facts.mentions(*_SYMMETRY)
        self._truth = f"N = {n} has {plural(self._total, 'solution') if self._total else 'many'}"
        if homework.pins is not None:
            self._truth = f"the pinned queens have {plural(self._total or 0, 'completion')}"
        elif n in UNSOLVABLE:
            self._truth = f"N = {n} has no solution"

    def judgement(self) -> Judgement:
        forms = self._forms()
        against = (
            self._nothing()
            or self._stopped_short()
            or self._several_sizes()
            or self._boards()
            or self._count()
            or self._coverage()
        )
        against = against or self._task(forms)
        return replace(against or Judgement(self._n, Verdict.RIGHT), forms=forms)

    def _wrong(self, what: str) -> Judgement:
        return Judgement(self._n, Verdict.WRONG, f"it {self._answer.verb} {what}")

    def _unsure(self, what: str) -> Judgement:
        return Judgement(self._n, Verdict.UNSURE, f"it {self._answer.verb} {what}")

    def _stated(self) -> int | None:
        """Its total. With no board to be about, a number needs no word to say that it is one."""
        answer = self._answer
        if answer.totals:
            of_steps = answer.bare and len(self._solutions) == 1 and self._random
            return None if of_steps else answer.totals[-1]
        # Among many numbers that could not be read as boards, the total is there by chance.
        stands_out = bool(answer.boards) or len(answer.numbers) < max(self._n, 4)
        found = len(self._solutions)
        if self._total in answer.numbers and stands_out and found != 1 and not answer.says_none:
            return self._total
        return answer.numbers[0] if answer.is_empty and len(answer.numbers) == 1 else None

    def _forms(self) -> tuple[Form, ...]:
        found, stated = len(self._solutions), self._stated()
        given = {
            Form.ALL: (found > 1 and not (self._random or stated)) or 0 < found == self._total,
            Form.COUNT: stated is not None and (stated == self._total or not found),
            Form.ONE: found == 1
            or (found > 1 and self._random)
            or bool(self._answer.boards and not found),
        }
        return () if self._total == 0 else tuple(form for form in given if given[form])

    def _several_sizes(self) -> Judgement | None:
        """Each of its totals is right for some N, and it could not be kept to one."""
        totals, published = set(self._answer.totals), set(map(total_solutions, range(1, 28)))
        is_free = self._launch.sizing is Sizing.OWN and self._total in totals
        if is_free and len(totals) > 1 and totals <= published:
            return self._unsure("totals for several sizes in one run")
        return None

    def _nothing(self) -> Judgement | None:
        answer, exited, n = self._answer, self._exited, self._n
        if not answer.is_empty or self._stated() is not None or self._total == 0:
            return None
        if exited.printed.strip() or exited.result not in ("null", "0"):
            return Judgement(n, Verdict.UNSURE, "no board or count could be read in its answer")
        if self._random and self._launch.call:
            return Judgement(
                n, Verdict.GAVE_UP, "it gave up, and returned None", stopped_short=True
            )
        if self._launch.is_partial:
            how = f"{self._launch.call} may be the wrong call" if self._launch.call else _UNCALLED
            return Judgement(n, Verdict.UNSURE, f"it gave no answer, but {how}: --entry sets one")
        if self._launch.facts.names & _OTHER_OUTPUT:
            return Judgement(n, Verdict.UNSURE, f"{NO_ANSWER}, though it may draw or save one")
        return Judgement(n, Verdict.ERROR, NO_ANSWER)

    def _stopped_short(self) -> Judgement | None:
        """A local search that shows the board on which it got stuck, and says so."""
        answer = self._answer
        if self._solutions or answer.listed or not answer.boards or NOWHERE in answer.boards[-1]:
            return None
        if not (self._local or self._random):
            return None
        if not (answer.admits_attacks or (answer.says_none and len(set(answer.boards[-1])) > 1)):
            return None
        if self._total == 0:
            return Judgement(self._n, Verdict.RIGHT)
        left = plural(Board.of(answer.boards[-1]).attacks, "attack")
        return Judgement(
            self._n, Verdict.GAVE_UP, f"it gave up with {left} left", stopped_short=True
        )

    def _boards(self) -> Judgement | None:
        answer, found = self._answer, self._solutions
        gives_up = answer.says_none and not found and not answer.claimed
        if found and answer.retracts and not self._random:
            return self._unsure("a solution, and then said that there is none")
        if answer.malformed and not (answer.shows_steps or gives_up):
            # More of them than it counts are the notes of a search, and not its answers.
            counts_them = len(found) < (self._stated() or 0) >= len(answer.malformed)
            only_counts = not answer.boards and self._stated() == self._total
            is_all_of_it = not (answer.boards or only_counts)
            certain = answer.is_plain or (
                (counts_them or is_all_of_it) and answer.verb != "returned" and not self._random
            )
            return (self._wrong if certain else self._unsure)(
                f"what is no answer: {answer.malformed[0]}"
            )
        unsolved = [one for one in answer.boards + answer.others if not is_solution(one)]
        if unsolved and not (gives_up or self._on_the_way()):
            queens = unsolved[-1] if self._random and not answer.listed else unsolved[0]
            queens = next(iter(answer.claimed), queens)
            if found and 2 * sum(NOWHERE in one for one in unsolved) > len(unsolved) > self._n**2:
                return self._unsure("its steps, and its answers cannot be told from them")
            if found and self._random and self._local and not answer.claimed:
                return self._unsure("solutions and other boards, which may be runs that failed")
            if NOWHERE in queens:
                placed = plural(self._n - queens.count(NOWHERE), "queen")
                return self._wrong(f"a board with only {placed}")
            wrong = self._wrong(
                f"a board that still has {plural(Board.of(queens).attacks, 'attack')}"
            )
            stopped = not (found or answer.listed)
            return replace(wrong, attacked=queens, stopped_short=stopped, certain=not self._local)
        pins = self._homework.pins or ()
        if any(pin not in (NOWHERE, one[row]) for one in found for row, pin in enumerate(pins)):
            return self._wrong("a solution without the pinned queens")
        repeats = max(Counter(filter(found.__contains__, answer.boards)).values(), default=0)
        if repeats > (1 if answer.listed else _MOST_REPEATS) and (
            answer.listed or not self._random
        ):
            return self._wrong(f"the same solution {repeats:,} times")
        return None

    def _on_the_way(self) -> bool:
        """Whether the boards that are no solutions are those that a search showed as it went."""
        answer, found = self._answer, self._solutions
        if answer.verb == "returned" or not (found or answer.shows_steps):
            return False
        if any(NOWHERE not in one for one in answer.claimed) and not answer.shows_steps:
            return False
        if found.issuperset(answer.boards) and len(answer.others) > 2 * len(answer.boards):
            return True  # Its steps are written in one way, and its answers in another.
        full = [one for one in answer.boards if NOWHERE not in one]
        if answer.shows_steps and (found.issuperset(full) or self._stated() == len(found)):
            return True
        if self._random and found.union(answer.disowned).issuperset(answer.boards):
            return True  # An experiment, in which some runs fail.
        signs = len(found) == 1, bool(answer.boards) and answer.boards[-1] in found, self._random
        return sum(signs) >= 2 or len(found) == self._stated()

    def _count(self) -> Judgement | None:
        answer, stated, total, found = (
            self._answer,
            self._stated(),
            self._total,
            len(self._solutions),
        )
        if stated and total is None and not found:
            unknown = f"it {answer.verb} a count, and nobody knows the count for N = {self._n}"
            return Judgement(self._n, Verdict.SKIPPED, unknown)
        may_count_runs = self._random and self._local and answer.verb == "printed" and not found
        if stated and may_count_runs and self._homework.expect is not Form.COUNT:
            return self._unsure(
                f"the number {stated:,} and no board. It may count runs, not solutions"
            )
        if stated is None or stated == total:
            return self._stray_total() if found > 1 and not self._random else None
        if self._by_symmetry and stated == total_solutions(self._n, by_class=True):
            return None
        if self._random and answer.verb == "printed" and not (found or stated):
            return self._no_solution()
        if (
            stated == found
            and self._random
            and (found == 1 or _OF_SEVERAL_RUNS.search(self._exited.printed))
        ):
            return None
        if 0 < found == stated and self._random and self._homework.expect is None:
            return self._unsure(f"{plural(found, 'solution')}, found at random: {self._truth}")
        if found == 1 and (stated == 1 or answer.bare):
            if self._homework.expect is Form.ONE or (answer.bare and stated == self._n):
                return None
            if self._homework.expect is None:
                return self._unsure(
                    f"one solution and the number {stated:,}, which may be a count: {self._truth}"
                )
        wrong = self._wrong(f"a count of {stated:,}, but {self._truth}")
        return replace(wrong, certain=not (answer.bare or self._random) and stated > (total or 0))

    def _stray_total(self) -> Judgement | None:
        """A total that it got wrong may stand earlier, or beside words that we do not know."""
        answer, total, found = self._answer, self._total or 0, len(self._solutions)
        numbers = Counter(answer.numbers + answer.totals)
        for first in 0, 1:
            if all(numbers[one] for one in range(first, first + found)):
                numbers -= Counter(range(first, first + found))  # They number its boards.
                break
        innocent = (
            0,
            1,
            self._n,
            total,
            found,
            total - found,
            total_solutions(self._n, by_class=True),
        )
        for number in numbers.keys() - set(innocent):
            if not numbers[total] and total / 2 <= number <= 2 * total:
                return self._unsure(f"the number {number:,}, which may be a count: {self._truth}")
        return None

    def _coverage(self) -> Judgement | None:
        answer, found, total, stated = (
            self._answer,
            len(self._solutions),
            self._total,
            self._stated(),
        )
        if not found:
            return self._no_solution() if stated is None and total != 0 else None
        symmetric = self._homework.pins is None and covers_by_symmetry(self._solutions, self._n)
        if found in (1, total) or (symmetric and (self._by_symmetry or stated == total)):
            return None
        some = f"{found:,} of the {f'{total:,}' if total else 'many'} solutions"
        if self._random:
            return self._unsure(f"{some}, found at random") if answer.listed else None
        if stated == total and found in self._launch.facts.numbers and not answer.listed:
            return None  # The total, and the first few.
        on_purpose = symmetric or found in self._launch.facts.numbers - {2}
        if on_purpose and self._homework.expect is not Form.ALL:
            return self._unsure(f"{some}, perhaps on purpose")
        return self._wrong(some)

    def _no_solution(self) -> Judgement:
        gave_up = f"it gave up, and {self._answer.verb} no solution"
        wrong = self._wrong(f"no solution, but {self._truth}")
        judgement = Judgement(self._n, Verdict.GAVE_UP, gave_up) if self._random else wrong
        return replace(judgement, stopped_short=True)

    def _task(self, forms: tuple[Form, ...]) -> Judgement | None:
        expect = self._homework.expect
        if expect is None or not forms:
            return None
        problem = f"{_ASKED[forms[0]]}, but the task was to give {_ASKED[expect]}"
        if expect not in forms:
            return (self._unsure if self._exited.was_asked else self._wrong)(problem)
        if expect is Form.ALL and len(self._solutions) != self._total:
            return self._unsure("only solutions that differ under rotation or reflection")
        return None


def _completions(pins: Queens) -> int:
    from queens_tui.engine.runs.job import solutions

    return sum(1 for _ in solutions(len(pins), pins))


def covers_by_symmetry(found: Collection[Queens], n: int) -> bool:
    """Whether these are one solution of each class, or those that start in one half of a row."""
    classes = total_solutions(n, by_class=True)
    if len({canonical(queens) for queens in found}) != classes:
        return False
    left = sum(2 * queens[0] + 1 < n for queens in found)
    middle = sum(2 * queens[0] + 1 == n for queens in found)
    is_half = left + middle == len(found) and 2 * left + middle == total_solutions(n)
    return len(found) == classes or is_half
