"""The `-a` value that names a user's file: `PATH.py[:entry=NAME,board=EXPRESSION]`."""

import re
from typing import NamedTuple

_FILE = re.compile(
    r"(.*?\.py)(?::(?=entry=|board=)(?:entry=(.*?))?(?:,?(?<=[:,])board=(.*))?)?",
    re.IGNORECASE | re.DOTALL,
)


class ProgramName(NamedTuple):
    path: str
    entry: str = ""
    board: str = ""

    @classmethod
    def parse(cls, algorithm: str) -> "ProgramName | None":
        """None if it names no Python file."""
        found = _FILE.fullmatch(algorithm)
        return cls(*found.groups("")) if found else None

    def __str__(self) -> str:
        options = [
            f"{key}={getattr(self, key)}" for key in ("entry", "board") if getattr(self, key)
        ]
        return f"{self.path}:{','.join(options)}" if options else self.path
