"""Reading a program in any language, and starting it."""

from pathlib import Path

from msgspec.structs import replace

from queens_tui.programs.launch import Launch, Mode, Request
from queens_tui.programs.naming import LANGUAGES
from queens_tui.programs.process.child import ChildProcess
from queens_tui.programs.python import files, planning


def language_of(path: Path) -> str:
    """A script need have no suffix."""
    return LANGUAGES.get(path.suffix.lower(), "python")


def plan_launch(path: Path, entry: str = "", traced: bool = False) -> tuple[str, Launch]:
    """Its source, and its launch."""
    if (language := language_of(path)) == "python":
        return planning.plan(path, entry, traced)
    from queens_tui.programs.compiled.planning import plan

    return plan(path, language, entry)


def code_of(path: Path) -> list[Path]:
    """The file itself, and then the modules, headers and classes that it uses."""
    if (language := language_of(path)) == "python":
        return files.program_files(path)
    from queens_tui.programs.compiled.files import program_files

    return [file.path for file in program_files(path, language)]


def start(request: Request, sandbox: bool, whole_folder: bool = False) -> ChildProcess:
    """A program that does not compile is refused. A sandbox has its code, or its `whole_folder`."""
    code = code_of(Path(request.launch.path)) if sandbox else []
    if request.launch.language == "python":
        return ChildProcess("queens_tui.programs.python.main", request, code, whole_folder)
    from queens_tui.programs.compiled.building import build

    built = build(request.launch, request.n, traced=request.mode is not Mode.ANSWER)
    return ChildProcess(
        "queens_tui.programs.compiled.main", replace(request, build=built), code, whole_folder
    )
