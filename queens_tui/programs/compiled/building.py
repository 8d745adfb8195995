"""Compiling a temporary copy of a program. Nothing is written beside its source."""

import os
import re
import shutil
import subprocess
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from weakref import finalize

import psutil
from msgspec import json

from queens_tui.errors import QueensError
from queens_tui.files import temporary_folder
from queens_tui.programs.compiled.files import has_main, package_of, program_files
from queens_tui.programs.compiled.instrumenting import Instrumenter
from queens_tui.programs.compiled.rewriting import (
    JAVA_ENTRY,
    JAVA_RUNTIME,
    constants_in,
    is_fixed_when_compiled,
    leetcode_header,
    outer_class,
    rewrite,
)
from queens_tui.programs.compiled.sites import SITES_FILE
from queens_tui.programs.compiled.syntax import CLASSES, Edits, SourceFile, field, text
from queens_tui.programs.launch import Build, CannotBuildError, EntryError, Launch
from queens_tui.programs.process.sandbox import COMPILERS, bare_environment, confined

_RUNTIME = Path(__file__).with_name("runtime")
_HOW_TO_INSTALL = {
    "java": "a JDK, such as Temurin from adoptium.net or the package default-jdk",
    "c": "GCC or Clang: the package build-essential, Xcode's command line tools, or MSYS2",
}
_QUICK_JVM = "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1"
_SECONDS, _BYTES = 60, 4 * 2**30
_KEPT = 16
_ERROR = re.compile(r"^(.*?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)", re.MULTILINE)
_NOT_HERE = re.compile(r"No such file|Permission denied|file not found|package \S+ does not exist")


class _Built:
    """Its folder lasts as long as it does."""

    def __init__(self) -> None:
        self.lock, stack = threading.Lock(), ExitStack()
        self.folder = stack.enter_context(temporary_folder())
        self.result: Build | QueensError | None = None
        finalize(self, stack.close)


_builds: dict[object, _Built] = {}
_BUILDS_LOCK = threading.Lock()


def build(launch: Launch, n: int, traced: bool) -> Build:
    """The latest builds are kept, so that one serves every size and seed."""
    files = program_files(Path(launch.path), launch.language)
    constants = (one for at, file in enumerate(files) for one in constants_in(file, at, launch))
    needs_n = any(is_fixed_when_compiled(one, launch.language) for one in constants)
    key = (
        launch.path,
        launch.call,
        launch.constants,
        traced,
        n if needs_n else None,
        *(file.code for file in files),
    )
    with _BUILDS_LOCK:
        built = _builds[key] = _builds.pop(key) if key in _builds else _Built()
        for old in list(_builds)[: -_KEPT - 2 * (os.cpu_count() or 1)]:
            del _builds[old]
    with built.lock:
        if built.result is None:
            try:
                built.result = _build(files, launch, n, traced, built.folder)
            except QueensError as error:
                built.result = error
    if isinstance(built.result, QueensError):
        raise built.result
    return built.result


def _build(
    files: Sequence[SourceFile], launch: Launch, n: int, traced: bool, folder: Path
) -> Build:
    compiler, name = _compiler(launch.language), files[0].path.name
    starts = launch.call or has_main(files[0])
    instrumenter, codes = Instrumenter(files), []
    for index, file in enumerate(files):
        edits = Edits(file)
        if traced:
            instrumenter.instrument(file, edits)
        rewrite(file, index, launch, n, edits)
        codes.append(edits.applied())
    (folder / SITES_FILE).write_bytes(json.encode(instrumenter.sites))
    failure = _compile(compiler, files, codes, folder, traced) if starts else "no main"
    if not failure:
        return Build(
            str(folder), _command(compiler, files[0], launch, folder, traced), _copy_name(files[0])
        )
    # Only the file as it was written can show whose fault that is.
    originals = [_with_imports(file) for file in files]
    if own := _compile(compiler, files, originals, folder, False, links=has_main(files[0])):
        problem = _first_error(own, files)
        raise CannotBuildError(problem) if _NOT_HERE.search(problem) else QueensError(problem)
    if not starts:
        raise CannotBuildError(
            f"{name} has no main, and no search that takes only N: name a call with --entry"
        )
    detail = _first_error(failure, files)
    if launch.entry and "(" in launch.entry:
        raise EntryError(f"--entry {launch.entry!r} does not compile: {detail}")
    raise CannotBuildError(
        f"{name} compiles, but the copy that queens-tui made of it does not. That is a fault of "
        f"queens-tui, and not of the program ({detail})"
    )


def _compiler(language: str) -> str:
    names = COMPILERS[language]
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise CannotBuildError(
        f"{names[0]} was not found: install {_HOW_TO_INSTALL.get(language, _HOW_TO_INSTALL['c'])}"
    )


