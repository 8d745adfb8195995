"""A screen that is ended from outside while it is saving."""

import os
import signal

import pytest

pytest.importorskip("termios")


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "a closed terminal"])
def test_an_export_that_is_cut_short_leaves_no_draft(ending, tmp_path, monkeypatch):
    from tests.test_terminal import Terminal

    (tmp_path / "sitecustomize.py").write_text(
        "import os, time\nos.fsync = lambda _: time.sleep(2)"
    )
    (folder := tmp_path / "exports").mkdir()
    monkeypatch.chdir(folder)
    screen = Terminal("4", "--speed", "max", PYTHONPATH=str(tmp_path))
    try:
        screen.sees("solved")
        screen.press("eboard.list\r")
        while not any(folder.iterdir()):
            assert screen.process.poll() is None
            screen.read()
        if ending.startswith("SIG"):
            screen.process.send_signal(getattr(signal, ending))
            while screen.process.poll() is None:
                screen.read()
        else:
            os.close(screen.fd)
        assert screen.process.wait(timeout=60) != 0
        assert list(folder.glob(".queens-*")) == []
    finally:
        screen.process.kill()
        screen.process.wait()
