"""The optional TOML file of habits: theme, glyphs, speed and keys."""

import codecs
import math
import os
from collections.abc import Callable, Collection
from pathlib import Path

from msgspec import Struct

from queens_tui.errors import QueensError
from queens_tui.files import atomic_write
from queens_tui.text import listed

_SETTINGS = ("theme", "glyphs", "speed", "keys")
_LARGEST = 100_000
_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_LE: "utf-16", codecs.BOM_BE: "utf-16"}
_AS_TYPED = str.maketrans({"\N{NO-BREAK SPACE}": " ", "“": '"', "”": '"'})
"""Undoes what copying from a web page or a word processor does."""


class Config(Struct, frozen=True):
    theme: str | None = None
    ascii: bool = False
    speed: float | None = None
    keys: dict[str, str] = {}
    """For a binding's id, its keys with commas between."""


def config_path() -> Path:
    if named := os.environ.get("QUEENS_TUI_CONFIG"):
        return Path(named)
    from platformdirs import user_config_path

    return user_config_path("queens-tui", appauthor=False) / "config.toml"


def parse_speed(value: object) -> float:
    text = str(value).strip().lower()
    try:
        speed = math.inf if text == "max" else float(text)
    except ValueError:
        speed = 0
    if not speed >= 0.01:
        raise QueensError(f"speed must be steps a second, from 0.01 up, or max, not {value!r}")
    return speed


def load_config(
    check_theme: Callable[[str], str], check_keys: Callable[[dict[str, list[str]]], dict[str, str]]
) -> Config:
    """The screen supplies the checks, since only it knows its themes and its keys."""
    path = config_path()
    text = _read(path)[0].replace("\r\n", "\n").replace("\r", "\n").translate(_AS_TYPED)
    if not text:
        return Config()
    import tomllib

    try:
        table = tomllib.loads(text)
        for name in table:
            _one_of(name, _SETTINGS, "a setting")
        glyphs = str(table.get("glyphs", "unicode")).lower()
        return Config(
            theme=check_theme(str(table["theme"])) if "theme" in table else None,
            ascii=_one_of(glyphs, ("unicode", "ascii"), "glyphs") == "ascii",
            speed=parse_speed(table["speed"]) if "speed" in table else None,
            keys=check_keys(_key_lists(table.get("keys", {}))),
        )
    except (tomllib.TOMLDecodeError, QueensError, RecursionError) as error:
        raise QueensError(f"{path}: {error}") from None


def remember_theme(theme: str) -> None:
    """Set the theme in the file, leaving the rest of it, comments included, as it is."""
    import tomlkit

    path = config_path()
    text, encoding = _read(path)
    try:
        document = tomlkit.parse(text)
        document["theme"] = theme
        path.parent.mkdir(parents=True, exist_ok=True)
    except (OSError, tomlkit.exceptions.TOMLKitError) as error:
        raise QueensError(f"cannot update {path}: {error}") from None
    with atomic_write(path, replace=True) as stream:
        stream.write(document.as_string().encode(encoding))


def _read(path: Path) -> tuple[str, str]:
    """The text, and the encoding in which to write it back."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except (FileNotFoundError, NotADirectoryError):
        data = b""
    except OSError as error:
        raise QueensError(f"cannot read {path}: {(error.strerror or '').lower()}") from None
    if len(data) > _LARGEST:
        raise QueensError(f"{path} is larger than {_LARGEST:,} bytes")
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "utf-8")
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        # Settings are all ASCII, so an older encoding can only be in the comments.
        return data.decode("latin-1"), "latin-1"


def _one_of(value: str, choices: Collection[str], what: str) -> str:
    if value not in choices:
        raise QueensError(f"{what} must be {listed(choices)}, not {value!r}")
    return value


def _key_lists(table: object) -> dict[str, list[str]]:
    if not isinstance(table, dict):
        raise QueensError("keys must be a table, begun with a line [keys]")
    lists = {}
    for name, value in table.items():
        keys = value if isinstance(value, list) else [value]
        if not keys or not all(isinstance(key, str) and key for key in keys):
            raise QueensError(
                f'keys.{name} must be a key in quotes, such as "p", or a list of them'
            )
        lists[name] = keys
    return lists
