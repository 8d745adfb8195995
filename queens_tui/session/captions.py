"""What is said under the board, and in the key bar."""

from collections.abc import Callable

from msgspec import Struct

from queens_tui.engine.solvers.base import Origin
from queens_tui.engine.view.frame import Frame
from queens_tui.lessons import Lesson

KeyFor = Callable[[str], str]
"""From a command's id to its key."""


class Words(Struct, frozen=True):
    text: str
    verdict: str = ""
    """Why the search stopped. It wins, if there is no room for both."""
    status: str = ""


def words_for(frame: Frame, lesson: Lesson | None, key: KeyFor) -> Words:
    step = frame.stats.steps
    if (goal := frame.pace.seeking) is not None:
        done = step / max(goal, 1)
        return Words(f"Playing through to step {goal:,}: {done:.0%}. Press {key('play')} to stop.")
    if frame.warning and frame.status not in ("error", "gave-up"):
        return Words("", frame.warning, "warning")
    if frame.answer and frame.status != "error":
        return Words(frame.answer)
    if lesson and (text := lesson.text_at(step)):
        return Words(text)
    if frame.ending:
        return Words(frame.sentence, frame.ending.message, frame.status)
    if frame.status == "solved":
        return Words("", f"{frame.sentence} Press {key('play')} to look for the next.", "solved")
    if 0 < frame.timeline.earliest == step:
        return Words(f"Earlier steps are no longer kept. {frame.sentence}")
    return Words(frame.sentence)


def note_for(frame: Frame, key: KeyFor) -> str:
    if frame.answer:
        return f"{key('deselect')} clears the selection"
    if frame.scene.overlay:
        return f"{key('overlay')}: {frame.scene.overlay.legend}"
    if frame.scene.density:
        return f"{key('zoom-in')} zooms this density map"
    notes = {Origin.TRACE: "replay", Origin.FILE: f"{key('restart')} reloads"}
    return notes.get(frame.spec.solver.origin, "")
