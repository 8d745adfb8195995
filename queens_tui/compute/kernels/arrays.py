"""Arrays for a kernel, without NumPy, whose import takes longer than counting N = 15."""

import ctypes
import mmap
from collections.abc import Sequence
from contextlib import suppress
from math import prod
from typing import Any, Literal


class Array:
    """Zeros on pages of their own: no tile straddles two cache lines, and no threads share one."""

    def __init__(self, *shape: int, code: Literal["q", "B"] = "q") -> None:
        self.shape, self.size, self.dtype, self.ndim = shape, prod(shape), code, len(shape)
        self.itemsize = 8 if code == "q" else 1
        self.strides = [self.itemsize * prod(shape[axis + 1 :]) for axis in range(self.ndim)]
        pages = mmap.mmap(-1, self.itemsize * max(self.size, 1), access=mmap.ACCESS_COPY)
        with suppress(AttributeError, OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
        self.items = memoryview(pages).cast(code)
        self.address = ctypes.addressof(ctypes.c_char.from_buffer(pages))

    @classmethod
    def of(cls, values: Sequence[int], *shape: int) -> "Array":
        array = cls(*(shape or [len(values)]))
        for at, value in enumerate(values):
            array.items[at] = value
        return array

    def __reduce__(self) -> tuple[Any, ...]:
        """The compiler is sent an example of each argument, and knows only NumPy's arrays."""
        return _numpy_zeros, (self.shape, self.dtype)


def _numpy_zeros(shape: tuple[int, ...], dtype: str) -> object:
    """Called in the compiler's process. Beside a busy thread, the import would take seconds."""
    import numpy as np

    return np.zeros(shape, dtype)
