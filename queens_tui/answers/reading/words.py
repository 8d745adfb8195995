"""What words call the numbers beside them, and the numbers that are famous as something else."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from queens_tui.engine.board import Square
from queens_tui.engine.totals import total_solutions

SOLUTION_COUNTS = tuple(total_solutions(n) for n in range(16))
"""By N, from 0."""
_RUNS_OF_COUNTS = {
    SOLUTION_COUNTS[first:end]
    for first in range(5)
    for end in range(first + 5, len(SOLUTION_COUNTS) + 1)
}

_ANSWER = (
    r"answers?|ans|solutions?|sol|solved|results?|response|(?:chess)?boards?|queens?|qs?|"
    r"placements?|positions?|arrangements?|configurations?|permutations?|col(?:umn)?s?|rows|"
    r"valid|correct|true|works|think|best|question|exercise|state|chromosome|individual|got|mine|"
    r"placed?|l(?:ö|oe)sung|antwort|soluci[oó]n|solu[cç][aã]o|soluzione|r[ée]ponse|respuesta|"
    r"решение|ответ"
)
_STATISTIC = (
    r"seeds?|nodes?|steps?|iterations?|iters|generations|epochs|backtracks|restarts|moves|swaps|"
    r"conflicts|attacks|collisions|clashes|calls|checks|comparisons|evaluations|assignments|"
    r"attempts|tries|trials?|runs|branches|failures|visited|expanded|explored|states|counts?|"
    r"counted|totals?|many|numbers? of|num|sizes|ns?|h|times?|timings?|runtimes?|elapsed|"
    r"seconds|ms|costs?|scores?|marks|grades?|fitness(?:es)?|heuristics?|temperatures?|depths?|"
    r"memory|average|mean|histogram|history|statistics|stats|ids?|year|date|version|phone|room|"
    r"pages?|questions|exercises|indices|axis|labels|domains?|candidates|ways|no solutions?|"
    r"recursions|expansions|"
    r"knoten|schritte|versuche|anzahl|nodos|intentos|n(?:œ|oe)uds|étapes|"
    r"узл(?:ы|ов)|шаг(?:и|ов)"
)
_TELLING = re.compile(
    rf"\b(?:(?P<statistic>{_STATISTIC})|{_ANSWER})\b|(?P<tally>数|节点|耗时|时间|学号)|解|答案|结果|位置"
)
_WORD_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z])")
_PROMPT = re.compile(r"\b(?:enter|input|type)\b[^:?]*[:?]|(?:number of|how many) queens")
_SPENT = re.compile(
    rf"{_PROMPT.pattern}|\([^()]*\)|min\W?conflicts?|\b(?:\d[\d.,]*|no|zero) ?(?:{_STATISTIC})\b"
    rf"|\b(?:{_STATISTIC})\W{{1,3}}\d[\d.]*"
)
"""Prompts, asides, and statistics that have had their own number."""
_MAY_BE_A_NUMBER = re.compile(
    r"\b(?:operations|loops|course|pin|pid|port|pasos|passos|nodi|passi)\W*$", re.I
)
"""Names and titles may end in these too, so they rule out only what nothing calls an answer."""
_CLAUSE_END = re.compile(r"[.!?;,] ")
_PREPOSITION = re.compile(r"(?<!number)(?<!numbers) (?:of|per|with|in|for|after|by|at|from|to) ")
_COUNTING = re.compile(r"\b(?:solutions|boards|results|answers|placements|arrangements)\b", re.I)


class Called(Enum):
    ANSWER = auto()
    STATISTIC = auto()
    NEITHER = auto()


@lru_cache(maxsize=1024)
def called(words: str) -> Called:
    """By the head noun: `solution count` is a count, and `board with few conflicts` is not."""
    words = _SPENT.sub(" ", _WORD_BREAK.sub(" ", words).lower())
    for clause in reversed(_CLAUSE_END.split(words)):
        for phrase in _PREPOSITION.split(clause):
            if telling := list(_TELLING.finditer(phrase)):
                counts = any(word[0].startswith(("many", "num", "total")) for word in telling)
                return Called.STATISTIC if counts or telling[-1].lastgroup else Called.ANSWER
    return Called.NEITHER


def is_prompt(words: str) -> bool:
    return _PROMPT.search(words.lower()) is not None


def may_label_a_number(words: str) -> bool:
    return _MAY_BE_A_NUMBER.search(words) is not None


def counts_answers(words: str) -> bool:
    """Beside `solutions`, one number says how many there are."""
    return _COUNTING.search(words) is not None


def is_table_of_counts(pairs: Sequence[Square]) -> bool:
    """Sizes beside their numbers of solutions. A program that is wrong may miss one in three."""
    right = sum(0 < n < len(SOLUTION_COUNTS) and SOLUTION_COUNTS[n] == count for n, count in pairs)
    return min(right, len(dict(pairs))) > 1 and (
        right == len(pairs) or (len(pairs) > 4 and 3 * right > 2 * len(pairs))
    )


def is_list_of_counts(numbers: Sequence[int]) -> bool:
    return tuple(numbers) in _RUNS_OF_COUNTS
