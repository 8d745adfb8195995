"""A program's answer, from what it returned and printed. The reader is that of `check`."""

import re
from collections import Counter
from itertools import groupby
from math import comb
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.answers.model import Reading
from queens_tui.answers.notations.page import has_words
from queens_tui.answers.output import Output, admits_failure, read_output
from queens_tui.engine.board import Board, Queens, is_solution
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.method_checkers.costs import COSTS
from queens_tui.engine.totals import total_solutions
from queens_tui.helpers.text import plural

_MOST_PARTS, _FEW_NUMBERS, _LONGEST_LABEL = 12, 4, 200
_COST = r"confli|konflikt|attack|cost|custo|heuristic|collision|clash|threat|fitness|energy|h\b"
_SCORE = re.compile(
    rf"\b(?:{_COST})[^\d\n]{{0,30}}(\d{{1,9}})\b(?![- ]?queens)|\b(\d{{1,9}}) (?:{_COST})", re.I
)
_CLAIM = re.compile(r"^\W*(?:found |a |valid )*(?:solution|solved|success)", re.I)
_WORD = re.compile(r"[^\W\d_]{3}|\bh ?[=:]")
_OWN_LIST = re.compile(r"[:=] *[\[(][-\d, ]*[\])] *$")
_BLANK_SQUARE = re.compile(r"\| +\||^ +\S *$", re.M)
"""A row that is drawn with spaces may begin or end with squares that cannot be seen."""
_FIRST_STEP = re.compile(r"[\[(]\(?\d+(, \d+\))?,?[\])]")


class Answer(Struct, frozen=True):
    """Words that we know can say more of a board or a number. No other word changes anything."""

    verb: str
    """`returned`, `yielded` or `printed`."""
    boards: list[Queens] = []
    """In order, in the one notation that has the most solutions."""
    solutions: frozenset[Queens] = frozenset()
    """Those among `boards`."""
    unsolved: list[Queens] = []
    """The boards that are none, in any notation."""
    malformed: list[str] = []
    """What is wrong with each thing that is written as a board, and is none of this N."""
    totals: list[int] = []
    """What it plainly calls the number of solutions."""
    numbers: list[int] = []
    """Those that may or may not be that."""
    last_total: int | None = None
    """The last number that may be called that, in words that we know in part."""
    last_number: int | None = None
    scores: list[int] = []
    """The last few numbers that may count its board's attacks."""
    has_words: bool = False
    unread: bool = False
    """Whether what is left could hold a board in a notation that we do not know."""
    says_none: bool = False
    retracts: bool = False
    """Whether its very last words are that there is no solution."""
    claimed: list[Queens] = []
    """The boards that it calls solutions, and that are none."""
    disowned: list[Queens] = []
    """Those that it says are failures, or gives with a cost."""
    false_labels: frozenset[str] = frozenset()
    """The words before its false boards, if each has some, and none is called a solution."""
    true_labels: frozenset[str] = frozenset()
    """The words, or the lack of them, before its first few solutions."""
    ends_falsely: bool = False
    """Whether its last board is full and has attacks, or it calls an empty one a solution."""
    opens_with_zero: bool = False
    """Whether the first thing after its prompts and headings is a lone 0."""
    other_sizes: bool = False
    """Whether all that is malformed are solutions for another N, as in a sample or a self-test."""
    listed: bool = False
    """Whether it is a returned list of boards."""
    is_plain: bool = False
    """Whether what is malformed is written just as boards are, and so cannot be misread."""
    shows_steps: bool = False
    """Whether it prints its board as the queens are added."""
    alternative: "Answer | None" = None

    @property
    def admits_attacks(self) -> bool:
        """Whether it gives its last board with that board's true cost or fitness."""
        board = Board.of(self.boards[-1] if self.boards else ())
        costs = {cost(board) for cost in COSTS.values()}
        costs |= {2 * board.attacks, comb(board.n, 2) - board.attacks}
        return board.attacks > 0 and not (costs - {0}).isdisjoint(self.scores)

    def shows_its_way(self, is_random: bool, count: int | None) -> bool:
        """Whether the boards that are no solutions are those that a search showed as it went."""
        found, boards = self.solutions, self.boards
        if self.verb == "returned" or not (found or self.shows_steps):
            return False
        if any(NOWHERE not in board for board in self.claimed) and not self.shows_steps:
            return False
        if found.issuperset(boards) and len(self.unsolved) > 2 * len(boards):
            return True  # Its steps are written in one way, and its answers in another.
        if self.shows_steps and found.issuperset(b for b in boards if NOWHERE not in b):
            return True
        if self.disowned and found.union(self.disowned).issuperset(boards):
            return True  # An experiment, in which some runs fail.
        signs = len(found) == 1, boards[-1] in found, is_random
        return sum(signs) >= 2 or (len(found) == count and len(self.numbers) <= _FEW_NUMBERS)

    @property
    def all_numbers(self) -> list[int]:
        return self.totals + self.numbers

    @property
    def is_empty(self) -> bool:
        return not (self.boards or self.malformed or self.totals or self.numbers or self.says_none)


