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
        find.doubt(f"the first number may head a board of N = {n}; -n settles it")
    return find


def digit_strings(page: Page) -> Iterator[Find]:
    """Most long numbers are no boards: its place, its label or its digits must show it."""
    n, words = page.hints.n, has_words(page.whole)
    matches = (m for m in page.matches(_DIGITS) if len(m[0]) > 3 or len(m[0]) == n or not words)
    finds = [_digit_string(page, match) for match in matches]
    shuffles = Counter(find.size for find in finds if uses_each_column(find.board))
    for find in finds:
        confidence = _confidence(page, find, shuffles, words)
        if confidence is Confidence.IF_ALONE and find.style != "digits" and find.size < _NO_CHANCE:
            find.doubt(f"{UNLABELLED}; 'Answer:' before them settles it")
        if confidence or (
            find.size > 3 and shuffles[find.size] and isinstance(find.board, Reading)
        ):
            yield find.lower(
                confidence,
                "" if find.style == "digits" and confidence is Confidence.IF_ALONE else UNLABELLED,
            )


def _confidence(page: Page, find: Find, shuffles: Counter[int], words: bool) -> Confidence:
    """`shuffles` counts, by length, the numbers on the page that use each column once."""
    digits = page.text[find.start : find.end]
    before, after = page.before(find.start), page.after(find.end)
    alone, labelled = not has_words(before + after), ends_label(before) and not has_words(after)
    called = names_answer(after if after.startswith(" is ") else before)
    shuffled = uses_each_column(find.board)
    others = shuffles[find.size] > shuffled
    find.style = "digits" if alone else f"digits after {called}"
    if find.size < SMALLEST_PUZZLE:
        bare = not (before + after).strip(" '\"[]")
        counts = bare or (called and labelled and not names_count(before))
        return Confidence.LIKELY if counts else Confidence.NEVER
    if names_count(before + after) and not others:
        return Confidence.NEVER
    if digits.isdecimal() and int(digits) not in SOLUTION_COUNTS:
        if called and (labelled or (shuffled and ends_label(before))):
            return Confidence.LIKELY
        if shuffled and (alone or (labelled and others)):
            return Confidence.LIKELY
        # Among other lines, a number under an unknown label is more likely a statistic.
        only_line = len(page.whole) < 200 and "\n" not in page.whole.strip()
        offered = (labelled or called) and page.stated_size(find.start) in (None, find.size)
        if shuffled and (
            find.size >= _NO_CHANCE
            or (labelled and find.size == page.hints.n)
            or (only_line and offered)
        ):
            return Confidence.IF_ALONE
        if alone and (not words or (find.size == page.hints.n and isinstance(find.board, Reading))):
            return Confidence.IF_ALONE
    beside = (alone or labelled) and shuffles
    return Confidence.BESIDE_OTHERS if beside else Confidence.NEVER


def _digit_string(page: Page, match: re.Match[str]) -> Find:
    if match[0].isdecimal():
        return list_at(page, match.span(), list(map(int, match[0])), "", kind="digit string")
    problem = f"{excerpt(match[0])} holds a letter among its columns"
    malformed = Malformed(page.line(match.start()), problem)
    return Find(*match.span(), malformed, Confidence.LIKELY, len(match[0]))
