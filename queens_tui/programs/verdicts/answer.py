"""A program's answer, from what it returned and printed. The reader is that of `check`."""

import json
import re
from math import comb
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.answers.model import Reading
from queens_tui.answers.output import Output, admits_failure, read_output
from queens_tui.engine.board import Board, Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.problem import DEFAULT_N
from queens_tui.engine.totals import total_solutions
from queens_tui.programs.launch import Exit, Launch
from queens_tui.text import plural

_LIKELY_SIZES = (DEFAULT_N, *range(4, 33))
_MOST_PARTS = 12
_COST = r"confli|konflikt|attack|cost|custo|heuristic|collision|clash|threat|fitness|energy|h\b"
_SCORE = re.compile(
    rf"\b(?:{_COST})[^\d\n]{{0,30}}(\d{{1,9}})\b(?![- ]?queens)|\b(\d{{1,9}}) (?:{_COST})", re.I
)
_CLAIM = re.compile(r"^\W*(?:found |a |valid )*(?:solution|solved|success)", re.I)
_WORD = re.compile(r"[^\W\d_]{3}|\bh ?[=:]")
_FIRST_STEP = re.compile(r"[\[(]\(?\d+(, \d+\))?,?[\])]")


class GivenAnswer(Struct, frozen=True):
    verb: str
    """`returned`, `yielded` or `printed`."""
    boards: list[Queens] = []
    """In order, in the one notation that has the most solutions."""
    others: list[Queens] = []
    """Those in any other notation, which may be the same ones turned over."""
    malformed: list[str] = []
    """What is wrong with each thing that is written as a board, and is none of this N."""
    totals: list[int] = []
    bare: bool = False
    """Whether no word says what its last total counts."""
    numbers: list[int] = []
    """Those that may or may not be a total."""
    scores: list[int] = []
    """The last few numbers that may count its board's attacks."""
    says_none: bool = False
    retracts: bool = False
    """Whether its very last words are that there is no solution."""
    claimed: list[Queens] = []
    """The boards that it calls solutions."""
    disowned: list[Queens] = []
    """Those that it says are failures, or gives with a cost."""
    listed: bool = False
    """Whether it is a returned list of boards."""
    is_plain: bool = False
    """Whether it is returned in lists of one depth, as boards are, and so cannot be misread."""
    shows_steps: bool = False
    """Whether it prints its board as the queens are added."""
    alternative: "GivenAnswer | None" = None

    @property
    def admits_attacks(self) -> bool:
        """Whether it gives its last board with that board's true cost or fitness."""
        board = Board.of(self.boards[-1] if self.boards else ())
        attacked = sum(board.conflicts(*square) > 0 for square in board.squares())
        costs = board.attacks, 2 * board.attacks, attacked, comb(board.n, 2) - board.attacks
        return board.attacks > 0 and not set(costs).isdisjoint(self.scores)

    @property
    def is_empty(self) -> bool:
        return not (self.boards or self.malformed or self.totals or self.says_none)


def is_solution(queens: Queens) -> bool:
    return Board.of(queens).solved


def read_answer(exited: Exit, n: int, launch: Launch) -> GivenAnswer:
    """A script's answer is what it prints, if it prints one. A function's is what it returns."""
    printed = _from_text(exited.printed, n, "printed")
    if not (launch.call or printed.is_empty):
        return printed
    value = json.loads(exited.result)
    returned = _from_value(value, n, "yielded" if exited.yielded else "returned")
    if not launch.call and exited.printed.strip() and not any(map(is_solution, returned.boards)):
        # What one of a script's functions returned may bear it out, but is not its answer.
        return returned if returned.totals == [total_solutions(n)] else printed
    if returned.boards or returned.malformed:
        totals, scores = returned.totals or printed.totals, returned.scores + printed.scores
        return replace(returned, totals=totals, bare=printed.bare, scores=scores)
    if returned.totals and printed.boards:
        # Beside one board, a number is as likely to count steps as solutions.
        counts = len(set(filter(is_solution, printed.boards))) > 1
        return replace(printed, totals=printed.totals + returned.totals) if counts else printed
    if any(returned.totals):
        return returned if printed.totals in ([], returned.totals) else printed
    if printed.is_empty and not (returned.is_empty and printed.numbers):
        return returned
    return replace(printed, says_none=printed.says_none or returned.says_none)


def own_size(exited: Exit, launch: Launch) -> int | None:
    """The N of the solutions that it gave; else of its source, its boards or its count."""
    exited, answers = replace(exited, printed=exited.printed[-20_000:]), {}
    for n in [launch.written_n, *_LIKELY_SIZES] if launch.written_n else _LIKELY_SIZES:
        answers[n] = answer = read_answer(exited, n, launch)
        if any(map(is_solution, answer.boards)):
            return n
    # Boards with attacks may be a misreading, so a large size must stand in the source too.
    written = launch.facts.numbers
    sizes = [n for n, one in answers.items() if one.boards and (n <= DEFAULT_N or n in written)]
    sizes += [n for n, one in answers.items() if total_solutions(n) in one.totals + one.numbers]
    return launch.written_n or next(iter(sizes), None)


