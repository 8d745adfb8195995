"""Reading a program in any language, and starting it."""

from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from queens_tui.programs.launch import Launch, Mode, Request
from queens_tui.programs.naming import LANGUAGES
from queens_tui.programs.process.child import ChildProcess
from queens_tui.programs.python import planning


def language_of(path: Path) -> str:
    """A script need have no suffix."""
    return LANGUAGES.get(path.suffix.lower(), "python")


def plan_launch(path: Path, entry: str = "", traced: bool = False) -> tuple[str, Launch]:
    """Its source, and its launch."""
    if (language := language_of(path)) == "python":
        return planning.plan(path, entry, traced)
    from queens_tui.programs.compiled.planning import plan

    return plan(path, language, entry)


def start(request: Request, sandbox: bool, leave_out: Collection[Path] = ()) -> ChildProcess:
    """A program that does not compile is refused."""
    if request.launch.language == "python":
        return ChildProcess("queens_tui.programs.python.main", request, sandbox, leave_out)
    from queens_tui.programs.compiled.building import build

    built = build(request.launch, request.n, traced=request.mode is not Mode.ANSWER)
    return ChildProcess(
        "queens_tui.programs.compiled.main", replace(request, build=built), sandbox, leave_out
    )
