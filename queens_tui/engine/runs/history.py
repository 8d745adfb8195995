"""A run's past, in bounded memory and disk."""

import pickle
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from itertools import chain
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from queens_tui.engine.events import Event, Load
from queens_tui.engine.runs.state import State

DISK_CAP = 256 * 2**20
_VOLUMES = 4
_IN_MEMORY = 16 * 2**20
_PAGE_WEIGHT = 4096
_unpack = msgpack.Decoder(list[list[Event]]).decode


class _Entry(Struct, frozen=True):
    """A snapshot taken at `step`, or a page of the events that follow it, and where it is kept."""

    step: int
    work: int
    volume: IO[bytes]
    offset: int
    size: int

    def read(self) -> bytes:
        self.volume.seek(self.offset)
        return zlib.decompress(self.volume.read(self.size))


def _copy_of(volume: IO[bytes]) -> IO[bytes]:
    copied = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
    volume.seek(0)
    copyfileobj(volume, copied)
    return copied


class History:
    """Pages of packed events, and snapshots of the state to replay them from.

    They fill a few volumes, each of which starts with a snapshot and moves from memory to a
    temporary file as it grows. At the cap, the oldest volume is forgotten.
    """

    def __init__(self, state: State, cap: int = DISK_CAP) -> None:
        self._volume_size = cap // _VOLUMES
        # A snapshot costs N, so they are spread out on a large board to keep that cost per event.
        self._spacing = max(2 * _PAGE_WEIGHT, state.board.n // 16)
        self._volumes: list[IO[bytes]] = []
        self._opened: tuple[int, list[Event]]
        """The page that was read last, with its first step."""
        self._begin(state)

    @property
    def earliest(self) -> int:
        return self._snapshots[0].step

    @property
    def earliest_work(self) -> int:
        return self._snapshots[0].work

    def record(self, events: list[Event], state: State) -> None:
        """Add a batch, given the state that it led to."""
        # Packed at once, the events are freed while they are still in the processor's cache.
        self._tail.append(Raw(msgpack.encode(events)))
        self.end += len(events)
        last = events[-1]
        self._weight += len(events)
        if isinstance(last, Load):
            # A whole population may come with it, whose size its work reflects.
            self._weight += len(last.queens) + last.work // 16
        if self._weight < _PAGE_WEIGHT:
            return
        try:
            self._turn_page(state)
        except OSError:
            # The disk is full: forgetting the past is better than ending the run.
            self._begin(state)

    def after(self, step: int, most: int) -> list[Event]:
        """Some of the events that follow `step`, which must be before the end."""
        first, events = self._opened
        if not first <= step < first + len(events):
            if step >= self._tail_step:
                first, packed = self._tail_step, msgpack.encode(self._tail)
            else:
                page = self._pages[bisect_right(self._pages, step, key=lambda page: page.step) - 1]
                first, packed = page.step, page.read()
            self._opened = first, (events := list(chain.from_iterable(_unpack(packed))))
        return events[step - first : step - first + most]

    def between(self, first: int, last: int) -> Iterator[list[Event]]:
        """The events that lead from one kept step to another."""
        while first < last:
            yield (events := self.after(first, last - first))
            first += len(events)

    def snapshot_step(self, step: int) -> int:
        """The step of the last snapshot at or before this one, or else of the earliest."""
        return self._snapshot(step).step

    def step_before_work(self, work: int) -> int:
        """The step of the last snapshot with no more than this much work done."""
        index = bisect_right(self._snapshots, work, key=lambda entry: entry.work)
        return self._snapshots[max(index - 1, 0)].step

    def restore(self, step: int) -> State:
        state: State = pickle.loads(self._snapshot(step).read())
        return state

    def up_to(self, step: int) -> "History":
        """A copy, as it was at a step that is kept."""
        kept, first = copy(self), self._tail_step
        if step < first:
            first = max(page.step for page in self._pages if page.step <= step)
        pages = [page for page in self._pages if page.step < first]
        snapshots = [snapshot for snapshot in self._snapshots if snapshot.step <= step]
        used = {entry.volume for entry in (*pages, *snapshots)}
        copies = {volume: _copy_of(volume) for volume in self._volumes if volume in used}
        kept._pages = [replace(page, volume=copies[page.volume]) for page in pages]
        kept._snapshots = [replace(shot, volume=copies[shot.volume]) for shot in snapshots]
        kept._volumes, kept._opened = list(copies.values()), (0, [])
        kept._tail = [Raw(msgpack.encode(events)) for events in self.between(first, step)]
        kept._tail_step, kept.end, kept._weight = first, step, step - first
        return kept

    def close(self) -> None:
        while self._volumes:
            self._discard(self._volumes.pop())

    def _snapshot(self, step: int) -> _Entry:
        index = bisect_right(self._snapshots, step, key=lambda entry: entry.step)
        return self._snapshots[max(index - 1, 0)]

    def _begin(self, state: State) -> None:
        self.close()
        self._snapshots: list[_Entry] = []
        self._pages: list[_Entry] = []
        self._opened = 0, []
        self._start_tail(state)
        self._add_volume()
        self._take_snapshot(state)

    def _start_tail(self, state: State) -> None:
        self._tail: list[Raw] = []
        self._tail_step = self.end = state.stats.steps
        self._weight = 0

    def _turn_page(self, state: State) -> None:
        self._pages.append(self._store(msgpack.encode(self._tail), self._tail_step))
        self._start_tail(state)
        full = self._volumes[-1].seek(0, 2) >= self._volume_size * 0.9
        if full:
            self._add_volume()
        if full or state.stats.steps - self._snapshots[-1].step >= self._spacing:
            self._take_snapshot(state)

    def _take_snapshot(self, state: State) -> None:
        pickled = pickle.dumps(state, pickle.HIGHEST_PROTOCOL)
        self._snapshots.append(self._store(pickled, state.stats.steps, state.stats.evaluations))

    def _add_volume(self) -> None:
        self._volumes.append(SpooledTemporaryFile(_IN_MEMORY))  # noqa: SIM115
        if len(self._volumes) > _VOLUMES:
            oldest = self._volumes.pop(0)
            self._snapshots = [entry for entry in self._snapshots if entry.volume is not oldest]
            self._pages = [entry for entry in self._pages if entry.volume is not oldest]
            self._discard(oldest)

    def _store(self, data: bytes, step: int, work: int = 0) -> _Entry:
        # Squeezing a huge board would hold the keys up, and gains little.
        packed = zlib.compress(data, 1 if len(data) < 2**18 else 0)
        volume = self._volumes[-1]
        offset = volume.seek(0, 2)
        volume.write(packed)
        volume.flush()
        return _Entry(step, work, volume, offset, len(packed))

    @staticmethod
    def _discard(volume: IO[bytes]) -> None:
        with suppress(OSError):
            volume.close()
