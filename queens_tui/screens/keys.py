"""Every key. The bindings, the key bar, the command palette and the help all follow from here.

A letter has one meaning on every screen. A rare command has no key until a config gives it one.
"""

from collections.abc import Iterable, Mapping, Sequence

from textual.binding import Binding, BindingType
from textual.keys import format_key

from queens_tui.engine.solvers import ALGORITHMS

_SHOWN_AS = {
    "comma": ",",
    "add": "",
    "subtract": "",
    "escape": "esc",
    "enter": "enter",
    "space": "space",
}
_NO_KEY = "palette_"
"""Starts the name of a key that no terminal sends: Textual wants one for every binding."""
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


Group = tuple[str, Sequence[Binding]]
"""A heading of the help, and its bindings."""


def _bind(id: str, keys: str, description: str, action: str = "") -> Binding:
    """With priority a key acts at once, so that the keys after it reach a dialog that it opens."""
    action = action or id.replace("-", "_")
    return Binding(
        ",".join(keys.split()) or _NO_KEY + id, action, description, id=id, priority=True
    )


_PLAYING = (
    _bind("play", "space", "Run or pause"),
    _bind("step", "right", "One step forward", "step(1)"),
    _bind("back", "left", "One step back", "step(-1)"),
    _bind("start", "home", "Go to step 0", "go_to(0)"),
    _bind("end", "end", "Run to the end", "run_to_end"),
    _bind("faster", "+ = add", "Faster", "change_speed(1)"),
    _bind("slower", "- subtract", "Slower", "change_speed(-1)"),
)
_STARTING_AGAIN = (
    _bind("restart", "r", "Start again"),
    _bind("reseed", "R", "Start again with a new seed", "restart(True)"),
)
_RESTARTING = (
    *_STARTING_AGAIN,
    _bind("larger", "up", "Larger board: N + 1", "resize(1)"),
    _bind("smaller", "down", "Smaller board: N - 1", "resize(-1)"),
)
_ZOOMING = (
    _bind("overlay", "v", "Next board overlay"),
    _bind("zoom-in", "z", "Zoom in", "zoom(True)"),
    _bind("zoom-out", "Z", "Zoom out", "zoom(False)"),
)
_SIZE = _bind("size", "n", "Type a board size N")
_ALGORITHMS = _bind("algorithms", "a", "Choose an algorithm")
_LESSONS = _bind("presets", "p", "Lessons", "lessons")
_GO_ON = _bind("page-on", "pagedown", "Go on in a lesson", "go_on")
_HINT = _bind("hint", "h", "Hint")
_EXPORT = _bind("export", "e", "Export or copy")
_GENERAL = (
    _bind("theme", "d", "Dark or light theme", "app.flip_theme"),
    _bind("help", "?", "Help"),
    _bind("quit", "q", "Quit", "app.quit"),
)
DIRECTIONS = (("left", 0, -1), ("down", 1, 0), ("up", -1, 0), ("right", 0, 1))
_CURSOR = tuple(
    _bind(f"cursor-{way}", way, f"Move {way}", f"select({y}, {x})") for way, y, x in DIRECTIONS
)

