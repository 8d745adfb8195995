"""What a build tells the child process about each of its probes."""

from enum import IntEnum

from msgspec import Struct

SITES_FILE = "sites.json"


class SiteKind(IntEnum):
    LINE = 0
    LOOP = 1
    CALLING = 2
    """Its line is about to call one of the program's functions."""
    ENTER = 3
    LEAVE = 4


class Site(Struct, frozen=True, array_like=True):
    kind: SiteKind
    line: int
    in_main_file: bool
    function: str = ""
    parameters: tuple[str, ...] = ()
    stores_constant: bool = False
