"""Min-conflicts, after Minton et al.: move an attacked queen to its least attacked square."""

from array import array
from functools import cached_property
from random import Random
from typing import ClassVar, NamedTuple

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE, Event, Heartbeat, Load, Move, Outcome, Place
from queens_tui.engine.phrases import change_in_attacks
from queens_tui.engine.solvers.base import below
from queens_tui.engine.solvers.diagrams import Conflicts, Diagram
from queens_tui.engine.solvers.local.attacked_queens import AttackedQueens
from queens_tui.engine.solvers.local.base import TIES, Attempt, LocalNarrator, Restarting, Start
from queens_tui.engine.solvers.local.scoring import at_most, lowest, row_conflicts
from queens_tui.engine.solvers.narrator import Marks, ShownVariables, facts_of, named
from queens_tui.engine.solvers.options import Choice
from queens_tui.engine.solvers.questions import Clue, Decision, Position, Question, Quiz, Violation
from queens_tui.helpers.text import plural

PLACE, REPAIR = 1, 5
_MOST_MISSES = 100
_SHOWN_SQUARES = 120


class Greedy(NamedTuple):
    attackers: int


class Repair(NamedTuple):
    attackers_before: int
    attackers_after: int
    tied: int
    number: int


class MinConflicts(Restarting):
    name = "min-conflicts"
    summary = "Move an attacked queen to the least attacked square of its row."
    definition = (
        "a random attacked queen, or a most attacked one, goes to a least attacked square of its "
        "row, ties at random, and staying put is a move; an attempt has 100 + 4N moves"
    )
    max_n = 1_000_000
    stuck_line = 6
    start = Choice(("greedy", "random"), "place each queen where it is least attacked, or anywhere")
    pick = Choice(("random", "most-attacked"), "move any attacked queen, or the most attacked")
    ties = TIES

    @cached_property
    def pseudocode(self) -> tuple[str, ...]:
        greedy = self.start == "greedy"
        return (
            "for each row of a clear board:",
            "  take its safest square" if greedy else "  take a square at random",
            "while attacks > 0:",
            "  pick an attacked queen" if self.pick == "random" else "  pick the most attacked one",
            "  score the squares of its row",
            "  move it to the safest one",
            f"  if it takes too long: {self.giving_up}",
            "a solution",
        )

    @property
    def budget(self) -> int:
        return 100 + 4 * self.n

    def begin(self, rng: Random, after: Outcome | None) -> Start:
        if self.start == "random":
            return (yield from super().begin(rng, after))
        board = Board.of(self.problem.pins) if self.problem.pins else Board(self.n)
        if after:
            yield Load(tuple(board.queens), after, line=self.stuck_line)
        unused = array("i")
        for first in range(0, self.n, 10_000):
            cols = range(first, min(first + 10_000, self.n))
            unused.extend(col for col in cols if not board.columns[col])
            yield Heartbeat()
        for row in self.rows:
            work, col = (0, NOWHERE) if self.takes_first else _sample_safe(board, row, unused, rng)
            if col == NOWHERE:
                col, _ = self._least_attacked(board, row, rng)
                work += self.n
                if not board.columns[col]:
                    unused.remove(col)
            conflicts = board.conflicts(row, col)
            board.place(row, col)
            yield Place(row, col, PLACE, work, named(Greedy, (conflicts,)))
        return board

    def improve(self, board: Board, rng: Random) -> Attempt:
        attacked = yield from AttackedQueens.of(board, self.problem)
        any_queen, work = self.pick == "random", self.step_work()
        for repairs in range(1, self.budget + 1):
            if not board.attacks:
                break
            if any_queen:
                row = attacked.draw(rng)
            else:
                worst = yield from attacked.worst()
                row = min(worst) if self.takes_first else worst[below(rng, len(worst))]
            origin = board.queens[row]
            before = board.conflicts(row, origin)
            attacked.lift(row)
            col, tied = self._least_attacked(board, row, rng)
            attacked.put(row, col)
            facts = Repair(before, board.conflicts(row, col), tied, repairs)
            yield Move(row, col, origin, REPAIR, work, facts)
        return Outcome.OUT_OF_BUDGET if board.attacks else Outcome.SOLVED

    def _least_attacked(self, board: Board, row: int, rng: Random) -> tuple[int, int]:
        """A column of an empty row with the fewest attackers, and how many are tied for that."""
        conflicts = row_conflicts(board, row)
        tied = at_most(conflicts, lowest(conflicts))
        return int(tied[self.among(len(tied), rng)]), len(tied)

    def quiz(self, at: Position) -> Quiz:
        board = at.board
        for row in [row for row in self.rows if board.queens[row] == NOWHERE]:
            square = yield self.question(board, row, "The search is still filling the board.")
            board.place(*square)
        done = facts_of(at.event, Repair).number if isinstance(at.event, Move) else 0
        for _ in range(done, self.budget):
            if not board.attacks:
                break
            lead = at.lead()
            row = lead.row if isinstance(lead, Move) else self._drawn_row(board, at.rng)
            board.move(*(yield self.question(board, row, "A queen may stay where it is.")))
        return Outcome.OUT_OF_BUDGET if board.attacks else Outcome.SOLVED

    def movable_rows(self, board: Board) -> list[int]:
        """Those whose queen may be picked."""
        attackers = {row: board.conflicts(row, board.queens[row]) for row in self.rows}
        least = 1 if self.pick == "random" else max(attackers.values())
        return [row for row, count in attackers.items() if count >= least]

    def _drawn_row(self, board: Board, rng: Random) -> int:
        rows = self.movable_rows(board)
        return rows[below(rng, len(rows)) if self.pick == "random" else self.among(len(rows), rng)]

    def question(self, board: Board, row: int, aside: str = "") -> Question:
        """Its rule, once the queen to move has been picked."""
        names = self.problem.names
        line = names.row(row)
        counts = {(row, col): board.conflicts(row, col) for col in range(self.n)}
        fewest = min(counts.values())

        def violation(square: Square) -> Violation:
            if square not in counts:
                return Violation(f"wrong {names.row_word}", f"This queen must stay in {line}.")
            if counts[square] == fewest:
                return Violation(
                    "not the first", f"It ties with {names.col(best[0][1])}, which comes first."
                )
            reason = (
                f"That square has {plural(counts[square], 'attacker')}, "
                f"but another has only {fewest}."
            )
            lines = [(queen, square) for queen in board.attackers(*square)]
            return Violation("not the best", reason, lines, counts)

        best = [square for square, count in counts.items() if count == fewest]
        if self.takes_first:
            best, aside = best[:1], f"{aside} In a tie, take the first {names.col_word}."
        kind = Decision.TIE if len(best) > 1 else Decision.ONE_BEST
        if board.queens[row] == NOWHERE:
            kind = Decision.GREEDY_START
        elif best == [(row, board.queens[row])]:
            kind = Decision.STAY
        return Question(
            f"Which square of {line} has the fewest attackers? Its queen goes there. {aside}",
            f"The best square there has {plural(fewest, 'attacker')}.",
            Clue("Each number is how many queens attack that square.", counts=counts),
            kind,
            best,
            violation,
            row=row,
            reason=f"It has {plural(fewest, 'attacker')}, and no square there has fewer.",
        )

    def step_work(self) -> int:
        return self.n if self.pick == "random" else 2 * self.n

    def make_narrator(self) -> "MinConflictsNarrator":
        return MinConflictsNarrator(self)


