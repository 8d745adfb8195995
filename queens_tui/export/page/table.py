"""Numbers for the things that a page would otherwise repeat."""

from collections.abc import Hashable
from typing import TypeVar

K = TypeVar("K", bound=Hashable)


class NumberedKeys(dict[K, int]):
    """Numbers its keys as they come, so that the page holds each only once."""

    def __missing__(self, key: K) -> int:
        return self.setdefault(key, len(self))
