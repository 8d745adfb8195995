"""The puzzle as a game, which is also how a board is set up for a search or a figure."""

import asyncio

from msgspec.structs import replace
from textual import events, work

from queens_tui.answers.reading import read_board
from queens_tui.engine.board import Square
from queens_tui.engine.phrases import Names, puzzle, solved
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.spec import draw_seed
from queens_tui.export.exports import BoardExports
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import parse_whole, plural
from queens_tui.learn.draft import Draft
from queens_tui.learn.hints import Advice, advise
from queens_tui.screens import dialogs, keys
from queens_tui.screens.base import CURSOR
from queens_tui.screens.by_hand import ByHandScreen
from queens_tui.screens.dialogs.export import ExportDialog
from queens_tui.session.captions import board_note
from queens_tui.session.controls import QuitMessage
from queens_tui.session.opening import board_and_note
from queens_tui.session.viewport import Viewport
from queens_tui.session.watching import WatchSession
from queens_tui.view.compose import with_extra_queens
from queens_tui.view.frame import scene_of_position
from queens_tui.view.scene import OverlayKind, Scene
from queens_tui.widgets.bars import Status
from queens_tui.widgets.board.view import BoardView, Captioned
from queens_tui.widgets.card import Card


class PlayScreen(ByHandScreen):
    KEYS = keys.PLAY
    BINDINGS = keys.flattened(KEYS)
    ESSENTIALS = (
        (CURSOR, "move the cursor"),
        ("queen", "put a queen down or lift it"),
        ("undo", "undo"),
        ("hint", "a hint"),
        ("restart", "start again"),
        ("size", "another board size"),
        ("algorithms", "let a search take over"),
        ("leave", "go back to the search"),
    )

    def __init__(self, draft: Draft, session: WatchSession) -> None:
        super().__init__(session, draft.board.n)
        self.draft, self._in_lesson = draft, draft is not session.draft
        if session.has_chosen_overlay and session.viewport.overlay is OverlayKind.ATTACKED:
            self.viewport.overlay = OverlayKind.ATTACKED
        self._reply, draft.note = draft.note, ""
        self._advice: Advice | None = None
        """For the board as it stands."""
        self._marked: Square | None = None
        self._done = ""
        self._described = self._state()
        """Kept, since finding an attack on a huge board takes a while."""

    @property
    def _names(self) -> Names:
        convention = self._session.convention
        return Names(self.draft.board.n, convention.by, convention.labels)

    @property
    def _goes_on(self) -> bool:
        return self._in_lesson and self.draft.board.solved

    def _show(self) -> None:
        draft, n = self.draft, self.draft.board.n
        facts = [
            ("N", f"{n:,}"),
            *([("seed", str(draft.dealt.seed))] if draft.dealt else []),
            ("queens", f"{draft.placed:,}"),
            ("attacks", f"{draft.attacks:,}"),
        ]
        state = "solved" if draft.board.solved else "playing"
        self.status_line.show(Status("your board", facts, state, [""]))
        geometry = self.board.geometry(n, self.viewport.window.span)
        marked = frozenset([self._names.seen(self._marked)] if self._marked else [])
        scene = replace(self._scene(geometry.side), selected=self.viewport.selected, marked=marked)
        note = board_note(scene, geometry.width, self.key_for)
        self.board.show(Captioned(scene, self.viewport.describe(), note))
        self.colour_key.show((scene, geometry))
        self.card.show(replace(self._card(), cursor=self._cursor_in_words(scene, self._names)))
        self.show_hints(
            ("queen", "go on" if self._goes_on else "queen"),
            ("hint", "hint"),
            ("undo", "undo"),
            ("algorithms", "search"),
            ("size", "N"),
            ("export", "export"),
            ("leave", "back"),
            ("restart", "start again"),
            ("overlay", "overlay"),
            ("presets", "lessons"),
        )

    def _scene(self, cells: int) -> Scene:
        request = replace(self.viewport.request(cells), selected=None)
        problem = Problem(self.draft.board.n, self.draft.pins, convention=self._session.convention)
        scene = scene_of_position(self.draft.board, problem, request)[0]
        return with_extra_queens(scene, map(self._names.seen, self.draft.extras))

    def _card(self) -> Card:
        draft, task = self.draft, puzzle(self.draft.board.n)
        if draft.pins:
            task += " The blue queens must stay."
            task += " There is exactly one solution." if draft.dealt else ""
        if self._goes_on:
            offers = self.offers(("queen", "go on with the lesson"))
        elif draft.board.solved:
            offers = self.offers(
                ("reseed", "another puzzle" if draft.dealt else ""),
                ("size", "try another board size"),
                ("presets", "learn how a computer does it"),
            )
        else:
            offers = self.offers(
                (CURSOR, "move (or click a square)"),
                ("queen", "place or lift a queen"),
                ("hint", "get a hint"),
                ("undo", "undo"),
                ("restart", "start again"),
                ("page-on", "skip this")
                if self._in_lesson
                else ("algorithms", "let a search take over"),
            )
        if self._reply:
            return Card("Your turn", task, offers, reply=self._reply)
        status = "solved" if draft.board.solved else "wrong" if draft.attacks else ""
        return Card("Your turn", task, offers, reply=self._described, status=status)

    def _state(self) -> str:
        draft, names, board = self.draft, self._names, self.draft.board
        if board.solved:
            return solved(board.n)
        if not draft.attacks:
            return f"There is no attack. Place {plural(board.n - board.placed, 'more queen')}."
        pair = board.first_attack()
        for queen in [*draft.extras[:1], *draft.by_hand[-1:]]:
            pair = (attackers[0], queen) if (attackers := draft.attackers(queen)) else pair
        assert pair
        one, other = pair
        line = names.col_word if one[1] == other[1] else "diagonal"
        line = names.row_word if one[0] == other[0] else line
        return (
            f"The board has {plural(draft.attacks, 'attack')}. The queens at {names.square(one)} "
            f"and at {names.square(other)} are in the same {line}."
        )

    def quit_message(self) -> QuitMessage:
        board, dealt = self.draft.board, self.draft.dealt
        seed = f", --given {dealt.given} --seed {dealt.seed}" if dealt else ""
        summary = f"Your board, N {board.n:,}{seed}. {self._state()}"
        return QuitMessage(summary, board.queens, self._session.convention)

    def _changed(self, reply: str = "") -> None:
        self._reply, self._advice, self._marked = reply, None, None
        self._described, self._done = f"{self._state()} {self._done}".rstrip(), ""
        self.workers.cancel_group(self, "hint")
        if (old := self.viewport).n != self.draft.board.n:
            self.viewport = Viewport(self.draft.board.n, selected=(0, 0))
            self.viewport.overlay = old.overlay
        self.rearrange()

    def action_select(self, down: int, across: int) -> None:
        self.viewport.move_selection(down, across)
        self._show()

    def action_queen(self) -> None:
        if self._goes_on:
            self.action_go_on()
        elif self.viewport.selected:
            self._toggle(self.viewport.selected)

    def _toggle(self, seen: Square) -> None:
        try:
            self.draft.toggle(self._names.seen(seen))
        except QueensError as error:
            self._say(str(error))
        else:
            square = self._names.seen(seen)
            stands = self.draft.board.queens[square[0]] == square[1] or square in self.draft.extras
            did = "placed a" if stands else "lifted the"
            self._done = f"You {did} queen at {self._names.square(square)}."
            self._changed()

    def on_board_view_clicked(self, message: BoardView.Clicked) -> None:
        if message.square and max(message.square) < self.draft.board.n:
            self.viewport.select(message.square)
            self._toggle(message.square)

    def on_board_view_wheeled(self, message: BoardView.Wheeled) -> None:
        self.action_zoom(message.inwards)

    def action_undo(self) -> None:
        self._changed("" if self.draft.undo() else "There is nothing to undo.")

    def action_redo(self) -> None:
        self._changed("" if self.draft.redo() else "There is nothing to redo.")

    def action_restart(self, new_seed: bool = False) -> None:
        """With a new seed, a dealt puzzle is dealt again."""
        draft = self.draft
        with self.showing_refusals():
            if new_seed and draft.dealt:
                draft.renew(draft.board.n, draft.dealt._replace(seed=draw_seed()))
            else:
                draft.clear()
        self._changed()

    def action_size(self) -> None:
        def resize(text: str) -> None:
            self.draft.renew(parse_whole(text, "N"))
            self._changed()

        advice = "You get an empty board of N by N squares, for N queens."
        dialogs.ask(self, "Board size N", advice, str(self.draft.board.n), resize)

    def on_paste(self, event: events.Paste) -> None:
        with self.showing_refusals():
            queens, note = board_and_note(read_board(event.text, by=self._session.convention.by))
            self.draft.take(queens)
            self._changed(note)

    def action_overlay(self) -> None:
        self.viewport.next_overlay(without=[OverlayKind.VISITS])
        self.rearrange()

    def action_zoom(self, inwards: bool) -> None:
        self.viewport.zoom(inwards)
        self.rearrange()

    def action_export(self) -> None:
        if self.draft.extras:
            self._say(
                f"A saved board has one queen in each {self._names.row_word}. Lift one first."
            )
            return
        exports = BoardExports(self.draft.board.queens, self._scene, self._session.convention)
        self.app.push_screen(ExportDialog(exports), self.show_notice)

    def action_hint(self) -> None:
        if self._advice and (square := self._advice.place):
            self._point_at(square, f"A queen at {self._names.square(square)} leads to a solution.")
        else:
            self._say("Thinking…")
            self._find_hint()

    @work(group="hint", exclusive=True)
    async def _find_hint(self) -> None:
        queens = self.draft.in_order()
        pinned = sum(map(self.draft.is_pinned, queens))
        self._advice = advice = await asyncio.to_thread(advise, queens, pinned, self._names)
        again = f" Press {self.key_for('hint')} again to see a good square." if advice.place else ""
        self._point_at(advice.lift, advice.text + again)

    def _point_at(self, square: Square | None, reply: str) -> None:
        self._marked = square
        if square:
            self.viewport.select(self._names.seen(square))
        self._say(reply)

    def action_algorithms(self) -> None:
        now = self._session.spec.solver.name
        dialogs.offer_algorithms(self, "Which search takes over?", now, self._hand_over)

    def action_search(self, pinned: bool | None = None) -> None:
        self._hand_over(None, pinned)

    def _hand_over(self, algorithm: str | None, pinned: bool | None = None) -> None:
        try:
            self._session.take_over(self.draft, algorithm, pinned)
        except QueensError as error:
            self._say(f"The search did not start: {error}.")
        else:
            self.leave()

    def action_lessons(self) -> None:
        self.leave("presets")

    def action_go_on(self) -> None:
        if self._in_lesson:
            self.leave("page-on")

    def action_leave(self) -> None:
        self.leave()
