"""A Jupyter notebook's code cells, as one Python program."""

import re

from msgspec import DecodeError, Struct, json

_MAGIC = re.compile(r"(\s*)(?:%%?time(?:it)?\b ?(.*)|(?:\w+ *= *)?[%!][A-Za-z%./].*|[\w.]+\?+)")
_PYTHON_CELLS = "%%time", "%%capture", "%%prun"


class _Cell(Struct):
    cell_type: str
    source: str | list[str] = ""


class _Cells(Struct):
    cells: list[_Cell]


def program_of(text: str) -> tuple[str, tuple[int, ...]]:
    """Its source, and the line at which each code cell starts, counted from 0."""
    try:
        cells = json.decode(text, type=_Cells).cells
    except DecodeError as error:
        raise ValueError(f"it is no Jupyter notebook ({error})") from None
    lines: list[str] = []
    starts = []
    for number, cell in enumerate((one for one in cells if one.cell_type == "code"), 1):
        source = "".join(cell.source)
        lines.append(f"# Cell {number}")
        starts.append(len(lines))
        is_python = not source.startswith("%%") or source.startswith(_PYTHON_CELLS)
        lines += [
            _without_magic(line) if is_python else f"# {line}" for line in source.splitlines()
        ]
    return "\n".join(lines), tuple(starts)


def _without_magic(line: str) -> str:
    if not (magic := _MAGIC.fullmatch(line)):
        return line
    indent, timed = magic.groups()
    if timed and not timed.startswith("-"):
        return indent + timed
    return f"{indent}pass  # {line.strip()}" if indent else f"# {line}"
