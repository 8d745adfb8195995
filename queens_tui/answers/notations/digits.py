"""Lone numbers: the rows of one board, one to a line, or a digit to each row, as in `2413`."""

import re
from collections import Counter
from collections.abc import Iterator

from queens_tui.answers.model import Malformed, Reading, excerpt
from queens_tui.answers.notations.choosing import counting_up, uses_each_column
from queens_tui.answers.notations.labels import (
    SOLUTION_COUNTS,
    ends_label,
    names_answer,
    names_count,
)
from queens_tui.answers.notations.lists import UNLABELLED, list_at
from queens_tui.answers.notations.page import SMALLEST_PUZZLE, Confidence, Find, Page, has_words

_ALONE = re.compile(r"""^[ \t"']*+(-?\d{1,18})(?:\.0*)?[ \t,;"']*+$""", re.M)
_DIGITS = re.compile(
    r"(?<![\w.#/-])(?<!\d,(?=\d{3}\b))(?:\d{1,11}|(?=\w{5,10}\b)(?:\d+[A-Za-z]\d*|[OoIl]\d+))"
    r"(?![\w%/:-]|\.\d|,\d{3}\b)"
)
_NO_CHANCE = 6
"""So many digits use each column once by chance less than once in 500 times."""


def one_a_line(page: Page) -> Iterator[Find]:
    for run in page.runs(_ALONE, r"\n\s*"):
        parts: list[list[re.Match[str]]] = []
        for place, line in enumerate(run):
            if not place or line.start() > run[place - 1].end() + 1:
                parts.append([])
            parts[-1].append(line)
        for lines in parts if any(len(part) > 1 for part in parts) else [run]:
            long = sum(len(line[1]) > 2 and int(line[1]) > len(lines) for line in lines)
            if len(lines) > 1 and 2 * long < len(lines) and page.hints.n != 1:
                yield from (_column(page, board) for board in _boards_of(lines, page.hints.n))


def _boards_of(lines: list[re.Match[str]], n: int | None) -> list[list[re.Match[str]]]:
    """N lines each. One more is a heading or a total, if the others then use each column once."""
    if n and len(lines) % n == 1:
        for rest in (lines[:-1], lines[1:]):
            if rest and sorted(int(line[1]) for line in rest[:n]) in counting_up(n):
                counts = rest[0] is not lines[0] or int(lines[-1][1]) != n
                lines = rest if counts else lines
                break
    if not n or len(lines) % n:
        return [lines]
    return [lines[at : at + n] for at in range(0, len(lines), n)]


def _column(page: Page, lines: list[re.Match[str]]) -> Find:
    values, n = [int(line[1]) for line in lines], len(lines) - 1
    span = lines[0].start(), lines[-1].end()
    find = list_at(page, span, values, "column", kind="list, one number a line")
    strays = [line for line in lines if not -1 <= int(line[1]) <= len(values)]
    if isinstance(find.board, Malformed):
        find.board = Malformed(page.line((strays or lines)[0].start()), find.board.problem)
    elif not page.hints.n and n > 3 and values[0] in (0, n) and len(set(values[1:])) == n:
        doubt = f"the first number may head a board of N = {n}; -n settles it"
        find.board = find.board.with_doubt(doubt)
    return find


def digit_strings(page: Page) -> Iterator[Find]:
    """Most long numbers are no boards: it must stand alone, or its label or digits must show it."""
    n, words = page.hints.n, has_words(page.whole)
    found = [
        (match[0], _digit_string(page, match))
        for match in page.matches(_DIGITS)
        if len(match[0]) >= SMALLEST_PUZZLE or len(match[0]) == n or not words
    ]
    shuffles = Counter(find.size for _, find in found if uses_each_column(find.board))
    for digits, find in found:
        before, after = page.before(find.start), page.after(find.end)
        alone, labelled = not has_words(before + after), ends_label(before) and not has_words(after)
        called = names_answer(after if after.startswith(" is ") else before)
        shuffled = uses_each_column(find.board)
        others = shuffles[find.size] - shuffled
        find.style = "digits" if alone else f"digits after {called}"
        if not digits.isdecimal() or (len(digits) > 3 and int(digits) in SOLUTION_COUNTS):
            if (alone or labelled) and shuffles:
                yield find.lower(Confidence.BESIDE_OTHERS, UNLABELLED)
        elif names_count(before + after) and not others:
            if shuffled:
                yield find.lower(Confidence.NEVER, "it counts solutions")
        elif find.size < SMALLEST_PUZZLE:
            if not before.strip(" '\"[") + after.strip(" '\"]") or (called and labelled):
                yield find
        elif (called and labelled) or (shuffled and (alone or (labelled and others))):
            yield find
        elif shuffled and (
            find.size in (n, *range(_NO_CHANCE, 11)) or _is_all(page, find, labelled or called)
        ):
            if isinstance(find.board, Reading) and find.size < _NO_CHANCE:
                find.board = find.board.with_doubt(
                    f"{UNLABELLED}; 'Answer:' before them settles it"
                )
            yield find.lower(Confidence.IF_ALONE, UNLABELLED)
        elif alone and (not words or (find.size == n and isinstance(find.board, Reading))):
            yield find.lower(Confidence.IF_ALONE)
        elif shuffled or ((alone or labelled) and shuffles):
            yield find.lower(Confidence.BESIDE_OTHERS, UNLABELLED)
        elif shuffles[find.size] and isinstance(find.board, Reading):
            yield find.lower(Confidence.NEVER, UNLABELLED)


def _is_all(page: Page, find: Find, labelled: bool) -> bool:
    """`Ann: 2413`. Among other lines, a number under an unknown label is a statistic."""
    one_line = len(page.whole) < 200 and "\n" not in page.whole.strip()
    return labelled and one_line and page.stated_size(find.start) in (None, find.size)


def _digit_string(page: Page, match: re.Match[str]) -> Find:
    if match[0].isdecimal():
        return list_at(page, match.span(), list(map(int, match[0])), "", kind="digit string")
    problem = f"{excerpt(match[0])} holds a letter among its columns"
    malformed = Malformed(page.line(match.start()), problem)
    return Find(*match.span(), malformed, Confidence.LIKELY, len(match[0]))
