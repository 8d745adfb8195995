"""Each variable of the first records, read as a board in each way that might fit it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import length_hint
from typing import NamedTuple

from msgspec import Struct

from queens_tui.engine.board import Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.programs.analysis.guessing import layouts_for
from queens_tui.programs.analysis.layouts import Layout
from queens_tui.programs.analysis.records import RETURNED, Record
from queens_tui.programs.analysis.snapshots import Snapshot, fields_in

_SAMPLE = 40
_MOST_SAMPLES = 3000
_TRIAL_PERIOD = 40
_SHORT, _LARGE = 20, 100
_EXPRESSION = re.compile(r"(?:(\w+|<module>):)?(.*?)(?:\[:(\w+)\]|\[\*\]\.(\w+))?", re.DOTALL)
_OF_COUNTS = re.compile(
    r"(?!.*(queens|board|state|position|solution)s?$)"
    r".*(conflict|collision|attack|threat|cost|score|fitness|heuristic).*",
    re.IGNORECASE,
)
_PATH = re.compile(rf"[\w.]+(\['\w+'\])*|{re.escape(RETURNED)}")


class Variable(NamedTuple):
    """A variable, in one function or in any."""

    name: str
    function: str = ""
    cursor: str = ""
    """The variable that says how much of the list is in use."""
    field: str = ""
    """The one that counts, of the objects in the list."""

    @classmethod
    def parse(cls, expression: str) -> "Variable":
        found = _EXPRESSION.fullmatch(expression.strip())
        assert found
        return cls(found[2].strip(), found[1] or "", found[3] or "", found[4] or "")

    @property
    def computed(self) -> bool:
        """Whether it is an expression that has to be evaluated."""
        return not _PATH.fullmatch(self.name)

    @property
    def last_name(self) -> str:
        return self.label.split(".")[-1]

    @property
    def expression(self) -> str:
        return (f"{self.function}:" if self.function else "") + self.label

    @property
    def label(self) -> str:
        if self.field:
            return f"{self.name}[*].{self.field}"
        return f"{self.name}[:{self.cursor}]" if self.cursor else self.name

    def look(self, record: Record) -> Snapshot | None:
        """Its value, if this moment has news of it."""
        if self.function and record.call.function != self.function:
            return None
        if not self.cursor:
            snapshot = record.fresh.get(self.name)
            return snapshot.field(self.field) if snapshot and self.field else snapshot
        whole, end = record.variables.get(self.name), record.fresh.get(self.cursor)
        if whole and end and isinstance(whole.value, list) and type(end.value) is int:
            return Snapshot(whole.value[: max(end.value, 0)])
        return None


class Sample(Struct, frozen=True, gc=False):
    record: Record
    snapshot: Snapshot


class Change(NamedTuple):
    record: Record
    queens: Queens


class Candidate(Struct, frozen=True):
    """A guess at where the board is and how it is held, with the boards that follow from it."""

    variable: Variable
    layout: Layout
    changes: list[Change]
    fit: float
    """The share of its values that could be read."""
    settles_at: tuple[str, int] | None = None
    """The loop at whose head the board is the current one, if candidates are tried on it."""

    @property
    def boards(self) -> set[Queens]:
        return {change.queens for change in self.changes}


def sample_variables(
    records: Sequence[Record], wanted: Variable | None
) -> dict[Variable, list[Sample]]:
    """The values that each variable took, leaving out any that only repeats another's."""
    seen: defaultdict[tuple[str, str], list[Sample]] = defaultdict(list)
    sliced: set[Variable] = set()
    for record in records:
        call = record.call
        for name, snapshot in record.fresh.items():
            if type(snapshot.value) in (bool, float) or snapshot.value is None:
                continue
            for key in (name, ""), (name, call.function):
                samples = seen[key]
                if not samples or samples[-1].snapshot is not snapshot:
                    samples.append(Sample(record, snapshot))
        recurses = record.enters and call.caller and call.caller.function == call.function
        if recurses and call.depth < 4:
            sliced.update(_slices(record))
    found = {
        Variable(name, function): samples
        for (name, function), samples in seen.items()
        if not function or len(samples) != len(seen[name, ""]) or (wanted and wanted.function)
    }
    for variable, samples in list(found.items()):
        latest = (one.snapshot.value for one in samples[-_SAMPLE:])
        for field in dict.fromkeys(name for value in latest for name in fields_in(value)):
            found[variable._replace(field=field)] = _only_field(samples[:_MOST_SAMPLES], field)
    for variable in [wanted] if wanted and wanted.cursor else sorted(sliced):
        found[variable] = [Sample(m, value) for m in records if (value := variable.look(m))]
    if wanted:
        named = (variable for variable in found if variable.label == wanted.label)
        return {key: found[key] for key in named if wanted.function in ("", key.function)}
    return found


