"""Make the pictures in docs/images from the real app. Needs the DejaVu fonts."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from textual.pilot import Pilot

from queens_tui.app import QueensApp
from queens_tui.cli import main
from queens_tui.config import Config
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.learn.lessons import find_lesson
from queens_tui.session.watching import Opening, WatchSession
from queens_tui.solving import make_solver

IMAGES = Path(__file__).parent.parent / "docs" / "images"
WIDTH, HEIGHT = 8, 16
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 13) for weight in ("", "-Bold")]
# Blocks and dots are drawn as shapes, as terminals draw them: a font's leave seams.
QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
EIGHTHS = " ▁▂▃▄▅▆▇"
DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
TOUR = (
    ("backtracking", 0, [0, 1, 2, 3, 4, 9, 20, *range(40, 982, 36), 982]),
    ("annealing", 1, [1, 2, 3, 4, *range(8, 120, 8)]),
    ("hill-climbing", 5, list(range(1, 9))),
)


def boxes(char: str) -> list[tuple[int, int, int, int]] | None:
    if char in QUARTERS:
        corners = [
            (bit % 2 * 4, bit // 2 * 8) for bit in range(4) if QUARTERS.index(char) >> bit & 1
        ]
        return [(x, y, x + 4, y + 8) for x, y in corners]
    if char in EIGHTHS:
        return [(0, HEIGHT - 2 * EIGHTHS.index(char), WIDTH, HEIGHT)]
    if "\u2800" <= char <= "\u28ff":
        dots = [dot for bit, dot in enumerate(DOTS) if ord(char) >> bit & 1]
        return [(4 * x + 1, 4 * y + 1, 4 * x + 3, 4 * y + 3) for x, y in dots]
    return None


def photograph(pilot: Pilot) -> Image.Image:
    strips = pilot.app.screen._compositor.render_strips()
    image = Image.new("RGB", (strips[0].cell_length * WIDTH, len(strips) * HEIGHT))
    draw = ImageDraw.Draw(image)
    for row, strip in enumerate(strips):
        for col, (char, style) in enumerate(
            (char, run.style) for run in strip for char in run.text
        ):
            x, y = col * WIDTH, row * HEIGHT
            ink = tuple(style.color.get_truecolor()) if style.color else None
            image.paste(tuple(style.bgcolor.get_truecolor()), (x, y, x + WIDTH, y + HEIGHT))
            if (shapes := boxes(char)) is None:
                draw.text((x, y), char, ink, FONTS[bool(style.bold)])
            for left, top, right, bottom in shapes or ():
                image.paste(ink, (x + left, y + top, x + right, y + bottom))
    return image


@asynccontextmanager
async def showing(session: WatchSession, size: tuple[int, int], theme: str) -> AsyncIterator[Pilot]:
    async with QueensApp(session, Config(theme)).run_test(size=size) as pilot:
        await pilot.pause(0.5)
        yield pilot


async def film() -> None:
    frames, durations = [], []
    for algorithm, seed, steps in TOUR:
        spec = RunSpec(make_solver(algorithm, Problem(8)), seed)
        session = WatchSession(spec, paused=True, welcoming=not frames)
        async with showing(session, (124, 37), "dark") as pilot:
            for index, step in enumerate(steps):
                if index == 3:
                    pilot.app.screen.end_welcome()
                session.go_to(step)
                await pilot.pause(0.4)
                frames.append(photograph(pilot).quantize(96, dither=Image.Dither.NONE))
                slow = index < 5 or len(steps) < 10
                durations.append(2500 if step == steps[-1] else 1100 if slow else 220)
    frames[0].save(
        IMAGES / "screen.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )


async def photograph_play() -> None:
    session = WatchSession.waiting(Problem(6), None)
    session.play_by_hand()
    for square in (0, 1), (1, 3), (2, 5), (4, 3):
        session.draft.toggle(square)
    async with showing(session, (80, 24), "dark") as pilot:
        photograph(pilot).save(IMAGES / "play.png", optimize=True)


async def photograph_lessons() -> None:
    for name, step, theme in (("textbook-17", 0, "light"), ("tree-4", 78, "dark")):
        lesson = find_lesson(name)
        session = WatchSession(lesson.spec(), Opening(step), lesson=lesson)
        async with showing(session, (80, 24), theme) as pilot:
            photograph(pilot).save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    os.environ |= {"COLORTERM": "truecolor", "QUEENS_TUI_CONFIG": os.devnull}
    asyncio.run(film())
    asyncio.run(photograph_lessons())
    asyncio.run(photograph_play())
    words = ["record", "-a", "hill-climbing", "--seed", "5", "--overlay", "scores", "--force"]
    main([*words, "-o", str(IMAGES / "hill-climbing.gif")])
    words = ["compare", "-a", "hill-climbing:sideways=0..100..20,restarts=0", "--seed", "0"]
    main([*words, "--force", "--plot", str(IMAGES / "sweep.png")])
