"""Every key. The bindings, the key bar, the command palette and the help all follow from here."""

from collections.abc import Iterable, Mapping, Sequence

from textual.binding import Binding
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
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


Group = tuple[str, Sequence[Binding]]
"""A heading of the help, and its bindings."""


def _bind(id: str, keys: str, description: str, action: str = "") -> Binding:
    """With priority a key acts at once, so that the keys after it reach a dialog that it opens."""
    action = action or id.replace("-", "_")
    return Binding(",".join(keys.split()), action, description, id=id, priority=True)


_PLAYING = (
    _bind("play", "space", "Play or pause"),
    _bind("step", "right", "Step on", "step(1)"),
    _bind("back", "left", "Step back", "step(-1)"),
    _bind("start", "home", "Go to step 0", "go_to(0)"),
    _bind("end", "end", "Run to the end", "run_to_end"),
    _bind("faster", "+ = add", "Faster", "change_speed(1)"),
    _bind("slower", "- subtract", "Slower", "change_speed(-1)"),
)
_RESTARTING = (
    _bind("restart", "r", "Restart with the same seed"),
    _bind("reseed", "R", "Restart with a new seed", "restart(True)"),
    _bind("larger", "up", "Larger board: N + 1", "resize(1)"),
    _bind("smaller", "down", "Smaller board: N - 1", "resize(-1)"),
)
_ZOOMING = (
    _bind("overlay", "v", "Next board overlay"),
    _bind("zoom-in", "z", "Zoom in", "zoom(True)"),
    _bind("zoom-out", "Z", "Zoom out", "zoom(False)"),
)
_SIZE = _bind("size", "n", "Type a board size N")
_EXPORT = _bind("export", "e", "Export or copy")
_GENERAL = (
    _bind("theme", "d", "Dark or light theme", "app.flip_theme"),
    _bind("help", "?", "Help"),
    _bind("quit", "q", "Quit", "app.quit"),
)
_DIRECTIONS = (("left", 0, -1), ("down", 1, 0), ("up", -1, 0), ("right", 0, 1))
_CURSOR = tuple(
    _bind(f"cursor-{way}", way, f"Move {way}", f"select({y}, {x})") for way, y, x in _DIRECTIONS
)

WATCH: Sequence[Group] = (
    (
        "Play",
        (
            *_PLAYING,
            _bind("next", "]", "Next dead end, restart or solution", "to_milestone(1)"),
            _bind("previous", "[", "Previous dead end, restart or solution", "to_milestone(-1)"),
            _bind("go", "g", "Go to a step"),
            _bind("page-on", "pagedown", "A lesson's next stop, or a step on", "turn_page(1)"),
            _bind("page-back", "pageup", "The stop before, or a step back", "turn_page(-1)"),
            _bind("skip", "x", "Skip refusals, or show them", "toggle_skipping"),
        ),
    ),
    (
        "Change the run",
        (
            *(
                _bind(name, key, f"Run {name}", f"use_algorithm({name!r})")
                for key, name in zip("1234567890", ALGORITHMS, strict=False)
            ),
            _bind("algorithms", "a", "List of algorithms"),
            *_RESTARTING,
            _SIZE,
            _bind("settings", "s", "Settings"),
            _bind("presets", "p", "Lessons", "lessons"),
            _bind("practise", "y", "Practise: you are the algorithm"),
        ),
    ),
    (
        "Look",
        (
            _bind("panel", "t", "Next panel"),
            _bind("choose", "tab", "Choose in the panel"),
            *_ZOOMING,
            _bind("follow", "f", "Follow the action when zoomed", "toggle_following"),
            *(
                _bind(f"select-{way}", key, f"Why not here? Select {way}", f"select({y}, {x})")
                for key, (way, y, x) in zip("hjkl", _DIRECTIONS, strict=True)
            ),
            *(
                _bind(f"pan-{way}", f"{key} shift+{way}", f"Pan {way}", f"pan({y}, {x})")
                for key, (way, y, x) in zip("HJKL", _DIRECTIONS, strict=True)
            ),
            _bind("deselect", "escape", "Clear the selection", "clear_selection"),
        ),
    ),
    (
        "Your own program",
        (
            _bind("line-on", ".", "One line on", "step_line(1)"),
            _bind("line-back", "comma", "One line back", "step_line(-1)"),
            _bind("mistake", "m", "Go to its first mistake", "to_mistake"),
            _bind("which-board", "B", "Pick which variable is the board"),
        ),
    ),
    (
        "More",
        (
            _EXPORT,
            _bind("open", "o", "Open a board, trace or program"),
            _bind("edit", "b", "Edit the board"),
            _bind("race", "w", "Race algorithms"),
            _bind("count", "c", "Count the solutions, or stop counting"),
            *_GENERAL,
        ),
    ),
)
RACE: Sequence[Group] = (
    ("Play", _PLAYING),
    ("Change the race", (*_RESTARTING, _SIZE, _bind("algorithms", "a", "List of algorithms"))),
    ("More", (_bind("leave", "escape", "Leave the race"), *_GENERAL)),
)
EDITOR: Sequence[Group] = (
    (
        "Edit",
        (
            *_CURSOR,
            _bind("queen", "space", "Place or remove a queen"),
            _bind("undo", "u ctrl+z", "Undo"),
            _bind("redo", "U ctrl+y", "Redo"),
            _bind("clear", "c", "Clear the board"),
            _bind("hint", "h", "Hint"),
            _SIZE,
        ),
    ),
    (
        "Search from here",
        (
            _bind("search", "enter", "Improve it if full, else complete it"),
            _bind("search-from", "f", "Start local search on this board"),
            _bind("search-pinned", "p", "Pin these queens, and complete"),
        ),
    ),
    ("More", (*_ZOOMING, _EXPORT, _bind("leave", "escape", "Leave the editor"), *_GENERAL)),
)
PRACTICE: Sequence[Group] = (
    (
        "Answer",
        (
            *_CURSOR,
            _bind("answer", "enter space", "Answer with this square"),
            _bind("stuck", "s", "Say that it is stuck", "say('stuck')"),
            _bind("accept", "a", "Accept the move", "say('accept')"),
            _bind("refuse", "r", "Refuse the move", "say('refuse')"),
            _bind("hint", "h", "Hint"),
            _bind("show", "g", "Give up on this one, and be shown"),
        ),
    ),
    (
        "More",
        (
            _bind("finish", "end", "Finish, and see the score and mistakes"),
            _bind("practise", "y escape pagedown pageup", "Leave practice"),
            *_GENERAL,
        ),
    ),
)


def bindings_of(groups: Iterable[Group]) -> dict[str, Binding]:
    """By id, which is what a config file remaps."""
    return {binding.id or "": binding for _, bindings in groups for binding in bindings}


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
    *modifiers, name = key.split("+") if len(key) > 1 else [key]
    shown = _ARROWS.get(name) or _SHOWN_AS.get(name, name if name.isalnum() else format_key(name))
    return "+".join([*modifiers, shown])