def read_answer(
    text: str, value: Any, verb: str, n: int, is_called: bool, shares_boards: bool = False
) -> Answer:
    """A script's answer is what it prints, if it prints one. A function's is its `value`.

    A program that `shares_boards` has a list of boards that are all one and the same.
    """
    printed, total = _from_text(text, n, "printed"), total_solutions(n)
    if shares_boards and not printed.boards and (headings := _bare_headings(text)) > 1:
        return replace(printed, malformed=[f"{headings:,} of its boards are empty"], is_plain=True)
    is_said = printed.boards or printed.malformed or printed.totals or printed.says_none
    if not is_called and (is_said or total in printed.numbers):
        return printed
    returned = _from_value(value, n, verb)
    if not is_called and text.strip():
        # What one of a script's functions returned may bear it out, but is not its answer.
        bears_out = returned.solutions or returned.numbers == [total]
        return returned if bears_out and (printed.has_words or not printed.numbers) else printed
    if returned.boards or returned.malformed:
        numbers, scores = returned.numbers + printed.numbers, returned.scores + printed.scores
        totals = returned.totals or printed.totals
        return replace(returned, totals=totals, numbers=numbers, scores=scores)
    if is_said or printed.numbers:
        says_none = printed.says_none or (returned.says_none and not printed.numbers)
        last = total if total in returned.numbers else printed.last_number
        numbers = printed.numbers + returned.numbers
        return replace(printed, numbers=numbers, says_none=says_none, last_number=last)
    return printed if value is None or printed.unread else returned


def _bare_headings(text: str) -> int:
    """The most lines in a row that differ only in a number."""
    lines = (re.sub(r"\d+", "#", line.strip()) for line in text.splitlines() if line.strip())
    return max((len(list(alike)) for line, alike in groupby(lines) if "#" in line), default=0)


def _from_value(value: Any, n: int, verb: str) -> Answer:
    if value is None or value is True or isinstance(value, float):
        return Answer(verb, unread=value is not None)
    if n == 0 and value == [[]]:
        return Answer(verb, [()], frozenset({()}), listed=True)
    if (value in (False, [], {}, -1, [-1]) and type(value) is not int) or value == -1:
        return Answer(verb, says_none=True)
    if isinstance(value, int):
        return Answer(verb, numbers=[value])
    if isinstance(value, str):
        return _from_text(value, n, verb)
    if isinstance(value, dict) or len({type(item) for item in value} - {type(None)}) > 1:
        return _from_parts(list(value.values()) if isinstance(value, dict) else value, n, verb)
    whole = _from_text(repr(value), n, verb)
    whole = replace(whole, is_plain=len(_depths(value[:100])) == 1, unread=not whole.boards)
    is_one_board = (
        len(whole.boards) == 1 and not whole.malformed and len(value) in (n, n + 1, n * n)
    )
    if (is_one_board and not (n == 1 and isinstance(value[0], list))) or type(value[0]) is int:
        return whole
    if not isinstance(value[0], list | str | dict):
        return _from_parts(value, n, verb)
    found = max(len(whole.boards), len(whole.solutions) + len(whole.unsolved))
    if found == len(value) or verb == "yielded":
        return replace(whole, listed=verb != "yielded")
    if len(value) <= 3 and len({str(item).count("[") for item in value}) > 1:
        return _from_parts(value, n, verb)
    items = plural(len(value), "item")
    others = max(len(value) - found, 1)
    are_not = "is not a board" if others == 1 else "are not boards"
    bad = f"its list has {items}, and {others:,} {are_not} of {plural(n, 'queen')}"
    return replace(whole, listed=True, malformed=[bad])


