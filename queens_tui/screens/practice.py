"""The practice screen: a board with nothing on it that would give the answer away."""

from msgspec.structs import replace
from textual.timer import Timer

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE, Outcome
from queens_tui.engine.phrases import USUAL, solved
from queens_tui.engine.solvers.local.base import HOW_IT_ENDED
from queens_tui.engine.solvers.questions import TRIED_MARK, Clue, Decision, Question
from queens_tui.helpers.text import plural
from queens_tui.learn.practice import Practice, WrongAnswer
from queens_tui.screens import keys
from queens_tui.screens.base import CURSOR
from queens_tui.screens.by_hand import ByHandScreen
from queens_tui.session.controls import QuitMessage
from queens_tui.session.watching import WatchSession
from queens_tui.view.frame import scene_of_position
from queens_tui.view.request import ViewRequest
from queens_tui.view.scene import Scene
from queens_tui.widgets.bars import Status
from queens_tui.widgets.board.view import BoardView, Captioned
from queens_tui.widgets.card import Card

_SECONDS_TO_SEE = 1.2
_NEXT_HINT = "get a hint", "get a second hint", "show the answer"
_MOST_DOTS = 12
_ENDINGS = {str(outcome): words for outcome, words in HOW_IT_ENDED.items()}
_ENDINGS[Outcome.IMPOSSIBLE] = "The search has tried everything."


