"""Make the pictures in docs/images from the real app. Needs the font DejaVu Sans Mono."""

import asyncio
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from textual.strip import Strip

from queens_tui.app import QueensApp
from queens_tui.cli import main
from queens_tui.config import Config
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.spec import RunSpec, make_solver
from queens_tui.lessons import find_lesson
from queens_tui.session.watching import WatchSession

IMAGES = Path(__file__).parent.parent / "docs" / "images"
WIDTH, HEIGHT = 10, 20
# Blocks are drawn as rectangles, as terminals draw them: a font's leave seams.
QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
EIGHTHS = " ▁▂▃▄▅▆▇"


def paint(strips: list[Strip], path: Path) -> None:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16) for weight in ("", "-Bold")]
    image = Image.new("RGB", (strips[0].cell_length * WIDTH, len(strips) * HEIGHT))
    draw = ImageDraw.Draw(image)
    for row, strip in enumerate(strips):
        cells = [(char, segment.style) for segment in strip for char in segment.text]
        for col, (char, style) in enumerate(cells):
            x, y = col * WIDTH, row * HEIGHT
            ink = tuple(style.color.get_truecolor()) if style.color else None
            image.paste(tuple(style.bgcolor.get_truecolor()), (x, y, x + WIDTH, y + HEIGHT))
            if char in QUARTERS:
                for bit in range(4):
                    left, top = x + bit % 2 * WIDTH // 2, y + bit // 2 * HEIGHT // 2
                    if QUARTERS.index(char) >> bit & 1:
                        image.paste(ink, (left, top, left + WIDTH // 2, top + HEIGHT // 2))
            elif char in EIGHTHS:
                top = y + HEIGHT - HEIGHT * EIGHTHS.index(char) // 8
                image.paste(ink, (x, top, x + WIDTH, y + HEIGHT))
            else:
                draw.text((x, y), char, ink, fonts[bool(style.bold)])
    image.save(path, optimize=True)


async def photograph(name: str, screen: WatchSession, size: tuple[int, int], theme: str) -> None:
    app = QueensApp(screen, Config(theme))
    async with app.run_test(size=size) as pilot:
        await pilot.pause(1)
        paint(app.screen._compositor.render_strips(), IMAGES / f"{name}.png")


async def photograph_all() -> None:
    annealing = RunSpec(make_solver("annealing", Problem(8)), seed=0)
    await photograph("screen", WatchSession(annealing, step=694), (136, 38), "dark")
    for name, step, theme in (("textbook-17", 0, "light"), ("tree-4", 31, "dark")):
        preset = find_lesson(name)
        await photograph(
            name, WatchSession(preset.spec(), step=step, lesson=preset), (80, 24), theme
        )


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    asyncio.run(photograph_all())
    gif = str(IMAGES / "hill-climbing.gif")
    main(
        [
            "record",
            "-a",
            "hill-climbing",
            "--seed",
            "5",
            "--overlay",
            "scores",
            "-o",
            gif,
            "--force",
        ]
    )
