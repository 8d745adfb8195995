"""The process that stands over a sandboxed program or a compiler, and ends all that it started.

It does so when the program ends or fills its folder, when it is told to, and when its owner dies.
It has a session of its own, so it goes on working while its owner is stopped by Ctrl+Z.
"""

import ctypes
import os
import signal
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

import psutil

from queens_tui.helpers.processes import module_command
from queens_tui.sandbox.confining import FOLDER_BYTES, FOLDER_FILES

FULL = f"its files reached the limit of {FOLDER_BYTES >> 20} MB or {FOLDER_FILES:,} files"
_POLL = 0.05


def guarded(command: list[str], folder: Path) -> list[str]:
    """The same command under a guard, which `terminate` ends with all that is under it."""
    return [*module_command(__name__), str(os.getpid()), str(folder), *command]


def is_full(folder: Path) -> bool:
    files, size, folders = 0, 0, [str(folder)]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    # On Windows, the entry's own size is stale while its file is open.
                    with suppress(OSError):
                        files, size = files + 1, size + os.lstat(entry).st_size
                    if files >= FOLDER_FILES or size >= FOLDER_BYTES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return True  # A folder that is locked or too deep to list could hold anything.
    return False


class Guard:
    """Make it before the program is started."""

    def __init__(self, owner: int, folder: Path) -> None:
        self._owner, self._folder = psutil.Process(owner), folder
        self._stop = SimpleQueue[None]()  # Unlike an Event, it is safe in a signal handler.
        self._all_ended, self._code = threading.Event(), 1
        signal.signal(signal.SIGTERM, lambda *_: self._stop.put(None))
        if sys.platform == "linux":
            # PR_SET_CHILD_SUBREAPER: orphans become our children, even after setsid.
            ctypes.CDLL(None).prctl(36, ctypes.c_ulong(1))
        elif sys.platform == "win32":
            kernel = ctypes.WinDLL("kernel32")
            job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
            # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE.
            limits = struct.pack("16xI", 0x2000).ljust(144 if sys.maxsize > 2**32 else 112, b"\0")
            kernel.SetInformationJobObject(job, 9, limits, len(limits))
            kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))  # This process.

    def wait(self, program: int) -> int:
        """Its exit code, once nothing of it is left."""
        # The main thread polls: a signal that came just before a wait would stay unhandled in it.
        threading.Thread(target=self._reap, args=[program], daemon=True).start()
        with suppress(psutil.Error):
            while self._owner.status() != psutil.STATUS_ZOMBIE and not is_full(self._folder):
                with suppress(Empty):
                    self._stop.get(timeout=_POLL)
                    break
        while not self._all_ended.wait(0.002):
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    process.kill()
        return self._code

    def _reap(self, program: int) -> None:
        with suppress(ChildProcessError, psutil.Error):
            if sys.platform == "win32":
                self._code = psutil.Process(program).wait()
            while sys.platform != "win32":
                pid, status = os.wait()
                if pid == program:
                    self._code = os.waitstatus_to_exitcode(status)
                    with suppress(OSError):
                        os.killpg(program, signal.SIGKILL)
                    self._stop.put(None)
        self._all_ended.set()
        self._stop.put(None)


if __name__ == "__main__":
    guard = Guard(int(sys.argv[1]), Path(sys.argv[2]))
    started = subprocess.Popen(sys.argv[3:], stdin=0, stdout=1, stderr=2, start_new_session=True)
    ended = guard.wait(started.pid)
    os._exit(ended if ended >= 0 else 128 - ended)  # A signal is told as a shell tells it.
