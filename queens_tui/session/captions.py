"""What is said under the board."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.solvers.base import Origin
from queens_tui.engine.solvers.diagrams import Population
from queens_tui.helpers.text import plural
from queens_tui.view.frame import Frame
from queens_tui.view.request import Panel
from queens_tui.view.scene import Scene

KeyFor = Callable[[str], str]
"""From a command's id to its key."""


class Caption(Struct, frozen=True):
    text: str
    verdict: str = ""
    """Why the search stopped. It wins, if there is no room for both."""
    status: str = ""
    title: str = ""
    note: str = ""


def words_for(frame: Frame, key: KeyFor, aside: str = "") -> Caption:
    """`aside` is a note from something that goes on beside the run."""
    words, origin = _said(frame, key), frame.spec.solver.origin
    notes = [aside, ("skipping refusals" if frame.pace.skipping else "")]
    notes.append("replay" if origin is Origin.TRACE else "")
    if frame.answer:
        moves = frame.solver.can_go_on() and f"{key('move-queen')} moves the queen here"
        notes = [moves or f"{key('deselect')} closes this"]
    start = "The program" if origin is Origin.FILE else "The puzzle"
    has_begun = frame.stats.steps or frame.coming or frame.spec.solver.problem.start
    title = words.title or (f"Step {frame.stats.steps:,}" if has_begun else start)
    return replace(words, title=title, note=" · ".join(filter(None, notes)))


def _said(frame: Frame, key: KeyFor) -> Caption:
    step = frame.stats.steps
    if (goal := frame.pace.seeking) is not None:
        done = step / max(goal, 1)
        return Caption(f"Going to step {goal:,}: {done:.0%}. Press {key('play')} to stop.")
    if frame.warning and frame.status not in ("error", "gave-up") and not frame.answer:
        return Caption("", frame.warning, "warning")
    if frame.answer and frame.status != "error":
        return Caption(frame.answer, title="Why not here?")
    if frame.stand_in:
        ended = frame.ending.message if frame.ending else ""
        shown = f"The board shows {frame.stand_in}.{_parentage(frame)}"
        return Caption(shown, ended, frame.status)
    if frame.coming:
        return Caption(
            f"The search goes on from this board. {key('undo')} takes the change back.",
            frame.coming,
            "changed",
        )
    if frame.ending:
        return Caption(frame.sentence, frame.ending.message, frame.status)
    if frame.status == "solved":
        return Caption("", f"{frame.sentence} Press {key('play')} to look for another.", "solved")
    if 0 < frame.timeline.earliest == step:
        return Caption(f"Earlier steps are no longer kept. {frame.sentence}")
    return Caption(frame.sentence)


def _parentage(frame: Frame) -> str:
    picture, names = frame.panels.get(Panel.PICTURE), frame.spec.solver.problem.names
    if not isinstance(picture, Population) or not (bred := picture.breeding):
        return ""
    if (end := bred.end) is not None:
        last = f" to {names.row_label(end - 1)}" if end > bred.cut + 1 else ""
        story = f" It takes {names.row(bred.cut)}{last} from parent B and the rest from parent A"
        story += ", in the order of A." if bred.ordered else "."
        if bred.mutated is None:
            return story
        verb = "swaps" if bred.ordered else "moves"
        return f"{story} A mutation {verb} {names.row(bred.mutated)}'s queen."
    cut = plural(bred.cut, "number")
    crossed = f" It takes the first {cut} of parent A and the rest of parent B."
    if bred.mutated is None:
        return crossed
    where = "a new square" if bred.changed else "the same square again"
    return f"{crossed} A mutation picks {where} in {names.row(bred.mutated)}."


def board_note(scene: Scene, width: int, key: KeyFor) -> str:
    """What the overlay shows on squares of this width."""
    overlay, zoom = scene.overlay, f"{key('zoom-in')} zooms in"
    if overlay is None:
        return zoom if scene.density else ""
    if scene.solved and not scene.lettered:
        return ""
    crowded = overlay.kind.of_diagonals and width < 3
    return f"{overlay.legend}; {zoom}" if crowded else overlay.legend
