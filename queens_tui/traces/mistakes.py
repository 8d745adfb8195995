"""The first wrong step of a backtracking search of which only the steps are known."""

from collections.abc import Iterable

from queens_tui.engine.board import Queens
from queens_tui.engine.events import Event, Heartbeat, Place, Reject, Remove, Solution
from queens_tui.engine.problem import Problem
from queens_tui.programs.analysis.diagnosis import Diagnosis
from queens_tui.programs.reports import Mistake

_MOST_STEPS, _LARGEST_N = 200_000, 100


def first_mistake(events: Iterable[Event | Heartbeat], problem: Problem) -> Mistake | None:
    """With no answer to go by, only what no right search would do counts as one."""
    if problem.pins or problem.start or problem.n > _LARGEST_N:
        return None
    board, diagnosis = problem.board(), Diagnosis([], problem.names, None, None)
    found, steps, last_placement = dict[Queens, int](), 0, 0
    for event in events:
        if isinstance(event, Heartbeat):
            continue
        if not isinstance(event, Place | Remove | Reject | Solution):
            return None
        steps += 1
        if isinstance(event, Solution):
            found.setdefault(tuple(board.queens), steps)
        elif isinstance(event, Place):
            board.place(event.row, event.col)
            last_placement = steps
        elif isinstance(event, Remove):
            board.remove(event.row)
        diagnosis.note(event, (), board, steps)
        if steps == _MOST_STEPS:
            break
    mistake = diagnosis.certain_mistake(found, steps)
    # A search that stops at its first solution may have tried its squares in any order.
    has_stopped = len(found) == 1 and last_placement < max(found.values())
    return None if mistake and mistake.kind == "missed" and has_stopped else mistake
