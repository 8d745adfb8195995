"""Where a run's events come from."""

from collections.abc import Generator
from typing import Protocol

from msgspec.structs import replace

from queens_tui.engine.events import Ending, Event, Heartbeat, Load, Outcome, Solution

Search = Generator[Event | Heartbeat, None, Outcome | Ending]

BATCH_WORK = 700
"""About a millisecond's worth: a batch is the longest that a key may have to wait."""


class Source(Protocol):
    ending: Ending | None
    """Set once the last event has been handed over."""
    ready: bool
    """Whether its start-up is over."""

    def take(self) -> list[Event]:
        """The next few events, within milliseconds: none, if none is ready by then."""

    def busy_line(self) -> int | None:
        """The line of code that is keeping the next event back, if one is."""

    def close(self) -> None: ...


class GeneratorSource:
    """Events from a generator in this process."""

    ready = True

    def __init__(self, search: Search, batch_work: int = BATCH_WORK) -> None:
        self.ending: Ending | None = None
        self._search, self._batch_work = search, batch_work
        self._owed = 0

    def take(self) -> list[Event]:
        batch: list[Event] = []
        budget = self._batch_work
        resume = self._search.__next__
        try:
            while budget > 0:
                event = resume()
                if type(event) is Heartbeat:
                    self._settle(batch)
                    self._owed += event.work
                    return batch
                batch.append(event)
                budget -= event.work + 1
                # `ends_batch`, written out: this is the hottest loop.
                if type(event) is Solution or type(event) is Load:
                    break
        except StopIteration as stop:
            self._settle(batch)
            end = stop.value
            self.ending = end if isinstance(end, Ending) else Ending(end, work=self._owed)
        self._settle(batch)
        return batch

    def busy_line(self) -> int | None:
        return None

    def close(self) -> None:
        self._search.close()

    def _settle(self, batch: list[Event]) -> None:
        if self._owed and batch:
            batch[0] = replace(batch[0], work=batch[0].work + self._owed)
            self._owed = 0
