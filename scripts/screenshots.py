"""Make the pictures in docs/images, by photographing the app in a real terminal.

It needs Xvfb, sakura (which draws as GNOME Terminal does), tmux and the DejaVu fonts.
"""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageGrab

from queens_tui.cli import main

IMAGES = Path(__file__).parent.parent / "docs" / "images"
FRAME_SECONDS = 0.08
# Each run, with keys to press and the seconds to film after them.
TOUR = (
    ("-a backtracking --speed 4 --paused", [("Space", 7), ("+ + + +", 3), ("End", 2)]),
    (
        "-a hill-climbing:sideways=0,restarts=0 --seed 5 --paused",
        [("Space", 4.5), ("l", 3), ("A 3", 1.5), ("> l + + + +", 4), ("End", 2.5)],
    ),
)


class Terminal:
    def __init__(self, socket: Path, display: str) -> None:
        self._socket, self._display = socket, display
        self._box: tuple[int, int, int, int] | None = None

    @property
    def command(self) -> list[str]:
        return ["tmux", "-u", "-S", str(self._socket)]

    def tmux(self, *words: str) -> None:
        subprocess.run([*self.command, *words], check=True)

    def press(self, keys: str) -> None:
        for key in keys.split():
            self.tmux("send-keys", key)
            time.sleep(0.1)

    def photograph(self) -> Image.Image:
        screen = ImageGrab.grab(self._box, xdisplay=self._display)
        if self._box:
            return screen
        self._box = screen.getbbox()
        return screen.crop(self._box)


@contextmanager
def running(arguments: str, columns: int, rows: int) -> Iterator[Terminal]:
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1300x800x24"]
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as screen,
    ):
        assert screen.stdout
        display = f":{screen.stdout.readline().strip()}"
        terminal = Terminal(Path(folder) / "tmux", display)
        settings = f"COLORTERM=truecolor QUEENS_TUI_CONFIG={shlex.quote(folder)}/config.toml"
        app = f"{settings} {shlex.quote(sys.executable)} -m queens_tui {arguments}"
        size = "-c", str(columns), "-r", str(rows)
        try:
            terminal.tmux("new-session", "-d", "-x", str(columns), "-y", str(rows), app)
            terminal.tmux(
                "set", "-g", "status", "off", ";", "set", "-g", "terminal-features", "*:RGB"
            )
            attach = shlex.join([*terminal.command, "attach"])
            window = ["sakura", *size, "-f", "DejaVu Sans Mono 10", "-x", attach]
            environment = os.environ | {"DISPLAY": display, "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}
            subprocess.Popen(window, env=environment, stderr=subprocess.DEVNULL)
            time.sleep(4)
            yield terminal
        finally:
            screen.terminate()
            terminal.tmux("kill-server")


def film() -> None:
    frames = []
    for arguments, script in TOUR:
        with running(arguments, 120, 35) as terminal:
            for keys, seconds in script:
                terminal.press(keys)
                started = time.monotonic()
                for count in range(1, round(seconds / FRAME_SECONDS)):
                    frames.append(terminal.photograph())
                    time.sleep(max(0, started + count * FRAME_SECONDS - time.monotonic()))
    # With one palette for all, a frame stores only what has changed.
    samples = frames[:: len(frames) // 12]
    sheet = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * sample.height))
    palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    duration = round(1000 * FRAME_SECONDS)
    first.save(IMAGES / "screen.gif", save_all=True, append_images=rest, duration=duration, loop=0)


def photograph(name: str, arguments: str, keys: str = "", size: tuple[int, int] = (80, 24)) -> None:
    with running(arguments, *size) as terminal:
        terminal.press(keys)
        time.sleep(1)
        terminal.photograph().save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    film()
    photograph("textbook-17", "--lesson textbook-17 --theme light")
    photograph("tree-4", "--lesson tree-4", "End")
    photograph("play", "play 6", "Right Enter Down Right Right Enter Down Down Down Enter Left")
    stuck = "-a annealing --seed 1 --from 7,2,6,3,1,4,0,5 --panel landscape --paused"
    photograph("landscape", stuck, size=(100, 28))
    words = ["record", "-a", "hill-climbing", "--seed", "5", "--overlay", "scores", "--force"]
    main([*words, "-o", str(IMAGES / "hill-climbing.gif")])
    words = ["compare", "-a", "hill-climbing:sideways=0..100..20,restarts=0", "--seed", "0"]
    main([*words, "--force", "--plot", str(IMAGES / "sweep.png")])
