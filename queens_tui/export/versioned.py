"""The JSON documents that commands write. Each is one object that starts with its version."""

import json
from collections.abc import Mapping

VERSION = 1


def document(keys: Mapping[str, object]) -> str:
    return json.dumps({"version": VERSION, **keys})


def opening(keys: Mapping[str, object], last_key: str) -> bytes:
    """A document that is left open, for its last value to be streamed."""
    return f'{document(keys)[:-1]}, "{last_key}": '.encode()
