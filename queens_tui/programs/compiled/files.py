"""Which files make up a program."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from queens_tui.helpers.errors import QueensError
from queens_tui.programs.compiled.syntax import (
    CALLS,
    CLASSES,
    SourceFile,
    called_name,
    field,
    last_name,
    read_source,
    text,
)
from queens_tui.programs.language import LANGUAGES

_MOST_FILES = 500
_INCLUDED = re.compile(r"\.(h|hh|hpp|hxx|inc|inl|ipp|tpp|c|cc|cpp|cxx)", re.IGNORECASE)
"""Only code: a compiler quotes what it cannot read, which might be the class's marks."""


def program_files(path: Path, language: str) -> list[SourceFile]:
    """The file itself, and then every file near it that it needs."""
    files = [read_source(path, language)]
    for file in files:
        needed = _needed_classes if language == "java" else _needed_units
        for other in needed(file, files):
            is_new = other.path.resolve() not in (known.path.resolve() for known in files)
            if is_new and not other.path.is_symlink():
                files.append(other)
    return files


def package_of(file: SourceFile) -> str:
    return "".join(text(one.named_children[-1]) for one in file.find("package_declaration"))


def has_main(file: SourceFile) -> bool:
    return any(one.name == "main" for one in file.functions)


def _needed_classes(file: SourceFile, files: list[SourceFile]) -> Iterator[SourceFile]:
    declared = {last_name(field(node, "name")) for one in files for node in one.find(*CLASSES)}
    wanted, parts, folder = file.names - declared, package_of(file).split("."), file.path.parent
    in_place = folder.parts[-len(parts) :] == tuple(parts)
    nearby = folder.parents[len(parts) - 1].rglob("*.java") if in_place else folder.glob("*.java")
    for path in sorted(islice(nearby, _MOST_FILES), key=lambda one: (one.parent != folder, one)):
        # A class of another package, which may be another student's, has to be imported.
        if path.stem in wanted and (path.parent == folder or path.parent.name in file.names):
            wanted.remove(path.stem)
            yield read_source(path, "java")


def _needed_units(file: SourceFile, files: list[SourceFile]) -> Iterator[SourceFile]:
    """Its own headers, and the one file that defines each function that is only declared."""
    for include in file.find("preproc_include"):
        name = text(field(include, "path"))
        header = file.path.parent / name.strip('"')
        if name.startswith('"') and _INCLUDED.fullmatch(header.suffix) and header.is_file():
            yield read_source(header, file.language)
    defined = {function.name for one in files for function in one.functions}
    missing = {last_name(node) for node in file.find("function_declarator")} - defined
    used = {name for one in files for name in map(called_name, one.find(*CALLS))}
    if not missing & used:
        return
    suffixes = LANGUAGES[file.language].suffixes
    nearby = [path for path in file.path.parent.iterdir() if path.suffix in suffixes]
    for path in sorted(nearby[:_MOST_FILES], key=lambda one: (one.stem != file.path.stem, one)):
        with suppress(QueensError):
            other = read_source(path, file.language)
            names = {function.name for function in other.functions}
            if names & missing and not has_main(other):
                missing -= names
                yield other
