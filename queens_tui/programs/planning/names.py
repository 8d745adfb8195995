"""The names by which programs call N. They guide a guess, and never decide a verdict."""

import re

_OF_QUEENS = re.compile(
    r"n_?q|((n|no|nb|num|number|total)_?(of_?)?)?queens?(_?(count|num|number))?", re.I
)
_OF_BOARD = re.compile(
    r"n|(chess_?)?(board|grid|table)_?(size|dim|dimension|length|len|width|n)|dim|dimension", re.I
)
_PROMPT = re.compile(
    r"(number|no\.?|how many|amount|quantity)\W+(of )?(the )?queens|(?<!ion )size|\bn\b|dimension"
    r"|皇后",
    re.I,
)
_NO_SIZE = re.compile(
    r"row|col|column|r|c|i|j|depth|level|board|state|grid|path|solutions?"
    r"|(.*_)?(trial|run|iter|step|restart|generation|epoch|pop|temp|attempt|seed|time|limit"
    r"|simul|experiment|test|sample).*",
    re.I,
)
LEETCODE = "solveNQueens", "totalNQueens"


def size_rank(variable: str) -> int:
    """How surely this variable, given a number, is N: from 0, not at all, to 3."""
    name = variable.rpartition(":")[2].strip("_-").replace("-", "_")
    if _OF_QUEENS.fullmatch(name) or name == "N":
        return 3
    return 2 if _OF_BOARD.fullmatch(name) else int(name.lower() == "size")


def asks_for_size(prompt: str) -> bool:
    return bool(_PROMPT.search(prompt.replace("\\n", " ")))


def may_be_size(variable: str) -> bool:
    return not _NO_SIZE.fullmatch(variable.rpartition(":")[2])