def _only_field(samples: list[Sample], field: str) -> list[Sample]:
    projected = (Sample(one.record, one.snapshot.field(field)) for one in samples)
    return [next(same) for _, same in groupby(projected, lambda one: one.snapshot.value)]


def _slices(entry: Record) -> Iterator[Variable]:
    """A recursive function may own only as much of a list as one of its arguments says."""
    values = {name: snapshot.value for name, snapshot in entry.variables.items()}
    for name, value in values.items():
        if isinstance(value, list) and value and type(value[-1]) is int:
            for cursor, end in values.items():
                if f"{cursor}=" in entry.call.title and end in (1, 2) and cursor.isidentifier():
                    yield Variable(name, entry.call.function, cursor)


def read_all(sampled: dict[Variable, list[Sample]], n: int | None) -> list[Candidate]:
    candidates = []
    # One object's field may be reached through several variables.
    tallies = {one.last_name for one, samples in sampled.items() if _is_tally(samples)}
    for variable, samples in sampled.items():
        is_count = variable.last_name in tallies or _OF_COUNTS.fullmatch(variable.last_name)
        if is_count and len(sampled) > 1:
            continue
        # Reading costs as much as the value is long.
        kept = samples[:_MOST_SAMPLES]
        size = length_hint(kept[-1].snapshot.value) if kept else 0
        kept = kept[: _MOST_SAMPLES * _SHORT // max(size, 1)]
        if size > _LARGE:  # The latest show the most.
            kept = samples[-max(_MOST_SAMPLES * 8 // size, _TRIAL_PERIOD) :]
        if _only_counts(kept[:_TRIAL_PERIOD]):
            continue
        sample = [one.snapshot.value for one in [*kept[:: len(kept) // _SAMPLE + 1], *kept[-1:]]]
        for layout in layouts_for(sample, n):
            if (candidate := _read(variable, layout, kept)) and candidate.changes:
                candidates.append(candidate)
    return candidates


def _is_tally(samples: list[Sample]) -> bool:
    """Counts of attacks start from zeros again and again, and go up one at a time."""
    lists = (one.snapshot.value for one in samples[: 10 * _TRIAL_PERIOD])
    sums = [sum(one) for one in lists if type(one) is list and set(map(type, one)) == {int}]
    rises = [after - before for before, after in pairwise(sums) if after not in (0, before)]
    return sums.count(0) > 2 and rises.count(1) > 0.95 * len(rises)


def _only_counts(samples: list[Sample]) -> bool:
    """A number that goes up by ones and twos is no bit mask."""
    values = [one.snapshot.value for one in samples]
    if not all(type(value) is int for value in values):
        return False
    if len(values) < 3:
        return len(set(values)) == 1
    rises = [b - a for a, b in pairwise(values)]
    small = sum(abs(rise) <= 2 for rise in rises)
    return set(rises) == {1} or (len(values) >= 8 and small > 0.6 * len(values))


def _read(variable: Variable, layout: Layout, samples: list[Sample]) -> Candidate | None:
    board: Queens = (NOWHERE,) * layout.n
    changes: list[Change] = []
    misfits, earlier = 0, None
    for count, sample in enumerate(samples, 1):
        queens = layout.read(sample.snapshot, earlier, board)
        earlier = sample.snapshot
        if queens is None:
            misfits += 1
            if not changes:
                misfits -= 1  # It is still being built.
                if count > _TRIAL_PERIOD + 3 * layout.n**2:
                    return None
            elif misfits > _TRIAL_PERIOD / 2 + layout.n and misfits > 3 * len(changes):
                return None
        elif queens != board:
            changes.append(Change(sample.record, board := queens))
    return Candidate(variable, layout, changes, 1 - misfits / max(len(samples), 1))
