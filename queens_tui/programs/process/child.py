"""The process in which a program runs: how the parent starts and ends it, and how it begins."""

import gc
import multiprocessing
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from queens_tui.helpers.files import reason, temporary_folder
from queens_tui.helpers.processes import end_with_parent, module_command
from queens_tui.helpers.text import printable
from queens_tui.programs.plan import CannotBuildError, Mode, Request
from queens_tui.sandbox.confining import bare_environment, confine
from queens_tui.sandbox.copying import copy_files
from queens_tui.sandbox.fork_server import ForkedProcess
from queens_tui.sandbox.guard import guarded, is_full

RARE_COLLECTIONS = 100_000
"""Records hold no cycles, so looking for them often is a waste."""
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


class ChildProcess:
    """With `code`, the files of the program, it runs in a sandbox on a copy of those.

    With `whole_folder`, the copy has all else in the program's folder too.
    """

    def __init__(
        self, module: str, request: Request, code: Sequence[Path] = (), whole_folder: bool = False
    ) -> None:
        self.lacks = ""
        """A clause, if the program names a file that its copy does not have."""
        self.filled_its_folder = False
        self._build = request.build  # Held, since its folder lasts only as long as it does.
        root, folder, environment = None, None, dict(os.environ)
        command = module_command(module)
        with ExitStack() as stack:
            if code:
                try:
                    root = stack.enter_context(temporary_folder())
                    self.lacks = copy_files(code, whole_folder, folder := root / "program")
                except OSError as error:
                    raise CannotBuildError(f"its files cannot be copied: {reason(error)}") from None
                plan = replace(request.plan, path=str(folder / code[0].name))
                request = replace(request, plan=plan)
                command, environment = guarded(command, root), bare_environment(root)
            self.process: subprocess.Popen[bytes] | ForkedProcess
            if root and folder and sys.platform == "linux" and not request.echo:
                self.process = ForkedProcess(module, root, folder)
            else:
                self.process = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE if request.echo else subprocess.DEVNULL,
                    cwd=folder,
                    env={**environment, "PYTHONHASHSEED": "0"},
                    start_new_session=True,
                )
            self._root, self._cleanup = root, stack.pop_all()
        self._echo = threading.Thread(target=_echo, args=[self.process.stderr], daemon=True)
        self._echo.start()
        assert self.process.stdin
        with suppress(OSError):  # A child that is gone already is reported by its exit code.
            pickle.dump((request, root), self.process.stdin)
            self.process.stdin.flush()

    @property
    def pid(self) -> int:
        return self.process.pid

    def measure_folder(self) -> None:
        self.filled_its_folder |= bool(self._root and is_full(self._root))

    def end(self) -> None:
        if self._root or sys.platform == "win32":
            self.process.terminate()
        elif self.process.returncode is None:
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)  # With whatever it has started.
        self.process.wait()
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()
        self._echo.join(1)
        with suppress(RecursionError):  # Of folders nested too deep for Python 3.11 to remove.
            self._cleanup.close()


def _echo(errors: IO[bytes] | None) -> None:
    """Pass on what the program prints, but no code that could drive the terminal."""
    if errors:
        with errors, suppress(OSError, ValueError):
            while line := errors.readline(2**16):
                text = _COLOURS.sub("", line.decode(errors="replace").rstrip("\r\n"))
                print(printable(text.expandtabs()), file=sys.stderr)


def begin() -> tuple[Request, int]:
    """The child's first call. Gives the pipe to the parent, out of reach of print() and input()."""
    request, sandbox = pickle.load(sys.stdin.buffer)
    if sandbox and (build := request.build):
        confine(sandbox, [build.folder], [build.compiler])
    elif sandbox:
        confine(sandbox, (), ())
    if sandbox and sys.platform == "linux":
        # Python 3.14's default needs a Unix socket. set_start_method would bar the program's own.
        default = multiprocessing.context._default_context
        default._default_context = multiprocessing.get_context("fork")  # type: ignore[attr-defined]
    if request.mode is not Mode.ANSWER:
        gc.set_threshold(RARE_COLLECTIONS)
    end_with_parent()
    to_parent = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return request, to_parent
