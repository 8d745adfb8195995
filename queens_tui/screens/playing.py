"""A screen with a player behind it: the worker, and the keys that play, step and pace it."""

import asyncio
from functools import partial
from typing import Generic, TypeVar

from textual.worker import WorkType

from queens_tui.engine.playback.player import Player
from queens_tui.screens.base import BaseScreen
from queens_tui.widgets.timeline import TimelineView

F = TypeVar("F")


class PlayingScreen(BaseScreen, Generic[F]):
    def __init__(self, speed: float | None, paused: bool) -> None:
        super().__init__()
        self.chosen_speed = speed
        """None until the user sets one; until then each run has its own."""
        self.user_paused = paused
        self.frame: F | None = None
        self._player: Player[F] | None = None

    @property
    def player(self) -> Player[F]:
        assert self._player is not None
        return self._player

    def show_frame(self, frame: F) -> None:
        raise NotImplementedError

    def engage(self, player: Player[F]) -> None:
        """Put a new player in place of the old one, whose worker is cancelled."""
        self._disengage()
        self._player = player
        player.subscribe(partial(self._receive, player))
        player.hold(not self.is_active)
        self.rearrange()
        drive: WorkType[None] = partial(self._drive, player)
        self.run_worker(drive, group="player", exclusive=True)

    @staticmethod
    async def _drive(player: Player[F]) -> None:
        # A worker may start at once, before the caller has given the player its first order.
        await asyncio.sleep(0)
        await player.run()

    def _disengage(self) -> None:
        # A worker that is cancelled before it starts never gets to close its player.
        if self._player:
            self._player.hold(True)
            self._player.close()

    def _receive(self, sender: Player[F], frame: F) -> None:
        if sender is self._player:
            self.frame = frame
            self.show_frame(frame)

    def on_unmount(self) -> None:
        self._disengage()

    def on_screen_suspend(self) -> None:
        if self._player:
            self._player.hold(not self.is_active)

    on_screen_resume = on_screen_suspend

    def go_to(self, position: int) -> None:
        self.user_paused = True
        self.player.seek(position)

    def on_timeline_view_clicked(self, message: TimelineView.Clicked) -> None:
        self.go_to(message.position)

    def action_play(self) -> None:
        self.player.toggle()
        self.user_paused = not self.player.playing

    def action_step(self, by: int) -> None:
        self.user_paused = True
        self.player.step(by)

    def action_start(self) -> None:
        self.go_to(0)

    def action_end(self) -> None:
        self.player.run_to_end()

    def action_speed(self, by: int) -> None:
        self.player.change_speed(by)
        self.chosen_speed = self.player.speed
