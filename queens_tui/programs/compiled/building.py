"""Compiling a temporary copy of a program. Nothing is written beside its source."""

import os
import re
import shutil
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from weakref import finalize

from msgspec import json

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import reason, temporary_folder
from queens_tui.programs.compiled import compilers, rewriting
from queens_tui.programs.compiled.complaints import ERROR, refusal
from queens_tui.programs.compiled.files import has_main, package_of, program_files
from queens_tui.programs.compiled.instrumenting import Instrumenter
from queens_tui.programs.compiled.sites import SITES_FILE
from queens_tui.programs.compiled.syntax import CLASSES, Edits, SourceFile, field, text
from queens_tui.programs.language import LANGUAGES, QUICK_JVM
from queens_tui.programs.plan import Build, CannotBuildError, EntryError, Plan

_KEPT = 16


class _Built:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.result: Build | QueensError | None = None


_builds: dict[object, _Built] = {}
_BUILDS_LOCK = threading.Lock()


def build(plan: Plan, n: int, traced: bool, cancelled: threading.Event | None = None) -> Build:
    """Its folder lasts as long as it does. The latest are kept, to serve every size and seed."""
    files = program_files(Path(plan.path), plan.language)
    constants = (one for file in files for one in rewriting.constants_in(file, plan))
    needs_n = any(rewriting.is_fixed_when_compiled(one, plan.language) for one in constants)
    codes = tuple(file.code for file in files)
    key = plan.path, plan.call, plan.constants, traced, n if needs_n else None, codes
    with _BUILDS_LOCK:
        built = _builds[key] = _builds.pop(key) if key in _builds else _Built()
        for old in list(_builds)[: -_KEPT - 2 * (os.cpu_count() or 1)]:
            del _builds[old]
    cancelled = cancelled or threading.Event()
    with built.lock, ExitStack() as stack:
        if built.result is None:
            try:
                folder = stack.enter_context(temporary_folder())
                built.result = _build(files, plan, n, traced, folder, cancelled)
                finalize(built.result, stack.pop_all().close)
            except QueensError as error:
                built.result = error
            except OSError as error:
                raise CannotBuildError(f"it cannot be compiled here: {reason(error)}") from None
    if isinstance(built.result, QueensError):
        raise built.result
    return built.result


def _build(
    files: Sequence[SourceFile],
    plan: Plan,
    n: int,
    traced: bool,
    folder: Path,
    cancelled: threading.Event,
) -> Build:
    compiler, name = compilers.find_compiler(plan.language), files[0].path.name
    starts = plan.call or has_main(files[0])
    instrumenter, codes = Instrumenter(files), []
    for index, file in enumerate(files):
        edits = Edits(file)
        if traced:
            instrumenter.instrument(file, edits)
        rewriting.rewrite(file, index, plan, n, edits)
        codes.append(edits.applied())
    (folder / SITES_FILE).write_bytes(json.encode(instrumenter.sites))
    failure = _compile(compiler, files, codes, folder, cancelled, traced) if starts else "no main"
    if not failure:
        command = _command(compiler, files[0], plan, folder, traced)
        return Build(str(folder), command, _copy_name(files[0]), compiler)
    # Only the file as it was written can show whose fault that is.
    originals = [_with_imports(file) for file in files]
    copies = {_copy_name(file): file for file in files}
    if own := _compile(
        compiler, files, originals, folder, cancelled, False, links=has_main(files[0])
    ):
        raise refusal(own, copies)
    if not starts:
        raise CannotBuildError(
            f"{name} has no main, and no search that takes only N: name a call with --entry"
        )
    detail = refusal(failure, copies)
    if plan.entry and "(" in plan.entry:
        raise EntryError(f"--entry {plan.entry!r} does not compile: {detail}")
    raise CannotBuildError(
        f"{name} compiles, but the copy that queens-tui made of it does not. That is a fault of "
        f"queens-tui, and not of the program ({detail})"
    )


def _with_imports(file: SourceFile) -> bytes:
    bare = file.language == "java" and not file.find("import_declaration", "package_declaration")
    return b"import java.util.*; " + file.code if bare else file.code


def _copy_name(file: SourceFile) -> str:
    """Java wants a public class in a file of its own name."""
    classes = (one for one in file.root.children if one.type in (*CLASSES, "interface_declaration"))
    public = (node for node in classes if re.match(r"[^{]*\bpublic\b", text(node)))
    name = text(field(next(public, None), "name")) if file.language == "java" else ""
    return f"{name}.java" if name else file.path.stem + file.path.suffix.lower()


def _compile(
    compiler: str,
    files: Sequence[SourceFile],
    codes: Sequence[bytes],
    folder: Path,
    cancelled: threading.Event,
    traced: bool,
    links: bool = True,
) -> str:
    """Gives the compiler's complaint, if it has one."""
    paths = [Path(os.path.normpath(file.path.parent), _copy_name(file)) for file in files]
    language, root = files[0].language, os.path.commonpath([path.parent for path in paths])
    copies = [Path("source", path.relative_to(root)) for path in paths]
    for copy, code in zip(copies, codes, strict=True):
        (folder / copy).parent.mkdir(parents=True, exist_ok=True)
        (folder / copy).write_bytes(code)
    arguments = list(map(str, copies))
    if language != "java":
        (folder / "prelude.h").write_text(rewriting.leetcode_header(files[0]))
        includes = (node for file in files for node in file.find("preproc_include"))
        included = {Path(text(field(node, "path")).strip('"')).name for node in includes}
        pairs = zip(arguments, files, strict=True)
        arguments = [copy for copy, file in pairs if file.path.name not in included]
        arguments += ["-include", "prelude.h", "-DQUEENS_TRACED" if traced else ""]
        arguments += compilers.LINKING if links else ["-fsyntax-only"]
    complaints = {}
    for standard in LANGUAGES[language].standards:
        words = [standard, *arguments]
        complaints[standard] = compilers.run(compiler, language, words, folder, cancelled)
        if not complaints[standard]:
            return ""
    # The standard that it was written for finds the fewest errors.
    for standard in sorted(complaints, key=lambda key: len(ERROR.findall(complaints[key]))):
        if not compilers.fault_of(compiler, language, standard):
            return complaints[standard]
    fault = compilers.fault_of(compiler, language, "").splitlines()[-1]
    advice = f"install {LANGUAGES[language].to_install}"
    raise CannotBuildError(f"{compiler} does not work ({fault:.200}): {advice}")


def _command(
    compiler: str, main: SourceFile, plan: Plan, folder: Path, traced: bool
) -> tuple[str, ...]:
    if plan.language != "java":
        return (str(folder / "program.exe"),)
    java = shutil.which("java", path=Path(compiler).parent) or "java"
    outer = text(field(rewriting.outer_class(main), "name"))
    owner = ".".join(filter(None, [package_of(main), outer]))
    flags = QUICK_JVM if traced else QUICK_JVM[:2]
    started = rewriting.JAVA_RUNTIME, owner, rewriting.JAVA_ENTRY if plan.call else "main"
    return java, *flags, "-Djava.awt.headless=true", "-cp", str(folder), *started
