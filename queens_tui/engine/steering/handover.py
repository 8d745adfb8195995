"""From the board at a change to the search that goes on from it."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.board import Board, Square
from queens_tui.engine.changes import Change
from queens_tui.engine.events import (
    NOWHERE,
    Event,
    Heartbeat,
    Load,
    Place,
    Reject,
    Remove,
    Solution,
)
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers import ALGORITHMS, make_built_in, name_of
from queens_tui.engine.solvers.base import BuiltIn, below
from queens_tui.engine.solvers.local.base import LocalSearch
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed


class Moment(NamedTuple):
    """How things stand when a change is made."""

    solver: BuiltIn
    board: Board
    event: Event | None
    path: Sequence[Square] | None
    """The queens in the order of their placing, if a tree holds them."""


class Part(NamedTuple):
    change: Change
    solver: BuiltIn
    by_hand: Sequence[Event]
    """The steps that lead to the board which the solver starts on. They have no line of code."""
    sentence: str


def hand_over(now: Moment, change: Change, rng: Random) -> Part:
    """Refuses what cannot be done, and changes nothing."""
    old, square = now.solver, change.square
    problem, names = replace(old.problem, start=None), old.problem.names
    algorithm = change.algorithm or old.algorithm
    if "=" in name_of(algorithm):
        raise QueensError(f"an option follows its algorithm, as in {old.name}:{algorithm}")
    if name_of(algorithm) not in ALGORITHMS:
        raise QueensError(f"a search can be handed to {listed(ALGORITHMS)}, not to {algorithm}")
    if square and problem.pinned(square[0]):
        raise QueensError(f"the queen of {names.row(square[0])} is pinned")
    if square and now.board.queens[square[0]] == square[1]:
        raise QueensError(f"a queen stands at {names.square(square)} already")
    if now.board.solved and not (square and isinstance(now.event, Solution)):
        raise QueensError("this board is solved, so there is nothing left to search for")
    solver = make_built_in(algorithm, problem)
    if isinstance(solver, LocalSearch):
        solver, by_hand = _to_local(now, solver, square, rng)
    elif solver.takes_branch:
        by_hand = _to_tree(now, solver, square)
    else:
        raise QueensError(f"{solver.name} makes every board itself, and cannot go on from this one")
    if square:
        sentence = f"You chose {names.square(square)}."
    elif solver.name == old.name:
        sentence = f"You changed {solver.differences_from(old) or 'no option'}."
    else:
        sentence = f"You handed the board to {solver.title}."
    return Part(change, solver, by_hand, sentence)


def _to_local(
    now: Moment, solver: LocalSearch, square: Square | None, rng: Random
) -> tuple[BuiltIn, list[Event]]:
    """Empty rows are filled at random, from the columns that are free."""
    board, problem, by_hand = Board.of(now.board.queens), solver.problem, list[Event]()
    if board.placed < board.n:
        unused = [col for col, queens in enumerate(board.columns) if not queens]
        for row in range(board.n):
            if board.queens[row] == NOWHERE:
                board.place(row, unused.pop(below(rng, len(unused))))
        by_hand.append(Load(tuple(board.queens)))
    if square and board.queens[square[0]] != square[1]:
        if solver.swaps and problem.pins and square[1] in problem.pins:
            raise QueensError("a swap to that square would move a pinned queen")
        neighbours = solver.neighbours
        by_hand.append(neighbours.move_to(board, *neighbours.reaching(board, square)))
    started = type(solver)(replace(problem, start=tuple(board.queens)), solver.given_texts)
    if square:
        started.resume(now.solver, now.event)
    return started, by_hand


def _to_tree(now: Moment, solver: BuiltIn, square: Square | None) -> list[Event]:
    """It keeps as many of the queens as it could have placed itself."""
    problem, names = solver.problem, solver.problem.names
    standing = now.path or [at for at in now.board.squares() if not problem.pinned(at[0])]
    ordered = sorted(standing) if solver.fills_in_order else standing
    if square:
        ordered = list(takewhile(lambda queen: queen[0] != square[0], ordered))
    branch = _safe_start(ordered, problem, solver.fills_in_order)
    if square:
        kept = problem.board()
        for queen in branch:
            kept.place(*queen)
        if solver.fills_in_order and (due := solver.rows[len(branch)]) != square[0]:
            order = f"{solver.name} fills the {names.row_word}s in order"
            raise QueensError(f"{order}, and {names.row(due)} has no queen yet")
        if attackers := kept.attackers(*square):
            attacker = f"the queen at {names.square(attackers[0])} attacks {names.square(square)}"
            raise QueensError(f"{attacker}, and {solver.name} places only safe queens")
        branch.append(square)
    if (followed := _followed(solver, branch)) < len(branch) and square:
        raise QueensError(f"{solver.name} has already ruled out {names.square(square)}")
    solver.branch = branch = branch[:followed]
    if now.path is None:
        cleared = [Load(tuple(problem.board().queens))] if standing else []
        return [*cleared, *(Place(*queen, work=0) for queen in branch)]
    shared = len(list(takewhile(lambda two: two[0] == two[1], zip(standing, branch, strict=False))))
    taken_back = [Remove(*queen) for queen in reversed(standing[shared:])]
    return [*taken_back, *(Place(*queen, work=0) for queen in branch[shared:])]


def _safe_start(queens: Sequence[Square], problem: Problem, in_order: bool) -> list[Square]:
    board, rows, kept = problem.board(), problem.free_rows(), list[Square]()
    for queen in queens:
        if not board.conflicts(*queen) and (not in_order or queen[0] == rows[len(kept)]):
            board.place(*queen)
            kept.append(queen)
    return kept


def _followed(solver: BuiltIn, branch: Sequence[Square]) -> int:
    """How far down a branch it goes: one that looks ahead turns back at a certain dead end."""
    solver.branch = branch
    events = (e for e in solver.search(Random(0)) if not isinstance(e, Heartbeat | Reject))
    for depth, queen in enumerate(branch):
        event = next(events, None)
        if not isinstance(event, Place) or (event.row, event.col) != queen:
            return depth
    return len(branch)
