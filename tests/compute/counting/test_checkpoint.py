import json
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from queens_tui.compute.counting import checkpoint, count_solutions
from queens_tui.compute.counting.checkpoint import Subtotal
from queens_tui.helpers import files
from queens_tui.helpers.errors import QueensError

SAMPLE = Path(__file__).parents[2] / "data" / "checkpoint-v1.json"
"""A count of N = 15, stopped part of the way with some jobs finished out of turn."""


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path))


def resume(n, path):
    """The total, and the share of the work that the checkpoint already held."""
    shares = []
    count = count_solutions(n, checkpoint=path, progress=lambda done, of: shares.append(done / of))
    return count.solutions, shares[0]


def reached(path):
    # Windows cannot open a file at the moment that it is replaced.
    with suppress(FileNotFoundError, PermissionError):
        return json.loads(path.read_text())["reached"]
    return 0


def assert_refused(path, problem, n=15, **options):
    before = path.read_bytes()
    with pytest.raises(QueensError, match=problem):
        count_solutions(n, checkpoint=path, **options)
    assert path.read_bytes() == before


@given(st.lists(st.integers(0, 19)))
def test_a_tally_counts_each_job_once_in_any_order(jobs):
    subtotal = Subtotal()
    for job in jobs:
        subtotal = subtotal.including(job, 10**job)
    assert subtotal.solutions == sum(10**job for job in set(jobs))
    assert subtotal.done == len(set(jobs))
    assert list(subtotal.remaining(20)) == sorted(set(range(20)) - set(jobs))


def test_a_file_of_version_1_resumes_and_then_holds_the_answer(path):
    total, share = resume(15, path)
    assert total == 2_279_184
    assert 0 < share < 1
    assert resume(15, path) == (2_279_184, 1)


@pytest.mark.parametrize(("n", "total"), [(9, 352), (14, 365_596)])
def test_an_interrupted_count_keeps_what_it_has_done(n, total, tmp_path):
    def interrupt(done, of):
        if done > of / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        count_solutions(n, checkpoint=tmp_path / "count", progress=interrupt)
    counted, share = resume(n, tmp_path / "count")
    assert counted == total
    assert 0.5 < share < 1


def test_a_count_killed_again_and_again_resumes_to_the_same_total(tmp_path):
    path = tmp_path / "count"
    saving_constantly = (
        "import sys\n"
        "from queens_tui.compute.counting import checkpoint, count_solutions\n"
        "checkpoint.SAVE_SECONDS = 0\n"
        "hang = lambda done, of: done > int(sys.argv[2]) + 5 and sys.stdin.read()\n"
        "count_solutions(16, checkpoint=sys.argv[1], progress=hang)\n"
    )
    for goal in (10, 30):
        command = [sys.executable, "-c", saving_constantly, path, str(goal)]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as child:
            while reached(path) < goal:
                assert child.poll() is None
                time.sleep(0.01)
            child.kill()
    total, share = resume(16, path)
    assert total == 14_772_512
    assert 0 < share < 1


def test_another_count_is_refused(path):
    assert_refused(path, "another count, of N = 15", n=16)
    assert_refused(path, "another count, with other pins", pins=[3] + [-1] * 14)


def test_another_version_is_refused(path, monkeypatch):
    monkeypatch.setattr(checkpoint, "DIVISION", 2)
    assert_refused(path, "divides the work differently")
    path.write_text(path.read_text().replace('"version": 1', '"version": 2'))
    assert_refused(path, "has format version 2")


def test_any_changed_byte_or_lost_ending_is_refused(path):
    whole = path.read_bytes().rstrip()
    for place, byte in enumerate(whole):
        for damaged in whole[:place], whole[:place] + bytes([byte ^ 1]) + whole[place + 1 :]:
            path.write_bytes(damaged)
            assert_refused(path, "damaged|format version")


@pytest.mark.parametrize("content", [b"[1, 3, 0, 2]", b"null", b"{}", b"\xff\xfe\x00", b"[" * 9999])
def test_other_files_are_refused(content, path):
    path.write_bytes(content)
    assert_refused(path, "is no checkpoint")


def test_a_place_that_cannot_hold_a_checkpoint_is_refused_before_the_work(tmp_path):
    with pytest.raises(QueensError, match="not a regular file"):
        count_solutions(27, checkpoint=tmp_path)
    with pytest.raises(QueensError, match="there is no folder"):
        count_solutions(27, checkpoint=tmp_path / "missing" / "count")


def test_a_read_only_checkpoint_is_refused_unless_it_is_finished(path, tmp_path):
    path.chmod(0o444)
    assert_refused(path, "read-only")
    count_solutions(8, checkpoint=tmp_path / "8")
    (tmp_path / "8").chmod(0o444)
    assert resume(8, tmp_path / "8") == (92, 1)


@pytest.fixture
def hold(monkeypatch):
    """Keeps a file open, as a virus scanner may. Only Windows minds, so elsewhere it is mocked."""
    monkeypatch.setattr(checkpoint, "SAVE_SECONDS", 0)
    monkeypatch.setattr(files, "RETRY_SECONDS", 0.01)
    held, replace = [], Path.replace

    def replace_unless_held(draft, target):
        if any(not stream.closed for stream in held):
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", replace_unless_held)
    yield lambda path: held.append(path.open("rb")) or held[-1]
    for stream in held:
        stream.close()


@pytest.mark.parametrize(("released_at", "share_saved", "warnings"), [(4, 1, 1), (None, 0, 2)])
def test_a_checkpoint_that_is_open_elsewhere_does_not_end_the_count(
    hold, tmp_path, caplog, released_at, share_saved, warnings
):
    path, held = tmp_path / "count", []

    def meddle(done, of):
        if done == 0:
            held.append(hold(path))
        elif done == released_at:
            held[0].close()

    assert count_solutions(9, checkpoint=path, progress=meddle).solutions == 352
    assert caplog.text.count("open in another program") == warnings
    held[0].close()
    assert resume(9, path) == (352, share_saved)
    assert list(tmp_path.iterdir()) == [path]


def test_an_interrupted_count_that_cannot_be_saved_says_so(hold, tmp_path):
    def interrupt(done, of):
        hold(tmp_path / "count")
        if done:
            raise KeyboardInterrupt

    with pytest.raises(QueensError, match="cannot write"):
        count_solutions(9, checkpoint=tmp_path / "count", progress=interrupt)