def _depths(value: Any) -> set[int]:
    if not isinstance(value, list):
        return {0}
    return {depth + 1 for item in value or [0] for depth in _depths(item)}


def _from_parts(parts: list[Any], n: int, verb: str) -> Answer:
    """A board, or a list of them, may come with statistics."""
    read = [_from_value(part, n, verb) for part in parts[:_MOST_PARTS]]
    # A list of the boards on its way is not its answer.
    best = min(read, key=lambda part: (not part.boards, *_how_poor(part.boards), len(part.boards)))
    numbers = [part for part in parts if type(part) is int]
    if best.boards:
        has_failed = any(part is False for part in parts)
        return replace(best, numbers=numbers, scores=numbers, says_none=has_failed)
    says_none = parts[0] is None or read[0].says_none
    is_unread = any(isinstance(part, list | dict) for part in parts)
    return Answer(verb, numbers=numbers, says_none=says_none, unread=is_unread)


def _from_text(text: str, n: int, verb: str) -> Answer:
    return _from_output(read_output(text, n), text, verb)


def _from_output(output: Output, text: str, verb: str) -> Answer:
    notations: dict[str, list[Queens]] = {}
    malformed = [problem for _, problem in output.malformed]
    labelled: list[tuple[Queens, str]] = []
    lines, starts = text.split("\n"), {reading.line for reading in output.boards}
    solved_at, spoilt_at = [], [line for line, _ in output.malformed]
    for reading in output.boards:
        if queens := _one_a_line(reading):
            notations.setdefault(reading.read_as, []).append(queens)
            if is_solution(queens):
                solved_at.append(reading.line)
            else:
                labelled.append((queens, _label(lines, reading.line, starts)))
        else:
            malformed.append("a board has two queens in one row, and two in one column")
            spoilt_at.append(reading.line)
    empty = text.split().count("[]") + sum(not list(start.squares()) for start in output.starts)
    if empty > 1 and not output.boards:
        malformed.append(f"{empty:,} of its boards are empty")
    boards = min(notations.values(), key=_how_poor, default=[])
    lone_queen = any(len(board) - board.count(NOWHERE) == 1 < len(board) for board in boards)
    last_line = text.strip().rpartition("\n")[2]
    unsure = (Counter(output.totals) - Counter(output.stated)).elements()
    others = [value for _, _, value in output.other_numbers]
    numbers = [*_without_headings(others, len(boards) + len(malformed)), *unsure]
    scores = _scores_in(text[-2000:])[-2:]
    claimed = [board for board, label in labelled if _CLAIM.search(label) and not _disowns(label)]
    if scores[-1:] == [0] and labelled and labelled[-1][0] == boards[-1]:
        claimed = claimed or boards[-1:]  # It says that its last board costs nothing.
    false_labels = frozenset(_words(label) for _, label in labelled)
    true_labels = (_words(_label(lines, line, starts)) for line in solved_at[:_MOST_PARTS])
    badly = ("".join(lines[line - 1 : line]).rpartition(":")[2] for line in spoilt_at)
    has_blank_squares = bool(spoilt_at and _BLANK_SQUARE.search(text))
    is_table = bool(spoilt_at) and _heads_its_columns(lines, spoilt_at[0])
    last = _one_a_line(output.boards[-1]) if output.boards else None
    ends_falsely = bool(last and NOWHERE not in last and not is_solution(last))
    blanks = (start.line for start in output.starts if not list(start.squares()))
    ends_falsely |= any(_CLAIM.search(_label(lines, line, starts)) for line in blanks)
    return Answer(
        verb,
        boards,
        frozenset(filter(is_solution, boards)),
        unsolved=[board for board, _ in labelled],
        malformed=malformed,
        totals=output.stated,
        numbers=numbers,
        last_total=output.last_total,
        last_number=output.last_number,
        ends_falsely=ends_falsely,
        opens_with_zero=_first_without_words(lines) == "0",
        other_sizes=0 < output.other_solutions == len(malformed),
        scores=scores or numbers[-3:],
        has_words=has_words(text),
        unread=output.unread,
        says_none=output.says_none,
        retracts=admits_failure(last_line) and not re.search(r"\d", last_line),
        claimed=claimed,
        disowned=[board for board, label in labelled if _disowns(label)],
        false_labels=false_labels if all(false_labels) and not claimed else frozenset(),
        true_labels=frozenset(true_labels),
        is_plain=not (any(map(_WORD.search, badly)) or is_table or has_blank_squares),
        shows_steps=lone_queen or bool(malformed and _FIRST_STEP.search(text)),
        alternative=_from_output(output.alternative, text, verb) if output.alternative else None,
    )


