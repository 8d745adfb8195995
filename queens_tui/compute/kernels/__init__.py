"""Compiled kernels. Numba compiles them once; `native.py` loads and calls them without it."""

import platform
from importlib.util import find_spec

from queens_tui.helpers.errors import QueensError


def kernels_available() -> bool:
    return find_spec("numba") is not None


def require_kernels(purpose: str = "this job") -> None:
    if not kernels_available():
        raise QueensError(
            f"{purpose} needs Numba, which is not installed "
            f"(it may have no build for {platform.system()} on {platform.machine()})"
        )
