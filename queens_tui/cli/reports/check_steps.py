"""What `check --as` prints and saves."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from queens_tui.answers.checking.marking import CheckedFile, files_in
from queens_tui.answers.checking.steps import check_steps
from queens_tui.answers.reading import load_steps
from queens_tui.answers.reading.loading import existing_path, source_of
from queens_tui.cli.options import BoardOptions
from queens_tui.cli.output import Destination, note, print_json
from queens_tui.engine.method_checkers import checker_for
from queens_tui.engine.problem import DEFAULT_N, Problem
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import printable

_COLUMNS = "source", "result", "steps", "solved", "step", "line", "problem"


def report_steps(
    arguments: Sequence[str],
    method: str,
    n: int | None,
    notation: BoardOptions,
    output: Destination,
    as_json: bool,
) -> int:
    """Gives the exit code. A file that cannot be read does not stop the rest."""
    output.check("check", "csv")
    checker_for(method, Problem(n or DEFAULT_N))
    files = (
        one for one in _files(arguments) if not isinstance(one, str) or Path(one) != output.path
    )
    marks = [_mark(one, method, n, notation) for one in files]
    if as_json:
        print_json({"algorithm": method, "searches": marks})
    else:
        print(*(printable(_line(mark, method)) for mark in marks), sep="\n")
    if output.path:
        output.write_csv(_COLUMNS, (list(mark.values()) for mark in marks))
    unreadable = [mark for mark in marks if mark["result"] == "unreadable"]
    if unreadable:
        note(f"queens-tui: {unreadable[0]['problem']}")
    return 2 if unreadable else int(any(mark["result"] == "wrong" for mark in marks))


def _files(arguments: Sequence[str]) -> Iterator[str | CheckedFile]:
    for argument in arguments:
        if (folder := existing_path(argument)) and folder.is_dir():
            found = [one for one in files_in(folder) if isinstance(one, str) or not one.skipped]
            if not found:
                raise QueensError(f"there is no file in {folder}")
            yield from found
        else:
            yield argument


def _mark(
    argument: str | CheckedFile, method: str, n: int | None, notation: BoardOptions
) -> dict[str, object]:
    mark: dict[str, object] = dict.fromkeys(_COLUMNS)
    if isinstance(argument, CheckedFile):
        return mark | {
            "source": argument.source,
            "result": "unreadable",
            "problem": argument.unreadable,
        }
    mark["source"] = source_of(argument)
    try:
        boards = load_steps(argument, notation.hints(n))
        check = check_steps(boards, method, notation.by, notation.labels)
    except QueensError as error:
        return mark | {"result": "unreadable", "problem": str(error)}
    mark |= {"result": "right", "steps": len(check.boards), "solved": check.solved}
    if broken := check.broken:
        mark |= {
            "result": "wrong",
            "step": broken.step,
            "line": check.line,
            "problem": broken.sentence,
        }
    return mark


def _line(mark: dict[str, object], method: str) -> str:
    said = f"unreadable: {mark['problem']}"
    if mark["result"] == "wrong":
        said = f"wrong. Board {mark['step']}, on line {mark['line']}, breaks the rule of {method}."
        said += f" {mark['problem']}"
    elif mark["result"] == "right":
        end = "ends on a solution" if mark["solved"] else "does not end on a solution"
        said = f"right. Its {mark['steps']} boards follow the rule of {method}, and it {end}."
    return f"{mark['source']}: {said}"
