"""The board editor, which also serves for solving the puzzle by hand."""

import asyncio
from typing import ClassVar

from msgspec.structs import replace
from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Region, Size

from queens_tui.answers.reading import read_board
from queens_tui.engine.board import Board
from queens_tui.engine.phrases import Convention, solved
from queens_tui.engine.problem import Problem
from queens_tui.errors import QueensError
from queens_tui.export.exports import BoardExports
from queens_tui.learn.hints import hint
from queens_tui.screens import dialogs, keys
from queens_tui.screens.base import BaseScreen
from queens_tui.screens.dialogs.export import ExportDialog
from queens_tui.screens.editor.draft import Draft
from queens_tui.screens.layout import sentence_height
from queens_tui.session.captions import Caption, board_note
from queens_tui.session.controls import QuitMessage
from queens_tui.session.viewport import Viewport
from queens_tui.text import parse_whole, plural
from queens_tui.view.frame import scene_of_position
from queens_tui.view.scene import OverlayKind, Scene
from queens_tui.widgets.bars import Status
from queens_tui.widgets.board.view import BoardView, Captioned
from queens_tui.widgets.sentence import Sentence


class EditorScreen(BaseScreen):
    """Dismissed with the `Problem` to search, or with None."""

    KEYS = keys.EDITOR
    BINDINGS: ClassVar[list[BindingType]] = [*keys.bindings_of(KEYS).values()]
    HINTS = (
        ("queen", "queen"),
        ("undo", "undo"),
        ("hint", "hint"),
        ("search", "search"),
        ("clear", "clear"),
        ("search-from", "improve"),
        ("search-pinned", "pin"),
        ("cursor-left cursor-down cursor-up cursor-right", "move"),
        ("export", "export"),
        ("overlay", "overlay"),
        ("size", "N"),
        ("help", "help"),
        ("leave", "back"),
    )
    ESSENTIALS = (
        ("cursor-left cursor-down cursor-up cursor-right", "move the cursor"),
        ("queen", "place or remove a queen"),
        ("undo", "undo"),
        ("hint", "a hint"),
        ("search", "let a search go on"),
        ("leave", "leave the editor"),
    )

    def __init__(
        self, draft: Draft, convention: Convention, note: str, overlay: OverlayKind
    ) -> None:
        super().__init__()
        self.draft = draft
        self.viewport = Viewport(
            draft.board.n, overlay if overlay is OverlayKind.ATTACKED else OverlayKind.NONE
        )
        self.viewport.select((0, 0))
        self.board = BoardView()
        self.sentence = Sentence()
        self._convention, self._note = convention, note

    @property
    def _problem(self) -> Problem:
        return Problem(self.draft.board.n, convention=self._convention)

    def compose(self) -> ComposeResult:
        yield from (self.status_line, self.board, self.sentence, self.key_bar, self.too_small)

    def arrange_widgets(self, size: Size) -> None:
        whole = Region(0, 1, size.width, size.height - 2)
        board, sentence = whole.split_horizontal(-sentence_height(*whole.size))
        self.board.place(board)
        self.sentence.place(sentence)
        self._show(self._note)

    def _show(self, note: str = "") -> None:
        self._note = note
        board = self.draft.board
        if board.n != self.viewport.n:
            self.viewport = Viewport(board.n, self.viewport.overlay)
            self.viewport.select((0, 0))
        geometry = self.board.geometry(board.n, self.viewport.window.span)
        request = self.viewport.request(geometry.side)
        scene, answer = scene_of_position(board, self._problem, request)
        state = "solved" if board.solved else "editing"
        facts = [
            ("N", f"{board.n:,}"),
            ("queens", f"{board.placed:,}"),
            ("attacks", f"{board.attacks:,}"),
        ]
        self.status_line.show(Status("your board", facts, state, [""]))
        legend = board_note(scene, geometry.width, geometry.height, self.key_for)
        self.board.show(Captioned(scene, self.viewport.describe(), legend))
        words = Caption(note or answer, title=self._verdict(board).rstrip("."))
        if board.solved:
            words = Caption(note, self._verdict(board), state, "Well done")
        self.sentence.show((words, None))
        self.show_hints()

    def _scene(self, cells: int) -> Scene:
        request = replace(self.viewport.request(cells), selected=None)
        return scene_of_position(self.draft.board, self._problem, request)[0]

    def quit_message(self) -> QuitMessage:
        board = self.draft.board
        return QuitMessage(
            f"Your board, N {board.n:,}. {self._verdict(board)}", board.queens, self._convention
        )

    def _verdict(self, board: Board) -> str:
        if board.solved:
            return solved(board.n)
        empty = plural(board.n - board.placed, self._problem.names.row_word)
        return f"{plural(board.attacks, 'attack')}; {empty} to fill."

    def action_select(self, down: int, across: int) -> None:
        self.viewport.move_selection(down, across)
        self._show()

    def action_queen(self) -> None:
        if self.viewport.selected:
            self.draft.toggle(*self._problem.names.seen(self.viewport.selected))
        self._show()

    def on_board_view_clicked(self, message: BoardView.Clicked) -> None:
        if message.square and max(message.square) < self.draft.board.n:
            self.viewport.select(message.square)
            self.action_queen()

    def on_board_view_wheeled(self, message: BoardView.Wheeled) -> None:
        self.zoom(message.inwards)

    def action_undo(self) -> None:
        self._show("" if self.draft.undo() else "There is nothing to undo.")

    def action_redo(self) -> None:
        self._show("" if self.draft.redo() else "There is nothing to redo.")

    def action_clear(self) -> None:
        self.draft.clear(self.draft.board.n)
        self._show()

    def action_size(self) -> None:
        def resize(text: str) -> None:
            self.draft.clear(parse_whole(text, "N"))
            self._show()

        dialogs.ask(self, "Board size N", "It starts empty.", str(self.draft.board.n), resize)

    def on_paste(self, event: events.Paste) -> None:
        try:
            queens, note = dialogs.board_and_note(read_board(event.text, by=self._convention.by))
        except QueensError as error:
            self.show_notice(str(error), problem=True)
        else:
            self.draft.replace(queens)
            self._show(note)

    def action_do(self, method: str, arguments: tuple[object, ...]) -> None:
        getattr(self, method)(*arguments)

    def action_overlay(self) -> None:
        tall = self.board.geometry(self.viewport.n, self.viewport.window.span).height > 1
        self.viewport.next_overlay(
            without=[OverlayKind.VISITS, *([OverlayKind.SUMS] if tall else [])]
        )
        self._show()

    def zoom(self, inwards: bool) -> None:
        self.viewport.zoom(inwards)
        self._show()

    def action_export(self) -> None:
        exports = BoardExports(self.draft.board.queens, self._scene, self._convention)
        self.app.push_screen(ExportDialog(exports), self.show_notice)

    def action_hint(self) -> None:
        self._show("Thinking…")
        self._find_hint()

    @work(group="hint", exclusive=True)
    async def _find_hint(self) -> None:
        queens = tuple(self.draft.board.queens)
        square, advice = await asyncio.to_thread(hint, queens, self._problem.names)
        if queens == tuple(self.draft.board.queens):
            self.viewport.select(
                self._problem.names.seen(square) if square else self.viewport.selected
            )
            self._show(advice)

    def action_search(self) -> None:
        board = self.draft.board
        self._search(pinned=board.placed < board.n)

    def action_search_from(self) -> None:
        self._search(pinned=False)

    def action_search_pinned(self) -> None:
        self._search(pinned=True)

    def _search(self, pinned: bool) -> None:
        board = self.draft.board
        queens = tuple(board.queens) if board.placed else None
        if not pinned and board.placed < board.n:
            pin, row = self.key_for("search-pinned"), self._problem.names.row_word
            self._show(f"Local search needs a queen in every {row}. Press {pin} to pin these.")
            return
        try:
            pins, start = (queens, None) if pinned else (None, queens)
            problem = Problem(board.n, pins, start, self._convention)
        except QueensError as error:
            self._show(f"Not started, since {error}.")
        else:
            self._leave(problem)

    def action_leave(self) -> None:
        self._leave(None)

    def _leave(self, problem: Problem | None) -> None:
        if self.is_active:
            self.dismiss(problem)
