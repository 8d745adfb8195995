"""The installed command in a real pseudo-terminal, where Pilot cannot see."""

import json
import os
import re
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pyte
import pytest

from tests.compiled_programs import needs_c
from tests.sample_programs import HOMEWORK

termios = pytest.importorskip("termios")
LEAVES_ALTERNATE_SCREEN = b"\x1b[?1049l"


class Terminal:
    def __init__(self, *words, piped=None, **env):
        self.fd, self.other_end = os.openpty()
        termios.tcsetwinsize(self.fd, (24, 80))
        self.modes = termios.tcgetattr(self.other_end)
        self.screen, self.output = pyte.Screen(80, 24), b""
        self.stream = pyte.ByteStream(self.screen)
        self.process = subprocess.Popen(
            [Path(sys.executable).with_name("queens-tui"), *words],
            stdin=self.other_end if piped is None else piped,
            **dict.fromkeys(("stdout", "stderr"), self.other_end),
            env={**os.environ, "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24", **env},
            start_new_session=True,
            # Opening it makes it the new session's terminal, which /dev/tty then names.
            preexec_fn=None if piped is None else lambda: open(os.ttyname(1)).close(),  # noqa: PTH123
        )

    def read(self):
        if ready := select.select([self.fd], [], [], 0.05)[0]:
            self.output += (data := os.read(self.fd, 1 << 16))
            self.stream.feed(re.sub(rb"\x1b\[[<>=]\d*u", b"", data))
        return bool(ready)

    def sees(self, pattern):
        deadline = time.monotonic() + 60
        while not (match := re.search(pattern, text := "\n".join(self.screen.display))):
            assert time.monotonic() < deadline, text
            self.read()
        return match

    def press(self, keys):
        os.write(self.fd, keys.encode())

    def ends(self):
        deadline = time.monotonic() + 60
        while self.read() or self.process.poll() is None:
            assert time.monotonic() < deadline
        assert termios.tcgetattr(self.other_end) == self.modes
        assert LEAVES_ALTERNATE_SCREEN in self.output and b"Traceback" not in self.output
        return self.process.returncode


@pytest.fixture
def terminal():
    opened = []

    def start(*words, **env):
        opened.append(Terminal(*words, **env))
        return opened[-1]

    yield start
    for one in opened:
        one.process.kill()
        one.process.wait()


def test_keys_answer_at_full_speed(terminal):
    screen = terminal("30", "--speed", "max")
    screen.sees(r"step \d+,\d\d\d .*running")
    screen.press(" ")
    step = int(screen.sees(r"step ([\d,]+) .*paused")[1].replace(",", ""))
    screen.press("\x1b[D\x1b[D")
    screen.sees(f"step {step - 2:,} ")
    screen.press("\x1b[H")
    screen.sees("step 0 ")
    screen.press("4 ")
    screen.sees("min-conflicts.*solved")
    screen.press("q")
    assert screen.ends() == 0


def test_a_silent_wait_is_counted_and_erased(terminal, tmp_path):
    go = tmp_path / "go"
    waits = f"import os, select\nwhile not os.path.exists('{go}'): select.select([], [], [], .1)\n"
    (program := tmp_path / "slow.py").write_text(waits + HOMEWORK.read_text())
    screen = terminal("figure", "4", "-a", program)
    screen.sees(r"waiting for the program, \d+ s")
    go.touch()
    screen.sees("at step")
    assert "waiting" not in "".join(screen.screen.display)


def test_a_name_typed_in_one_burst_reaches_the_dialog(terminal, tmp_path):
    screen = terminal("4", "--speed", "max")
    screen.sees("solved")
    screen.press(f"e{tmp_path}/quick.list\r")
    screen.sees("Saved")
    assert (tmp_path / "quick.list").read_text() == "[1, 3, 0, 2]\n"


def test_quitting_leaves_the_board_in_the_scrollback(terminal):
    screen = terminal("4", "--speed", "max", NO_COLOR="1")
    screen.sees("solved")
    screen.press("\x03")
    assert screen.ends() == 0
    # Until it has ended, the output may stop in the middle of a number.
    colours = re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)", screen.output)
    assert colours and all(red == green == blue for red, green, blue in colours)
    assert b".Q..\r\n...Q\r\nQ...\r\n..Q." in screen.output.split(LEAVES_ALTERNATE_SCREEN)[-1]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_leaves_the_terminal_as_it_was(terminal, number):
    screen = terminal("30", "--speed", "max", "--ascii")
    screen.sees("running")
    screen.process.send_signal(number)
    assert screen.ends() == 128 + number
    assert screen.output.isascii()


@pytest.mark.parametrize(
    ("loop", "said"),
    [("while True: print('noise')", "busy at line 2"), ("sum(range(10**15))", "busy")],
)
def test_a_closed_terminal_leaves_no_process(terminal, tmp_path, loop, said):
    path = tmp_path / "spin.py"
    path.write_text(f"def solve(n, rng):\n    {loop}\n    yield")
    screen = terminal("-a", str(path))
    screen.sees(said)
    assert b"\nnoise" not in screen.output
    family = [parent := psutil.Process(screen.process.pid), *parent.children(recursive=True)]
    os.close(screen.fd)
    _, left = psutil.wait_procs(family, timeout=20)
    assert len(family) >= 2
    assert [one for one in left if one.status() != psutil.STATUS_ZOMBIE] == []


