"""The three things that a label can say: that it heads an answer, the start, or a statistic."""

import re
from collections.abc import Sequence

from queens_tui.engine.board import Square
from queens_tui.engine.totals import total_solutions

SOLUTION_COUNTS = tuple(total_solutions(n) for n in range(16))
STATISTICS = (
    r"(?:seed|node|step|iteration|generation|restart|backtrack|move|swap|conflict|attack|call|"
    r"attempt|trial|run|time|second|cost|score|grade|size|count|year|id)s?|tries|fitness|h|ms"
)
SOLUTIONS = (
    r"\b(?:solutions|solution\(s\)|ways|arrangements|placements|configurations|soluciones|"
    r"solu[cç][oõ]es|soluzioni|l(?:ö|oe)sungen|oplossingen|решени[йя])(?!\w)|[个個种種组]|解的?[个個总]?数|方案数"
)
"""Beside one of these, a single number says how many there are."""

_ANSWER = re.compile(
    r"\b(?:answers?|solutions?|solved|results?|response|boards?|queens|final|best|l(?:ö|oe)sung|"
    r"antwort|soluci[oó]n|solu[cç][aã]o|soluzione|r[ée]ponse|respuesta|решение|ответ)\b|解|答案"
)
_STATISTIC = re.compile(rf"(?<!min.)\b(?:{STATISTICS})\b|节点|耗时|学号")
_WITH_ITS_NUMBER = re.compile(
    rf"\b(?:\d[\d.,]*|no) ?(?:{STATISTICS})\b|\b(?:{STATISTICS})\W{{1,3}}\d[\d.]*|\([^()]*\)"
)
_COUNT = re.compile(rf"(?:{SOLUTIONS})(?!解)|\b(?:count|total|number of|no solution)\b")
_START = re.compile(
    r"^(?!\W*(?:final|sol|best|result|goal)).*(?:"
    r"\b(?:initial|start|starting|original|random|empty) (?:\w+ )?"
    r"(?:(?:chess)?board|state|position|configuration|placement|arrangement|queens)s?\b(?! size)"
    r"|\b(?:initial|init|start|starting|before)(?: from| with| at| solution| guess)? *[:=] *$"
    r"|\b(?:ini[cz]iale?|initiale|anfangs\w+|start(?:zustand|brett)|начальн\w+)\b|初始)"
)


def _words(label: str) -> str:
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", label).lower()


def ends_label(text: str) -> bool:
    return text.rstrip(" '\"[").endswith((*":=,;>-\t是为", " is", " was", " got"))


def names_answer(label: str) -> bool:
    return _ANSWER.search(_words(label)) is not None


def names_statistic(label: str) -> bool:
    """`seeds`, but not `Step 3:`, which has had its number, or `board with few conflicts`."""
    words = _WITH_ITS_NUMBER.sub(" ", _words(label))
    return _STATISTIC.search(words) is not None and _ANSWER.search(words) is None


def names_start(label: str) -> bool:
    return _START.search(re.sub(r" ?\([^()]*\)", "", _words(label))) is not None


def may_name_start(heading: str) -> bool:
    """Alone on a line, such a word may also be a program saying that it has begun."""
    return _words(heading).strip(" =-*#[]") in ("initial", "start", "before")


def names_count(label: str) -> bool:
    return _COUNT.search(_words(label)) is not None


def is_table_of_counts(pairs: Sequence[Square]) -> bool:
    """Sizes beside their numbers of solutions. A program that is wrong may miss one in three."""
    right = sum(0 < n < len(SOLUTION_COUNTS) and SOLUTION_COUNTS[n] == count for n, count in pairs)
    return min(right, len(dict(pairs))) > 1 and (
        right == len(pairs) or (len(pairs) > 4 and 3 * right > 2 * len(pairs))
    )
