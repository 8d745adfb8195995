"""The controls that a run and a race share."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from queens_tui.engine.events import Outcome
from queens_tui.engine.phrases import USUAL, Convention
from queens_tui.engine.playback.player import Player

P = TypeVar("P", bound=Player)


class QuitMessage(Struct, frozen=True):
    """What stays in the terminal after quitting."""

    summary: str
    queens: Sequence[int] = ()
    convention: Convention = USUAL
    outcome: Outcome | None = None


class Controls(Generic[P]):
    """The user's speed and pause outlast each player. A refusal is a `QueensError`."""

    player: P

    def __init__(self, speed: float | None, paused: bool) -> None:
        self.speed = speed
        """None until the user sets one; until then each run has its own."""
        self.paused = paused
        self.notice = ""
        """For the screen to show once."""

    def play(self) -> None:
        self.player.toggle()
        self.paused = not self.player.playing

    def pause(self) -> None:
        self.paused = True
        self.player.pause()

    def step(self, by: int) -> None:
        self.paused = True
        self.player.step(by)

    def go_to(self, position: int) -> None:
        self.paused = True
        self.player.seek(position)

    def run_to_end(self) -> None:
        self.player.run_to_end()

    def change_speed(self, by: int) -> None:
        self.player.change_speed(by)
        self.speed = self.player.speed
