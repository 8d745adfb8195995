"""Planning a program in any language, and starting it."""

import ast
from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from queens_tui.programs.launch import EntryError, Launch, Mode, Request, Sizing
from queens_tui.programs.naming import LANGUAGES
from queens_tui.programs.planning import Planner
from queens_tui.programs.planning.facts import facts_of
from queens_tui.programs.process.child import ChildProcess
from queens_tui.programs.python.outlining import outline_python
from queens_tui.programs.python.source import read_python, yields_events


def language_of(path: Path) -> str:
    """A script need have no suffix."""
    return LANGUAGES.get(path.suffix.lower(), "python")


def plan_launch(path: Path, entry: str = "", traced: bool = False) -> tuple[str, Launch]:
    """Its source, and its launch. Unless it must be `traced`, a generator of events is not."""
    blank = Launch(str(path.absolute()), Sizing.OWN, language_of(path))
    if blank.language == "python":
        source, tree, cells = read_python(path)
        outline, blank = outline_python(path.absolute(), tree), replace(blank, cells=cells)
        if not (entry or traced) and yields_events(tree):
            return source, replace(
                blank, sizing=Sizing.ARGUMENT, facts=facts_of(outline), yields_events=True
            )
    else:
        from queens_tui.programs.compiled.files import program_files
        from queens_tui.programs.compiled.outlining import outline_compiled

        files = program_files(path.absolute(), blank.language)
        source, outline = files[0].source.rstrip(), outline_compiled(files)
    try:
        if blank.language == "python" and "(" in entry:
            ast.parse(entry.strip(), mode="eval")
        return source, Planner(outline, blank).plan(entry)
    except SyntaxError:
        raise EntryError(f"{path.name}: --entry {entry!r} is not a Python expression") from None
    except EntryError as error:
        raise EntryError(f"{path.name}: {error}") from None


def start(request: Request, sandbox: bool, leave_out: Collection[Path] = ()) -> ChildProcess:
    """A program that does not compile is refused."""
    if request.launch.language == "python":
        return ChildProcess("queens_tui.programs.python.main", request, sandbox, leave_out)
    from queens_tui.programs.compiled.building import build

    built = build(request.launch, request.n, traced=request.mode is not Mode.ANSWER)
    return ChildProcess(
        "queens_tui.programs.compiled.main", replace(request, build=built), sandbox, leave_out
    )
