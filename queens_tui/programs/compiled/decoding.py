"""From the lines that the probes write to records.

A probe writes the number of its site and then, after a tab each, `name key value`. The value is
JSON. The key is an array's or a collection's identity, so that all its names change together; it is
empty for a number. The name `@` gives an index at which the first variable was stored to.
"""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import DecodeError, json

from queens_tui.programs.analysis.analyser import CHECK_EVERY, Analyser
from queens_tui.programs.analysis.records import Activation, Record, Variables
from queens_tui.programs.analysis.snapshots import SMALL_NUMBERS, Snapshot, Write
from queens_tui.programs.compiled.sites import Site, SiteKind

_NOTHING: Variables = {}
_REMEMBERED = 50_000
_DEEPEST = 5000
_LOOP, _ENTER, _LEAVE = SiteKind.LOOP, SiteKind.ENTER, SiteKind.LEAVE
_Item = tuple[str, bytes, Snapshot]
_Probe = tuple[Site, Variables, Sequence[_Item], bool, bool, bool]
"""Its site, its numbers, its collections, and whether it loops, enters and leaves."""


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
        self._titles: dict[int, str] = {}
        """By the identity of a probe's numbers, so it is cleared with the probes."""
        self._items: dict[bytes, _Item] = {}
        self._skipped: set[bytes] = set()
        """The probes of scoring lines that have only numbers."""
        self._heap: dict[bytes, Snapshot] = {}
        self._count = 0

    @property
    def shown_line(self) -> int:
        """The line of the main file that is running, counted from 0."""
        frame = self._frames[-1]
        return (frame.line if frame.call.in_main_file else frame.call.called_from) - 1

    def feed(self, lines: Sequence[bytes], analyser: Analyser) -> None:
        """This runs for every line of the program, so it makes as few calls as it can."""
        probes, frame, count, printed = self._probes, self._frames[-1], self._count, self.printed
        scoring, skipped = analyser.scoring_lines, self._skipped
        for line in lines:
            if line in skipped and (count + 1) % CHECK_EVERY:
                count += 1
                continue
            if (probe := probes.get(line) or self._parse(line)) is None:
                continue
            site, changed, collections, loops, enters, leaves = probe
            if leaves:
                frame = self._leave()
                continue
            may_skip = site.line in scoring and site.in_main_file and (count + 1) % CHECK_EVERY
            if enters:
                frame = self._enter(site, changed)
            elif may_skip and (not collections or self._are_unchanged(collections)):
                if not collections:
                    skipped.add(line)
                count += 1
                continue
            frame.line, variables = site.line, frame.variables
            for name in changed:
                if variables.get(name) is changed[name]:
                    changed = {k: v for k, v in changed.items() if variables.get(k) is not v}
                    break
            if collections:
                changed = self._store(frame, collections, changed)
            if changed:
                frame.variables = variables = variables | changed
            fresh = changed
            if enters:
                changed = _NOTHING
            elif frame.returned_to:
                frame.returned_to, fresh = False, variables
            count += 1
            call = frame.call
            analyser.take(
                Record(count, site.line, call, variables, changed, fresh, printed, loops, enters)
            )
        self._count = count

    def _are_unchanged(self, collections: Sequence[_Item]) -> bool:
        for _, key, snapshot in collections:
            known = self._heap.get(key)
            if known is None or snapshot.write or known.value != snapshot.value:
                return False
        return True

    def _enter(self, site: Site, numbers: Variables) -> _Frame:
        caller, name = self._frames[-1], site.function
        if (title := self._titles.get(id(numbers))) is None:
            values = ((one, numbers[one].value) for one in site.parameters if one in numbers)
            shown = ", ".join(f"{one}={value}" for one, value in values if type(value) is int)
            title = self._titles[id(numbers)] = f"{name}({shown})"
        above, depth = caller.call, caller.call.depth + 1
        line = caller.line if above.in_main_file else above.called_from
        call = Activation(name, title, depth, above if depth else None, line, site.in_main_file)
        if depth > _DEEPEST:
            self._stop(line - 1, f"it recursed {_DEEPEST:,} calls deep. Is a base case missing?")
        self._frames.append(frame := _Frame(call, site.line))
        return frame

    def _leave(self) -> _Frame:
        """Gives the caller, whose collections the call may have changed."""
        if len(self._frames) > 1:
            self._frames.pop()
        frame = self._frames[-1]
        frame.returned_to = True
        for name, key in frame.keys.items():
            if (now := self._heap.get(key)) and now is not frame.variables[name]:
                frame.variables = frame.variables | {name: now}
        return frame

    def _store(self, frame: _Frame, collections: Sequence[_Item], numbers: Variables) -> Variables:
        """Gives all that has changed."""
        heap, keys, variables, changed = self._heap, frame.keys, frame.variables, dict(numbers)
        if len(heap) > _REMEMBERED:
            heap.clear()
        for name, key, snapshot in collections:
            if snapshot.value is None:
                # It no longer names that collection, and so must not change with it.
                if keys.pop(name, None):
                    changed[name] = snapshot
                continue
            known, keys[name] = heap.get(key), key
            if known is None or snapshot.write or known.value != snapshot.value:
                # A store is news even if it is the very store that came before.
                again = snapshot is known
                heap[key] = known = Snapshot(snapshot.value, snapshot.write) if again else snapshot
                for other in keys:
                    if keys[other] == key:
                        changed[other] = known
            elif variables.get(name) is not known:
                changed[name] = known
        return changed

    def _parse(self, line: bytes) -> _Probe | None:
        """None for what is no probe's, such as a warning of the Java runtime."""
        head, *items = line.split(b"\t")
        numbers: Variables = {}
        collections: list[_Item] = []
        index = []
        try:
            site = self._sites[int(head)]
            for item in items:
                name, key, snapshot = parsed = self._items.get(item) or self._item(item)
                if name == "@":
                    index.append(snapshot.value)
                elif key or snapshot.value is None:
                    collections.append(parsed)
                else:
                    numbers[name] = snapshot
        except (ValueError, IndexError, DecodeError):
            return None
        if index and collections and items[0].startswith(collections[0][0].encode() + b" "):
            stored, key, snapshot = collections[0]
            write = Write(tuple(index), site.stores_constant)
            collections[0] = stored, key, Snapshot(snapshot.value, write)
        if len(self._probes) > _REMEMBERED:
            self._probes.clear()
            self._items.clear()
            self._titles.clear()
            self._skipped.clear()
        kind = site.kind
        probe = site, numbers, collections, kind == _LOOP, kind == _ENTER, kind == _LEAVE
        self._probes[line] = probe
        return probe

    def _item(self, item: bytes) -> _Item:
        name, key, text = item.split(b" ", 2)
        value = json.decode(text)
        if b"{" in text:
            value = _without_wrappers(value)
        snapshot = (type(value) is int and SMALL_NUMBERS.get(value)) or Snapshot(value)
        self._items[item] = parsed = name.decode(), key, snapshot
        return parsed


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