def test_flags_win_over_the_config(terminal, tmp_path):
    (tmp_path / "c.toml").write_text('speed = 7\nglyphs = "ascii"')
    config = {"QUEENS_TUI_CONFIG": str(tmp_path / "c.toml")}
    terminal("--paused", **config).sees("7 steps/s")
    screen = terminal("--paused", "--speed", "3", **config)
    screen.sees("3 steps/s")
    assert screen.output.isascii()


def test_an_encoding_without_our_glyphs_gets_ascii(terminal):
    screen = terminal("--step", "60", PYTHONIOENCODING="latin-1")
    screen.sees(r"\[Q\]")
    assert screen.output.isascii() and b"\\u" not in screen.output


@pytest.mark.parametrize(("term", "squares"), [("xterm-256color", 3), ("xterm", 3)])
def test_a_plainer_terminal_keeps_its_squares(terminal, term, squares):
    screen = terminal("--paused", TERM=term, COLORTERM="")
    screen.sees("quit")
    assert len({screen.screen.buffer[2][x].bg for x in range(43)}) == squares
    assert b"48;2;" not in screen.output


def test_ctrl_z_hands_the_terminal_back_until_the_process_is_continued(terminal):
    screen = terminal("--paused")
    screen.sees("quit")
    screen.press("\x1a")
    while psutil.Process(screen.process.pid).status() != psutil.STATUS_STOPPED:
        assert screen.read() or screen.process.poll() is None
    while screen.read():
        pass
    assert LEAVES_ALTERNATE_SCREEN in screen.output
    screen.process.send_signal(signal.SIGCONT)
    while b"\x1b[?1049h" not in screen.output.split(LEAVES_ALTERNATE_SCREEN)[-1]:
        assert screen.read() or screen.process.poll() is None
    screen.screen.reset()
    screen.stream.feed(screen.output.split(b"\x1b[?1049h")[-1])
    screen.sees("8 queens(?s:.*)quit")
    screen.press("\x1b[C")
    screen.sees("step 1 ")


def test_practice_saves_its_score_with_the_seed(terminal, tmp_path):
    screen = terminal("practice", "4", "--seed", "7", "-o", str(tmp_path / "score.json"))
    screen.sees("right 0")
    screen.press("\r\x1b[B\r")
    screen.sees("right 1.*wrong 1")
    screen.press("q")
    assert screen.ends() == 0
    saved = json.loads((tmp_path / "score.json").read_bytes())
    assert (saved["seed"], saved["kinds"]) == (7, {"attacked square": 1})


@pytest.mark.parametrize("hangs_up", [True, False])
def test_closing_the_terminal_saves_the_score(terminal, tmp_path, hangs_up):
    screen = terminal("practice", "4", "--seed", "7", "-o", str(tmp_path / "score.json"))
    screen.sees("Cursor: row 0, column 0, empty")
    screen.press("\r")
    screen.sees("right 1")
    os.close(screen.fd)
    if hangs_up:
        screen.process.send_signal(signal.SIGHUP)
    assert screen.process.wait(20) == 129
    assert json.loads((tmp_path / "score.json").read_bytes())["right"] == 1


def test_play_deals_a_puzzle_and_leaves_its_seed_behind(terminal):
    screen = terminal("play", "4", "--given", "1", "--seed", "1")
    screen.sees("seed 1 .*queens 1")
    screen.press("\x1b[B\r\x1b[B\x1b[C\x1b[C\x1b[C\r\x1b[B\x1b[D\x1b[D\r")
    screen.sees("attacks 0 .*solved")
    screen.press("q")
    assert screen.ends() == 0 and b"--given 1 --seed 1" in screen.output


def test_a_program_is_watched_by_naming_it(terminal):
    screen = terminal(str(HOMEWORK), "5", "--paused")
    screen.sees(r"homework.py.*N 5 ")
    screen.sees("Watching path")
    screen.press("q")
    assert screen.ends() == 0


@needs_c
def test_quitting_while_a_program_compiles_leaves_nothing_behind(terminal, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    screen = terminal(str(HOMEWORK.with_name("solution.cpp")), TMPDIR=str(temporary))
    screen.sees("N 8 ")
    deadline = time.monotonic() + 60
    while len(list(temporary.glob("*/prelude.h"))) < 2:  # The second build is for the verdicts.
        assert time.monotonic() < deadline
        screen.read()
    screen.press("q")
    assert screen.ends() == 0 and list(temporary.iterdir()) == []


def test_a_pipe_plays_while_it_is_written_and_the_keys_work(terminal):
    reader, writer = os.pipe()
    os.write(writer, b"[1, -1, -1, -1]\n[1, 3, -1, -1]\n")
    screen = terminal("replay", "-", "--speed", "max", piped=reader)
    screen.sees("step 2 ")
    screen.press("\x1b[D")
    screen.sees("step 1 .*paused")
    os.write(writer, b"[1, 3, 0, 2]\n")
    screen.press(" ")
    screen.sees("step 5 .*solved")
    screen.press("q")
    assert screen.ends() == 0
    os.close(writer)
