"""Finding the board among a program's variables.

`depth_first`, `local_search` and `full_boards` each propose one, and `choosing` decides.
"""

from enum import Enum, auto

from msgspec import Struct

from queens_tui.programs.analysis.candidates import Candidate

_MOST_CANDIDATES = 6
LARGE = 16
"""Above this N, the first records hold too few moves to come near a solution."""


class SearchKind(Enum):
    DEPTH_FIRST = auto()
    LOCAL = auto()
    WHOLE_BOARDS = auto()
    """One board after another, as from permutations or a population."""


class Detection(Struct, frozen=True):
    candidate: Candidate
    kind: SearchKind
    doubt: str = ""
    proven: bool = False
    """Whether more records could add nothing."""
    others: list[Candidate] = []
    """The best candidate of each other variable."""
    readings: list[Candidate] = []
    """Every candidate that may show the same search, with more or less detail."""


def apart(chosen: Candidate, candidates: list[Candidate]) -> list[Candidate]:
    """The best candidate of each other variable."""
    first: dict[str, Candidate] = {}
    for candidate in candidates:
        is_other = candidate.variable.name != chosen.variable.name
        if is_other and candidate.layout.n == chosen.layout.n:
            first.setdefault(candidate.variable.name, candidate)
    return list(first.values())[: _MOST_CANDIDATES - 1]
