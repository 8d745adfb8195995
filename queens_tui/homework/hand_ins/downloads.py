"""The names that Canvas, Moodle and Blackboard give to the files of a download."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from queens_tui.answers.model import Student
from queens_tui.helpers.encodings import decode
from queens_tui.helpers.errors import QueensError
from queens_tui.homework.marks import System

_MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
"""Those who are in no group hand in as one, which has no number."""
_BLACKBOARD = re.compile(
    r"(?P<owner>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_GROUP_NUMBER = r"(?:\d\d?_)+\d{3,}_(?:\d{3,}_|(?:text|link)\.html)"
"""A short number before Canvas's own long ones, as in `team_2_4214_98771_queens.py`."""
_CANVAS = re.compile(
    r"(?:(?P<early>LATE_)?anon_(?P<also>LATE_)?(?P<code>[^\W_]+)"
    rf"|(?P<name>.*?)(?P<late>_LATE|_late)?_(?!{_GROUP_NUMBER})(?P<id>[1-9]\d*))"
    r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
_REUSED_NAME = re.compile(r"-(?:\d+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=\.\w+$|$)")
_RECEIPT_NAME = re.compile(r"^.*?[:：]\s*(.*?) ?\(([^()\n]+)\)\s*$", re.MULTILINE)
_RECEIPT_FILE = re.compile(r"Original filename: *(.+?)\s+Filename: *(.+?)\s*$", re.MULTILINE)


class Upload(NamedTuple):
    """What one student handed in last."""

    student: Student
    files: dict[Path, str]
    """Each file or folder with the name that the student gave it. A folder may have none."""
    system: System | None = None
    late: bool = False
    earlier: tuple[Path, ...] = ()


def uploads_in(entries: list[Path]) -> list[Upload]:
    """Empty unless about half of the entries, or more, are named as one system names them."""
    for pattern, read in (_MOODLE, _moodle), (_BLACKBOARD, _blackboard):
        if (named := _matching(pattern, entries)) and 2 * len(named) >= len(entries):
            return list(read(named))
    # Any name with two numbers in it fits Canvas's pattern, so more is asked of it.
    named = _matching(_CANVAS, entries)
    return list(_canvas(named)) if 2 * _possible_in_canvas(named) > len(entries) else []


_Named = dict[Path, re.Match[str]]


def _matching(pattern: re.Pattern[str], entries: list[Path]) -> _Named:
    return {path: found for path in entries if (found := pattern.fullmatch(path.name))}


def _grouped(named: _Named, *keys: str) -> list[_Named]:
    groups: dict[tuple[str, ...], _Named] = defaultdict(dict)
    for path, found in named.items():
        groups[tuple(found[key] for key in keys)][path] = found
    return list(groups.values())


def _moodle(named: _Named) -> Iterator[Upload]:
    for own in _grouped(named, "name", "id"):
        first = next(iter(own.values()))
        files = {path: found["file"] for path, found in own.items()}
        yield Upload(Student(first["name"], first["id"] or ""), files, System.MOODLE)


def _possible_in_canvas(named: _Named) -> int:
    """How many there are whose user has one name, and no two files of one name."""
    return sum(
        len(own)
        for own in _grouped(named, "id", "code")
        if len(_grouped(own, "name")) == 1 and len(_grouped(own, "file", "typed")) == len(own)
    )


def _canvas(named: _Named) -> Iterator[Upload]:
    """It holds only the current attempt, so every file counts."""
    for own in _grouped(named, "name", "id", "code"):
        given = {path: found["file"] or found["typed"] for path, found in own.items()}
        # Canvas adds `-1` to a name that was used before, but part-1.py may go with part-2.py.
        restored = _where_distinct({path: _REUSED_NAME.sub("", given[path]) for path in own})
        files = {path: path.name for path in own} | _where_distinct(given) | restored
        first = next(iter(own.values()))
        student = Student(first["name"] or "anon", first["id"] or first["code"])
        late = any(any(found.group("early", "also", "late")) for found in own.values())
        yield Upload(student, files, System.CANVAS, late)


def _where_distinct(names: dict[Path, str]) -> dict[Path, str]:
    uses = Counter(name.casefold() for name in names.values())
    return {path: name for path, name in names.items() if uses[name.casefold()] == 1}


def _blackboard(named: _Named) -> Iterator[Upload]:
    """The assignment and the username may both hold `_`, so a receipt tells them apart."""
    words = zip(*(found["owner"].split("_")[:-1] for found in named.values()), strict=False)
    assignment = "_".join(same[0] for same in takewhile(lambda word: len(set(word)) == 1, words))
    for own in _grouped(named, "owner"):
        last = max(found["time"] for found in own.values())
        latest = {path: found for path, found in own.items() if found["time"] == last}
        receipt = "".join(_text(path) for path, found in latest.items() if not found["file"])
        owner = next(iter(own.values()))["owner"]
        people = (one for one in _RECEIPT_NAME.findall(receipt) if owner.endswith(f"_{one[1]}"))
        name, username = next(people, ("", owner.removeprefix(f"{assignment}_")))
        given = {stored: Path(original).name for original, stored in _RECEIPT_FILE.findall(receipt)}
        files = {
            path: given.get(path.name, found["file"])
            for path, found in latest.items()
            if found["file"]
        }
        typed = {path: "receipt.txt" for path in latest if not files}
        earlier = tuple(path for path in own if path not in latest)
        student = Student(name or username, username)
        yield Upload(student, files or typed, System.BLACKBOARD, earlier=earlier)


def _text(receipt: Path) -> str:
    with suppress(OSError, QueensError), receipt.open("rb") as stream:
        return decode(stream.read(2**20))
    return ""
