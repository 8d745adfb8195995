"""The practice screen: a board with nothing on it that would give the answer away."""

from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Region, Size

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE, Outcome
from queens_tui.engine.phrases import USUAL, solved
from queens_tui.engine.solvers.local.base import HOW_IT_ENDED
from queens_tui.engine.solvers.questions import TRIED_MARK, Question
from queens_tui.learn.practice import Practice, WrongAnswer
from queens_tui.screens import keys
from queens_tui.screens.base import BaseScreen
from queens_tui.session.captions import Caption
from queens_tui.session.controls import QuitMessage
from queens_tui.session.viewport import Viewport
from queens_tui.text import plural
from queens_tui.view.frame import scene_of_position
from queens_tui.view.request import ViewRequest
from queens_tui.view.scene import Scene
from queens_tui.widgets.bars import Status
from queens_tui.widgets.board.view import BoardView, Captioned
from queens_tui.widgets.sentence import Sentence

_WORDS = ("stuck", "accept", "refuse")
_SIDE_BY_SIDE = 64
_CURSOR = "cursor-left cursor-down cursor-up cursor-right"


class PracticeScreen(BaseScreen):
    KEYS = keys.PRACTICE
    BINDINGS: ClassVar[list[BindingType]] = [*keys.bindings_of(KEYS).values()]
    HINTS = (
        ("cursor-left cursor-right", "mistakes"),
        *((word, word) for word in _WORDS),
        ("answer", "answer"),
        ("hint", "hint"),
        ("show", "show"),
        ("practise", "leave"),
        ("finish", "finish"),
        (_CURSOR, "move"),
        ("help", "help"),
        ("quit", "quit"),
    )
    ESSENTIALS = (
        (_CURSOR, "move the cursor"),
        ("answer", "answer with its square"),
        ("hint", "a hint"),
        ("show", "be shown"),
        ("finish", "score and mistakes"),
        ("practise", "leave practice"),
    )

    def __init__(self, practice: Practice) -> None:
        super().__init__()
        self.practice, self.board = practice, BoardView()
        self._asked, self._told = Sentence(), Sentence()
        self._problem = practice.spec.solver.problem
        self._viewport = Viewport(practice.spec.n)
        self._viewport.select((0, 0))
        self._reply = Caption("")
        self._wrong: WrongAnswer | None = None
        """The one on the board: the latest, or at the end the one that is revisited."""
        self._played: Square | None = None
        self._picked: Square | None = None

    def compose(self) -> ComposeResult:
        yield from (self.status_line, self.board, self._asked, self._told)
        yield from (self.key_bar, self.too_small)

    def on_mount(self) -> None:
        self.rearrange()

    def arrange_widgets(self, size: Size) -> None:
        whole = Region(0, 1, size.width, size.height - 2)
        if size.width >= _SIDE_BY_SIDE:
            board, side = whole.split_vertical(-max(30, min(size.width * 3 // 8, 60)))
            asked, told = side.split_horizontal(side.height // 2)
        else:
            board, asked = whole.split_horizontal(-min(8, whole.height // 2))
            told = Region()
        self.board.place(board)
        self._asked.place(asked)
        self._told.place(told)
        self._show()

    def _show(self) -> None:
        practice, spec, question = self.practice, self.practice.spec, self.practice.question
        facts = [
            ("N", str(spec.n)),
            *([("seed", str(spec.seed))] if spec.solver.randomised else []),
            ("right", str(practice.right)),
            ("wrong", str(len(practice.wrong_answers))),
        ]
        self.status_line.show(Status(spec.solver.name, facts, practice.outcome or "practice"))
        board = Board.of(self._wrong.queens) if self._wrong else practice.board
        attacks = "" if spec.solver.grows_tree else plural(board.attacks, "attack")
        self.board.show(Captioned(self._scene(board), self._viewport.describe(), attacks))
        if question:
            tried = f" {TRIED_MARK} was tried." if TRIED_MARK in question.barred.values() else ""
            asked = Caption(question.prompt + tried, title=f"Question {practice.number}")
            told = self._reply if self._reply.title else self._how_to_answer(question)
        else:
            asked, told = self._score(), self._review()
        if not self._told.box:
            brief = told.verdict or (told.text if told is self._reply else "")
            asked = replace(asked, verdict=brief or asked.verdict, status=told.status)
        self._asked.show((asked, None))
        self._told.show((told, None))
        hidden = [word for word in _WORDS if not (question and word in question.words)]
        hidden += [] if question else ["answer", "hint", "show", "finish", _CURSOR]
        hidden += ["cursor-left cursor-right"] if question or not practice.wrong_answers else []
        self.show_hints(dict.fromkeys(hidden, ""))

    def _how_to_answer(self, question: Question) -> Caption:
        key = self.key_for
        how = f"Move the cursor to your answer and press {key('answer')}, or click it."
        if "stuck" in question.words:
            how += f" If it is stuck, press {key('stuck')}."
        if question.proposed:
            how = f"Press {key('accept')} to accept the move to ?, or {key('refuse')} to refuse it."
        return Caption(f"{how} {key('practise')} goes back.", title="You are the algorithm")

    def _scene(self, board: Board) -> Scene:
        n, wrong = board.n, self._wrong
        request = ViewRequest(cells=self.board.geometry(n, n).side)
        scene = scene_of_position(board, replace(self._problem, convention=USUAL), request)[0]
        if (played := self._played) and not wrong:
            stands = board.queens[played[0]] == played[1]
            scene = replace(scene, last=played) if stands else replace(scene, origin=played)
        if question := wrong.question if wrong else self.practice.question:
            scene = _with_question(scene, board, question)
        if wrong:
            refused = (
                None if wrong.answer in scene.queens or wrong.violation.counts else wrong.answer
            )
            lines, counts = tuple(wrong.violation.lines), dict(wrong.violation.counts)
            scene = replace(scene, refused=refused, reasons=lines, counts=counts)
        cursor = self._viewport.selected
        if not self.practice.question:
            cursor = self._problem.names.seen(wrong.answer) if wrong else None
        return replace(scene.seen(self._problem.convention), selected=cursor)

    def _score(self) -> Caption:
        practice, outcome = self.practice, self.practice.outcome
        kinds = "".join(f" {kind.capitalize()}: {count}." for kind, count in practice.kinds())
        ending = ""
        if outcome is Outcome.SOLVED:
            ending = solved(practice.spec.n)
        elif outcome:
            ending = f"The search is {HOW_IT_ENDED.get(outcome, 'over, with nothing left to try')}."
        return Caption(practice.score() + kinds, ending, outcome or "", "Your score")

    def _review(self) -> Caption:
        wrong_answers, wrong = self.practice.wrong_answers, self._wrong
        if wrong is None:
            arrows = self.key_for("cursor-left", "cursor-right")
            advice = (
                f"Press {arrows} to look at each one again."
                if wrong_answers
                else "There were none."
            )
            return Caption(advice, title="Mistakes")
        place = next(place for place, one in enumerate(wrong_answers, 1) if one is wrong)
        title = f"Mistake {place} of {len(wrong_answers)}"
        chose = f"Question {wrong.number}: you chose {self._named(wrong.question, wrong.answer)}."
        return Caption(chose, wrong.violation.reason, Outcome.ERROR, title)

    def _named(self, question: Question, square: Square) -> str:
        words = (word for word, meant in question.words.items() if meant == square)
        return next(words, self._problem.names.square(square))

    def quit_message(self) -> QuitMessage:
        return QuitMessage(f"Practice of {self.practice.spec.solver.name}: {self.practice.score()}")

    def action_select(self, down: int, across: int) -> None:
        if self.practice.question:
            self._viewport.move_selection(down, across)
        else:
            stops = [None, *self.practice.wrong_answers]
            now = next(place for place, one in enumerate(stops) if one is self._wrong)
            self._wrong = stops[(now + down + across) % len(stops)]
        self._show()

    def action_answer(self) -> None:
        if not (self._viewport.selected and (question := self.practice.question)):
            return
        square, picked = self._problem.names.seen(self._viewport.selected), self._picked
        # To pick a queen up first is natural, so only choosing her twice says "stuck".
        if (
            "stuck" in question.words
            and square in self.practice.board.squares()
            and square != picked
        ):
            again = f"If the search is stuck, choose her again or press {self.key_for('stuck')}."
            self._reply = Caption(f"Choose the square that she goes to. {again}", title="Hint")
            self._picked = square
            self._show()
        else:
            self._answer(square)

    def action_say(self, word: str) -> None:
        if (question := self.practice.question) and word in question.words:
            self._answer(question.words[word])

    def on_board_view_clicked(self, message: BoardView.Clicked) -> None:
        if message.square and max(message.square) < self.practice.spec.n:
            self._viewport.select(message.square)
            self.action_answer()

    def _answer(self, square: Square) -> None:
        if not (question := self.practice.question):
            return
        self._wrong = wrong = self.practice.answer(square)
        self._picked = None
        if wrong:
            again = f"Try again; {self.key_for('hint')} gives a hint."
            self._reply = Caption(
                "", f"{wrong.violation.reason} {again}", Outcome.ERROR, "Not quite"
            )
        else:
            self._played = square
            right = f"Right: {self._named(question, square)}."
            self._reply = Caption("", right, Outcome.SOLVED, "Your answer")
        self._show()

    def action_hint(self) -> None:
        if self.practice.question:
            self._reply = Caption(self.practice.hint(), title="Hint")
            self._show()

    def action_show(self) -> None:
        if question := self.practice.question:
            self._wrong, self._picked, self._played = None, None, self.practice.show()
            answer = f"The answer was {self._named(question, self._played)}."
            self._reply = Caption("", f"{answer} {question.reason or question.hint}", title="Shown")
            self._show()

    def action_finish(self) -> None:
        self.practice.stop()
        self._wrong = None
        self._show()

    def action_practise(self) -> None:
        if self.is_active:
            self.practice.stop()
            self.dismiss()


def _with_question(scene: Scene, board: Board, question: Question) -> Scene:
    barred = dict(question.barred) | ({question.proposed: "?"} if question.proposed else {})
    row = question.proposed[0] if question.proposed else question.row
    if row is not None:
        queen = None if board.queens[row] == NOWHERE else (row, board.queens[row])
        scene = replace(scene, last=queen, origin=None)
    return replace(scene, barred=barred)
