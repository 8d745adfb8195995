"""The `-a` value that names a user's file: `PATH[:sandbox,folder,entry=NAME,board=EXPRESSION]`."""

import re
from typing import NamedTuple

from queens_tui.programs.language import SUFFIXES

_FILE = re.compile(
    rf"(.*?(?:{'|'.join(map(re.escape, SUFFIXES))}))(?::(?=entry=|board=|sandbox|folder)(sandbox)?"
    r"(?:,?(?<=[:,])(folder))?(?:,?(?<=[:,])entry=(.*?))?(?:,?(?<=[:,])board=(.*))?)?",
    re.IGNORECASE | re.DOTALL,
)


class ProgramName(NamedTuple):
    path: str
    entry: str = ""
    board: str = ""
    sandbox: bool = False
    whole_folder: bool = False
    """Whether a sandbox gets all of its folder, and not only its code."""

    @classmethod
    def parse(cls, algorithm: str) -> "ProgramName | None":
        """None if it names no program."""
        if not (found := _FILE.fullmatch(algorithm)):
            return None
        path, sandbox, folder, entry, board = found.groups("")
        return cls(path, entry, board, bool(sandbox), bool(folder))

    def __str__(self) -> str:
        options = ["sandbox"] if self.sandbox else []
        options += ["folder"] if self.whole_folder else []
        options += [f"entry={self.entry}"] if self.entry else []
        options += [f"board={self.board}"] if self.board else []
        return f"{self.path}:{','.join(options)}" if options else self.path
