import pytest

from queens_tui.compute.kernels.cache import cached

CODE = bytes(range(200))
DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "another constant": lambda data: data.replace(b"\x78\x79\x7a", b"\x78\x78\x7a"),
}


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))


def is_kept(origin=b"these sources"):
    made = []
    assert cached("kernel", origin, lambda: made.append(1) or CODE) == CODE
    return not made


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_rebuilt(tmp_path, damage):
    assert not is_kept()
    (file,) = tmp_path.rglob("*.kernel")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [is_kept(), is_kept()] == [False, True]


def test_code_for_another_processor_or_release_is_never_loaded(tmp_path):
    is_kept(b"other sources")
    (other,) = tmp_path.rglob("*.kernel")
    assert not is_kept()
    (ours,) = set(tmp_path.rglob("*.kernel")) - {other}
    ours.write_bytes(other.read_bytes())
    assert not is_kept()


def test_a_folder_that_cannot_be_made_only_costs_the_cache(tmp_path):
    (tmp_path / "cache").write_text("in the way")
    assert [is_kept(), is_kept()] == [False, False]