def _without_headings(numbers: list[int], boards: int) -> list[int]:
    """Without those that only number its boards, from 1 or from 0."""
    for first in (1, 0) if boards > 1 else ():
        headings = Counter(range(first, first + boards))
        if (headings - Counter(numbers)).total() <= boards // 10:
            return list((Counter(numbers) - headings).elements())
    return numbers


def _label(lines: list[str], line: int, starts: set[int]) -> str:
    """A board's first line, or else the one above, unless that has a board or list of its own."""
    above = lines[line - 2][-_LONGEST_LABEL:] if line > 1 else ""
    is_taken = line - 1 in starts or _OWN_LIST.search(above)
    first = line - 1 if is_taken else line - 2
    # One line may hold thousands of boards, and is looked at for each.
    near = [text[:_LONGEST_LABEL] for text in lines[max(first, 0) : line]]
    return next((one for one in reversed(near) if _WORD.search(one)), "")


def _heads_its_columns(lines: list[str], line: int) -> bool:
    """Whether a heading above this line has a word for each of its numbers, as statistics have."""
    numbers = re.findall(r"[\d.]+", "".join(lines[line - 1 : line]))
    headings = (above.rpartition(":")[2] for above in lines[max(line - 3, 0) : line - 1])
    counts = (len(re.findall(r"[^\W\d]+", one)) for one in headings if _WORD.search(one))
    return len(numbers) > 1 and len(numbers) in counts


def _first_without_words(lines: list[str]) -> str:
    ends = (line.rpartition(":")[2].strip() for line in lines)
    return next((end for end in ends if end and not has_words(end)), "")


def _words(label: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]{3,}", label))


def _disowns(label: str) -> bool:
    return admits_failure(label) or any(_scores_in(label))


def _scores_in(text: str) -> list[int]:
    return [int(before or after) for before, after in _SCORE.findall(text)]


def _how_poor(boards: list[Queens]) -> tuple[int, int]:
    solutions = list(filter(is_solution, boards))
    return -len(set(solutions)), len(boards) - len(solutions) if solutions else 0


def _one_a_line(reading: Reading) -> Queens | None:
    """Turned over if it has one queen in each column instead, which changes no attack."""
    if not reading.extras:
        return reading.queens()
    rows = {col: row for row, col in reading.squares()}
    crowded = len(rows) < len(list(reading.squares()))
    return None if crowded else tuple(rows.get(col, NOWHERE) for col in range(reading.n))
