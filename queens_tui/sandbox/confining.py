"""Keeping somebody else's program away from the user's files, secrets and network.

Everywhere, it gets a bare environment. On Linux the kernel also stops it from writing outside its
folder and from reading anything but installed software (Landlock), and from opening a socket
(seccomp). This file also runs as a script, so it imports only the standard library.
"""

import ctypes
import os
import platform
import site
import struct
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

FOLDER_FILES, FOLDER_BYTES = 10_000, 64 * 2**20
"""What a run's folder may hold, with all that the program writes."""
_COMPILER_BYTES = 4 * 2**30
_KEPT = (
    *("PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"),
    *("PYTHONHOME", "PYTHONPATH", "PYTHONUTF8", "JAVA_HOME"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROCESSOR_ARCHITECTURE"),
)
_TOOLS = {"__pycache__", "__MACOSX", "node_modules", "site-packages", "venv"}
_SYSTEM = (
    *("/bin", "/etc", "/gnu", "/lib", "/lib32", "/lib64", "/nix", "/opt", "/sbin", "/snap", "/usr"),
    *("/proc", "/sys", "/dev/random", "/dev/urandom", "/dev/zero"),
)
_INSTALLED = "bin", "lib", "lib64", "libexec", "include", "conf", "*-linux-gnu", "pyvenv.cfg"
"""The parts of an installation. Its own folder may be the user's home, or that of a course."""

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_FOLDER, _REMOVE_FILE, _MAKE_FILE = 2, 4, 8, 32, 256
_SINCE_TRUNCATE, _SINCE_SCOPES, _SINCE_SOCKETS = 3, 6, 9
_CHANGES_BY_VERSION = {1: 0x1FF2, 2: 1 << 13, _SINCE_TRUNCATE: 1 << 14, _SINCE_SOCKETS: 1 << 16}
"""Landlock's rights to write, make and remove; to move; to truncate; to reach a Unix socket."""
_SCOPES = 0b11
"""Signals and abstract sockets."""
_CALLS = {
    "x86_64": (0xC000003E, {"socket": 41, "pair": 53, "truncate": 76, "openat": 257, "open": 2}),
    "aarch64": (0xC00000B7, {"socket": 198, "pair": 199, "truncate": 45, "openat": 56}),
}
_IO_URING_SETUP, _OPENAT2 = 425, 437


def is_clutter(name: str) -> bool:
    """Hidden, or made by a tool."""
    return name in _TOOLS or name.startswith(".")


def bare_environment(home: Path) -> dict[str, str]:
    kept = {name: os.environ[name] for name in _KEPT if name in os.environ}
    if "PYTHONPATH" in kept:
        paths = (str(Path(path).absolute()) for path in kept["PYTHONPATH"].split(os.pathsep))
        kept["PYTHONPATH"] = os.pathsep.join(paths)
    homes = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(home))
    # NumPy's idle threads, one for each core, would spend the program's CPU time.
    return {**kept, **homes, "PYTHONUSERBASE": site.getuserbase(), "OPENBLAS_NUM_THREADS": "1"}


def landlock_version() -> int:
    """0 where the kernel does not confine a program."""
    return max(0, _call(_CREATE_RULESET, None, 0, 1)) if sys.platform == "linux" else 0


def confine(folder: Path, needed: Collection[str], tools: Collection[str]) -> None:
    """For this thread and all that it starts, so call it first. It does what the system allows.

    `needed` names what else it may read, and `tools` the compiler and runtime that it uses.
    """
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # The user's own limit is lower.
            resource.setrlimit(resource.RLIMIT_FSIZE, (FOLDER_BYTES, FOLDER_BYTES))
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(38, *map(ctypes.c_ulong, (1, 0, 0, 0)))  # PR_SET_NO_NEW_PRIVS
        if version := landlock_version():
            _restrict_files(version, folder, [*_SYSTEM, *_software(tools), *needed])
        _filter_calls(version)


def confined(compiler: list[str]) -> list[str]:
    """The same command, confined to the folder in which it is started."""
    return [sys.executable, "-I", "-S", __file__, *compiler] if os.name == "posix" else compiler


def _call(*arguments: int | bytes | None) -> int:
    longs = (ctypes.c_long(value) if isinstance(value, int) else value for value in arguments)
    return int(ctypes.CDLL(None).syscall(*longs))


