import shutil

import pytest

from queens_tui.helpers.errors import QueensError
from queens_tui.learn.progress import lessons_done, mark_done
from tests.support import DATA


def test_version_1_is_read_and_is_what_is_written(tmp_path):
    path = tmp_path / "new" / "progress.json"
    assert lessons_done(path) == []
    for name in ("puzzle", "backtracking", "puzzle"):
        mark_done(path, name)
    assert path.read_bytes().strip() == (DATA / "progress-v1.json").read_bytes().strip()
    assert lessons_done(shutil.copy(DATA / "progress-v1.json", path)) == ["puzzle", "backtracking"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "delete it"),
        (b"[1]", "delete it"),
        (b"\xff", "delete it"),
        (b'{"version": 2}', "version 2"),
    ],
)
def test_a_file_that_is_not_understood_is_named_and_left_alone(tmp_path, content, cause):
    (path := tmp_path / "progress.json").write_bytes(content)
    with pytest.raises(QueensError, match=cause):
        mark_done(path, "puzzle")
    assert path.read_bytes() == content
