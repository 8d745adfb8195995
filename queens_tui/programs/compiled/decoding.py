"""From the lines that the probes write to records.

A probe writes the number of its site and then, after a tab each, `name key value`. The value is
JSON. The key is an array's or a collection's identity, so that all its names change together; it is
empty for a number. The name `@` gives an index at which the first variable was stored to.
"""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import DecodeError, json

from queens_tui.programs.analysis.analyser import Analyser
from queens_tui.programs.analysis.records import Activation, Record, Variables
from queens_tui.programs.analysis.snapshots import SMALL_NUMBERS, Snapshot, Write
from queens_tui.programs.compiled.sites import Site, SiteKind

_NOTHING: Variables = {}
_REMEMBERED = 50_000
_DEEPEST = 5000
_Item = tuple[str, bytes, Snapshot]
_Probe = tuple[Site, Variables, Sequence[_Item]]
"""Its site, its numbers, and its collections."""


class _Frame:
    __slots__ = ("call", "keys", "line", "returned_to", "variables")

    def __init__(self, call: Activation, line: int) -> None:
        self.call, self.line, self.returned_to = call, line, False
        self.variables: Variables = {}
        self.keys: dict[str, bytes] = {}


class Decoder:
    def __init__(self, sites: Sequence[Site], stop: Callable[[int, str], object]) -> None:
        self.printed = ""
        self._sites, self._stop = sites, stop
        self._frames = [_Frame(Activation("", "", -1, None, 0, True), 0)]
        self._probes: dict[bytes, _Probe] = {}
        self._values: dict[bytes, Snapshot] = {}
        self._heap: dict[bytes, Snapshot] = {}
        self._count = 0

    @property
    def shown_line(self) -> int:
        """The line of the main file that is running, counted from 0."""
        frame = self._frames[-1]
        return (frame.line if frame.call.in_main_file else frame.call.called_from) - 1

    def feed(self, lines: Sequence[bytes], analyser: Analyser) -> None:
        frames, probes = self._frames, self._probes
        for line in lines:
            if (probe := probes.get(line) or self._parse(line)) is None:
                continue
            site, changed, collections = probe
            kind = site.kind
            if kind is SiteKind.LEAVE:
                self._leave()
                continue
            if kind is SiteKind.ENTER:
                self._enter(site, changed)
            frame = frames[-1]
            frame.line, variables = site.line, frame.variables
            if changed:
                changed = {k: v for k, v in changed.items() if variables.get(k) is not v}
            if collections:
                changed = changed | self._store(frame, collections)
            if changed:
                frame.variables = variables = variables | changed
            fresh = changed
            if frame.returned_to:
                frame.returned_to, fresh = False, variables
            self._count += 1
            enters, loops = kind is SiteKind.ENTER, kind is SiteKind.LOOP
            analyser.take(
                Record(
                    self._count,
                    site.line,
                    frame.call,
                    variables,
                    _NOTHING if enters else changed,
                    fresh,
                    self.printed,
                    loops,
                    enters,
                )
            )

    def _enter(self, site: Site, numbers: Variables) -> None:
        caller, name = self._frames[-1], site.function
        values = ((one, numbers[one].value) for one in site.parameters if one in numbers)
        title = (
            f"{name}({', '.join(f'{one}={value}' for one, value in values if type(value) is int)})"
        )
        above = caller.call if caller.call.depth >= 0 else None
        call = Activation(
            name, title, caller.call.depth + 1, above, self.shown_line + 1, site.in_main_file
        )
        if call.depth > _DEEPEST:
            self._stop(
                self.shown_line, f"it recursed {_DEEPEST:,} calls deep. Is a base case missing?"
            )
        self._frames.append(_Frame(call, site.line))

    def _leave(self) -> None:
        if len(self._frames) > 1:
            self._frames.pop()
        frame, heap = self._frames[-1], self._heap
        frame.returned_to = True
        changed = {
            name: heap[key]
            for name, key in frame.keys.items()
            if heap.get(key, frame.variables[name]) is not frame.variables[name]
        }
        if changed:
            frame.variables = frame.variables | changed

    def _store(self, frame: _Frame, collections: Sequence[_Item]) -> Variables:
        heap, keys, variables = self._heap, frame.keys, frame.variables
        if len(heap) > _REMEMBERED:
            heap.clear()
        now: Variables = {}
        for name, key, snapshot in collections:
            known = heap.get(key)
            if known is None or snapshot.write or known.value != snapshot.value:
                # A store is news even if it is the very store that came before.
                heap[key] = known = (
                    Snapshot(snapshot.value, snapshot.write) if snapshot is known else snapshot
                )
            keys[name] = key
            now |= {other: known for other, its_key in keys.items() if its_key == key}
        return {name: one for name, one in now.items() if variables.get(name) is not one}

    def _parse(self, line: bytes) -> _Probe | None:
        """None for what is no probe's, such as a warning of the Java runtime."""
        head, *items = line.split(b"\t")
        numbers: Variables = {}
        collections: list[_Item] = []
        index = []
        try:
            site = self._sites[int(head)]
            for item in items:
                name, key, value = item.split(b" ", 2)
                snapshot = self._values.get(value) or self._snapshot(value)
                if name == b"@":
                    index.append(snapshot.value)
                elif key and snapshot.value is not None:
                    collections.append((name.decode(), key, snapshot))
                elif snapshot.value is not None:
                    numbers[name.decode()] = snapshot
        except (ValueError, IndexError, DecodeError):
            return None
        if index and collections and items[0].startswith(collections[0][0].encode() + b" "):
            stored, key, snapshot = collections[0]
            collections[0] = (
                stored,
                key,
                Snapshot(snapshot.value, Write(tuple(index), site.stores_constant)),
            )
        if len(self._probes) > _REMEMBERED:
            self._probes.clear()
            self._values.clear()
        self._probes[line] = probe = site, numbers, collections
        return probe

    def _snapshot(self, text: bytes) -> Snapshot:
        value = json.decode(text)
        if b"{" in text:
            value = _without_wrappers(value)
        self._values[text] = snapshot = (
            type(value) is int and SMALL_NUMBERS.get(value)
        ) or Snapshot(value)
        return snapshot


def _without_wrappers(value: Any) -> Any:
    """A set comes as `{"set": [...]}`. Of an object in a list, its board or its square is kept."""
    if isinstance(value, list):
        return list(map(_without_wrappers, value))
    if not isinstance(value, dict):
        return value
    if "" not in value:
        return {one if isinstance(one, int | str) else str(one) for one in value.get("set", ())}
    lists = [one for one in value.values() if isinstance(one, list)]
    numbers = {name: one for name, one in value.items() if name and type(one) is int}
    return _without_wrappers(lists[0]) if lists else numbers