def _software(tools: Collection[str]) -> Iterator[str]:
    """Where Python and the tools are installed, which may be in the user's home."""
    yield str(Path(__file__).parents[1])
    yield from filter(os.path.isabs, sys.path)
    yield from filter(os.path.isabs, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    homes = {Path(tool).resolve().parent.parent for tool in tools}
    for home in {*homes, Path(sys.prefix), Path(sys.base_prefix)}:
        yield from (str(part) for pattern in _INSTALLED for part in home.glob(pattern))


def _restrict_files(version: int, folder: Path, readable: Collection[str]) -> None:
    changes = sum(rights for since, rights in _CHANGES_BY_VERSION.items() if since <= version)
    reading = _READ_FILE | _READ_FOLDER
    handled = struct.pack("QQQ", changes | reading, 0, _SCOPES if version >= _SINCE_SCOPES else 0)
    ruleset = _call(_CREATE_RULESET, handled, len(handled), 0)
    rules = {path: reading if Path(path).is_dir() else _READ_FILE for path in readable}
    rules |= {str(folder): changes | reading, os.devnull: _READ_FILE | _WRITE_FILE}
    # multiprocessing keeps its locks in /dev/shm. If that stays shared, it cannot be listed.
    shared = _READ_FILE | _WRITE_FILE | _MAKE_FILE | _REMOVE_FILE | (changes & 1 << 14)
    rules["/dev/shm"] = changes | reading if _mount_own_shm(folder) else shared
    for path, rights in rules.items():
        if os.access(path, os.R_OK):
            opened = os.open(path, os.O_RDONLY)
            _call(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, opened), 0)
            os.close(opened)
    if _call(_RESTRICT_SELF, ruleset, 0):
        raise OSError("Landlock refused its rules")
    os.close(ruleset)


def _mount_own_shm(folder: Path) -> bool:
    """False where the system gives its users no namespaces, as in a container."""
    libc, user, group = ctypes.CDLL(None), os.getuid(), os.getgid()
    (own := folder / "shm").mkdir(exist_ok=True)
    if libc.unshare(0x10020000):  # CLONE_NEWUSER | CLONE_NEWNS
        return False
    with suppress(OSError):
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    return not libc.mount(bytes(own), b"/dev/shm", None, ctypes.c_ulong(4096), None)  # MS_BIND


def _filter_calls(version: int) -> None:
    """Refuse what this version of Landlock does not."""
    if platform.machine() not in _CALLS:
        return
    architecture, calls = _CALLS[platform.machine()]
    load, mask, if_equal, if_at_least, give = 0x20, 0x54, 0x15, 0x35, 0x06
    allow, refuse = (give, 0, 0, 0x7FFF0000), (give, 0, 0, 0x0005000D)  # With EACCES.
    program = [(load, 0, 0, 4), (if_equal, 1, 0, architecture), refuse]
    program += [(load, 0, 0, 0), (if_at_least, 0, 1, 0x40000000), refuse]  # The calls of x32.

    def forbid(call: int) -> None:
        program.extend([(if_equal, 0, 1, call), refuse])

    def test(call: int, argument: int, bits: int, *values: int, allowed: bool) -> None:
        """The call is `allowed` if these bits of its argument have one of the values."""
        program.append((if_equal, 0, len(values) + 4, call))
        program.extend([(load, 0, 0, 16 + 8 * argument), (mask, 0, 0, bits)])
        program.extend((if_equal, len(values) - at, 0, value) for at, value in enumerate(values))
        program.extend([refuse, allow] if allowed else [allow, refuse])

    forbid(_IO_URING_SETUP)
    if version >= _SINCE_SOCKETS:
        test(calls["socket"], 0, 0xFFFFFFFF, 1, allowed=True)  # AF_UNIX
    else:
        forbid(calls["socket"])
        test(calls["pair"], 1, 0xF, 1, allowed=True)  # SOCK_STREAM: a datagram can go anywhere.
    if 0 < version < _SINCE_TRUNCATE:
        forbid(calls["truncate"])
        forbid(_OPENAT2)
        # O_TRUNC empties a file even if it is not opened for writing.
        for name, flags in ("openat", 2), ("open", 1):
            if name in calls:
                test(calls[name], flags, os.O_TRUNC | 3, os.O_TRUNC, os.O_TRUNC | 3, allowed=False)
    steps = b"".join(struct.pack("HBBI", *step) for step in [*program, allow])
    code = ctypes.create_string_buffer(steps)
    header = struct.pack("HP", len(program) + 1, ctypes.addressof(code))
    ctypes.CDLL(None).prctl(22, ctypes.c_ulong(2), header)  # PR_SET_SECCOMP, with a filter.


if __name__ == "__main__":
    import resource

    confine(Path.cwd(), (), sys.argv[1:2])
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_DATA, (_COMPILER_BYTES, _COMPILER_BYTES))
    os.execv(sys.argv[1], sys.argv[1:])
