"""Seeded keys, clicks, pastes and resizes. `MONKEY_ACTIONS=50000` makes a long run of it."""

import asyncio
import os
import shutil
from pathlib import Path
from random import Random

import psutil
import pytest
from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key, key_to_character

from queens_tui.learn.draft import Draft
from queens_tui.screens import keys
from queens_tui.screens.base import BaseScreen
from queens_tui.screens.running import RunningScreen
from queens_tui.screens.watch import WatchScreen
from queens_tui.session.watching import WatchSession
from tests.screens.driving import showing
from tests.support import BACKTRACK, DATA, FORGOTTEN_UNDO, ROOT, spec_of, write_lesson_with_program

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", "1000"))
KEYS = [
    *{
        _character_to_key(key) if len(key) == 1 else key: None
        for screen in keys.SCREENS
        for command in keys.bindings_of(screen).values()
        for key in command.key.split(",")
        if command.id != "quit" and not key.startswith("palette_")
    },
    *["escape"] * 8,
    *["enter", "space", "right", "plus", "t", "v"] * 2,
    *["y", "b", "p", "h", "enter", "enter", "0", "backspace", "pagedown", "pageup", "tab", "down"],
]
PASTES = [
    "1 3 0 2",
    "0 0 0",
    "Q...\n..Q.\n....\n....",
    "a[/b]",
    "\x1b[2J",
    "QQ\n..",
    "40",
    "300",
    "",
]
FILES = [
    ROOT / "examples" / "mistakes" / "stale_set.py",
    BACKTRACK,
    FORGOTTEN_UNDO,
    DATA / "trace-v1.jsonl",
    DATA / "lesson-1.toml",
]
PASTES += [Path(path).name for path in FILES] + ["mine.toml"]
SIZES = [(1, 1), (2, 70), (39, 12), (40, 12), (61, 17), (80, 24), (80, 24), (130, 40), (200, 60)]
POINTING = [events.MouseDown, events.MouseScrollUp, events.MouseScrollDown, events.MouseDown]


def act(app, rng):
    draw = rng.random()
    if draw < 0.04 and isinstance(screen := app.screen, BaseScreen):
        rare = [id for id, one in keys.bindings_of(screen.KEYS).items() if "palette_" in one.key]
        if rare:
            app.call_later(screen.run_command, rng.choice(rare))
    elif draw < 0.8:
        key = rng.choice(KEYS)
        app.post_message(events.Key(key, key_to_character(key)))
    elif draw < 0.92:
        x, y = rng.randrange(app.size.width), rng.randrange(app.size.height)
        kind = rng.choice(POINTING)
        for event in [kind, events.MouseUp] if kind is events.MouseDown else [kind]:
            app.post_message(event(None, x, y, 0, 0, 1, False, False, False, x, y))
    elif draw < 0.96:
        app.post_message(events.Paste(rng.choice(PASTES)))
        if rng.random() < 0.7:
            app.post_message(events.Key("enter", "\r"))
    else:
        size = Size(*rng.choice(SIZES))
        app._driver._size = size
        app.post_message(events.Resize(size, size))


@pytest.mark.parametrize("seed", [0, 1])
async def test_no_crash_no_stale_frame_no_leak(seed, tmp_path, monkeypatch):
    # The monkey may save over any file that it can name, so it gets copies.
    monkeypatch.chdir(tmp_path)
    for path in FILES:
        shutil.copy(path, tmp_path)
    write_lesson_with_program(tmp_path)
    session = WatchSession(spec_of(), welcoming=True)
    if seed:
        session.draft = session.due = Draft.dealt_from(8, 3, seed)
    shown, show_frame = [], WatchScreen.show_frame

    def checked(screen, frame):
        shown.append(frame.spec is screen.session.spec)
        show_frame(screen, frame)

    monkeypatch.setattr(WatchScreen, "show_frame", checked)
    rng, before = Random(seed), set(psutil.Process().children())
    async with showing(session, ascii=bool(seed)) as screen:
        app = screen.app
        for _ in range(ACTIONS // 2):
            act(app, rng)
            await asyncio.sleep(rng.choice([0, 0.001, 0.01]))
            if rng.random() < 0.1:
                await screen.settle()
            assert app._exception is None and not app._exit
        await screen.pilot.pause(0.2)
        await screen.settle()
        players = [worker for worker in app.workers if worker.group == "player"]
        assert len(players) == sum(isinstance(one, RunningScreen) for one in app.screen_stack)
    assert shown and all(shown)
    assert set(psutil.Process().children()) <= before
