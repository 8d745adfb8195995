"""Practice: the learner makes a search's decisions, and its own rule judges them."""

from collections import Counter

from msgspec import Struct

from queens_tui.engine.board import Board, Queens, Square
from queens_tui.engine.events import Outcome
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers.questions import Clue, Question, Violation
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed, plural
from queens_tui.learn.followed_search import FollowedSearch, check_practicable
from queens_tui.learn.positions import choose_positions

USUAL_QUESTIONS = 10
MAX_QUESTIONS = 100


class WrongAnswer(Struct, frozen=True):
    """A wrong answer, with all that is needed to look at it again."""

    number: int
    question: Question
    queens: tuple[int, ...]
    answer: Square
    violation: Violation


class Practice:
    """So many chosen positions or, with `questions=None`, every decision of the search.

    Squares are in the engine's terms.
    """

    def __init__(
        self, spec: RunSpec, step: int = 0, questions: int | None = USUAL_QUESTIONS
    ) -> None:
        check_practicable(spec, step)
        self.spec, self._wanted = spec, questions
        self._positions = choose_positions(spec, questions, step) if questions else []
        self.total = len(self._positions)
        """0 if it is not known."""
        self.step = step
        """The last step of the run that the learner has come to."""
        self._search = self._open(0) if self._positions else FollowedSearch(spec, step)
        self.question: Question | None = self._search.question
        if self.question is None:
            self.stop()
            raise QueensError("this search has nothing left to decide: go back a step, or restart")
        self.right = self.shown = self.hints = 0
        self.first_tries: list[bool] = []
        """For each question that is over, whether it was right with no help."""
        self.wrong_answers: list[WrongAnswer] = []
        self.hints_given = 0
        """For the present question."""
        self.answered: Queens = ()
        """The board that the latest right answer made."""
        self.outcome = ""

    @property
    def board(self) -> Board:
        return self._search.board

    @property
    def number(self) -> int:
        return len(self.first_tries) + (self.question is not None)

    def answer(self, square: Square) -> WrongAnswer | None:
        assert self.question
        if square in self.question.allowed:
            self.right += 1
            tried = any(wrong.number == self.number for wrong in self.wrong_answers)
            self._go_on(square, first_try=not (tried or self.hints_given))
            return None
        violation = self.question.violation(square)
        assert violation
        self.wrong_answers.append(
            WrongAnswer(self.number, self.question, tuple(self.board.queens), square, violation)
        )
        return self.wrong_answers[-1]

    def hint(self) -> Clue:
        """The first is only words. The second says more, and marks the board."""
        assert self.question
        self.hints += not self.hints_given
        self.hints_given += 1
        return Clue(self.question.hint) if self.hints_given == 1 else self.question.clue

    def show(self) -> Square:
        assert self.question
        self.shown += 1
        self._go_on(square := self.question.allowed[0], first_try=False)
        return square

    def stop(self) -> None:
        self.question = None
        self._search.close()

    def _open(self, index: int) -> FollowedSearch:
        position = self._positions[index]
        self.step = position.step if position.spec is self.spec else self.step
        return FollowedSearch(position.spec, position.step)

    def _go_on(self, answer: Square, first_try: bool) -> None:
        self._search.go_on(answer)
        self.first_tries.append(first_try)
        self.answered, self.hints_given = tuple(self.board.queens), 0
        if not self.total:
            self.step, self.outcome = self._search.step, self._search.outcome or ""
        elif len(self.first_tries) == self.total:
            self.outcome = "finished"
        else:
            self._search.close()
            self._search = self._open(len(self.first_tries))
        self.question = self._search.question
        if self.outcome:
            self.stop()

    def score(self) -> str:
        asked = max([self.right + self.shown, *(wrong.number for wrong in self.wrong_answers)])
        if not asked:
            return "No question was answered."
        counts = (len(self.wrong_answers), "wrong answer"), (self.hints, "hint")
        extras = [plural(*count) for count in counts if count[0]]
        extras += [f"{plural(self.shown, 'answer')} shown"] if self.shown else []
        rest = f", with {listed(extras, 'and')}" if extras else ""
        return f"{sum(self.first_tries)} of {asked} right at the first try{rest}."

    def kinds(self) -> list[tuple[str, int]]:
        return Counter(wrong.violation.kind for wrong in self.wrong_answers).most_common()

    def record(self) -> dict[str, object]:
        """What `-o` saves."""
        spec, problem = self.spec, self.spec.solver.problem
        command = spec.command_for("practice")
        if self._wanted != USUAL_QUESTIONS:
            command += f" --questions {self._wanted or 'all'}"
        return {
            "n": spec.n,
            "by": problem.convention.by,
            "algorithm": spec.solver.algorithm,
            "seed": spec.seed,
            "command": command,
            "questions": self.total or None,
            "outcome": self.outcome or Outcome.CANCELLED,
            "right": self.right,
            "wrong": len(self.wrong_answers),
            "first_try": sum(self.first_tries),
            "hints": self.hints,
            "shown": self.shown,
            "kinds": dict(self.kinds()),
            "mistakes": [
                {
                    "question": wrong.number,
                    "decision": wrong.question.kind,
                    "queens": wrong.queens,
                    "answer": problem.names.seen(wrong.answer),
                    "kind": wrong.violation.kind,
                    "reason": wrong.violation.reason,
                }
                for wrong in self.wrong_answers
            ],
        }
