"""The actions that change a search in mid-run."""

from functools import partial

from queens_tui.engine.board import Square
from queens_tui.engine.changes import Change
from queens_tui.engine.steering.steering import present_search, turned
from queens_tui.screens import dialogs
from queens_tui.screens.watch_view import WatchView
from queens_tui.widgets.board.view import BoardView


class WhatIfScreen(WatchView):
    def action_turn(self, by: int) -> None:
        with self.changing() as session:
            session.change(partial(turned, by=by))

    def action_hand_over(self) -> None:
        def hand_over(algorithm: str) -> None:
            with self.changing() as session:
                session.change(lambda run: Change(run.step, algorithm))

        with self.showing_refusals():
            now = present_search(self.session.player.current).name
            dialogs.offer_algorithms(self, "Hand this board to", now, hand_over, takes_over=True)

    def action_move_queen(self) -> None:
        if self.session.viewport.is_mistyped:
            self.show_notice("Choose the square with the arrows or the mouse.", problem=True)
        elif seen := self.session.viewport.selected:
            self._move_queen(seen)

    def on_board_view_dragged(self, message: BoardView.Dragged) -> None:
        names = self.session.spec.solver.problem.names
        if names.seen(message.start)[0] == names.seen(message.end)[0]:
            self._move_queen(message.end)
        else:
            self.show_notice(f"A queen moves only along her own {names.row_word}.", problem=True)

    def _move_queen(self, seen: Square) -> None:
        with self.changing() as session:
            square = session.spec.solver.problem.names.seen(seen)
            session.change(lambda run: Change(run.step, square=square))

    def action_undo(self) -> None:
        with self.changing() as session:
            session.undo()

    def action_redo(self) -> None:
        with self.changing() as session:
            session.redo()
