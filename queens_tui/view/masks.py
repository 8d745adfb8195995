"""Showing a program's bit masks in binary, with bit 0 on the left as column 0 is on the board."""

import re
from collections.abc import Sequence
from functools import lru_cache

from queens_tui.engine.phrases import Names
from queens_tui.engine.solvers.narrator import ShownVariable

_NAME = r"[A-Za-z_]\w*"
_BITWISE = r"(?<![&|])[&|^]=?(?![&|])"
_OPERANDS = re.compile(rf"({_NAME})?[\s)]*{_BITWISE}[\s(~-]*(?=({_NAME}|\d))")
_SHIFTED_BY = re.compile(rf"(?:<<|>>)=?[\s(]*({_NAME})")
_MADE_OF_BITS = re.compile(rf"({_NAME})\s*=(?!=)[^;=]*(?:{_BITWISE}\s*[\s(~-]*[A-Za-z_]|\b1L* *<<)")
_TYPES = frozenset({"int", "long", "auto", "unsigned", "size_t"})
_WHOLE = re.compile(r"-?\d{1,19}")


@lru_cache(maxsize=4)
def mask_names(source: tuple[str, ...]) -> frozenset[str]:
    """The variables that are joined to others by `&`, `|` or `^`, or are set to such a value."""
    names, amounts = set[str](), set[str]()
    for line in source:
        code = re.split(r"#|//", line[:400])[0]
        amounts.update(_SHIFTED_BY.findall(code))
        names.update(_MADE_OF_BITS.findall(code))
        for left, right in _OPERANDS.findall(code):
            # `n & 1` tests a number, and `int &count` declares a reference.
            if not (right.isdigit() or left in _TYPES):
                names.update((left, right))
    return frozenset(names - amounts)


def in_binary(
    variables: Sequence[ShownVariable], source: Sequence[str], board: Names
) -> list[ShownVariable]:
    """The masks come first, one under another and under the labels of the board's columns."""
    names, masks, others = mask_names(tuple(source)), [], []
    for variable in variables:
        if variable.name.rpartition(".")[2] in names and _WHOLE.fullmatch(variable.value):
            bits = _bits(int(variable.value), board.n)
            masks.append(
                variable._replace(value=f"{bits} = {variable.value}", lit=variable.lit and bits)
            )
        else:
            others.append(variable)
    labels = "".join(board.col_label(col)[-1] for col in range(board.n)) if masks else ""
    return [ShownVariable(board.col_word, labels), *masks, *others] if masks else others


def _bits(mask: int, n: int) -> str:
    """Any bits beyond the board follow a gap."""
    bits = format(mask if mask >= 0 else mask % 2**n, f"0{n}b")[::-1]
    return f"{bits[:n]} {bits[n:]}".rstrip()
