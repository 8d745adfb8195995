"""The names by which programs, in any language, call N."""

import re

_OF_QUEENS = re.compile(
    r"n_?q|((n|no|nb|num|number|total)_?(of_?)?)?queens?(_?(count|num|number))?", re.I
)
_OF_BOARD = re.compile(
    r"n|(chess_?)?(board|grid|table)_?(size|dim|dimension|length|len|width|n)|dim|dimension", re.I
)
_PROMPT = re.compile(
    r"(number|no\.?|how many|amount|quantity)\W+(of )?(the )?queens|size|\bn\b|dimension|皇后", re.I
)
_NO_SIZE = re.compile(
    r"row|col|column|r|c|i|j|depth|level|board|state|grid|path|solutions?"
    r"|(.*_)?(trial|run|iter|step|restart|generation|epoch|pop|temp|attempt|seed|time|limit"
    r"|simul|experiment|test|sample).*",
    re.I,
)


def size_rank(name: str) -> int:
    """How surely this name, given a number, is N: from 0, not at all, to 3."""
    name = name.strip("_")
    if _OF_QUEENS.fullmatch(name) or name == "N":
        return 3
    return 2 if _OF_BOARD.fullmatch(name) else int(name.lower() == "size")


def is_size(name: str) -> bool:
    return size_rank(name) > 0


def asks_for_size(prompt: str) -> bool:
    return bool(_PROMPT.search(prompt.replace("\\n", " ")))


def may_be_size(parameter: str) -> bool:
    return not _NO_SIZE.fullmatch(parameter)


def tied_numbers(n: int) -> set[int]:
    """Those that a program for this N may spell out: its diagonals, pairs and squares."""
    return {n - 1, n, n + 1, 2 * n - 2, 2 * n - 1, 2 * n, n * (n - 1) // 2, n * n} - {0, 1, 2}
