"""Keeping somebody else's program away from the user's files, secrets and network.

Everywhere, it runs in a temporary copy of its folder, with a bare environment. On Linux the kernel
also stops it from writing anywhere else and from reading anything but installed software
(Landlock), and from opening a network socket (seccomp).
"""

import ctypes
import os
import platform
import shutil
import site
import struct
import sys
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

MOST_FILES, MOST_BYTES = 1000, 20 * 2**20
FOLDER_FILES, FOLDER_BYTES = 10_000, 64 * 2**20
"""What a run's folder may hold, with all that the program writes."""
_KEPT = (
    *("PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"),
    *("PYTHONHOME", "PYTHONPATH", "PYTHONUTF8", "JAVA_HOME"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROCESSOR_ARCHITECTURE"),
)
_TOOLS = {"__pycache__", "__MACOSX", "node_modules", "site-packages", "venv"}

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_FOLDER = 1 << 1, 1 << 2, 1 << 3
_CHANGES_BY_VERSION = {1: _WRITE_FILE | 0x1FF0, 2: 1 << 13, 3: 1 << 14}
"""Landlock's rights to write, make and remove; to rename between folders; and to truncate."""
_SCOPES = 0b11
"""Signals and abstract sockets, from Landlock's version 6 on."""
_SYSTEM = (
    *("/bin", "/etc", "/gnu", "/lib", "/lib32", "/lib64", "/nix", "/opt", "/sbin", "/snap", "/usr"),
    *("/proc", "/sys", "/dev/random", "/dev/urandom", "/dev/zero"),
)
COMPILERS = {"java": ("javac",), "c": ("cc", "gcc", "clang"), "cpp": ("c++", "g++", "clang++")}
_SOCKET_CALLS = {"x86_64": (0xC000003E, 41), "aarch64": (0xC00000B7, 198)}
_IO_URING_SETUP = 425


def is_clutter(name: str) -> bool:
    """Hidden, or made by a tool."""
    return name in _TOOLS or name.startswith(".")


def copy_folder(program: Path, target: Path, leave_out: Collection[Path] = ()) -> bool:
    """Copy the program, then what is nearest to it and smallest. False if a limit was reached."""
    target.mkdir()
    shutil.copyfile(program, target / program.name)
    files, size, whole = MOST_FILES, MOST_BYTES, True
    folders = deque([Path()])
    while folders and files > 0:
        folder = folders.popleft()
        for entry in _entries(program.parent / folder):
            copy = target / folder / entry.name
            if entry.is_dir(follow_symlinks=False) and not target.is_relative_to(entry):
                copy.mkdir()
                folders.append(folder / entry.name)
                files -= 1
            elif entry.is_file() and Path(entry) not in leave_out and Path(entry) != program:
                if files > 0 and entry.stat().st_size <= size and os.access(entry, os.R_OK):
                    shutil.copyfile(entry, copy)
                    files, size = files - 1, size - entry.stat().st_size
                else:
                    whole = False
    return whole and not folders


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    if not os.access(folder, os.R_OK | os.X_OK):
        return []
    with os.scandir(folder) as entries:
        wanted = [entry for entry in entries if not is_clutter(entry.name)]
    return sorted(wanted, key=lambda one: (one.stat().st_size if one.is_file() else 0, one.name))


def bare_environment(home: Path) -> dict[str, str]:
    kept = {name: os.environ[name] for name in _KEPT if name in os.environ}
    if "PYTHONPATH" in kept:
        paths = (str(Path(one).absolute()) for one in kept["PYTHONPATH"].split(os.pathsep))
        kept["PYTHONPATH"] = os.pathsep.join(paths)
    homes = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(home))
    # NumPy's idle threads, one for each core, would spend the program's CPU time.
    return {**kept, **homes, "PYTHONUSERBASE": site.getuserbase(), "OPENBLAS_NUM_THREADS": "1"}


