"""Practice: the learner makes a search's decisions, and its own rule judges them."""

from collections import Counter
from random import Random

from msgspec import Struct

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import Event, Load, Outcome, Reject, Solution
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers.questions import Position, Question, Violation
from queens_tui.errors import QueensError
from queens_tui.text import listed, plural

MAX_N = 32
MAX_STEP = 100_000
"""The run is played again up to the step at which practice starts."""


class WrongAnswer(Struct, frozen=True):
    """A wrong answer, with all that is needed to look at it again."""

    number: int
    question: Question
    queens: tuple[int, ...]
    answer: Square
    violation: Violation


class Practice:
    """Squares are in the engine's terms."""

    def __init__(self, spec: RunSpec, step: int = 0) -> None:
        self.spec = spec
        if not spec.solver.has_quiz:
            raise QueensError(f"{spec.solver.name} has no question to practise")
        if spec.n > MAX_N or step > MAX_STEP:
            raise QueensError(f"practice takes N up to {MAX_N}, and starts by step {MAX_STEP:,}")
        self._run = run = Run(spec, watched=False)
        run.seek(step)
        while isinstance(event := self._peek(), Solution) or _starts(event):
            run.advance(1)
        self.board, self.step = Board.of(run.board.queens), step
        """`step` is the last at which the learner's board was the run's."""
        self._on_track = True
        self._quiz = spec.solver.quiz(
            Position(self.board, run.event, self._lead, Random(spec.seed))
        )
        self.number = self.right = self.shown = self.hints = self.unaided = 0
        self.wrong_answers: list[WrongAnswer] = []
        self.question: Question | None = None
        self.outcome: Outcome | None = None
        self._helped = self._hinted = False
        self._go_on(None)
        if self.question is None:
            raise QueensError("this search has nothing left to decide: go back a step, or restart")

    def answer(self, square: Square) -> WrongAnswer | None:
        assert self.question
        if square in self.question.allowed:
            self.right += 1
            self.unaided += not self._helped
            self._go_on(square)
            return None
        violation, self._helped = self.question.violation(square), True
        assert violation
        self.wrong_answers.append(
            WrongAnswer(self.number, self.question, tuple(self.board.queens), square, violation)
        )
        return self.wrong_answers[-1]

    def hint(self) -> str:
        assert self.question
        self.hints += not self._hinted
        self._helped = self._hinted = True
        return self.question.hint

    def show(self) -> Square:
        assert self.question
        self.shown += 1
        self._go_on(square := self.question.allowed[0])
        return square

    def stop(self) -> None:
        self.question = None
        self._run.close()

    def _go_on(self, answer: Square | None) -> None:
        self._answered, self._helped, self._hinted = answer is not None, False, False
        try:
            self.question = next(self._quiz) if answer is None else self._quiz.send(answer)
            self.number += 1
        except StopIteration as end:
            self.outcome = end.value
        self._keep_up()
        if self.outcome:
            self.stop()

    def _peek(self) -> Event | None:
        self._run.seek(self._run.step)
        return next(iter(self._run.peek()), None)

    def _next_decision(self) -> Event | None:
        """The squares that a tree search refuses are what the learner has to work out."""
        while isinstance(event := self._peek(), Reject) and self.spec.solver.grows_tree:
            self._run.advance(1)
        return event

    def _keep_up(self) -> None:
        """Once for each answer, after the quiz has acted on it."""
        if self._answered and self._on_track:
            self._on_track = not isinstance(self._next_decision(), Load | None)
            self._run.advance(1)
            self._on_track &= list(self._run.board.queens) == list(self.board.queens)
            self.step = self._run.step if self._on_track else self.step
        self._answered = False

    def _lead(self) -> Event | None:
        self._keep_up()
        return self._next_decision() if self._on_track else None

    def score(self) -> str:
        asked = max([self.right + self.shown, *(wrong.number for wrong in self.wrong_answers)])
        if not asked:
            return "No question was answered."
        counts = (len(self.wrong_answers), "wrong answer"), (self.hints, "hint")
        extras = [plural(*count) for count in counts if count[0]]
        extras += [f"{self.shown} shown"] if self.shown else []
        rest = f", with {listed(extras, 'and')}" if extras else ""
        return f"{self.unaided} of {asked} right at the first try{rest}."

    def kinds(self) -> list[tuple[str, int]]:
        return Counter(wrong.violation.kind for wrong in self.wrong_answers).most_common()

    def record(self) -> dict[str, object]:
        """What `-o` saves."""
        spec, problem = self.spec, self.spec.solver.problem
        return {
            "n": spec.n,
            "by": problem.convention.by,
            "algorithm": spec.solver.algorithm,
            "seed": spec.seed,
            "command": spec.command_for("practice"),
            "outcome": self.outcome or Outcome.CANCELLED,
            "right": self.right,
            "wrong": len(self.wrong_answers),
            "first_try": self.unaided,
            "hints": self.hints,
            "shown": self.shown,
            "kinds": dict(self.kinds()),
            "mistakes": [
                {
                    "question": wrong.number,
                    "queens": wrong.queens,
                    "answer": problem.names.seen(wrong.answer),
                    "kind": wrong.violation.kind,
                    "reason": wrong.violation.reason,
                }
                for wrong in self.wrong_answers
            ],
        }


def _starts(event: Event | None) -> bool:
    """A random start is nobody's decision."""
    return isinstance(event, Load) and event.after is None
