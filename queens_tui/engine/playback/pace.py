"""What a player tells its subscribers."""

from msgspec import Struct


class Pace(Struct, frozen=True):
    playing: bool = False
    speed: float = 0
    rate: float = 0
    skipping: bool = False
    seeking: int | None = None
    """The goal of a jump that is taking a while."""
    too_fast_to_read: bool = False
    """Steps are going by too fast to follow, and no key has asked for this frame."""
    accelerating: bool = False