def confine(folder: Path, needed: Collection[str]) -> None:
    """For this thread and all that it starts, so call it first. It does what the system allows.

    `needed` names what else it may read.
    """
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # The user's own limit is lower.
            resource.setrlimit(resource.RLIMIT_FSIZE, (FOLDER_BYTES, FOLDER_BYTES))
    if sys.platform == "linux":
        libc = ctypes.CDLL(None)
        libc.prctl(38, *map(ctypes.c_ulong, (1, 0, 0, 0)))  # PR_SET_NO_NEW_PRIVS, as both need.
        _restrict_files(libc, folder, [*_SYSTEM, *_software(), *needed])
        _forbid_network(libc)


def confined(command: list[str]) -> list[str]:
    """The same command, confined to the folder in which it is started."""
    return [sys.executable, "-I", "-S", __file__, *command] if sys.platform == "linux" else command


def _software() -> Iterator[str]:
    """Where Python and the compilers are installed, which may be in the user's home."""
    yield from (sys.prefix, sys.base_prefix, str(Path(__file__).parents[2]))
    yield from filter(os.path.isabs, sys.path)
    yield from filter(os.path.isabs, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    for tool in filter(None, map(shutil.which, chain(["java"], *COMPILERS.values()))):
        home = Path(tool).resolve().parent.parent
        yield from [str(home)] if home != home.parent else []


def _restrict_files(libc: ctypes.CDLL, folder: Path, readable: Collection[str]) -> None:
    def call(*arguments: int | bytes | None) -> int:
        return int(
            libc.syscall(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
        )

    if (version := call(_CREATE_RULESET, None, 0, 1)) < 1:
        return
    changes = sum(rights for since, rights in _CHANGES_BY_VERSION.items() if since <= version)
    reading = _READ_FILE | _READ_FOLDER
    handled = struct.pack("QQQ", changes | reading, 0, _SCOPES if version >= 6 else 0)
    ruleset = call(_CREATE_RULESET, handled, len(handled), 0)
    rules = {path: reading if Path(path).is_dir() else _READ_FILE for path in readable}
    # multiprocessing keeps its locks in /dev/shm.
    rules |= dict.fromkeys((str(folder), "/dev/shm"), changes | reading)
    rules[os.devnull] = _READ_FILE | _WRITE_FILE
    for path, rights in rules.items():
        if os.access(path, os.R_OK):
            opened = os.open(path, os.O_RDONLY)
            call(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, opened), 0)
            os.close(opened)
    if call(_RESTRICT_SELF, ruleset, 0):
        raise OSError("Landlock refused its rules")
    os.close(ruleset)


def _forbid_network(libc: ctypes.CDLL) -> None:
    """Landlock knows only TCP, so a filter refuses every socket but a local one."""
    if platform.machine() not in _SOCKET_CALLS:
        return
    architecture, socket = _SOCKET_CALLS[platform.machine()]
    load, if_equal, if_at_least, give = 0x20, 0x15, 0x35, 0x06
    program = [
        (load, 0, 0, 4),
        (if_equal, 0, 7, architecture),
        (load, 0, 0, 0),
        (if_at_least, 5, 0, 0x40000000),  # The calls of x32.
        (if_equal, 4, 0, _IO_URING_SETUP),
        (if_equal, 0, 2, socket),
        (load, 0, 0, 16),
        (if_equal, 0, 1, 1),  # AF_UNIX
        (give, 0, 0, 0x7FFF0000),  # Allow it.
        (give, 0, 0, 0x0005000D),  # Fail with EACCES.
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in program))
    header = struct.pack("HP", len(program), ctypes.addressof(code))
    libc.prctl(22, ctypes.c_ulong(2), header)  # PR_SET_SECCOMP, with a filter.


if __name__ == "__main__":
    confine(Path.cwd(), ())
    os.execv(sys.argv[1], sys.argv[1:])