class PracticeScreen(ByHandScreen):
    KEYS = keys.PRACTICE
    BINDINGS = keys.flattened(KEYS)
    ESSENTIALS = (
        (CURSOR, "move the cursor"),
        ("answer", "answer with its square"),
        ("hint", "two hints, then the answer"),
        ("choose", "go to the buttons"),
        ("finish", "score and mistakes"),
        ("practise", "leave practice"),
    )

    def __init__(self, practice: Practice, session: WatchSession) -> None:
        super().__init__(session, practice.spec.n)
        self.practice, self._problem = practice, practice.spec.solver.problem
        self._wrong: WrongAnswer | None = None
        """The one on the board: the latest, or at the end the one that is revisited."""
        self._clue: Clue | None = None
        self._played: Square | None = None
        self._picked: Square | None = None
        self._between = False
        """Whether the answered board is still in view, before that of the next question."""
        self._timer: Timer | None = None
        self._button = self._first_button()

    def _first_button(self) -> str:
        """A question that only buttons answer starts on them."""
        question = self.practice.question
        return next(iter(question.words)) if question and question.proposed else ""

    def _progress(self) -> str:
        practice = self.practice
        number = len(practice.first_tries) if self._between else practice.number
        return f"{number} of {practice.total}" if practice.total else str(number)

    def _show(self) -> None:
        practice, spec, question = self.practice, self.practice.spec, self.practice.question
        facts = [
            ("N", str(spec.n)),
            *([("seed", str(spec.seed))] if spec.solver.randomised else []),
            *([("question", self._progress())] if question or self._between else []),
            ("right", str(practice.right)),
            ("wrong", str(len(practice.wrong_answers))),
        ]
        self.status_line.show(Status(spec.solver.name, facts, practice.outcome or "practice"))
        board = Board.of(practice.answered) if self._between else practice.board
        board = Board.of(self._wrong.queens) if self._wrong else board
        attacks = "" if spec.solver.grows_tree else plural(board.attacks, "attack")
        scene = self._scene(board)
        self.board.show(Captioned(scene, self.viewport.describe(), attacks))
        self.colour_key.show((scene, self.board.geometry(spec.n, spec.n)))
        if self._between:
            offers = self.offers(("answer", "next question" if question else "see your score"))
            self.card.show(Card("The answer", "", offers, self._dots(), self._reply, self._status))
        else:
            card = self._asking(question) if question else self._score()
            cursor = self._cursor_in_words(scene, self._problem.names) if question else ""
            self.card.show(replace(card, cursor=cursor))
        asking = [("answer", "answer"), ("hint", "hint"), (CURSOR, "move"), ("finish", "finish")]
        self.show_hints(*(asking if question else []), ("practise", "leave"))

    def _dots(self) -> str:
        """One for each question: right at the first try, not so, or still to come."""
        practice = self.practice
        done = "".join("●" if right else "×" for right in practice.first_tries)
        return done.ljust(practice.total, "·") if 0 < practice.total <= _MOST_DOTS else ""

    def _asking(self, question: Question) -> Card:
        tried = TRIED_MARK in question.barred.values()
        text = question.prompt
        text += f" A square with {TRIED_MARK} was tried already." if tried else ""
        choosing = "cursor-left cursor-right", "choose"
        may_be_stuck = "stuck" in question.words and not self._button
        offers = self.offers(
            choosing if question.proposed else (CURSOR, "move the cursor"),
            ("answer", "answer (or click)"),
            ("hint", _NEXT_HINT[min(self.practice.hints_given, 2)]),
            ("choose", "go to the stuck button" if may_be_stuck else ""),
        )
        title, buttons = f"Question {self._progress()}", list(question.words)
        return Card(
            title, text, offers, self._dots(), self._reply, self._status, buttons, self._button
        )

    def _scene(self, board: Board) -> Scene:
        n, wrong = board.n, self._wrong
        request = ViewRequest(cells=self.board.geometry(n, n).side)
        scene = scene_of_position(board, replace(self._problem, convention=USUAL), request)[0]
        if (played := self._played) and not wrong:
            stands = board.queens[played[0]] == played[1]
            scene = replace(scene, last=played) if stands else replace(scene, origin=played)
        asked = None if self._between else self.practice.question
        if question := wrong.question if wrong else asked:
            scene = _with_question(scene, board, question)
        if wrong:
            lines, counts = tuple(wrong.violation.lines), dict(wrong.violation.counts)
            refused = None if wrong.answer in scene.queens or counts else wrong.answer
            scene = replace(scene, refused=refused, reasons=lines, counts=counts)
        if clue := self._clue:
            barred = scene.barred | dict.fromkeys(clue.crossed, "×")
            counts = scene.counts | dict(clue.counts)
            scene = replace(scene, barred=barred, counts=counts, marked=frozenset(clue.marked))
        cursor = self.viewport.selected if asked and not self._button else None
        if wrong and not asked:
            cursor = self._problem.names.seen(wrong.answer)
        return replace(scene.seen(self._problem.convention), selected=cursor)

    def _score(self) -> Card:
        practice, wrong_answers, wrong = self.practice, self.practice.wrong_answers, self._wrong
        offers = self.offers(
            ("answer", "go on with the lesson" if self._session.lesson else ""),
            ("cursor-left cursor-right", "see each mistake again" if wrong_answers else ""),
            ("practise", "leave practice"),
        )
        if wrong:
            place = next(place for place, one in enumerate(wrong_answers, 1) if one is wrong)
            title = f"Mistake {place} of {len(wrong_answers)}"
            named = self._named(wrong.question, wrong.answer)
            text = f"In question {wrong.number}, you chose {named}."
            return Card(title, text, offers, reply=wrong.violation.reason, status="wrong")
        kinds = "; ".join(f"{kind}, {plural(count, 'time')}" for kind, count in practice.kinds())
        ending = _ENDINGS.get(practice.outcome, "")
        if practice.outcome == Outcome.SOLVED:
            ending = solved(practice.spec.n)
        score = practice.score() + (f" What went wrong: {kinds}." if kinds else "")
        return Card("Your score", score, offers, self._dots(), ending, practice.outcome)

    def _named(self, question: Question, square: Square) -> str:
        kind = question.kind if square in question.allowed else None
        if kind is Decision.LOCAL_MINIMUM:
            return "stuck"
        named = self._problem.names.square(square)
        if kind in (Decision.DEAD_END, Decision.ALL_TRIED):
            return f"taking back the queen at {named}"
        return next((word for word, meant in question.words.items() if meant == square), named)

    def quit_message(self) -> QuitMessage:
        return QuitMessage(f"Practice of {self.practice.spec.solver.name}: {self.practice.score()}")

    def _go_to_next_board(self) -> bool:
        """Says whether the answered board was still in view."""
        if not self._between:
            return False
        if self._timer:
            self._timer.stop()
        self._between, self._played = False, None
        practice = self.practice
        is_new = practice.question and practice.answered != tuple(practice.board.queens)
        self._say("This question has a new board." if is_new else "")
        return True

    def action_select(self, down: int, across: int) -> None:
        self._go_to_next_board()
        if not (question := self.practice.question):
            stops = [None, *self.practice.wrong_answers]
            now = next(place for place, one in enumerate(stops) if one is self._wrong)
            self._wrong = stops[(now + down + across) % len(stops)]
        elif question.proposed:
            self._button = list(question.words)[down + across > 0]
        else:
            self._button = ""
            self.viewport.move_selection(down, across)
        self._show()

    def action_choose(self) -> None:
        self._go_to_next_board()
        if question := self.practice.question:
            cycle = [*question.words, *([] if question.proposed else [""])]
            self._button = cycle[(cycle.index(self._button) + 1) % len(cycle)]
            self._show()

    def action_answer(self) -> None:
        if self._go_to_next_board():
            return
        if not self.practice.question:
            self.action_go_on()
        elif self._button:
            self.action_say(self._button)
        elif self.viewport.selected:
            self._choose_square(self._problem.names.seen(self.viewport.selected))

    def action_say(self, word: str) -> None:
        question = self.practice.question
        if not self._go_to_next_board() and question and word in question.words:
            self._answer(question, question.words[word])

    def on_board_view_clicked(self, message: BoardView.Clicked) -> None:
        square = message.square
        if not self._go_to_next_board() and square and max(square) < self.practice.spec.n:
            self.viewport.select(square)
            self._choose_square(self._problem.names.seen(square))

    def _choose_square(self, square: Square) -> None:
        if not (question := self.practice.question):
            return
        # To pick a queen up first is natural, so only choosing it twice says "stuck".
        on_queen = square in self.practice.board.squares()
        if "stuck" in question.words and on_queen and square != self._picked:
            self._picked = square
            self._say("Now choose the square that this queen moves to.")
        else:
            self._answer(question, square)

    def _answer(self, question: Question, square: Square) -> None:
        self._picked, self._wrong = None, self.practice.answer(square)
        if self._wrong:
            self._say(f"Not right. {self._wrong.violation.reason} Try again.", "wrong")
            return
        self._answered(question, square, "Right:", "solved")
        if self._between:
            self._timer = self.set_timer(_SECONDS_TO_SEE, self._go_to_next_board)

    def _answered(self, question: Question, square: Square, said: str, status: str) -> None:
        practice = self.practice
        self._played, self._wrong, self._picked, self._clue = square, None, None, None
        goes_straight_on = practice.question and practice.answered == tuple(practice.board.queens)
        self._between = status != "solved" or not goes_straight_on
        self._button = self._first_button()
        # Beside the next question, the reason for the last answer would mislead.
        why = question.reason or question.hint if self._between else "Here is the next question."
        self._say(f"{said} {self._named(question, square)}. {why}", status)

    def action_hint(self) -> None:
        if self._go_to_next_board() or not self.practice.question:
            return
        if self.practice.hints_given >= 2:
            self.action_show()
            return
        self._clue, self._wrong = self.practice.hint(), None
        self._say(f"Hint {self.practice.hints_given}. {self._clue.text}", "hint")

    def action_show(self) -> None:
        if not self._go_to_next_board() and (question := self.practice.question):
            self._answered(question, self.practice.show(), "The answer is", "hint")

    def action_finish(self) -> None:
        self._go_to_next_board()
        self.practice.stop()
        self._wrong = self._clue = None
        self._show()

    def action_go_on(self) -> None:
        if self._session.lesson:
            self.action_leave("page-on")

    def action_leave(self, command: str | None = None) -> None:
        if self.is_active:
            self.practice.stop()
            self._session.leave_practice(self.practice)
            self.leave(command)


def _with_question(scene: Scene, board: Board, question: Question) -> Scene:
    barred = dict(question.barred) | ({question.proposed: "?"} if question.proposed else {})
    row = question.proposed[0] if question.proposed else question.row
    if row is not None:
        queen = None if board.queens[row] == NOWHERE else (row, board.queens[row])
        scene = replace(scene, last=queen, origin=None)
    return replace(scene, barred=barred)
