"""What play and practice share: a board with a cursor, beside a card of words."""

from collections.abc import Iterable

from textual.geometry import Size
from textual.widget import Widget

from queens_tui.engine.phrases import Names
from queens_tui.screens.base import BaseScreen
from queens_tui.screens.layout import lay_out_beside_card, with_colour_key
from queens_tui.session.viewport import Viewport
from queens_tui.session.watching import WatchSession
from queens_tui.view.scene import Scene
from queens_tui.widgets.board.legend import ColourKey
from queens_tui.widgets.board.view import BoardView
from queens_tui.widgets.card import CardView


class ByHandScreen(BaseScreen):
    """Dismissed with the id of a command for the watch screen, or with None."""

    def __init__(self, session: WatchSession, n: int) -> None:
        super().__init__()
        self._session = session
        self.board, self.card, self.colour_key = BoardView(), CardView(), ColourKey()
        self.viewport = Viewport(n, selected=(0, 0))
        self._reply = self._status = ""

    def widgets(self) -> Iterable[Widget]:
        return self.board, self.card, self.colour_key

    def on_mount(self) -> None:
        self.rearrange()

    def arrange_widgets(self, size: Size) -> None:
        layout = with_colour_key(size, self.viewport, lay_out_beside_card)
        self.board.place(layout.board)
        self.card.place(layout.card)
        self.colour_key.place(layout.colour_key)
        self._show()

    def _show(self) -> None:
        raise NotImplementedError

    def _cursor_in_words(self, scene: Scene, names: Names) -> str:
        if (square := scene.selected) is None:
            return ""
        holds = "queen" if square in scene.queens else "empty"
        return f"Cursor: {names.square(names.seen(square))}, {holds}."

    def _say(self, reply: str, status: str = "") -> None:
        self._reply, self._status = reply, status
        self._show()
