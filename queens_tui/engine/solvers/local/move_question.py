"""The question that hill climbing and tabu search ask in practice: which neighbour is next?"""

from collections.abc import Callable, Iterable
from itertools import product

from queens_tui.engine.board import Board, Square
from queens_tui.engine.solvers.local.neighbours import Neighbours, SwapNeighbours
from queens_tui.engine.solvers.local.scoring import LEVEL
from queens_tui.engine.solvers.questions import PINNED, Question, Violation
from queens_tui.text import plural


def move_question(
    neighbours: Neighbours,
    board: Board,
    positions: Iterable[int],
    rule: str,
    stuck: str,
    why_not: Callable[[Square], str] = lambda square: "",
) -> Question:
    """`positions` are those of the allowed moves among the scores; with none, it is stuck.

    `why_not` says what forbids the move to a square, whatever its score.
    """
    problem, swaps = neighbours.problem, isinstance(neighbours, SwapNeighbours)
    names, scores, n = problem.names, neighbours.scores(board), problem.n
    moves, queens = {divmod(int(at), n) for at in positions}, list(board.squares())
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
        leaves, counts = (
            f"That leaves {plural(after[square], 'attack')}",
            {square: after[square]},
        )
        if later_failure := why_not(square):
            return Violation("tabu move", later_failure, counts=counts)
        if not allowed:
            return Violation("missed being stuck", f"{leaves}. {stuck}", counts=counts)
        lines = [(queen, square) for queen in board.attackers(*square) if not swaps]
        return Violation("not the best", f"{leaves}, and {best} is possible.", lines, counts)

    how = "that a swap brings a queen to" if swaps else f"for its {names.row_word}'s queen"
    return Question(
        f"{rule} Choose the square {how}, or say that it is stuck.",
        f"Look along {names.row(allowed[0][0])}." if allowed else stuck,
        allowed or queens,
        violation,
        {"stuck": queens[0]},
        reason=f"It leaves {plural(after[allowed[0]], 'attack')}." if allowed else "",
    )
