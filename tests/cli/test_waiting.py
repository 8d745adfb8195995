"""The seconds that are shown while a command has nothing else to say."""

import pytest

from queens_tui.cli import waiting


@pytest.fixture
def terminal(monkeypatch):
    class Terminal:
        now, shown = 0, b""

        def write(self, data):
            self.shown += data

        def print(self, data):
            with self.line.making_way(data):
                self.write(data)

        def after(self, seconds, busy=True):
            self.now, self.shown = self.now + seconds, b""
            self.line.tick(busy)
            return self.shown

    terminal = Terminal()
    monkeypatch.setattr(waiting, "monotonic", lambda: terminal.now)
    monkeypatch.setattr(waiting, "_TICK", 1000)
    terminal.line = waiting.WaitingLine()
    with terminal.line.shown_by(terminal.write):
        yield terminal


def test_it_counts_a_silence_and_is_erased_before_a_result(terminal):
    assert terminal.after(1) == b""
    assert terminal.after(2) == b"\rworking, 3 s"
    terminal.print(b"92\n")
    assert terminal.shown == b"\rworking, 3 s\r            \r92\n"
    assert terminal.after(1) == b""
    assert terminal.after(1) == b"\rworking, 2 s"


def test_it_leaves_a_prompt_alone_and_covers_a_count_of_steps(terminal):
    terminal.print(b"Run them? ")
    assert terminal.after(5) == b""
    terminal.print(b"\n\rstep 1,000, 8 placed")
    assert terminal.after(5) == b"\rworking, 5 s        "


def test_only_a_program_is_waited_for(terminal):
    assert terminal.after(5, busy=False) == b""
    with terminal.line.for_program(True):
        assert terminal.after(1, busy=False) == b"\rwaiting for the program, 6 s"


def test_it_gives_the_terminal_to_a_screen(terminal):
    terminal.after(2)
    terminal.line.stop()
    assert terminal.shown.endswith(b" \r") and terminal.after(5) == b""


def test_it_is_erased_once_the_command_only_waits_for_its_reader(terminal, monkeypatch):
    monkeypatch.setattr(waiting, "_TICK", 0.25)
    assert terminal.after(2) == b"\rworking, 2 s"
    assert terminal.after(1, busy=False) == b"\r            \r"
    assert terminal.after(1, busy=False) == b""
