"""The types to which LeetCode holds the functions of its two problems."""

import json
import re

from queens_tui.programs.plan import Exit, Plan

_DECLARED = {
    ("java", "solveNQueens"): (r"\w*List<List<String>>", "List<List<String>>"),
    ("java", "totalNQueens"): (r"int|Integer|short|byte", "int"),
    ("cpp", "solveNQueens"): (r"vector<vector<string>>", "vector<vector<string>>"),
    ("c", "solveNQueens"): (r"char\*", "char***"),
}
"""What compiles there, and what it asks for. C and C++ convert one whole number to another."""
_CPP_TYPES = {"vector", "string", "char", "int", "array", "list", "set", "deque"}
_NOUNS = {int: "number", float: "fraction", bool: "truth value", str: "string", list: "list"}


def type_fault(exited: Exit, plan: Plan, n: int) -> str:
    """Why LeetCode would not take what the plan's call returned, if it would not."""
    name, value = plan.leetcode, json.loads(exited.result)
    lists = name == "solveNQueens"
    wanted = "a list of boards, each a list of strings such as '.Q..'" if lists else "an integer"
    if exited.yielded:
        return f"{name} is a generator, and LeetCode needs {wanted}"
    if not (_is_boards(value, n) if lists else type(value) is int):
        return f"{name} returned {_kind(value)}, and LeetCode needs {wanted}"
    pattern, asked = _DECLARED.get((plan.language, name), (".*", ""))
    declared = re.sub(r"std::|java\.util\.|\s", "", plan.returns)
    is_alias = plan.language == "cpp" and not _CPP_TYPES.issuperset(re.findall(r"\w+", declared))
    if not (re.fullmatch(pattern, declared) or is_alias):
        return f"{name} is declared to return {plan.returns}, and LeetCode needs {asked}"
    return exited.misuse and f"{name} {exited.misuse}, which LeetCode needs to read its boards"


def _is_boards(value: object, n: int) -> bool:
    if not (isinstance(value, list) and all(isinstance(board, list) for board in value)):
        return False
    return all(re.fullmatch(f'"[.Q]{{{n}}}"', json.dumps(row)) for board in value for row in board)


def _kind(value: object) -> str:
    """Such as `a list of lists of numbers`."""
    if value is None:
        return "nothing"
    kinds = [type(value)]
    while isinstance(value, list) and value and value[0] is not None:
        kinds.append(type(value := value[0]))
    outer, *inner = (_NOUNS.get(kind, "record") for kind in kinds)
    example = f" such as {value!r:.40}" if isinstance(value, str) else ""
    return f"a {outer}{''.join(f' of {noun}s' for noun in inner)}{example}"