def _sample_safe(board: Board, row: int, unused: "array[int]", rng: Random) -> tuple[int, int]:
    """Draw unused columns until one is safe, and take it. Gives the draws and it, or NOWHERE."""
    sums, differences, shift = board.sums, board.differences, board.n - 1 - row
    most = min(_MOST_MISSES, 2 * len(unused))
    for draws in range(1, most + 1):
        index = below(rng, len(unused))
        col = unused[index]
        if not (sums[row + col] or differences[shift + col]):
            unused[index] = unused[-1]
            unused.pop()
            return draws, col
    return most, NOWHERE


class MinConflictsNarrator(LocalNarrator[MinConflicts]):
    speed = 2
    diagram_name = "conflicts"
    leads_to: ClassVar = {0: (0, 1), PLACE: (0, 1), REPAIR: (2, 3, 4, 5, 6), 6: (6, 0), 7: (2, 7)}

    def __init__(self, solver: MinConflicts) -> None:
        super().__init__(solver)
        self.graphed = (0, 1) if solver.start == "greedy" else (0,)

    def explain(self, board: Board, event: Event) -> str:
        names = self.names
        if isinstance(event, Place):
            why = "No queen attacks it"
            if attackers := facts_of(event, Greedy).attackers:
                why = f"It has {plural(attackers, 'attacker')}, and no square there has fewer"
            return f"Greedy start: place a queen at {names.square((event.row, event.col))}. {why}."
        if not isinstance(event, Move):
            return super().explain(board, event)
        before, after, tied, _ = facts_of(event, Repair)
        goes = "stays in" if event.col == event.origin else "moves to"
        least = f"one of {tied:,} squares" if tied > 1 else "the square"
        return (
            f"{names.row(event.row).capitalize()}'s queen has {plural(before, 'attacker')}. "
            f"It {goes} {names.col(event.col)}, {least} with the fewest: {after:,}. "
            f"{change_in_attacks(board.attacks + before - after, board.attacks)}."
        )

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        shown = [("placed", f"{board.placed:,} of {self.n:,}"), ("attacks", f"{board.attacks:,}")]
        if isinstance(event, Move):
            shown.append(
                ("repairs", f"{facts_of(event, Repair).number:,} of {self.solver.budget:,}")
            )
        return shown

    def marks(self, board: Board, event: Event | None) -> Marks:
        return Marks(scored_row=event.row if isinstance(event, Place | Move) else None)

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        if not isinstance(event, Place | Move):
            return None
        first = max(0, min(event.col - _SHOWN_SQUARES // 2, self.n - _SHOWN_SQUARES))
        cols = range(first, min(self.n, first + _SHOWN_SQUARES))
        counts = [board.conflicts(event.row, col) for col in cols]
        origin = event.origin if isinstance(event, Move) else None
        return Conflicts(event.row, first, counts, origin, event.col)
