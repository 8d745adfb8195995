"""Driving the app in this process."""

import asyncio
from contextlib import asynccontextmanager

from queens_tui.app import QueensApp
from queens_tui.config import Config
from queens_tui.session.watching import Opening, WatchSession
from queens_tui.view.request import Panel
from queens_tui.view.scene import OverlayKind
from tests.support import spec_of

PATIENCE = 1000


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def card(self):
        """Its words as they are drawn, on one line."""
        box = self.app.screen.card.box
        lines = (line[box.x + 1 : box.right - 1] for line in self.lines[box.y : box.bottom])
        return " ".join(" ".join(lines).split())

    async def reads(self, *parts):
        await self._until(lambda: all(part in self.card for part in parts), f"{parts} not all")

    async def command(self, id):
        await self.app.screen.run_command(id)
        await self.pilot.pause()

    @property
    def run(self):
        return self.app.screen_stack[0].session.player.current

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def settle(self):
        while not self.app.typeahead.idle:
            assert self.app._exception is None, self.app._exception
            await asyncio.sleep(0.005)

    async def type(self, text):
        await self.press(*text, "enter")

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(line.index(text), y))

    async def sees(self, *parts):
        await self._until(lambda: all(part in self.text for part in parts), f"{parts} not all")

    async def lacks(self, part):
        await self._until(lambda: part not in self.text, f"{part} still")

    async def _until(self, holds, problem):
        for _ in range(PATIENCE):
            if holds():
                return
            await asyncio.sleep(0.02)
        raise AssertionError(f"{problem} in:\n{self.text}")

    async def told(self, part):
        await self.pilot.pause()
        assert any(part in notice.message for notice in self.app._notifications)


@asynccontextmanager
async def showing(session, size=(80, 24), **config):
    app = QueensApp(session, Config(**config))
    async with app.run_test(size=size, notifications=True) as pilot:
        driver = Driver(pilot)
        await driver.sees(" N ")
        yield driver


def watching(spec=None, size=(80, 24), step=None, panel=None, overlay=None, **config):
    opening = Opening(step, panel and Panel(panel), overlay and OverlayKind(overlay))
    return showing(WatchSession(spec or spec_of(), opening, paused=True), size, **config)
