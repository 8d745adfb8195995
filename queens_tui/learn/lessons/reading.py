"""Reading a lesson's TOML file. A mistake is named by its line or its key."""

import tomllib
from pathlib import Path
from typing import Any

from msgspec import ValidationError, convert
from msgspec.structs import replace

from queens_tui.engine.changes import parse_change
from queens_tui.engine.phrases import Names
from queens_tui.engine.runs.spec import RunSpec, draw_seed
from queens_tui.engine.solvers import make_built_in
from queens_tui.helpers.encodings import decode
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import expand_home, reason
from queens_tui.helpers.text import printable, without_backticks
from queens_tui.learn.lessons.model import Lesson, Setting, Stop
from queens_tui.learn.lessons.wording import for_page, for_terminal
from queens_tui.learn.practice import MAX_QUESTIONS
from queens_tui.programs.naming import ProgramName

VERSION = 1
_LARGEST = 200_000
_LONGEST_TEXT = 400
_OF_ONE_STOP = {
    "panel",
    "overlay",
    "graph",
    "labels",
    *Stop.__struct_fields__[len(Setting.__struct_fields__) :],
}


def read_lesson(path: Path) -> Lesson:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
        if len(data) > _LARGEST:
            raise QueensError(f"a lesson takes up to {_LARGEST:,} bytes")
        lines = decode(data).replace("\N{NO-BREAK SPACE}", " ").splitlines()
        return _lesson(tomllib.loads("\n".join(lines)), path.parent)
    except OSError as error:
        raise QueensError(f"cannot read {path}: {reason(error)}") from None
    except (tomllib.TOMLDecodeError, ValidationError, QueensError, RecursionError) as error:
        raise QueensError(without_backticks(f"{path}: {error}")) from None


def _lesson(top: dict[str, Any], folder: Path) -> Lesson:
    if (version := top.pop("version", None)) != VERSION:
        found = "has no version" if version is None else f"has version {version!r}"
        raise QueensError(f"it {found}, and must start with the line: version = {VERSION}")
    title, written = top.pop("title", None), top.pop("stops", None)
    if not isinstance(title, str):
        raise QueensError("it needs a title, as text in quotes")
    if not (isinstance(written, list) and written and all(type(one) is dict for one in written)):
        raise QueensError("it needs one or more [[stops]]")
    summary = convert(top.pop("summary", ""), str)
    convert(top, Setting)
    stops: list[Stop] = []
    carried: dict[str, Any] = {}
    for number, own in enumerate(written, 1):
        carried = {} if own.keys() & {"n", "algorithm"} else carried
        try:
            stops.append(_checked(convert(top | carried | own, Stop), folder))
        except (ValidationError, QueensError) as error:
            raise QueensError(f"stop {number}: {error}") from None
        carried |= {key: own[key] for key in own.keys() - _OF_ONE_STOP}
    return Lesson(printable(title), tuple(stops), printable(summary))


def _checked(stop: Stop, folder: Path) -> Stop:
    if stop.page_text:
        raise QueensError("page_text is no key: in text, write {{in the terminal|on a page}}")
    text, page_text = printable(for_terminal(stop.text)), printable(for_page(stop.text))
    if not (0 < len(text) <= _LONGEST_TEXT and page_text):
        raise QueensError(f"text takes from 1 to {_LONGEST_TEXT} characters")
    if stop.step < 0 or stop.n < 1 or not (stop.speed is None or stop.speed >= 0.01):
        raise QueensError("step starts at 0, n at 1 and speed at 0.01")
    if not 1 <= stop.questions <= MAX_QUESTIONS:
        raise QueensError(f"questions takes a number from 1 to {MAX_QUESTIONS}")
    if stop.at and stop.practice:
        raise QueensError("a stop takes at or practice, not both")
    for step, change in stop.at:
        if step < 0:
            raise QueensError("the steps of at start at 0")
        parse_change(step, change, Names(stop.n))
    if stop.play and stop.practice:
        raise QueensError("a stop takes play or practice, not both")
    for square in stop.marks:
        if not 0 <= min(square) <= max(square) < stop.n:
            raise QueensError(f"marks has {list(square)}, which is off the board: count from 0")
    stop = replace(stop, text=text, page_text=page_text, seed=draw_seed(stop.seed))
    if program := ProgramName.parse(stop.algorithm):
        path = folder / expand_home(program.path)
        if not path.is_file():
            raise QueensError(f"algorithm names {path}, which is not a file")
        return replace(stop, algorithm=str(program._replace(path=str(path))))
    RunSpec(make_built_in(stop.algorithm, stop.problem()), stop.seed, stop.all)
    return stop
