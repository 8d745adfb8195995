"""A screen with a session behind it: it runs the player, and has the keys of play."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic, TypeVar

from textual.worker import WorkType

from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.playback.player import Player
from queens_tui.helpers.text import parse_whole
from queens_tui.screens import dialogs
from queens_tui.screens.base import BaseScreen
from queens_tui.session.controls import QuitMessage
from queens_tui.session.racing import RaceSession
from queens_tui.session.watching import WatchSession
from queens_tui.widgets.sentence import Sentence
from queens_tui.widgets.workarounds import is_behind

S = TypeVar("S", bound=WatchSession | RaceSession)


class RunningScreen(BaseScreen, Generic[S]):
    def __init__(self, session: S) -> None:
        super().__init__()
        self.session = session
        self._current_player: Player | None = None

    def show_frame(self, frame: Any) -> None:
        raise NotImplementedError

    @contextmanager
    def changing(self) -> Iterator[S]:
        """Show what is done to the session. What it refuses leaves the run as it was."""
        with self.showing_refusals():
            yield self.session
        self.sync_with_session()

    def sync_with_session(self) -> None:
        """Bring the screen into line with the session."""
        session, player = self.session, self.session.player
        self.show_notice(session.notice)
        session.notice = ""
        if player is not self._current_player:
            self._stop_player()
            self._current_player = player
            player.subscribe(partial(self._receive, player))
            player.can_draw = lambda: not is_behind(self.app)
            player.hold(not self.is_active)
            drive: WorkType[None] = partial(self._run_player, player)
            self.run_worker(drive, group="player", exclusive=True)
        self.rearrange()

    @staticmethod
    async def _run_player(player: Player) -> None:
        # A worker may start at once, before the player has been told what is in view.
        await asyncio.sleep(0)
        await player.run()

    def _stop_player(self) -> None:
        # A worker that is cancelled before it starts never gets to close its player.
        if self._current_player:
            self._current_player.hold(True)
            self._current_player.close()

    def _receive(self, sender: Player, pace: Pace) -> None:
        if sender is self.session.player:
            self.show_frame(self.session.frames.make(pace))

    def quit_message(self) -> QuitMessage:
        return self.session.quit_message()

    def action_play(self) -> None:
        with self.changing() as session:
            session.play()

    def action_step(self, by: int) -> None:
        with self.changing() as session:
            session.step(by)

    def action_go_to(self, position: int) -> None:
        self.session.go_to(position)

    def action_run_to_end(self) -> None:
        self.session.run_to_end()

    def action_change_speed(self, by: int) -> None:
        self.session.change_speed(by)

    def action_restart(self, new_seed: bool = False) -> None:
        with self.changing() as session:
            session.restart(new_seed)

    def action_resize(self, by: int) -> None:
        with self.changing() as session:
            session.resize(by)

    def ask_for_size(self, advice: str, n: int) -> None:
        def resize(text: str) -> None:
            self.session.use_size(parse_whole(text, "N"))
            self.sync_with_session()

        dialogs.ask(self, "Board size N", advice, str(n), resize)

    def on_mount(self) -> None:
        self.sync_with_session()

    def on_unmount(self) -> None:
        self._stop_player()

    def on_screen_suspend(self) -> None:
        self.session.player.hold(not self.is_active)

    on_screen_resume = on_screen_suspend

    def on_sentence_clicked(self, message: Sentence.Clicked) -> None:
        self.session.go_to(message.position)
