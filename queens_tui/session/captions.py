"""What is said under the board."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.solvers.base import Origin
from queens_tui.engine.solvers.diagrams import Population
from queens_tui.learn.lessons import Lesson
from queens_tui.text import plural
from queens_tui.view.frame import Frame
from queens_tui.view.request import Panel
from queens_tui.view.scene import OverlayKind, Scene

KeyFor = Callable[[str], str]
"""From a command's id to its key."""


class Caption(Struct, frozen=True):
    text: str
    verdict: str = ""
    """Why the search stopped. It wins, if there is no room for both."""
    status: str = ""
    title: str = ""
    note: str = ""


def words_for(frame: Frame, lesson: Lesson | None, key: KeyFor, aside: str = "") -> Caption:
    """`aside` is a note from something that goes on beside the run."""
    words, origin = _said(frame, lesson, key), frame.spec.solver.origin
    notes = [aside, ("skipping refusals" if frame.pace.skipping else "")]
    notes.append("replay" if origin is Origin.TRACE else "")
    if frame.answer:
        notes = [f"{key('deselect')} clears"]
    start = "The program" if origin is Origin.FILE else "The puzzle"
    title = words.title or (f"Step {frame.stats.steps:,}" if frame.stats.steps else start)
    return replace(words, title=title, note=" · ".join(filter(None, notes)))


def _said(frame: Frame, lesson: Lesson | None, key: KeyFor) -> Caption:
    step = frame.stats.steps
    if (goal := frame.pace.seeking) is not None:
        done = step / max(goal, 1)
        return Caption(
            f"Playing through to step {goal:,}: {done:.0%}. Press {key('play')} to stop."
        )
    if frame.warning and frame.status not in ("error", "gave-up") and not frame.answer:
        return Caption("", frame.warning, "warning")
    if frame.answer and frame.status != "error":
        return Caption(frame.answer, title="Why not here?")
    if lesson and (text := lesson.text_at(step, frame.ending is not None)):
        title = f"{lesson.title}, {lesson.at + 1} of {len(lesson.stops)}"
        return Caption(frame.spec.solver.problem.names.reword(text), title=title)
    if frame.stand_in:
        ended = frame.ending.message if frame.ending else ""
        shown = f"The board shows {frame.stand_in}.{_parentage(frame)}"
        return Caption(shown, ended, frame.status)
    if frame.ending:
        return Caption(frame.sentence, frame.ending.message, frame.status)
    if frame.status == "solved":
        return Caption("", f"{frame.sentence} Press {key('play')} to look for the next.", "solved")
    if 0 < frame.timeline.earliest == step:
        return Caption(f"Earlier steps are no longer kept. {frame.sentence}")
    return Caption(frame.sentence)


def _parentage(frame: Frame) -> str:
    picture, names = frame.panels.get(Panel.PICTURE), frame.spec.solver.problem.names
    if not isinstance(picture, Population) or not (bred := picture.breeding):
        return ""
    if bred.story:
        return f" {bred.story}"
    crossed = f" It has its mother's first {plural(bred.cut, names.row_word)} and its father's rest"
    if bred.mutated is None:
        return f"{crossed}."
    same = "" if bred.changed else ", to the same square"
    return f"{crossed}; then a mutation drew the queen of {names.row(bred.mutated)} anew{same}."


def board_note(scene: Scene, width: int, height: int, key: KeyFor) -> str:
    """What the overlay shows on squares of this size."""
    overlay = scene.overlay
    if overlay is None:
        return f"{key('zoom-in')} zooms in" if scene.density else ""
    if not overlay.kind.of_diagonals or height > 1:
        return overlay.legend
    formula = scene.names.formula("+" if overlay.kind is OverlayKind.SUMS else "-")
    return formula + (f"; {key('zoom-in')} zooms in" if width < 3 else "")
