"""Machine code on disk, kept so that no state of its files can end or falsify a job."""

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import atomic_write

_DIGEST = sha256().digest_size


def cached(name: str, key: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` gave before for this `key`, which stands for all that it depends on."""
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("queens-tui", False))
    path = folder / f"{name}-{sha256(key).hexdigest()[:16]}.kernel"
    with suppress(OSError):
        kept = path.read_bytes()
        # A changed byte would load well, and then crash or miscount.
        if kept[:_DIGEST] == sha256(key + kept[_DIGEST:]).digest():
            return kept[_DIGEST:]
    code = make()
    with suppress(OSError, QueensError):
        folder.mkdir(parents=True, exist_ok=True)
        with atomic_write(path, replace=True, retry=False) as stream:
            stream.write(sha256(key + code).digest() + code)
    return code
