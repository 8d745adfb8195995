"""What differs between the languages, short of their syntax."""

from pathlib import Path
from typing import NamedTuple

QUICK_JVM = "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1"
RUNTIME = Path(__file__).with_name("compiled") / "runtime"
_JAVAC = "-J-Duser.language=en", "-g", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", "."
_NO_LINKING = "-XDstringConcat=inline"
"""Otherwise the first `+` of strings is linked as the program runs, which is slow."""
# Unoptimised, as a learner would compile it: an optimiser makes a crash of a missing return.
_NATIVE = "-w", "-O0", "-I", str(RUNTIME), "-include", "queens.h"
_OLD_C = "-fcommon", "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int"
_GCC = "GCC or Clang: the package build-essential, Xcode's command line tools, or MSYS2"


class Language(NamedTuple):
    suffixes: tuple[str, ...]
    compilers: tuple[str, ...] = ()
    to_install: str = _GCC
    flags: tuple[str, ...] = ()
    standards: tuple[str, ...] = ("",)
    """Tried in turn: ours, the compiler's default, and the default of others that learners use."""
    headers: tuple[str, ...] = ()
    """What LeetCode includes for a file that includes nothing."""
    crashes: str = "crashed with"


LANGUAGES = {
    "python": Language((".py", ".ipynb")),
    "java": Language(
        (".java",),
        ("javac",),
        "a JDK, such as Temurin from adoptium.net or the package default-jdk",
        flags=(
            *(f"-J{flag}" for flag in QUICK_JVM),
            *_JAVAC,
            _NO_LINKING,
            str(RUNTIME / "Queens.java"),
        ),
        crashes="threw",
    ),
    "c": Language(
        (".c",),
        ("cc", "gcc", "clang"),
        flags=(*_NATIVE, *_OLD_C),
        standards=("-std=gnu17", "", "-std=gnu2x"),
        headers=("stdbool.h", "stdio.h", "stdlib.h", "string.h", "math.h"),
    ),
    "cpp": Language(
        (".cpp", ".cc", ".cxx"),
        ("c++", "g++", "clang++"),
        flags=(*_NATIVE, "-fno-access-control", "-fpermissive", "-x", "c++"),
        standards=("-std=gnu++2a", "", "-std=gnu++14"),
        headers=("algorithm", "climits", "cstring", "iostream", "string", "vector"),
    ),
}
SUFFIXES = {suffix: name for name, language in LANGUAGES.items() for suffix in language.suffixes}


def language_of(path: Path) -> str:
    """A script need have no suffix."""
    return SUFFIXES.get(path.suffix.lower(), "python")
