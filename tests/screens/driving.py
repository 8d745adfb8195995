"""Driving the app in this process."""

import asyncio
from contextlib import asynccontextmanager

from queens_tui.app import QueensApp
from queens_tui.config import Config
from queens_tui.session.watching import WatchSession
from tests.support import spec_of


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
    def run(self):
        return self.app.screen_stack[0].session.player.current

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def settle(self):
        while not self.app.typeahead.idle:
            await asyncio.sleep(0.005)

    async def type(self, text):
        await self.press(*text, "enter")

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(line.index(text), y))

    async def sees(self, *parts):
        for _ in range(1500):
            if all(part in self.text for part in parts):
                return
            await asyncio.sleep(0.02)
        raise AssertionError(f"{parts} not all in:\n{self.text}")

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


def watching(spec=None, size=(80, 24), step=None, **config):
    return showing(WatchSession(spec or spec_of(), paused=True, step=step), size, **config)
