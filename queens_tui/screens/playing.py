"""A screen with a session behind it: it passes the keys on, and runs the session's player."""

import asyncio
from functools import partial
from typing import Any, Generic, TypeVar

from textual.worker import WorkType

from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.playback.player import Player
from queens_tui.errors import QueensError
from queens_tui.screens import dialogs
from queens_tui.screens.base import BaseScreen
from queens_tui.session.controls import QuitMessage
from queens_tui.session.racing import RaceSession
from queens_tui.session.watching import WatchSession
from queens_tui.text import parse_whole
from queens_tui.widgets.sentence import Sentence

S = TypeVar("S", bound=WatchSession | RaceSession)


class PlayingScreen(BaseScreen, Generic[S]):
    def __init__(self, session: S) -> None:
        super().__init__()
        self.session = session
        self._engaged: Player | None = None

    def show_frame(self, frame: Any) -> None:
        raise NotImplementedError

    def action_do(self, method: str, arguments: tuple[object, ...]) -> None:
        self.do(method, *arguments)

    def do(self, method: str, *arguments: object) -> None:
        """Call the session. What it refuses leaves the run as it was."""
        try:
            getattr(self.session, method)(*arguments)
        except QueensError as error:
            self.tell(str(error), problem=True)
        self.catch_up()

    def catch_up(self) -> None:
        """Bring the screen into line with the session."""
        session, player = self.session, self.session.player
        self.tell(session.notice)
        session.notice = ""
        if player is not self._engaged:
            self._disengage()
            self._engaged = player
            player.subscribe(partial(self._receive, player))
            player.hold(not self.is_active)
            drive: WorkType[None] = partial(self._drive, player)
            self.run_worker(drive, group="player", exclusive=True)
        self.rearrange()

    @staticmethod
    async def _drive(player: Player) -> None:
        # A worker may start at once, before the player has been told what is in view.
        await asyncio.sleep(0)
        await player.run()

    def _disengage(self) -> None:
        # A worker that is cancelled before it starts never gets to close its player.
        if self._engaged:
            self._engaged.hold(True)
            self._engaged.close()

    def _receive(self, sender: Player, pace: Pace) -> None:
        if sender is self.session.player:
            self.show_frame(self.session.frames.make(pace))

    def quit_message(self) -> QuitMessage:
        return self.session.quit_message()

    def ask_for_size(self, advice: str, n: int) -> None:
        def resize(text: str) -> None:
            self.session.use_size(parse_whole(text, "N"))
            self.catch_up()

        dialogs.ask(self, "Board size N", advice, str(n), resize)

    def on_mount(self) -> None:
        self.catch_up()

    def on_unmount(self) -> None:
        self._disengage()

    def on_screen_suspend(self) -> None:
        self.session.player.hold(not self.is_active)

    on_screen_resume = on_screen_suspend

    def on_sentence_clicked(self, message: Sentence.Clicked) -> None:
        self.session.go_to(message.position)
