"""The lines of a local search that only score a board. They are most of what it runs."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from queens_tui.programs.analysis.detection import Detection
from queens_tui.programs.analysis.records import RETURNED, Record
from queens_tui.programs.plan import Plan

Scoring = dict[str, set[int]]
"""Functions, each with the lines of its loops."""
_NUMBERS = int, float, bool
_OFTEN = 30
"""Calls, after which what a function does is taken to be known."""


def scoring_functions(records: Sequence[Record], detection: Detection) -> Scoring:
    """Those of the main file that run often, call no other and change no possible board."""
    candidates = detection.candidate, *detection.readings, *detection.others
    boards = {name for one in candidates for name in (one.variable.name, one.variable.cursor)}
    boards.discard(RETURNED)
    calls, loops = Counter[str](), defaultdict[str, set[int]](set)
    others = {detection.candidate.settles_at[0]} if detection.candidate.settles_at else set()
    for record in records:
        call = record.call
        if record.enters:
            calls[call.function] += 1
            others.add(call.caller.function if call.caller else call.function)
        elif not (call.in_main_file and boards.isdisjoint(record.changed)):
            others.add(call.function)
        elif record.loops:
            loops[call.function].add(record.line)
    return {name: loops[name] for name in calls.keys() - others if calls[name] > _OFTEN}


def scoring_lines(records: Sequence[Record], functions: Scoring, plan: Plan) -> frozenset[int]:
    """Those of their lines that draw no random number, and have changed nothing but numbers."""
    lines: set[int] = set()
    others = {line for in_main_file, line in plan.facts.random_lines if in_main_file}
    for record in records:
        if record.call.function in functions and not record.enters:
            lines.add(record.line)
            for snapshot in record.changed.values():
                if type(snapshot.value) not in _NUMBERS:
                    others.add(record.line)
        elif record.call.in_main_file:
            others.add(record.line)
    return frozenset(lines - others)
