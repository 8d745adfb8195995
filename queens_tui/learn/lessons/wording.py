"""A stop's text as it is read in the terminal, and as it is read on a page."""

import re

_CHOICE = re.compile(r"\{\{([^{}|]*)\|([^{}|]*)\}\}")
"""`{{in the terminal|on a page}}`."""
_PRESS = re.compile(r"\b([Pp]ress) (space|m|enter|pagedown|pageup)\b")
_BUTTONS = {"space": "play", "m": "mistake", "enter": "next", "pagedown": "next", "pageup": "back"}


def for_terminal(text: str) -> str:
    return " ".join(_CHOICE.sub(r"\1", text).split())


def for_page(text: str) -> str:
    """A phone has no keys, so each key that has a button is called by that."""
    chosen = " ".join(_CHOICE.sub(r"\2", text).split())
    return _PRESS.sub(lambda found: f"{found[1]} the {_BUTTONS[found[2]]} button", chosen)
