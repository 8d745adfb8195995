"""All that depends on Textual's internals, each with its reason."""

import asyncio
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.strip import Strip

_TIMEOUT = 0.5
"""Seconds to wait for a widget, which may be removed before it can answer."""


class AcyclicStrip(Strip):
    """An uncut `Strip` caches itself. Collecting those cycles stalls keys for up to 80 ms."""

    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        inside = [cut for cut in cuts if cut <= self.cell_length]
        return [self] if inside == [self.cell_length] else super().divide(inside)


def clear_notices(screen: Screen[Any]) -> None:
    """Textual leaves each cleared notice's holder behind, and lays it out ever after."""
    screen.app.clear_notifications()
    screen.query("ToastHolder").remove()


class Typeahead:
    """Keeps in order the keys that come faster than a dialog can act on them.

    Textual inserts a character at once, but acts on backspace or enter only after the key has
    bubbled up to the app. Left alone, later keys overtake those, or go to a closing dialog.
    """

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._waiting: deque[events.Event] = deque()
        self._released: events.Event | None = None

    @property
    def idle(self) -> bool:
        return not self._waiting

    def holds(self, event: events.Event) -> bool:
        """Whether the event has been kept, to be posted again in its turn."""
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            return False
        if event is self._released or (self.idle and not self._app.screen.is_modal):
            return False
        self._waiting.append(event)
        if len(self._waiting) == 1:
            self._app.run_worker(self._release(), group="typeahead")
        return True

    async def _release(self) -> None:
        app = self._app
        while self._waiting:
            screen = app.screen
            if ready := getattr(screen, "ready", None):
                await ready.wait()
            route = (screen.focused or screen).ancestors_with_self
            self._released = self._waiting[0]
            app.post_message(self._released)
            # The key travels up to the app, and then so does any message that its action sends.
            for pump in (app, *route, *route, app):
                await _caught_up(pump)
            self._waiting.popleft()


async def _caught_up(pump: MessagePump) -> None:
    done = asyncio.Event()
    if pump.call_later(done.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_TIMEOUT):
                await done.wait()


def is_behind(app: App[Any]) -> bool:
    """Whether a frame is still waiting to be written, as it is on a slow link.

    Textual queues 30 writes, and every key's answer would wait behind them.
    """
    writer = getattr(app._driver, "_writer_thread", None)
    return writer is not None and not writer._queue.empty()
