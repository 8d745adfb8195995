"""The board editor, which also serves for solving the puzzle by hand."""

import asyncio
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Region, Size

from queens_tui.engine.batch.hints import hint
from queens_tui.engine.board import Board
from queens_tui.engine.phrases import solved
from queens_tui.engine.problem import Problem
from queens_tui.engine.view.frame import scene_of_position, select
from queens_tui.engine.view.scene import OverlayKind, Scene
from queens_tui.errors import QueensError
from queens_tui.formats.exports import BoardExports
from queens_tui.formats.reading import read_board
from queens_tui.screens import dialogs, keys
from queens_tui.screens.base import BaseScreen
from queens_tui.screens.dialogs.export import ExportDialog
from queens_tui.screens.editor.draft import Draft
from queens_tui.session.captions import Words
from queens_tui.session.controls import Parting
from queens_tui.session.viewport import Viewport
from queens_tui.text import parse_whole, plural
from queens_tui.widgets.bars import Sentence, Status
from queens_tui.widgets.board import BoardView


class EditorScreen(BaseScreen):
    """Dismissed with the `Problem` to search, or with None."""

    KEYS = keys.EDITOR
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings_of(KEYS)
    HINTS = (
        ("queen", "queen"),
        ("undo", "undo"),
        ("hint", "hint"),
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

    def __init__(self, draft: Draft, note: str = "") -> None:
        super().__init__()
        self.draft = draft
        self.viewport = Viewport(draft.board.n, OverlayKind.NONE)
        self.viewport.select((0, 0))
        self.board = BoardView()
        self.sentence = Sentence()
        self._note = note

    def compose(self) -> ComposeResult:
        yield from (self.status_line, self.board, self.sentence, self.key_bar, self.too_small)

    def arrange_widgets(self, size: Size) -> None:
        self.board.place(Region(0, 1, size.width, size.height - 6))
        self.sentence.place(Region(0, size.height - 4, size.width, 3))
        self._show(self._note)

    def _show(self, note: str = "") -> None:
        self._note = note
        board = self.draft.board
        if board.n != self.viewport.n:
            self.viewport = Viewport(board.n, self.viewport.overlay)
            self.viewport.select((0, 0))
        scene = self._scene(self.board.geometry(board.n, self.viewport.window.span).side)
        scene, answer = select(scene, board, Problem(board.n), self.viewport.selected)
        state = "solved" if board.solved else "editing"
        facts = [
            ("N", f"{board.n:,}"),
            ("queens", f"{board.placed:,}"),
            ("attacks", f"{board.attacks:,}"),
        ]
        self.status_line.show(Status("your board", facts, state, [""]))
        self.board.show(scene)
        self.sentence.show(
            Words(note or answer, "" if len(note) > 150 else self._verdict(board), state)
        )
        legend = [scene.overlay.legend] if scene.overlay else []
        self.show_hints(" · ".join([*legend, *self.viewport.describe()]))

    def _scene(self, cells: int) -> Scene:
        return scene_of_position(
            self.draft.board, Problem(self.draft.board.n), self.viewport.request(cells)
        )

    def parting(self) -> Parting:
        board = self.draft.board
        return Parting(f"Your board, N {board.n:,}. {self._verdict(board)}", board.queens)

    @staticmethod
    def _verdict(board: Board) -> str:
        if board.solved:
            return solved(board.n)
        return (
            f"{plural(board.attacks, 'attack')}; {plural(board.n - board.placed, 'row')} to fill."
        )

    def action_select(self, down: int, across: int) -> None:
        self.viewport.move_selection(down, across)
        self._show()

    def action_queen(self) -> None:
        if self.viewport.selected:
            self.draft.toggle(*self.viewport.selected)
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
            queens, note = dialogs.board_and_note(read_board(event.text))
        except QueensError as error:
            self.tell(str(error), problem=True)
        else:
            self.draft.replace(queens)
            self._show(note)

    def action_do(self, method: str, arguments: tuple[object, ...]) -> None:
        getattr(self, method)(*arguments)

    def next_overlay(self) -> None:
        self.viewport.next_overlay()
        if self.viewport.overlay is OverlayKind.VISITS:
            self.viewport.next_overlay()
        self._show()

    def zoom(self, inwards: bool) -> None:
        self.viewport.zoom(inwards)
        self._show()

    def action_export(self) -> None:
        exports = BoardExports(self.draft.board.queens, self._scene)
        self.app.push_screen(ExportDialog(exports), self.tell)

    def action_hint(self) -> None:
        self._show("Thinking…")
        self._find_hint()

    @work(group="hint", exclusive=True)
    async def _find_hint(self) -> None:
        queens = tuple(self.draft.board.queens)
        square, advice = await asyncio.to_thread(hint, queens, Problem(len(queens)).names)
        if queens == tuple(self.draft.board.queens):
            self.viewport.select(square or self.viewport.selected)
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
            pin = self.key_for("search-pinned")
            self._show(
                f"Local search needs a queen in every row. Press {pin} to pin these instead."
            )
            return
        try:
            problem = Problem(board.n, queens) if pinned else Problem(board.n, start=queens)
        except QueensError as error:
            self._show(f"Not started, since {error}.")
        else:
            self._leave(problem)

    def action_leave(self) -> None:
        self._leave(None)

    def _leave(self, problem: Problem | None) -> None:
        if self.is_active:
            self.dismiss(problem)
