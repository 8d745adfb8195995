"""The rule of backtracking and of forward checking: which steps are allowed from a position."""

from collections.abc import Collection
from typing import NamedTuple

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE, Event, Outcome, Reject, Remove
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.questions import (
    PINNED,
    TRIED_MARK,
    Clue,
    Decision,
    Position,
    Question,
    Quiz,
    Violation,
)
from queens_tui.engine.solvers.tree.domains import (
    Open,
    Ordering,
    ac_3,
    left_by,
    propagate,
    struck_by,
    unattacked,
)
from queens_tui.helpers.text import plural


class _Level(NamedTuple):
    domains: Open
    untried: dict[int, list[int]]
    """The rows that may be next, each with its squares in order. One row, once it is begun."""

    def after(self, square: Square) -> "_Level":
        row, col = square
        return _Level(self.domains, {row: [one for one in self.untried[row] if one != col]})


class TreeRule:
    """It keeps its own stack, since a learner or a program may break ties in another way.

    `lookahead` is "", "forward" or "arcs". `free` names the choices that are left open: any
    "order" of rows, any order of "values", and "pruning" of what can lead to no solution.
    """

    def __init__(
        self, problem: Problem, ordering: Ordering, lookahead: str, free: Collection[str] = ()
    ) -> None:
        self._problem, self._ordering, self._names = problem, ordering, problem.names
        self._lookahead, self._free = lookahead, free
        self.board = problem.board()
        self._stack: list[tuple[Square, _Level]] = []
        self._level = self._level_of(unattacked(self.board))

    @property
    def path(self) -> list[Square]:
        """The queens, in the order in which they were placed."""
        return [square for square, _ in self._stack]

    def quiz(self, at: Position) -> Quiz:
        self._resume(at.board, at.event)
        while (question := self.question()).allowed:
            self.play((yield question))
            if self.board.solved:
                break
        return Outcome.SOLVED if self.board.solved else Outcome.IMPOSSIBLE

    def play(self, square: Square) -> None:
        """Place a queen on an untried square, or take back the latest."""
        if self.board.queens[square[0]] == square[1]:
            self.board.remove(square[0])
            self._level = self._stack.pop()[1]
            return
        self.board.place(*square)
        self._stack.append((square, self._level.after(square)))
        domains = left_by(self._level.domains, square)
        self._level = self._level_of(
            ac_3(domains).domains if self._lookahead == "arcs" else domains
        )

    def reopen(self, square: Square) -> None:
        """A program may try every square at each level, and may waste time on one again."""
        (row, col), (domains, untried) = square, self._level
        if not self._lookahead and row in domains and row not in untried:
            self._level = _Level(domains, {row: self._ordering.values_of(domains, row)})
        elif row in untried and col in domains[row] - set(untried[row]) and "values" in self._free:
            self._level = _Level(domains, {row: [col, *untried[row]]})

    def violation(self, square: Square) -> Violation | None:
        """What is against placing a queen here or, if one is here, against taking it back."""
        row, col = square
        if self.board.queens[row] != col:
            return None if square in self._placements() else self._against_placing(square)
        if self._problem.pinned(row):
            return PINNED
        if not self._is_dead_end():
            left = self._names.square(self._placements()[0])
            reason = "This is not a dead end: there is still a safe square to try"
            return Violation(
                "turned back early", f"{reason}, {left}." if self._free else f"{reason}."
            )
        if square != (latest := self._stack[-1][0]):
            first = f"The latest queen must go first: the one in {self._names.row(latest[0])}."
            return Violation("wrong queen", first)
        return None

    def question(self) -> Question:
        names, ordering, (domains, untried) = self._names, self._ordering, self._level
        allowed = self._placements()
        tried = [(row, col) for row, cols in untried.items() for col in domains[row] - set(cols)]
        prompt = "Which square gets the next queen?"
        if self._lookahead:
            which = "with the fewest safe squares" if ordering.mrv else "that comes next"
            square = "the least constraining square" if ordering.lcv else "a square"
            prompt = f"Choose {square} in a {names.row_word} {which}."
        if allowed:
            row = allowed[0][0]
            left = plural(len(untried[row]), "safe square")
            hint = f"Look at {names.row(row)}. It has {left} that the search has not tried."
            kind = Decision.NEXT_TRY if tried else Decision.ONE_BEST
            kind = Decision.TIE if len(allowed) > 1 and not tried else kind
        else:
            hint = self._why_back()
            kind = Decision.ALL_TRIED if tried else Decision.DEAD_END
        return Question(
            f"{prompt} At a dead end, choose the queen to take back.",
            hint,
            self._clue_to_place(allowed[0][0]) if allowed else self._clue_to_go_back(),
            kind,
            allowed or self.path[-1:],
            self.violation,
            barred=dict.fromkeys(tried, TRIED_MARK),
            reason=self._why_here() if allowed else "",
            background=self._background(bool(tried)),
        )

    def _background(self, has_tried: bool) -> str:
        names, rows, sentences = self._names, [row for row, _ in self.path], []
        if not (self._free or self._ordering.mrv or self._ordering.lcv):
            sentences.append(f"Squares are tried in order, starting at {names.col(0)}.")
        if self._lookahead == "arcs":
            sentences.append("A square that arc consistency removes does not count as safe.")
        if has_tried:
            sentences.append(
                f"{TRIED_MARK} marks a square that has been tried; the search is still in its "
                f"{names.row_word}."
            )
        if rows and self._lookahead:
            sentences.append(f"The latest queen is in {names.row(rows[-1])}.")
        return " ".join(sentences)

    def _why_here(self) -> str:
        if self._ordering.lcv:
            return "No untried square there removes fewer safe squares."
        if self._ordering.mrv:
            return f"No other {self._names.row_word} has fewer safe squares."
        return "It is the first safe square there that has not been tried."

    def _clue_to_place(self, row: int) -> Clue:
        domains, untried = self._level
        squares, crossed = [(row, col) for col in untried[row]], self._ruled_out(row)
        if self._ordering.lcv:
            counts = {square: struck_by(domains, square) for square in squares}
            text = "Each number is how many safe squares a queen there removes. Choose the lowest."
            return Clue(text, crossed=crossed, counts=counts)
        which = "any" if self._ordering.mrv else "the first"
        text = f"A queen cannot go on a square with ×. Choose {which} marked square."
        return Clue(text, squares, crossed)

    def _clue_to_go_back(self) -> Clue:
        text = "This is a dead end. Take back the queen that was placed last, which is marked."
        if not self._level.domains:
            return Clue("Take back the queen that was placed last.", self.path[-1:])
        return Clue(text, self.path[-1:], self._ruled_out(self._blocked_row()))

    def _ruled_out(self, row: int) -> list[Square]:
        return [(row, col) for col in range(self.board.n) if col not in self._level.domains[row]]

    def _blocked_row(self) -> int:
        domains, untried = self._level
        return min(untried) if untried else next(row for row in domains if not domains[row])

    def _resume(self, board: Board, event: Event | None) -> None:
        """The search's own order says what it had tried on the way to this board."""
        while self._level.untried:
            domains, (row, cols) = self._level.domains, next(iter(self._level.untried.items()))
            if (col := board.queens[row]) != NOWHERE:
                self._level = _Level(domains, {row: cols[cols.index(col) :]})
                self.play((row, col))
                continue
            if isinstance(event, Remove):
                self._level = _Level(domains, {row: cols[cols.index(event.col) + 1 :]})
            elif isinstance(event, Reject):
                self._level = _Level(domains, {row: [col for col in cols if col > event.col]})
            break
        self.board = board

    def _level_of(self, domains: Open) -> _Level:
        ordering, sizes = self._ordering, {row: len(cols) for row, cols in domains.items()}
        if not sizes or (self._lookahead and not all(sizes.values())):
            return _Level(domains, {})
        first = ordering.next_row(sizes) if self._lookahead else min(sizes)
        tied = [row for row in sizes if ordering.mrv and sizes[row] == sizes[first]]
        rows = sizes if "order" in self._free else (first, *tied)
        return _Level(domains, {row: ordering.values_of(domains, row) for row in rows})

    def _placements(self) -> list[Square]:
        ordering, (domains, untried) = self._ordering, self._level

        def rank(row: int, col: int) -> int:
            if ordering.lcv:
                return struck_by(domains, (row, col))
            return 0 if ordering.mrv or "values" in self._free else col

        rows = untried.items()
        return [(r, col) for r, cols in rows for col in cols if rank(r, col) == rank(r, cols[0])]

    def _is_dead_end(self) -> bool:
        domains, untried = self._level
        if not (untried and all(untried.values())):
            return True
        return "pruning" in self._free and any(
            not any(all(propagate(domains, (row, col)).domains.values()) for col in cols)
            for row, cols in untried.items()
        )

    def _why_back(self) -> str:
        if not (domains := self._level.domains):
            return "The board is full. To find another solution, the search takes a queen back."
        row = self._blocked_row()
        if domains[row]:
            return f"Every safe square of {self._names.row(row)} has been tried."
        return f"{self._names.row(row).capitalize()} has no safe square left."

    def _against_placing(self, square: Square) -> Violation:
        names, ordering, (row, col) = self._names, self._ordering, square
        (domains, untried), wrong_row = self._level, f"wrong {names.row_word}"
        if row not in domains:
            return Violation(wrong_row, f"{names.row(row).capitalize()} has its queen.")
        if row not in untried and not self._lookahead:
            return Violation(
                wrong_row, f"{names.row(min(untried)).capitalize()} must be filled first."
            )
        if attackers := self.board.attackers(*square):
            queen, line = names.square(attackers[0]), names.shared_line(attackers[0], square)
            reason = f"The queen at {queen} attacks it along {line}."
            return Violation("attacked square", reason, [(one, square) for one in attackers])
        if not untried:
            return Violation("missed dead end", f"This is a dead end. {self._why_back()}")
        if col not in domains[row]:
            return Violation("no support", "It is safe, but arc consistency has removed it.")
        if row not in untried:
            due, has = next(iter(untried)), plural(len(domains[row]), "safe square")
            if ordering.mrv and len(domains[due]) < len(domains[row]):
                return Violation(
                    wrong_row, f"It has {has}, and {names.row(due)} only {len(domains[due])}."
                )
            return Violation(wrong_row, f"{names.row(due).capitalize()} must be filled first.")
        if col not in untried[row]:
            return Violation(
                "tried before", "It is safe, but it has been tried with these queens already."
            )
        if not ordering.lcv:
            return Violation(
                "out of order", f"It is safe, but {names.col(untried[row][0])} comes first."
            )
        counts = {(row, one): struck_by(domains, (row, one)) for one in untried[row]}
        reason = (
            f"It removes {plural(counts[square], 'safe square')}, "
            f"but another square removes only {min(counts.values())}."
        )
        return Violation("not the best", reason, counts=counts)
