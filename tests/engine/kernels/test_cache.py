import errno

import numba
import pytest
from numba.core.caching import IndexDataCacheFile

from queens_tui.engine.kernels.compiler import kernel

DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "another constant": lambda data: data.replace(b"\x78\x56\x34\x12", b"\x79\x56\x34\x12"),
}


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))


def run_afresh():
    """Whether the kernel came from the cache."""

    def constant():
        return 0x12345678

    compiled = kernel(constant)
    assert compiled() == 0x12345678
    return bool(compiled.stats.cache_hits)


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [*(("nbc", name) for name in DAMAGE), *(("nbi", name) for name in list(DAMAGE)[:3])],
)
def test_a_damaged_cache_is_rebuilt(tmp_path, suffix, damage):
    assert not run_afresh()
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [run_afresh(), run_afresh()] == [False, True]


def test_a_full_disk_only_costs_the_cache(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", full)
    assert [run_afresh(), run_afresh()] == [False, False]