def _from_value(value: Any, n: int, verb: str) -> GivenAnswer:
    if value is None or value is True or isinstance(value, float):
        return GivenAnswer(verb)
    if (value in (False, [], {}, -1, [-1]) and type(value) is not int) or value == -1:
        return GivenAnswer(verb, says_none=True)
    if isinstance(value, int):
        return GivenAnswer(verb, totals=[value], bare=True)
    if isinstance(value, str):
        return _from_text(value, n, verb)
    if isinstance(value, dict) or len({type(item) for item in value} - {type(None)}) > 1:
        return _from_parts(list(value.values()) if isinstance(value, dict) else value, n, verb)
    whole = replace(_from_text(repr(value), n, verb), is_plain=len(_depths(value[:100])) == 1)
    is_one_board = (
        len(whole.boards) == 1 and not whole.malformed and len(value) in (n, n + 1, n * n)
    )
    if (is_one_board and not (n == 1 and isinstance(value[0], list))) or type(value[0]) is int:
        return whole
    if not isinstance(value[0], list | str | dict):
        return _from_parts(value, n, verb)
    found = len(whole.boards) + len(whole.others)
    if found == len(value) or verb == "yielded":
        return replace(whole, listed=verb != "yielded")
    if len(value) <= 3 and len({str(item).count("[") for item in value}) > 1:
        return _from_parts(value, n, verb)
    items = plural(len(value), "item")
    bad = f"{max(len(value) - found, 1):,} of the {items} in its list are not boards of {n} queens"
    return replace(whole, listed=True, malformed=[bad])


def _depths(value: Any) -> set[int]:
    if not isinstance(value, list):
        return {0}
    return {depth + 1 for item in value or [0] for depth in _depths(item)}


def _from_parts(parts: list[Any], n: int, verb: str) -> GivenAnswer:
    """A board, or a list of them, may come with statistics."""
    read = [_from_value(part, n, verb) for part in parts[:_MOST_PARTS]]
    # A list of the boards on its way is not its answer.
    best = min(read, key=lambda one: (not one.boards, *_how_poor(one.boards), len(one.boards)))
    numbers = [total for one in read for total in one.totals]
    if best.boards:
        return replace(best, scores=numbers, says_none=any(part is False for part in parts))
    return GivenAnswer(verb, numbers=numbers, says_none=parts[0] is None or read[0].says_none)


def _from_text(text: str, n: int, verb: str) -> GivenAnswer:
    return _from_output(read_output(text, n), text, verb)


def _from_output(output: Output, text: str, verb: str) -> GivenAnswer:
    notations: dict[str, list[Queens]] = {}
    malformed = [problem for _, problem in output.malformed]
    labelled: list[tuple[Queens, str]] = []
    lines = text.split("\n")
    for reading in output.boards:
        if queens := _one_a_line(reading):
            notations.setdefault(reading.read_as, []).append(queens)
            labelled += [] if is_solution(queens) else [(queens, _label(lines, reading.line))]
        else:
            malformed.append("a board has two queens in one row, and two in one column")
    empty = text.split().count("[]") + sum(not list(one.squares()) for one in output.starts)
    if empty > 1 and not output.boards:
        malformed.append(f"{empty:,} of its boards are empty")
    ranked = sorted(notations.values(), key=_how_poor)
    boards, *rest = ranked or [[]]
    lone_queen = any(len(one) - one.count(NOWHERE) == 1 < len(one) for one in boards)
    bare = bool(output.totals) and str(output.totals[-1]) in map(str.strip, text.splitlines())
    last_line = text.strip().rpartition("\n")[2]
    return GivenAnswer(
        verb,
        boards,
        others=[queens for others in rest for queens in others],
        malformed=malformed,
        totals=output.totals,
        bare=bare,
        numbers=[value for _, _, value in output.other_numbers],
        scores=output.totals[-1:] if bare else _scores_in(text[-2000:])[-2:],
        says_none=output.says_none,
        retracts=admits_failure(last_line) and not re.search(r"\d", last_line),
        claimed=[one for one, label in labelled if _CLAIM.search(label) and not _disowns(label)],
        disowned=[one for one, label in labelled if _disowns(label)],
        shows_steps=lone_queen or bool(malformed and _FIRST_STEP.search(text)),
        alternative=_from_output(output.alternative, text, verb) if output.alternative else None,
    )


def _label(lines: list[str], line: int) -> str:
    """The words on a board's first line, or else on the line above."""
    near = lines[max(line - 2, 0) : line]
    return next((one for one in reversed(near) if _WORD.search(one)), "")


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
