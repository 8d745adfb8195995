"""Which queens a step sets in motion. Motion is only drawn: no step or key waits for it."""

from typing import NamedTuple

from queens_tui.engine.board import Square
from queens_tui.engine.playback.pace import Pace
from queens_tui.view.scene import Scene

_LONGEST = 0.24
_FASTEST_FOLLOWED = 10
"""Steps a second."""


class Glide(NamedTuple):
    """A queen's way along a row or a column. Either end may lie between squares."""

    home: Square
    """Where the scene draws her."""
    start: tuple[float, float]
    end: tuple[float, float]
    lifts: bool = False
    """She is being taken back, and fades as she rises."""


def seconds_for(pace: Pace) -> float:
    """How long a motion takes, so that it is over before the next step. 0 if it cannot be seen."""
    if not pace.playing:
        return _LONGEST
    return min(_LONGEST, 0.8 / pace.speed) if pace.speed <= _FASTEST_FOLLOWED else 0


def glides_of(before: Scene, scene: Scene) -> list[Glide]:
    if scene.last and scene.moves:
        return [Glide(end, start, end) for start, end in scene.moves]
    if last := scene.last:
        # She comes from the square that was tried just before hers, or else from above.
        tried = before.refused or before.origin
        in_line = tried and tried != last and (tried[0] == last[0] or tried[1] == last[1])
        return [Glide(last, tried if tried and in_line else (last[0] - 0.75, last[1]), last)]
    if (origin := scene.origin) and origin not in scene.queens:
        return [Glide(origin, origin, (origin[0] - 0.75, origin[1]), lifts=True)]
    return []
