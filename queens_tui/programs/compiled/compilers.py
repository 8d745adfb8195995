"""Running this machine's compilers, in the sandbox."""

import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile

from queens_tui.files import temporary_folder
from queens_tui.programs.launch import CannotBuildError
from queens_tui.programs.process.guard import FULL, guarded, is_full
from queens_tui.programs.process.sandbox import COMPILERS, bare_environment, confined

QUICK_JVM = "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1"
STANDARDS = {
    "java": [""],
    "c": ["-std=gnu17", "", "-std=gnu2x"],
    "cpp": ["-std=gnu++2a", "", "-std=gnu++14"],
}
"""Tried in turn: ours, the compiler's default, and the default of others that learners use."""
_RUNTIME = Path(__file__).with_name("runtime")
_JAVA = "-J-Duser.language=en", "-g", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", "."
# Unoptimised, as a learner would compile it: an optimiser makes a crash of a missing return.
_NATIVE = "-w", "-O0", "-I", str(_RUNTIME), "-include", "queens.h"
_FLAGS = {
    "java": [*(f"-J{flag}" for flag in QUICK_JVM), *_JAVA, str(_RUNTIME / "Queens.java")],
    "c": [*_NATIVE, "-fcommon", "-Wno-error=implicit-function-declaration"],
    "cpp": [*_NATIVE, "-fno-access-control", "-fpermissive", "-x", "c++"],
}
_FLAGS["c"] += ["-Wno-error=implicit-int"]
LINKING = str(_RUNTIME / "queens.c"), "-o", "program.exe", "-lm", "-pthread"
_SECONDS = 60


def find_compiler(language: str) -> str:
    if found := next(filter(None, map(shutil.which, COMPILERS[language])), None):
        return found
    raise CannotBuildError(f"{COMPILERS[language][0]} was not found: {advice(language)}")


def advice(language: str) -> str:
    if language == "java":
        return "install a JDK, such as Temurin from adoptium.net or the package default-jdk"
    return "install GCC or Clang: the package build-essential, Xcode's command line tools, or MSYS2"


@cache
def fault_of(compiler: str, language: str, standard: str) -> str:
    """Its complaint about a program that has no fault, if it has one."""
    with temporary_folder() as folder:
        is_java, source = language == "java", folder / f"Empty.{language}"
        source.write_text("class Empty {}" if is_java else "int main(void) { return 0; }\n")
        return run(
            compiler, language, [standard, source.name, *([] if is_java else LINKING)], folder
        )


def run(compiler: str, language: str, arguments: list[str], folder: Path) -> str:
    """Gives the compiler's complaint, if it has one."""
    # A source file can make its compiler read any other file.
    command = confined([compiler, *_FLAGS[language], *filter(None, arguments)])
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
            code = guard.wait(_SECONDS)
        except subprocess.TimeoutExpired:
            raise CannotBuildError(f"the compiler was still running after {_SECONDS} s") from None
        finally:
            guard.terminate()
        if is_full(folder):
            raise CannotBuildError(f"the compiler was stopped, since {FULL}")
        said.seek(0)
        complaint = said.read(2**20).decode(errors="replace").strip()
    return (complaint or f"it ended with exit code {code}") if code else ""
