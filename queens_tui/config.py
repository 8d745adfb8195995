"""The optional TOML file of preferences: theme, glyphs, speed, convention and keys."""

import math
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct, ValidationError, convert

from queens_tui.engine.phrases import USUAL, By, Convention, Numbering
from queens_tui.helpers.encodings import decode_to_edit
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import atomic_write, reason
from queens_tui.helpers.text import listed, without_backticks

_SETTINGS = (
    "The settings are theme, glyphs, by and labels (each in quotes), speed, "
    "and a table of keys that starts with the line [keys]"
)
_LARGEST = 100_000
_AS_TYPED = str.maketrans({"\N{NO-BREAK SPACE}": " ", "“": '"', "”": '"'})
"""Undoes what copying from a web page or a word processor does."""


class Config(Struct, frozen=True):
    theme: str | None = None
    ascii: bool = False
    speed: float | None = None
    keys: dict[str, str] = {}
    """For a binding's id, its keys with commas between."""
    convention: Convention = USUAL


class _Settings(Struct, forbid_unknown_fields=True):
    """The file as it is written."""

    theme: str | None = None
    glyphs: str = "unicode"
    speed: float | str | None = None
    by: str = "rows"
    labels: int | str = 0
    keys: dict[str, object] = {}


def config_path() -> Path:
    if named := os.environ.get("QUEENS_TUI_CONFIG"):
        return Path(named)
    from platformdirs import user_config_path

    return user_config_path("queens-tui", appauthor=False) / "config.toml"


def progress_path() -> Path | None:
    """Beside the config. There is none if that is a device, such as /dev/null."""
    config = config_path()
    return None if config.is_char_device() else config.parent / "progress.json"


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
        given = convert(tomllib.loads(text), _Settings)
        by, labels = _one_of("by", given.by, By), _one_of("labels", given.labels, Numbering)
        return Config(
            theme=None if given.theme is None else check_theme(given.theme),
            ascii=_one_of("glyphs", given.glyphs, ("unicode", "ascii")) == "ascii",
            convention=Convention(By(by), Numbering(labels)),
            speed=None if given.speed is None else parse_speed(given.speed),
            keys=check_keys({name: _key_list(name, keys) for name, keys in given.keys.items()}),
        )
    except ValidationError as error:
        raise QueensError(f"{path}: {without_backticks(str(error))}. {_SETTINGS}") from None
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
        stream.write(document.as_string().encode(encoding, "surrogateescape"))


def _read(path: Path) -> tuple[str, str]:
    """The text, and the encoding in which to write it back."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except (FileNotFoundError, NotADirectoryError):
        data = b""
    except OSError as error:
        raise QueensError(f"cannot read {path}: {reason(error)}") from None
    if len(data) > _LARGEST:
        raise QueensError(f"{path} is larger than {_LARGEST:,} bytes")
    if decoded := decode_to_edit(data):
        return decoded
    raise QueensError(f"cannot read {path}: it is not a text file; save it as UTF-8")


def _one_of(name: str, value: object, choices: Iterable[str]) -> str:
    if (word := str(value).lower()) not in list(choices):
        raise QueensError(f"{name} must be {listed(choices)}, not {value!r}")
    return word


def _key_list(name: str, value: object) -> list[str]:
    keys: list[Any] = value if isinstance(value, list) else [value]
    if not keys or not all(isinstance(key, str) and key for key in keys):
        raise QueensError(f'keys.{name} must be a key in quotes, such as "p", or a list of them')
    return keys
