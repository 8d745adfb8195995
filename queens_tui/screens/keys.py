"""Every key. The bindings, the key bar, the command palette and the help all follow from here."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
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
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


class Command(Struct, frozen=True):
    id: str
    keys: tuple[str, ...]
    action: str
    title: str


Group = tuple[str, Sequence[Command]]


def _command(id: str, keys: str, title: str, action: str = "") -> Command:
    return Command(id, tuple(keys.split()), action or id.replace("-", "_"), title)


def _session(id: str, keys: str, title: str, method: str, *arguments: object) -> Command:
    """A key that calls a method of the screen's session."""
    return _command(id, keys, title, f"do({method!r}, {arguments!r})")


_PLAYING = (
    _session("play", "space", "Play or pause", "play"),
    _session("step", "right", "Step on", "step", 1),
    _session("back", "left", "Step back", "step", -1),
    _session("start", "home", "Go to step 0", "go_to", 0),
    _session("end", "end", "Run to the end", "run_to_end"),
    _session("faster", "+ = add", "Faster", "change_speed", 1),
    _session("slower", "- subtract", "Slower", "change_speed", -1),
)
_RESTARTING = (
    _session("restart", "r", "Restart with the same seed", "restart"),
    _session("reseed", "R", "Restart with a new seed", "restart", True),
    _session("larger", "up", "Larger board: N + 1", "resize", 1),
    _session("smaller", "down", "Smaller board: N - 1", "resize", -1),
)
_ZOOMING = (
    _command("overlay", "v", "Next board overlay"),
    _session("zoom-in", "z", "Zoom in", "zoom", True),
    _session("zoom-out", "Z", "Zoom out", "zoom", False),
)
_SIZE = _command("size", "n", "Type a board size N")
_EXPORT = _command("export", "e", "Export or copy")
_GENERAL = (
    _command("theme", "d", "Dark or light theme", "app.flip_theme"),
    _command("help", "?", "Help"),
    _command("quit", "q", "Quit", "app.quit"),
)
_DIRECTIONS = (("left", 0, -1), ("down", 1, 0), ("up", -1, 0), ("right", 0, 1))
_CURSOR = tuple(
    _command(f"cursor-{way}", way, f"Move {way}", f"select({y}, {x})") for way, y, x in _DIRECTIONS
)

