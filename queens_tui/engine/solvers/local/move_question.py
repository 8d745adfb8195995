"""The question that hill climbing and tabu search ask in practice: which neighbour is next?"""

from collections.abc import Callable, Iterable
from itertools import islice, product

from queens_tui.engine.board import Board, Square
from queens_tui.engine.solvers.local.neighbours import Neighbours, SwapNeighbours
from queens_tui.engine.solvers.local.scoring import LEVEL
from queens_tui.engine.solvers.questions import PINNED, Clue, Decision, Question, Violation
from queens_tui.helpers.text import plural

_MUST_MOVE = "Unless the search is stuck, it must move, even if the attacks do not fall."
_OWN_SQUARE = "Choosing a queen's own square is the same as answering stuck."


def move_question(
    neighbours: Neighbours,
    board: Board,
    positions: Iterable[int],
    rule: str,
    stuck: str,
    why_not: Callable[[Square], str] = lambda square: "",
    takes_first: bool = False,
    only_improves: bool = False,
) -> Question:
    """`positions` are those of the allowed moves among the scores; with none, it is stuck.

    `why_not` says what forbids the move to a square, whatever its score.
    """
    problem, swaps = neighbours.problem, isinstance(neighbours, SwapNeighbours)
    names, scores, n = problem.names, neighbours.scores(board), problem.n
    moves = {divmod(int(at), n) for at in islice(positions, 1 if takes_first else None)}
    queens = list(board.squares())
    if takes_first:
        then = f"{names.row_word} to swap with" if swaps else names.col_word
        rule += f" In a tie, take the first {names.row_word}, and then the first {then}."
    after = {}
    for square in product(range(n), range(n)):
        row, to = neighbours.reaching(board, square)
        fixed = problem.pinned(row) or (swaps and problem.pinned(to))
        if square not in queens and not fixed:
            after[square] = board.attacks + int(scores[row * n + to]) - LEVEL
    allowed = [square for square in after if neighbours.reaching(board, square) in moves]
    best = min((after[square] for square in allowed), default=board.attacks)

    def violation(square: Square) -> Violation:
        if square in queens:
            way = f"a move that leaves {plural(best, 'attack')} is allowed"
            return Violation("not stuck", f"It is not stuck: {way}.")
        if square not in after:
            return PINNED
        leaves = f"That leaves {plural(after[square], 'attack')}"
        counts = {square: after[square]}
        if reason := why_not(square):
            return Violation("tabu move", reason, counts=counts)
        if not allowed:
            return Violation("missed being stuck", f"{leaves}. {stuck}", counts=counts)
        if takes_first and after[square] == best:
            first = f"{leaves}, but so does an earlier move, to {names.square(allowed[0])}."
            return Violation("not the first", first, counts=counts)
        lines = [(queen, square) for queen in board.attackers(*square) if not swaps]
        return Violation(
            "not the best", f"{leaves}, but a better move leaves {best}.", lines, counts
        )

    # A queen's own square gets the attacks as they are, to compare the others with.
    counts = after | dict.fromkeys(queens, board.attacks)
    numbers = f"Each number is the attacks after a {neighbours.noun} to that square."
    if allowed:
        row = allowed[0][0]
        hint = f"One right answer is in {names.row(row)}."
        clue = Clue(numbers, counts={one: count for one, count in counts.items() if one[0] == row})
    else:
        hint, clue = stuck, Clue(f"{numbers} The board has {board.attacks} now.", counts=counts)
    lowest_only = all(after[square] == best for square in allowed)
    how = "that it reaches by a swap" if swaps else f"of its {names.row_word} that it moves to"
    return Question(
        f"{rule} Find the queen, and choose the square {how}.",
        hint,
        clue,
        _kind(len(moves), best - board.attacks),
        allowed or queens,
        violation,
        {"stuck": queens[0]},
        reason="No allowed move is better." if allowed and lowest_only else "",
        background=_OWN_SQUARE if only_improves else f"{_MUST_MOVE} {_OWN_SQUARE}",
    )


def _kind(moves: int, change: int) -> Decision:
    if not moves:
        return Decision.LOCAL_MINIMUM
    if change < 0:
        return Decision.TIE if moves > 1 else Decision.ONE_BEST
    return Decision.WORSE_MOVE if change else Decision.SIDEWAYS
