"""What lets a value draw itself in a notebook, though the pictures are in a layer above it."""

from collections.abc import Callable

drawers: list[Callable[[object], str | None]] = []
"""The package's `__init__` adds the only one, and it runs before any other module."""


class Displayed:
    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        return drawers[0](self)