WATCH: Sequence[Group] = (
    (
        "Play",
        (
            *_PLAYING,
            _session("next", "]", "Next dead end, restart or solution", "to_milestone", 1),
            _session("previous", "[", "Previous dead end, restart or solution", "to_milestone", -1),
            _command("go", "g", "Go to a step"),
            _command("page-on", "pagedown", "A lesson's next stop, or a step on", "turn_page(1)"),
            _command("page-back", "pageup", "The stop before, or a step back", "turn_page(-1)"),
            _session("skip", "x", "Skip refusals, or show them", "toggle_skipping"),
        ),
    ),
    (
        "Change the run",
        (
            *(
                _session(
                    name, str(key % 10) if key <= 10 else "", f"Run {name}", "use_algorithm", name
                )
                for key, name in enumerate(ALGORITHMS, 1)
            ),
            _command("algorithms", "a", "List of algorithms"),
            *_RESTARTING,
            _SIZE,
            _command("settings", "s", "Settings"),
            _command("presets", "p", "Lessons", "lessons"),
            _command("practise", "y", "Practise: you are the algorithm"),
        ),
    ),
    (
        "Look",
        (
            _command("panel", "t", "Next panel"),
            _command("choose", "tab", "Choose in the panel"),
            *_ZOOMING,
            _session("follow", "f", "Follow the action when zoomed", "toggle_following"),
            *(
                _session(
                    f"select-{way}", key, f"Why not here? Select {way}", "move_selection", y, x
                )
                for key, (way, y, x) in zip("hjkl", _DIRECTIONS, strict=True)
            ),
            *(
                _session(f"pan-{way}", f"{key} shift+{way}", f"Pan {way}", "pan", y, x)
                for key, (way, y, x) in zip("HJKL", _DIRECTIONS, strict=True)
            ),
            _session("deselect", "escape", "Clear the selection", "clear_selection"),
        ),
    ),
    (
        "Your own program",
        (
            _session("line-on", ".", "One line on", "step_line", 1),
            _session("line-back", "comma", "One line back", "step_line", -1),
            _session("mistake", "m", "Go to its first mistake", "to_mistake"),
            _command("which-board", "B", "Pick which variable is the board"),
        ),
    ),
    (
        "More",
        (
            _EXPORT,
            _command("open", "o", "Open a board, trace or program"),
            _command("edit", "b", "Edit the board"),
            _command("race", "w", "Race algorithms"),
            _command("count", "c", "Count the solutions, or stop counting"),
            *_GENERAL,
        ),
    ),
)
RACE: Sequence[Group] = (
    ("Play", _PLAYING),
    ("Change the race", (*_RESTARTING, _SIZE, _command("algorithms", "a", "List of algorithms"))),
    ("More", (_command("leave", "escape", "Leave the race"), *_GENERAL)),
)
EDITOR: Sequence[Group] = (
    (
        "Edit",
        (
            *_CURSOR,
            _command("queen", "space", "Place or remove a queen"),
            _command("undo", "u ctrl+z", "Undo"),
            _command("redo", "U ctrl+y", "Redo"),
            _command("clear", "c", "Clear the board"),
            _command("hint", "h", "Hint"),
            _SIZE,
        ),
    ),
    (
        "Search from here",
        (
            _command("search", "enter", "Improve it if full, else complete it"),
            _command("search-from", "f", "Start local search on this board"),
            _command("search-pinned", "p", "Pin these queens, and complete"),
        ),
    ),
    ("More", (*_ZOOMING, _EXPORT, _command("leave", "escape", "Leave the editor"), *_GENERAL)),
)
PRACTICE: Sequence[Group] = (
    (
        "Answer",
        (
            *_CURSOR,
            _command("answer", "enter space", "Answer with this square"),
            _command("stuck", "s", "Say that it is stuck", "say('stuck')"),
            _command("accept", "a", "Accept the move", "say('accept')"),
            _command("refuse", "r", "Refuse the move", "say('refuse')"),
            _command("hint", "h", "Hint"),
            _command("show", "g", "Give up on this one, and be shown"),
        ),
    ),
    (
        "More",
        (
            _command("finish", "end", "Finish, and see the score and mistakes"),
            _command("practise", "y escape pagedown pageup", "Leave practice"),
            *_GENERAL,
        ),
    ),
)


def commands_of(groups: Iterable[Group]) -> list[Command]:
    return [command for _, commands in groups for command in commands]


def bindings_of(groups: Iterable[Group]) -> list[BindingType]:
    """With priority a key acts at once, so that the keys after it reach a dialog that it opens."""
    return [
        Binding(",".join(command.keys), command.action, id=command.id, priority=True)
        for command in commands_of(groups)
        if command.keys
    ]


def key_labels(groups: Sequence[Group], remapped: Mapping[str, str]) -> dict[str, list[str]]:
    """The keys of each command as they are to be shown. A remapped key is taken from others."""
    commands = commands_of(groups)
    chosen = {one.id: remapped[one.id].split(",") for one in commands if one.id in remapped}
    taken = {_label(key) for keys in chosen.values() for key in keys}
    return {
        command.id: [
            label
            for label in map(_label, chosen.get(command.id, command.keys))
            if label and (command.id in chosen or label not in taken)
        ]
        for command in commands
    }


def _label(key: str) -> str:
    *modifiers, name = key.split("+") if len(key) > 1 else [key]
    shown = _ARROWS.get(name) or _SHOWN_AS.get(name, name if name.isalnum() else format_key(name))
    return "+".join([*modifiers, shown])
