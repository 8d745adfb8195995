"""Running this machine's compilers, in the sandbox."""

import shutil
import subprocess
from concurrent.futures import CancelledError
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event

from queens_tui.helpers.files import temporary_folder
from queens_tui.programs.language import LANGUAGES, RUNTIME
from queens_tui.programs.plan import CannotBuildError
from queens_tui.sandbox.confining import bare_environment, confined
from queens_tui.sandbox.guard import FULL, guarded, is_full

LINKING = str(RUNTIME / "queens.c"), "-o", "program.exe", "-lm", "-pthread"
_SECONDS, _POLL = 60, 0.01


def find_compiler(language: str) -> str:
    names, to_install = LANGUAGES[language].compilers, LANGUAGES[language].to_install
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise CannotBuildError(f"{names[0]} was not found: install {to_install}")


@cache
def fault_of(compiler: str, language: str, standard: str) -> str:
    """Its complaint about a program that has no fault, if it has one."""
    with temporary_folder() as folder:
        is_java, source = language == "java", folder / f"Empty.{language}"
        source.write_text("class Empty {}" if is_java else "int main(void) { return 0; }\n")
        arguments = [standard, source.name, *([] if is_java else LINKING)]
        return run(compiler, language, arguments, folder, Event())


def run(compiler: str, language: str, arguments: list[str], folder: Path, cancelled: Event) -> str:
    """Gives the compiler's complaint, if it has one."""
    # A source file can make its compiler read any other file.
    command = confined([compiler, *LANGUAGES[language].flags, *filter(None, arguments)])
    with (
        TemporaryFile(dir=folder) as said,
        subprocess.Popen(
            guarded(command, folder),
            cwd=folder,
            env={**bare_environment(folder), "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=said,
            stderr=said,
            start_new_session=True,
        ) as guard,
    ):
        try:
            # Polls are counted, since the clock also runs while Ctrl+Z has us stopped.
            for _ in range(round(_SECONDS / _POLL)):
                if (code := guard.poll()) is not None:
                    break
                if cancelled.wait(_POLL):
                    raise CancelledError
            else:
                raise CannotBuildError(f"the compiler was still running after {_SECONDS} s")
        finally:
            guard.terminate()
        if is_full(folder):
            raise CannotBuildError(f"the compiler was stopped, since {FULL}")
        said.seek(0)
        complaint = said.read(2**20).decode(errors="replace").strip()
    return (complaint or f"it ended with exit code {code}") if code else ""
