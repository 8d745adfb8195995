"""Whole screens, as text and as background colours.

After a change that is meant, look at it in a terminal, and then write the files again with
QUEENS_TUI_SNAPSHOTS=write.
"""

import os
from pathlib import Path
from string import ascii_letters

import pytest

from tests.screens.driving import watching
from tests.support import spec_of

FOLDER = Path(__file__).parent / "snapshots"
STUCK = (7, 2, 6, 3, 1, 4, 0, 5)
SCREENS = {
    "dead-end": (spec_of(), {"step": 77}, [], "step 77"),
    "tree": (spec_of(), {"step": 700, "size": (120, 35)}, [], "81 nodes"),
    "climb": (spec_of("hill-climbing", seed=5), {"step": 2}, [], "step 2"),
    "climb-large": (
        spec_of("hill-climbing", seed=5),
        {"step": 6, "size": (120, 35)},
        [],
        "plateau",
    ),
    "climb-ascii": (spec_of("hill-climbing", seed=5), {"step": 2, "ascii": True}, [], "step 2"),
    "solved": (spec_of(), {"step": 982}, [], "watch it again"),
    "landscape": (spec_of("annealing", start=STUCK), {"size": (100, 28)}, ["l"], "4 moves"),
    "heated": (
        spec_of("annealing", seed=2),
        {"step": 300, "size": (100, 28)},
        [">"],
        "You changed",
    ),
    "race": (spec_of("tabu", start=STUCK), {"size": (100, 28)}, ["w"], "Race from this board"),
    "algorithms": (spec_of(), {}, ["a"], "Local searches"),
    "play": (spec_of(), {"step": 4}, ["b"], "Cursor"),
}


def colours_of(app):
    letters = {}
    return [
        "".join(
            letters.setdefault(run.style and run.style.bgcolor, ascii_letters[len(letters) % 52])
            * run.cell_length
            for run in strip
        )
        for strip in app.screen._compositor.render_strips()
    ]


@pytest.mark.parametrize("name", SCREENS)
async def test_a_screen_is_as_it_was(name):
    spec, opening, keys, awaited = SCREENS[name]
    async with watching(spec, **opening) as screen:
        screen.app.animation_level = "none"
        await screen.sees(f"step {opening.get('step', 0)} ")
        await screen.press(*keys)
        await screen.sees(awaited)
        while not screen.app.screen_stack[0].session.player.idle:
            await screen.pilot.pause(0.01)
        await screen.pilot.pause(0.1)
        shown = "\n".join([*screen.lines, "", *colours_of(screen.app), ""])
    file = FOLDER / f"{name}.txt"
    if os.environ.get("QUEENS_TUI_SNAPSHOTS") == "write":
        file.write_text(shown, "utf-8")
    assert shown == file.read_text("utf-8")
