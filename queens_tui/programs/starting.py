"""Planning a program in any language, and starting it."""

import ast
from pathlib import Path
from threading import Event

from msgspec.structs import replace

from queens_tui.programs.language import language_of
from queens_tui.programs.plan import EntryError, Mode, Plan, Request, Sizing
from queens_tui.programs.planning import Planner
from queens_tui.programs.planning.facts import facts_of
from queens_tui.programs.process.child import ChildProcess
from queens_tui.programs.python.files import python_files
from queens_tui.programs.python.outlining import outline_python
from queens_tui.programs.python.source import read_python, yields_events


def plan_of(path: Path, entry: str = "", traced: bool = False) -> tuple[str, Plan]:
    """Its source, and its plan. Unless it must be `traced`, a generator of events is not."""
    blank = Plan(str(path.absolute()), Sizing.OWN, language_of(path))
    if blank.language == "python":
        source, tree, cells = read_python(path)
        outline, blank = outline_python(path.absolute(), tree), replace(blank, cells=cells)
        if not (entry or traced) and yields_events(tree):
            plan = replace(blank, sizing=Sizing.ARGUMENT, facts=facts_of(outline))
            return source, replace(plan, yields_events=True)
    else:
        from queens_tui.programs.compiled.files import program_files
        from queens_tui.programs.compiled.outlining import outline_compiled

        files = program_files(path.absolute(), blank.language)
        source, outline = files[0].source.rstrip(), outline_compiled(files)
    blank = replace(blank, lines=tuple(source.split("\n")))
    try:
        if blank.language == "python" and "(" in entry:
            ast.parse(entry.strip(), mode="eval")
        return source, Planner(outline, blank).plan(entry)
    except SyntaxError:
        raise EntryError(f"{path.name}: --entry {entry!r} is not a Python expression") from None
    except EntryError as error:
        raise EntryError(f"{path.name}: {error}") from None


def code_of(path: Path) -> list[Path]:
    """The file itself, and then the modules, headers and classes that it uses."""
    if (language := language_of(path)) == "python":
        return python_files(path)
    from queens_tui.programs.compiled.files import program_files

    return [file.path for file in program_files(path, language)]


def with_build(request: Request, cancelled: Event | None) -> Request:
    """A program that does not compile is refused. Builds are kept, so this may be done ahead."""
    if request.plan.language == "python":
        return request
    from queens_tui.programs.compiled.building import build

    traced = request.mode is not Mode.ANSWER
    return replace(request, build=build(request.plan, request.n, traced, cancelled))


def start(
    request: Request, sandbox: bool, whole_folder: bool = False, cancelled: Event | None = None
) -> ChildProcess:
    """A sandbox has its code, or its `whole_folder`."""
    code = code_of(Path(request.plan.path)) if sandbox else []
    request = with_build(request, cancelled)
    package = "compiled" if request.build else "python"
    return ChildProcess(f"queens_tui.programs.{package}.main", request, code, whole_folder)
