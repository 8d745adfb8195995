"""What the watch screen's key bar offers, in each of its states."""

from collections.abc import Sequence

from queens_tui.session.watching import WatchSession
from queens_tui.view.frame import Frame
from queens_tui.view.request import Panel

_LEAVE = "deselect", "close"
_CHOOSING = {
    Panel.TREE: [("←↓↑→", "move; down opens a ▲"), ("enter", "go there"), _LEAVE],
    Panel.PICTURE: [("←→", "child"), ("pgup/pgdn", "by eight"), _LEAVE],
    Panel.LANDSCAPE: [("←→", "see each board"), _LEAVE],
    Panel.VARIABLES: [("↑↓", "scroll"), _LEAVE],
    Panel.SOLUTIONS: [("←→", "choose"), ("enter", "go there"), _LEAVE],
}


def hints_for(session: WatchSession, frame: Frame) -> Sequence[tuple[str, str]]:
    """Where the key bar is short of room, the last are left out."""
    debugger = session.debugger
    if session.chosen:
        return _CHOOSING.get(session.chosen[0], _CHOOSING[Panel.SOLUTIONS])
    if session.viewport.selected:
        moving = "move-queen", "move the queen here" if frame.solver.can_go_on() else ""
        return (
            ("←↓↑→", "square"),
            moving,
            _LEAVE,
            ("0-9", "row, then column" * session.viewport.takes_digits(session.convention.labels)),
        )
    is_own = debugger and debugger.file
    stepping = [("play", "pause" if frame.pace.playing else "run  "), ("back step", "step")]
    if frame.ending:
        stepping = [("restart", "again"), ("back", "step back")]
    elif frame.status == "solved":
        stepping[0] = "play", "next solution"
    if debugger and debugger.program:
        stepping += [("mistake", "mistake"), ("line-back line-on", "line")]
    if session.spec.changes:
        stepping.append(("undo", "undo"))
    if option := getattr(frame.solver, "main_option", ""):
        stepping.append(("lower raise", "" if frame.status == "solved" else option))
    if session.lesson:
        return ("page-on", "go on"), *stepping, ("page-back", "back"), ("deselect", "leave")
    return (
        *stepping,
        ("faster slower", "" if frame.ending else "speed"),
        ("algorithms", "" if is_own else "algorithm"),
        ("larger smaller", "N"),
        ("inspect", "what if" if frame.solver.can_go_on() else ""),
        ("export", "export"),
        ("presets", "lessons"),
        ("edit", "play"),
        ("panel", "panel"),
        ("practise", "" if is_own else "practise"),
        ("overlay", "overlay"),
        ("settings", "settings"),
        ("race", "race"),
        ("zoom-in zoom-out", "zoom"),
    )
