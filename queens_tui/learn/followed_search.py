"""A search whose decisions somebody else makes, kept in step with its seeded run."""

from random import Random

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import Event, Load, Outcome, Reject, Solution, Swap
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers.questions import Position, Question
from queens_tui.helpers.errors import QueensError
from queens_tui.view.frame import square_of

MAX_N = 32
MAX_STEP = 100_000
"""The run is played again up to the step at which the questions start."""


def check_practicable(spec: RunSpec, step: int) -> None:
    if not spec.solver.has_quiz:
        raise QueensError(f"{spec.solver.name} has no question to practise")
    if spec.n > MAX_N or step > MAX_STEP:
        raise QueensError(f"practice takes N up to {MAX_N}, and starts by step {MAX_STEP:,}")


class FollowedSearch:
    """It asks until the next solution, or for one attempt. Squares are in the engine's terms."""

    def __init__(self, spec: RunSpec, step: int) -> None:
        self._run = run = Run(spec, watched=False)
        run.seek(step)
        self.step = run.step
        """The last step at which this board was the run's."""
        while isinstance(event := self._peek(), Solution) or _starts(event):
            run.advance(1)
        self.board = Board.of(run.board.queens)
        self.question: Question | None = None
        self.outcome: Outcome | None = None
        self._on_track = True
        self._quiz = spec.solver.quiz(
            Position(self.board, run.event, self._lead, Random(spec.seed))
        )
        self.go_on(None)

    def go_on(self, answer: Square | None) -> None:
        """With an allowed answer to the present question."""
        self._answered = answer is not None
        try:
            self.question = next(self._quiz) if answer is None else self._quiz.send(answer)
        except StopIteration as end:
            self.question, self.outcome = None, end.value
        self._keep_up()

    def own_answer(self) -> Square:
        """Of the allowed answers, the one that the run gives."""
        assert self.question
        event = self._next_decision()
        square = square_of(event, self.board)
        if isinstance(event, Swap):
            square = event.row, self.board.queens[event.other]
        return square if square and square in self.question.allowed else self.question.allowed[0]

    def close(self) -> None:
        self._run.close()

    def _peek(self) -> Event | None:
        self._run.seek(self._run.step)
        return next(iter(self._run.peek()), None)

    def _next_decision(self) -> Event | None:
        """The squares that a tree search refuses are what the learner has to work out."""
        while isinstance(event := self._peek(), Reject) and self._run.solver.grows_tree:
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


def _starts(event: Event | None) -> bool:
    """A random start is nobody's decision."""
    return isinstance(event, Load) and event.after is None
