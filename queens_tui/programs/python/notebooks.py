"""A Jupyter notebook's code cells, as one Python program. Each line keeps its place in its cell."""

import re
import textwrap
import tokenize
from collections.abc import Iterator

from msgspec import DecodeError, Struct, json

_PROMPT = re.compile(r"^(?:[ \t]*>>>|In \[\d+\]:|[ \t]*\.{3,}:|\.\.\.(?= |$)) ?", re.MULTILINE)
_ESCAPE = re.compile(r"(\s*)([\w.,()\[\] ]+= *(?=[%!]))?([%!?].*|[\w.*\[\]-]+\?\??\s*)")
_TIMED = re.compile(r"%%?(?:time|timeit|prun)(?: +-(?:[nrpslTD] *\S+|[qoct]\b))*(?: +(.*))?")
_RUN = re.compile(r"(?:%run|!python3?) +(?:-\w +)*(?:\./)?(\w+)\.py\b")
_WRITE = re.compile(r"%%(?:writefile|file) +(-a +|--append +)?['\"]?(.+?)['\"]?\s*")
_PYTHON_CELL = re.compile(r"%%(time|timeit|capture|prun|python3?|\w+\?+)(?!\S)")
_AUTOMAGIC = re.compile(
    r"(pip|conda|mamba|uv|cd|ls|ll|pwd|cat|cp|mv|rm|rmdir|mkdir|clear|env|set_env|config|history"
    r"|matplotlib|pylab|load_ext|reload_ext|autoreload|precision|reset|who|whos|lsmagic|pinfo"
    r"|run|time|timeit|prun)(?: +[^ =(,].*)?"
)
"""The magics that people use without their `%`, as IPython allows in a cell of one line."""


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
    sources = ["".join(cell.source) for cell in cells if cell.cell_type == "code"]
    whole = "\n".join(sources)
    # A script that the notebook writes and then runs is part of the program.
    written = {found[2] for found in map(_WRITE.fullmatch, whole.splitlines()) if found}
    scripts = written & {f"{name}.py" for name in _RUN.findall(whole)}
    lines: list[str] = []
    starts = []
    for number, source in enumerate(sources, 1):
        lines.append(f"# Cell {number}")
        starts.append(len(lines))
        lines += _cell(source, "\n".join(lines), scripts)
    for at, line in enumerate(lines):
        if line.startswith("from __future__ "):  # Any cell may start so, but only a file's top.
            lines[0], lines[at] = f"{line.partition('#')[0]}; {lines[0]}", ""
    return "\n".join(lines), tuple(starts)


def _cell(source: str, earlier: str, scripts: set[str]) -> list[str]:
    if source.lstrip().startswith((">>>", "In [")):
        source = _PROMPT.sub("", source)
    lines = textwrap.dedent(source).splitlines()
    if not (filled := [at for at, line in enumerate(lines) if line.strip()]):
        return lines
    top, first, body = lines[: filled[0]], lines[filled[0]], lines[filled[0] + 1 :]
    if not first.startswith("%%"):
        magic = _AUTOMAGIC.fullmatch(first.rstrip()) if len(filled) == 1 else None
        if magic and not re.search(rf"^(def +{magic[1]}\b|{magic[1]} *=)", earlier, re.MULTILINE):
            first = f"%{first}"
        return [*top, *_without_escapes([first, *body], scripts)]
    write = _WRITE.fullmatch(first)
    if _PYTHON_CELL.match(first) or (write and write[2] in scripts):
        return [*top, *_without_escapes([first], scripts), *_cell("\n".join(body), "", scripts)]
    comments = [f"# {line}" for line in [first, *body]]
    if write:
        content, mode = "\n".join([*body, ""]), "a" if write[1] else "w"
        comments[0] = f"print(end={content!r}, file=open({write[2]!r}, {mode!r}, -1, 'utf-8'))"
    return [*top, *comments]


def _without_escapes(lines: list[str], scripts: set[str]) -> Iterator[str]:
    done: list[str] = []
    continued = False
    for line in lines:
        if continued:
            line, continued = f"# {line}", line.endswith("\\")
        elif (escape := _ESCAPE.fullmatch(line)) and _ends_a_statement(done):
            indent, target, command = escape.groups("")
            continued = line.endswith("\\")
            line = indent + _as_python(target, command, scripts, nested=bool(indent))
        done.append(line)
        yield line


def _as_python(target: str, command: str, scripts: set[str], nested: bool) -> str:
    if (timed := _TIMED.fullmatch(command)) and timed[1]:
        return target + timed[1].rstrip("\\")
    if (run := _RUN.match(command)) and f"{run[1]}.py" not in scripts and not nested:
        return f"from {run[1]} import *  # {command}"
    if target:
        return f"{target}[]  # {command}"
    return f"pass  # {command}" if nested else f"# {command}"


def _ends_a_statement(lines: list[str]) -> bool:
    """False inside a string or brackets, where `%` and `!=` are Python's."""
    try:
        list(tokenize.generate_tokens(iter(f"{line}\n" for line in lines).__next__))
    except (tokenize.TokenError, SyntaxError):
        return False
    return True
