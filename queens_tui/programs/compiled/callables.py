"""How a function of a compiled program could be called with N alone."""

import re

from queens_tui.programs.compiled.syntax import Function, text
from queens_tui.programs.planning.names import LEETCODE

_WHOLE = re.compile(
    r"(final |const |unsigned )*(int|long|size_t|unsigned|Integer)( \w+| ?& ?\w+)( ?=.*)?"
)


def calling(function: Function, everything: list[Function], language: str) -> tuple[str, str, str]:
    """A whole call, the variable that gets N, and what stands before the call's arguments."""
    target, made_with = _target(function, everything, language)
    given = _size_parameter(function)
    if language == "c" and function.name == LEETCODE[0] and len(function.parameters) == 3:
        given = f"{function.name}:{function.parameter_names[0]}"
        return f"{target}(n, &returnSize, &returnColumnSizes)", given, target
    if not target or (function.parameters and not given):
        return "", "", target
    return f"{target}({'n' if given else ''})", given or made_with, target


def _size_parameter(function: Function) -> str:
    """Its one parameter, if that is a whole number."""
    declared = " ".join(" ".join(map(text, function.parameters)).split())
    is_size = len(function.parameters) == 1 and _WHOLE.fullmatch(declared)
    return f"{function.name}:{function.parameter_names[0]}" if is_size else ""


def _target(function: Function, everything: list[Function], language: str) -> tuple[str, str]:
    """With the parameter of its class's constructor, if that gets N."""
    name, owner = function.name, function.owner
    if not owner:
        return name, ""
    if function.is_static:
        return f"{owner}{'.' if language == 'java' else '::'}{name}", ""
    makers = [maker for maker in everything if maker.is_constructor and maker.owner == owner]
    sized = next(filter(None, map(_size_parameter, makers)), "")
    is_plain = not makers or any(not maker.parameters for maker in makers)
    if function.is_constructor or not (sized or is_plain):
        return "", ""
    sized = "" if is_plain and function.parameters else sized
    made = f"new {owner}({'n' if sized else ''})"
    return f"{made}.{name}" if language == "java" else f"({made})->{name}", sized