def _with_imports(file: SourceFile) -> bytes:
    bare = file.language == "java" and not file.find("import_declaration", "package_declaration")
    return b"import java.util.*; " + file.code if bare else file.code


def _copy_name(file: SourceFile) -> str:
    """Java wants a public class in a file of its own name."""
    public = (
        one
        for one in file.root.named_children
        if one.type in (*CLASSES, "interface_declaration")
        and re.match(r"[^{]*\bpublic\b", text(one))
    )
    name = text(field(next(public, None), "name")) if file.language == "java" else ""
    return f"{name}.java" if name else file.path.stem + file.path.suffix.lower()


def _compile(
    compiler: str,
    files: Sequence[SourceFile],
    codes: Sequence[bytes],
    folder: Path,
    traced: bool,
    links: bool = True,
) -> str:
    """Gives the compiler's complaint, if it has one."""
    language, root = (
        files[0].language,
        Path(os.path.commonpath([os.path.normpath(file.path.parent) for file in files])),
    )
    copies = [
        Path("source", Path(os.path.normpath(file.path.parent)).relative_to(root), _copy_name(file))
        for file in files
    ]
    for copy, code in zip(copies, codes, strict=True):
        (folder / copy).parent.mkdir(parents=True, exist_ok=True)
        (folder / copy).write_bytes(code)
    if language == "java":
        flags = [
            *(f"-J{flag}" for flag in _QUICK_JVM),
            "-J-Duser.language=en",
            "-g",
            "-nowarn",
            "-proc:none",
            "-encoding",
            "UTF-8",
        ]
        return _run(
            [compiler, *flags, "-d", ".", *map(str, copies), str(_RUNTIME / "Queens.java")], folder
        )
    (folder / "prelude.h").write_text(f'#include "queens.h"\n{leetcode_header(files[0])}')
    included = {
        Path(text(field(one, "path")).strip('"')).name
        for file in files
        for one in file.find("preproc_include")
    }
    units = [
        str(copy)
        for copy, file in zip(copies, files, strict=True)
        if file.path.name not in included
    ]
    # Unoptimised, as a learner would compile it: an optimiser makes a crash of a missing return.
    flags = [
        "-w",
        "-O0",
        "-I",
        str(_RUNTIME),
        "-include",
        "prelude.h",
        *(["-DQUEENS_TRACED"] if traced else []),
    ]
    flags += (
        ["-std=gnu++20", "-fno-access-control", "-fpermissive", "-x", "c++"]
        if language == "cpp"
        else [
            "-std=gnu17",
            "-fcommon",
            "-Wno-error=implicit-function-declaration",
            "-Wno-error=implicit-int",
        ]
    )
    linking = (
        [str(_RUNTIME / "queens.c"), "-o", "program.exe", "-lm", "-pthread"]
        if links
        else ["-fsyntax-only"]
    )
    return _run([compiler, *flags, *units, *linking], folder)


def _run(command: list[str], folder: Path) -> str:
    environment = {**bare_environment(folder), "LC_ALL": "C.UTF-8"}
    with subprocess.Popen(
        confined(command),  # A source file can make its compiler read any other file.
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as compiler:
        if hasattr(psutil, "RLIMIT_DATA"):
            with suppress(psutil.Error):
                psutil.Process(compiler.pid).rlimit(psutil.RLIMIT_DATA, (_BYTES, _BYTES))
        try:
            said = compiler.communicate(timeout=_SECONDS)[0].decode(errors="replace")
        except subprocess.TimeoutExpired:
            for process in psutil.Process(compiler.pid).children(recursive=True):
                process.kill()
            compiler.kill()
            return f"the compiler was still running after {_SECONDS} s"
    return (said or "the compiler failed") if compiler.returncode else ""


def _first_error(said: str, files: Sequence[SourceFile]) -> str:
    if not (error := _ERROR.search(said)):
        undefined = re.search(r"undefined (reference|symbol).*", said)
        first = undefined[0] if undefined else said.strip().splitlines()[0]
        return f"{files[0].path.name}: {first:.300}"
    name = Path(error[1]).name
    name = next((file.path.name for file in files if _copy_name(file) == name), name)
    return f"{name}, line {error[2]}: {error[3][:300]}"


def _command(
    compiler: str, main: SourceFile, launch: Launch, folder: Path, traced: bool
) -> tuple[str, ...]:
    if launch.language != "java":
        return (str(folder / "program.exe"),)
    java = shutil.which("java", path=Path(compiler).parent) or "java"
    owner = ".".join(filter(None, [package_of(main), text(field(outer_class(main), "name"))]))
    flags = _QUICK_JVM if traced else _QUICK_JVM[:2]
    return (
        java,
        *flags,
        "-Djava.awt.headless=true",
        "-cp",
        str(folder),
        JAVA_RUNTIME,
        owner,
        JAVA_ENTRY if launch.call else "main",
    )
