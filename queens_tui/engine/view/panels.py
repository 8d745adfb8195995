"""What the side panels show at one step."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from queens_tui.engine.board import Square
from queens_tui.engine.events import NOWHERE, Outcome
from queens_tui.engine.runs.journal import Found
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.state import EndedAttempt
from queens_tui.engine.runs.tree import WHOLE_UP_TO, Node, Tree
from queens_tui.engine.solvers.narrator import Variables

_LEVELS_SHOWN = 60
_SETTLED = Outcome.SOLVED, Outcome.IMPOSSIBLE
_SHARE_DEPTH = 12
"""Deeper levels add nothing to the share that could be printed."""


class Panel(StrEnum):
    CODE = "code"
    TREE = "tree"
    SOLUTIONS = "solutions"
    STATS = "stats"
    NONE = "none"


class CodeView(Struct, frozen=True):
    lines: Sequence[str]
    lit: int
    variables: Variables


class Branch(Struct, frozen=True):
    """A node of the tree. Its counts include everything below it."""

    row: int
    col: int
    step: int
    nodes: int
    solutions: int
    on_path: bool
    children: tuple["Branch", ...]


class TreeView(Struct, frozen=True):
    path: tuple[Branch, ...]
    """The deepest levels of the current path, each with its children; the root, if that fits."""
    queens: tuple[Square, ...]
    """The pins, and the queens of the path above `path[0]`."""
    whole: bool
    per_depth: tuple[int, ...]
    share: float


class SolutionsView(Struct, frozen=True):
    found: Sequence[Found]
    total: int
    later: Sequence[Found] = ()
    """Those that the run has been wound back past."""


class StatsView(Struct, frozen=True):
    attempts: tuple[EndedAttempt, ...]
    endings: tuple[tuple[Outcome, int], ...]


PanelView = CodeView | TreeView | SolutionsView | StatsView | None


def panel_view(panel: Panel, run: Run) -> PanelView:
    if panel is Panel.CODE:
        return CodeView(
            run.narrator.pseudocode, _lit(run), run.narrator.variables(run.board, run.event)
        )
    if panel is Panel.TREE and run.state.tree and not run.state.tree.broken:
        return _tree_view(run, run.state.tree)
    if panel is Panel.SOLUTIONS:
        kept = run.journal.solutions
        now = bisect_right(kept, run.step, key=lambda solution: solution.step)
        return SolutionsView(kept[:now], run.stats.solutions, kept[now:])
    return _stats_view(run) if panel is Panel.STATS else None


def _lit(run: Run) -> int:
    if (ending := run.ending) and ending.line != NOWHERE:
        return ending.line
    if ending and ending.outcome is not Outcome.SOLVED and run.solver.stuck_line != NOWHERE:
        return run.solver.stuck_line
    if (busy := run.busy_line()) is not None:
        return busy
    return run.event.line if run.event else NOWHERE


def _stats_view(run: Run) -> StatsView:
    state = run.state
    attempts, endings = list(state.attempts), state.endings.copy()
    if ending := run.ending:
        endings[ending.outcome] += 1
        moves = run.stats.moves - state.moves_before_attempt
        attempts.append(
            EndedAttempt(endings.total(), run.step, moves, run.board.attacks, ending.outcome)
        )
    return StatsView(tuple(attempts), tuple(endings.most_common()))


def _tree_view(run: Run, tree: Tree) -> TreeView:
    first = max(0, len(tree.path) - _LEVELS_SHOWN)
    path: list[Branch] = []
    for node in reversed(tree.path[first:]):
        below = path[-1:]
        nodes = node.nodes + sum(child.nodes for child in below)
        solutions = node.solutions + sum(child.solutions for child in below)
        children = (*map(_finished, node.children[-_LEVELS_SHOWN:]), *below)
        path.append(Branch(node.row, node.col, node.step, nodes, solutions, True, children))
    pins = [(row, col) for row, col in enumerate(run.solver.problem.pins or ()) if col != NOWHERE]
    above = pins + [(node.row, node.col) for node in tree.path[1:first]]
    exhausted = (ending := run.ending) and len(tree.path) == 1 and ending.outcome in _SETTLED
    share = 1.0 if exhausted else _share(tree, pins, run.spec.n)
    whole = run.spec.n <= WHOLE_UP_TO
    return TreeView(tuple(path[::-1]), tuple(above), whole, tuple(tree.per_depth), share)


def _finished(node: Node) -> Branch:
    children = tuple(map(_finished, node.children))
    return Branch(node.row, node.col, node.step, node.nodes, node.solutions, False, children)


def attacked_columns(queens: Sequence[Square], row: int, n: int) -> set[int]:
    lines = {col + gap for above, col in queens for gap in (0, row - above, above - row)}
    return {col for col in lines if 0 <= col < n}


def _share(tree: Tree, pins: list[Square], n: int) -> float:
    """How many of all the ways to fill the free rows have been visited or ruled out."""
    share, queens = 0.0, list(pins)
    for depth, node in enumerate(tree.path[:_SHARE_DEPTH]):
        children = node.children + tree.path[depth + 1 : depth + 2]
        if children:
            pruned = len(attacked_columns(queens, children[-1].row, n))
            share += (pruned + len(node.children)) / n ** (depth + 1)
            queens.append((children[-1].row, children[-1].col))
    return min(share, 1.0)
