"""Checking the keys that a config file gives to commands."""

from difflib import get_close_matches

from textual.keys import Keys, key_to_character

from queens_tui.helpers.errors import QueensError
from queens_tui.screens.keys import SCREENS, bindings_of

_TAKEN = ("ctrl+c", "ctrl+p", "ctrl+q")


def check_keys(remapped: dict[str, list[str]]) -> dict[str, str]:
    """Check a config file's keys, and give them as Textual takes them."""
    screens = [set(bindings_of(one)) for one in SCREENS]
    ids = sorted(set().union(*screens))
    keymap: dict[str, list[str]] = {}
    for id, keys in remapped.items():
        if id not in ids:
            guess = "".join(f"; did you mean {near}?" for near in get_close_matches(id, ids, 1))
            raise QueensError(
                f"keys.{id} is not a binding id{guess or '; the help (?) lists them'}"
            )
        keymap[id] = [_checked(id, key) for key in keys]
        for other, held in keymap.items():
            together = other != id and any({id, other} <= screen for screen in screens)
            if together and (shared := set(held) & set(keymap[id])):
                raise QueensError(f"keys.{other} and keys.{id} both want {shared.pop()!r}")
    return {id: ",".join(keys) for id, keys in keymap.items()}


def _checked(id: str, key: str) -> str:
    """Textual lets a key that it does not know fail silently."""
    name = {",": "comma", " ": "space", "esc": "escape"}.get(key, key)
    name = name if len(name) == 1 else name.lower()
    if name.startswith("shift+") and len(name) == 7:
        name = name[-1].upper()
    plain = name.removeprefix("alt+")
    known = len(plain) == 1 or plain in {key.value for key in Keys}
    if name in _TAKEN or not (known or ("+" not in name and key_to_character(name))):
        problem = (
            "is reserved" if name in _TAKEN else 'is not a key; try one such as "p" or "ctrl+e"'
        )
        raise QueensError(f"keys.{id}: {key!r} {problem}")
    return name
