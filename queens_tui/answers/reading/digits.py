"""Lone numbers: the rows of one board, one to a line, or a digit to each row, as in `2413`."""

import re
from collections import Counter
from collections.abc import Iterator

from queens_tui.answers.reading.boards import from_list
from queens_tui.answers.reading.model import Flaw, Reading, excerpt
from queens_tui.answers.reading.page import Find, Page, Rank
from queens_tui.answers.reading.ranking import aside, ranked
from queens_tui.answers.reading.words import (
    SOLUTION_COUNTS,
    Called,
    called,
    counts_answers,
    is_list_of_counts,
    is_prompt,
    may_label_a_number,
)

_ALONE = re.compile(r"""^[ \t"']*+(-?\d{1,18})(?:\.0*)?[ \t,;"']*+$""", re.M)
_DIGITS = re.compile(
    r"(?<![\w.,/-])(?:\d{4,10}|(?=[\dA-Za-z]{5,10}\b)(?:\d+[A-Za-z]\d*|[OoIl]\d+))(?![\w%/-]|[.:]\d)"
    r"|(?<=,)\d{4,10}(?![\w%/-]|[.:]\d)|(?<![^\n]) *\d{1,3}(?= *$)",
    re.M,
)
_LINKING = re.compile(r"(?:\b(?:is|was|got)|[>是为])\W*$")
_LABEL_END = re.compile(r"(?:[,;:=>\t]| - ) *$")
_SAID_OF_IT = re.compile(r" (?:is|works)\b")
_YEAR = re.compile(r"(?:19|20)\d\d")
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
            if len(lines) > 1 and 2 * long < len(lines):
                yield ranked(page, _column(page, lines))


def _column(page: Page, lines: list[re.Match[str]]) -> Find:
    values, hints = [int(line[1]) for line in lines], page.hints
    start, kind, n = lines[0].start(), "list, one number a line", len(values) - 1
    # The first line may be N, or the name that pandas gives a column.
    headed = n > 3 and values[0] in (0, n) and len(set(values[1:])) == n
    if n == hints.n and (headed or values[0] == n):
        lines, values, kind = lines[1:], values[1:], f"{kind}, under a heading"
    result = from_list(values, kind, page.line(lines[0].start()), hints)
    strays = [line for line in lines if not -1 <= int(line[1]) <= len(values)]
    if isinstance(result, Flaw) and strays:
        result = Flaw(page.line(strays[0].start()), result.problem)
    elif isinstance(result, Reading) and headed and hints.n is None:
        result = result.doubting(f"the first number may head a board of N = {n}; -n settles it")
    sure = len(values) > 3 and 2 * len(strays) < len(values)
    find = Find(start, lines[-1].end(), result, Rank.BARE if sure else Rank.FAINT, len(values))
    return aside(find, "these are the counts of solutions") if is_list_of_counts(values) else find


def digit_strings(page: Page) -> Iterator[Find]:
    matches = list(page.matches(_DIGITS))
    shuffles = Counter(len(match[0]) for match in matches if _uses_each_column(match[0]))
    wordless = not any(map(str.isalpha, page.whole))
    for match in matches:
        digits, line = match[0].strip(), page.line(match.start())
        slip = any(_nearly_fills(digits, n) for n in shuffles)
        if digits.isdecimal():
            result = from_list(list(map(int, digits)), "digit string", line, page.hints)
        elif slip:
            result = Flaw(line, f"{excerpt(digits)} holds a letter among its columns")
        else:
            continue
        rank = _rank(page, match, shuffles, Rank.FAINT if wordless else Rank.ASIDE)
        label = page.before(match.start())
        worded = any(map(str.isalpha, label))
        form = f"digits{label[-2:].strip() * worded}"
        find = Find(*match.span(), result, rank, len(digits), form)
        if rank:
            yield find
        elif _uses_each_column(digits) or (isinstance(result, Reading) and not worded):
            yield aside(find, "nothing calls this number an answer")


def _rank(page: Page, match: re.Match[str], shuffles: Counter[int], otherwise: Rank) -> Rank:
    """Most long numbers are no boards, so its words must call it one or its digits must show it.

    `shuffles` counts, by length, the numbers on the page that use each column once.
    """
    digits, before, after = match[0].strip(), page.before(match.start()), page.after(match.end())
    size, shuffled = len(digits), _uses_each_column(digits)
    bare = not any(map(str.isalpha, before + after))
    words = page.heading(match.start()) if bare else before
    if called(words) is Called.STATISTIC or _is_count(digits, after):
        return Rank.ASIDE
    apart = bare or bool(re.search(r"[,;:=\t] *$", before) and not re.match(r" ?[^\W\d]", after))
    if any(_nearly_fills(digits, n) for n in shuffles if n != size or not digits.isdecimal()):
        return Rank.BARE if apart else Rank.ASIDE
    has_fellows = shuffles[size] > shuffled
    named = called(words) is Called.ANSWER and (has_fellows or not counts_answers(words))
    if size < 4:
        return Rank.BARE if named and page.stated_size(match.start()) == size else otherwise
    if named:
        return Rank.PROSE if apart or has_fellows or _LINKING.search(before) else Rank.FAINT
    if shuffled and (bare or has_fellows or size >= _NO_CHANCE):
        return Rank.BARE if apart else Rank.FAINT
    likely = (bare or (apart and has_fellows)) and not _YEAR.fullmatch(digits)
    if likely:
        return Rank.FAINT
    # Among other lines, a number under an unknown label is more likely a statistic.
    alone = page.is_one_line and page.stated_size(match.start()) in (None, size)
    return Rank.UNNAMED if shuffled and alone and _is_offered(before, after) else otherwise


def _is_offered(before: str, after: str) -> bool:
    """`Ann: 2413` or `2413 is my answer`, but not the course `CS 2413`."""
    if counts_answers(before) or is_prompt(before) or may_label_a_number(before):
        return False
    if _SAID_OF_IT.match(after):
        return called(after) is Called.ANSWER
    return bool(_LABEL_END.search(before)) and not any(map(str.isalnum, after))


def _is_count(digits: str, after: str) -> bool:
    unit = re.match(r" ?[^\W\d]+", after)
    counted = unit and (called(unit[0]) is Called.STATISTIC or counts_answers(unit[0]))
    return bool(counted) or (len(digits) > 3 and digits in map(str, SOLUTION_COUNTS))


def _uses_each_column(digits: str) -> bool:
    columns = "".join(sorted(digits))
    return len(digits) > 3 and ("0123456789".startswith(columns) or "123456789".startswith(columns))


def _nearly_fills(digits: str, n: int) -> bool:
    """Whether these are a board's columns, with one too few or too many: no year or count is."""
    columns = {digit for digit in digits if digit.isdecimal() and int(digit) <= n}
    return n > 4 and abs(len(digits) - n) <= 1 and len(columns) >= max(n, len(digits)) - 1