WATCH: Sequence[Group] = (
    (
        "Learn",
        (
            _LESSONS,
            _bind("page-on", "enter pagedown", "Go on in a lesson, or one step", "turn_page(1)"),
            _bind("page-back", "pageup", "Go back in a lesson, or one step", "turn_page(-1)"),
            _bind("edit", "b", "Play: place the queens yourself"),
            _bind("practise", "y", "Practise: you are the algorithm"),
        ),
    ),
    (
        "Watch",
        (
            *_PLAYING,
            _bind("next", "]", "Next dead end, restart or solution", "to_milestone(1)"),
            _bind("previous", "[", "Previous dead end, restart or solution", "to_milestone(-1)"),
            _bind("go", "g", "Go to a step, or to a line of your program"),
            _bind("skip", "x", "Skip refusals, or show them", "toggle_skipping"),
        ),
    ),
    (
        "What if",
        (
            _bind("raise", "greater_than_sign", "Raise the main option from here on", "turn(1)"),
            _bind("lower", "less_than_sign", "Lower the main option from here on", "turn(-1)"),
            _bind("hand-over", "A", "Hand this board to another algorithm"),
            _bind("move-queen", "enter", "Move a queen to the square chosen with i"),
            _bind("undo", "u", "Undo the last change"),
            _bind("redo", "U", "Redo it"),
            _bind("landscape", "l", "Show the way out from this board"),
        ),
    ),
    (
        "Start another run",
        (
            *(
                _bind(name, key, f"Run {name}", f"use_algorithm({name!r})")
                for key, name in zip("1234567890", ALGORITHMS, strict=False)
            ),
            _ALGORITHMS,
            *_RESTARTING,
            _SIZE,
            _bind("settings", "s", "Settings"),
        ),
    ),
    (
        "Look",
        (
            _bind("panel", "t", "Next panel"),
            _bind("choose", "tab", "Choose in the panel"),
            *_ZOOMING,
            _bind("follow", "f", "Follow the action when zoomed", "toggle_following"),
            _bind("inspect", "i", "Why not here? Ask about a square"),
            *(
                _bind(f"select-{way}", "", f"Why not here? Move {way}", f"select({y}, {x})")
                for way, y, x in DIRECTIONS
            ),
            *(
                _bind(f"pan-{way}", f"shift+{way}", f"Move the zoomed view {way}", f"pan({y}, {x})")
                for way, y, x in DIRECTIONS
            ),
            _bind("deselect", "escape", "Close the selection or the lesson", "close"),
        ),
    ),
    (
        "Your own program",
        (
            _bind("line-on", ".", "One line forward", "step_line(1)"),
            _bind("line-back", "comma", "One line back", "step_line(-1)"),
            _bind(
                "mistake",
                "m",
                "Go to its first mistake, at the least N",
                "to_mistake",
            ),
            _bind("which-board", "B", "Pick which variable is the board"),
        ),
    ),
    (
        "More",
        (
            _EXPORT,
            _bind("open", "o", "Open a board, trace, lesson or program"),
            _bind("race", "w", "Race algorithms, from a full board"),
            _bind("count", "c", "Count the solutions, or stop counting"),
            *_GENERAL,
        ),
    ),
)
RACE: Sequence[Group] = (
    ("Watch", _PLAYING),
    ("Change the race", (*_RESTARTING, _SIZE, _ALGORITHMS)),
    ("More", (_bind("leave", "escape", "Leave the race"), *_GENERAL)),
)
PLAY: Sequence[Group] = (
    (
        "Play",
        (
            *_CURSOR,
            _bind("queen", "enter space", "Put a queen down, or lift it"),
            _HINT,
            _bind("undo", "u ctrl+z", "Undo"),
            _bind("redo", "U ctrl+y", "Redo"),
            *_STARTING_AGAIN,
            _bind("clear", "", "Clear the board", "restart"),
            _SIZE,
        ),
    ),
    (
        "Let a search take over",
        (
            _ALGORITHMS,
            _bind("search", "", "Search from here, with the same algorithm"),
            _bind("search-from", "", "Start local search on this board", "search(False)"),
            _bind("search-pinned", "", "Pin these queens, and search", "search(True)"),
        ),
    ),
    (
        "More",
        (
            *_ZOOMING,
            _EXPORT,
            _LESSONS,
            _GO_ON,
            _bind("leave", "escape", "Go back to the search"),
            *_GENERAL,
        ),
    ),
)
PRACTICE: Sequence[Group] = (
    (
        "Answer",
        (
            *_CURSOR,
            _bind("answer", "enter space", "Answer with the square or the button"),
            _bind("choose", "tab", "Move between the board and the buttons"),
            _HINT,
            _bind("stuck", "", "Say that the search is stuck", "say('stuck')"),
            _bind("accept", "", "Accept the move", "say('accept')"),
            _bind("refuse", "", "Refuse the move", "say('refuse')"),
            _bind("show", "", "Show the answer"),
        ),
    ),
    (
        "More",
        (
            _bind("finish", "end", "Finish, and see the score and mistakes"),
            _GO_ON,
            _bind("practise", "escape y pageup", "Leave practice", "leave"),
            *_GENERAL,
        ),
    ),
)
SCREENS = WATCH, RACE, PLAY, PRACTICE


def bindings_of(groups: Iterable[Group]) -> dict[str, Binding]:
    """By id, which is what a config file remaps."""
    return {binding.id or "": binding for _, bindings in groups for binding in bindings}


def flattened(groups: Iterable[Group]) -> list[BindingType]:
    return list(bindings_of(groups).values())


def key_labels(groups: Sequence[Group], remapped: Mapping[str, str]) -> dict[str, list[str]]:
    """The keys of each binding as they are to be shown. A remapped key is taken from others."""
    bindings = bindings_of(groups)
    chosen = {id: keys for id, keys in remapped.items() if id in bindings}
    taken = {_label(key) for keys in chosen.values() for key in keys.split(",")}
    return {
        id: [
            label
            for label in map(_label, chosen.get(id, binding.key).split(","))
            if label and (id in chosen or label not in taken)
        ]
        for id, binding in bindings.items()
    }


def _label(key: str) -> str:
    if key.startswith(_NO_KEY):
        return ""
    *modifiers, name = key.split("+") if len(key) > 1 else [key]
    shown = _ARROWS.get(name) or _SHOWN_AS.get(name, name if name.isalnum() else format_key(name))
    return "+".join([*modifiers, shown])
