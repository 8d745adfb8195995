"""Compiled kernels. Numba compiles them once; `native.py` loads and calls them without it."""

import platform
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from importlib.util import find_spec
from typing import TypeVar

from queens_tui.errors import QueensError

T = TypeVar("T")


def kernels_available() -> bool:
    return find_spec("numba") is not None


def require_kernels(purpose: str = "this job") -> None:
    if not kernels_available():
        raise QueensError(
            f"{purpose} needs Numba, which is not installed "
            f"(it may have no build for {platform.system()} on {platform.machine()})"
        )


def load_kernels(load: Callable[[], T]) -> T:
    """Import and compile on another thread, since Numba delays or swallows Ctrl+C on its own."""
    loaded: Future[T] = Future()

    def run() -> None:
        try:
            loaded.set_result(load())
        except ImportError as error:
            loaded.set_exception(QueensError(f"Numba cannot be loaded: {error}"))
        except BaseException as error:
            loaded.set_exception(error)

    threading.Thread(target=run, name="load-kernels", daemon=True).start()
    while not loaded.done():
        wait([loaded], timeout=0.1)
    return loaded.result()
