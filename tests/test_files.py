from pathlib import Path

import pytest

from queens_tui.helpers.errors import QueensError, WouldReplaceError
from queens_tui.helpers.files import atomic_write, check_writable
from tests.support import posix_only


@pytest.fixture
def path(tmp_path):
    return tmp_path / "board.txt"


def test_a_read_only_file_stays_even_when_forced(path):
    path.write_text("mine")
    path.chmod(0o444)
    with pytest.raises(QueensError, match="read-only"):
        check_writable(path, replace=True)
    with pytest.raises(QueensError, match="read-only"), atomic_write(path, replace=True):
        pass
    assert path.read_text() == "mine"


def test_a_file_that_appears_during_the_work_stays(path):
    with pytest.raises(WouldReplaceError), atomic_write(path, replace=False) as stream:
        stream.write(b"ours")
        path.write_text("theirs")
    assert path.read_text() == "theirs"
    assert list(path.parent.iterdir()) == [path]


def test_checking_a_place_leaves_nothing_there(path):
    check_writable(path, replace=False)
    assert list(path.parent.iterdir()) == []


def test_a_folder_that_takes_no_file_is_refused_by_the_check(path, monkeypatch):
    def refuse(*_):  # Permissions would not stop root.
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(QueensError, match=r"cannot write .*board\.txt: permission denied"):
        check_writable(path, replace=False)


@posix_only
def test_a_link_that_leads_nowhere_writable_is_refused_by_the_check(path):
    for target in (path.parent / "missing" / "file", path):
        path.symlink_to(target)
        with pytest.raises(QueensError, match="cannot write"):
            check_writable(path, replace=True)
        path.unlink()


def test_a_file_that_is_briefly_open_elsewhere_is_waited_for(path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def replace_in_the_end(temporary, target):
        if refusals:
            raise refusals.pop()
        return replace(temporary, target)

    monkeypatch.setattr(Path, "replace", replace_in_the_end)
    with atomic_write(path, replace=True) as stream:
        stream.write(b"ours")
    assert (path.read_text(), refusals) == ("ours", [])
