"""The recorded page in Chromium."""

import pytest

from queens_tui.engine.runs.run import Run
from tests.browser import opened
from tests.support import spec_of


async def queens_on(page):
    places = "all => all.map(one => one.dataset.place)"
    found = await page.locator("#marks .queen, #marks .attacked").evaluate_all(places)
    return {tuple(map(int, place.split(","))) for place in found}


async def reaches(page, step):
    await page.locator("#step", has_text=step).wait_for()


async def test_keys_slider_and_play_show_the_run_as_it_was(cli, tmp_path):
    assert cli("record", 8, "-o", "run.html").code == 0
    async with opened(tmp_path / "run.html") as page:
        with Run(spec_of()) as run:
            for move, step in [
                ("ArrowLeft", 0),
                ("ArrowRight", 1),
                ("ArrowRight", 2),
                (None, 500),
                ("ArrowLeft", 499),
                (None, 44),
                ("End", 982),
                ("ArrowRight", 982),
            ]:
                await (page.keyboard.press(move) if move else page.fill("#slider", str(step)))
                run.seek(step)
                assert await page.inner_text("#step") == str(step)
                assert await page.inner_text("#sentence") == run.sentence()
                assert await queens_on(page) == {
                    s for s in enumerate(run.board.queens) if s[1] >= 0
                }
                lit = [run.narrator.pseudocode[run.event.line]] if step else []
                assert await page.locator("#code .lit").all_text_contents() == lit
                cursor = await page.get_attribute(".graph .ahead", "x")
                assert float(cursor) == pytest.approx(1000 * step / 982)
        assert await page.inner_text("#state") == "solved"
        await page.select_option("#speed", "1")
        await page.click("#play")
        assert await page.inner_text("#state") == "running"
        await page.keyboard.press("Space")
        assert await page.inner_text("#state") == "paused"
        await page.select_option("#speed", "1000")
        await page.click("#play")
        await reaches(page, "982")


async def test_it_fits_a_phone_and_is_turned_for_columns(cli, tmp_path):
    cli("record", "--lesson", "textbook-17", "-o", "run.html")
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    async with opened(tmp_path / "run.html", **phone) as page:
        assert await queens_on(page) == {(r, c) for c, r in enumerate([4, 5, 6, 3, 4, 5, 6, 5])}
        assert await page.locator("#marks .best").count() == 8
        assert await page.evaluate("document.documentElement.scrollWidth") == 360
        for part in ("#board", "#slider", "#play", "#speed"):
            box = await page.locator(part).bounding_box()
            assert box["x"] + box["width"] <= 360 and box["y"] + box["height"] <= 640
        await page.tap("#on")
        assert await page.inner_text("#attacks") == "12"


async def test_a_users_text_stays_text(cli, tmp_path):
    text = "</script><!-- <b>bold</b> $title &amp; 八"
    (tmp_path / "a&lt;b.py").write_text(
        "from queens_tui import Place\n"
        f"def solve(n, rng):\n    print({text!r})\n    yield Place(0, 0)\n",
        "utf-8",
    )
    cli("record", 4, "-a", "a&lt;b.py", "-o", "run.html")
    async with opened(tmp_path / "run.html") as page:
        await page.keyboard.press("ArrowRight")
        assert text in await page.inner_text("#sentence")
        assert text in await page.inner_text("#code")
        assert "a&lt;b" in await page.title()
