"""The recorded page in Chromium."""

import pytest

from queens_tui.engine.board import attacked_squares
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run, batches
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.export.page import write_page
from queens_tui.export.steps import Playback
from queens_tui.learn.lessons import find_lesson
from queens_tui.solving import make_solver
from tests.browser import opened, places
from tests.support import ROOT, spec_of

STALE_SET = ROOT / "examples" / "mistakes" / "stale_set.py"


async def queens_on(page):
    return await places(page, "queen", "attacked")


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
                assert await page.inner_text(".graph b") == str(attacked_squares(run.board))
        assert await page.locator(".graph .bar").count() == 60
        assert await places(page, "solved") == await queens_on(page)
        assert await page.inner_text("#state") == "solved"
        await page.select_option("#speed", "1")
        await page.click("#play")
        assert await page.inner_text("#state") == "running"
        await page.keyboard.press("Space")
        assert await page.inner_text("#state") == "paused"
        await page.select_option("#speed", "1000")
        await page.click("#play")
        await reaches(page, "982")


async def test_a_changed_run_shows_the_code_and_picture_of_each_search(cli, tmp_path):
    cli("record", 8, "--at", 20, "annealing", "--seed", 1, "-o", "run.html")
    async with opened(tmp_path / "run.html") as page:
        for step, code, picture in (4, "solve(row)", "call stack"), (30, "cooling", "accepting"):
            await page.fill("#slider", str(step))
            assert code in await page.inner_text("#code")
            await page.get_by_role("img", name=picture).wait_for()
        assert (
            await page.get_by_role("img", name="attacks: 0 to 4, a dashed line is a change").count()
            == 1
        )


async def test_it_fits_a_phone_and_is_turned_for_columns(cli, tmp_path):
    cli("record", "--lesson", "textbook-17", "-o", "run.html")
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    async with opened(tmp_path / "run.html", **phone) as page:
        assert await queens_on(page) == {(r, c) for c, r in enumerate([4, 5, 6, 3, 4, 5, 6, 5])}
        assert await page.locator(".marks .best").count() == 8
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


async def test_it_starts_slowly_has_a_total_and_a_key_and_keeps_its_place(cli, tmp_path):
    cli("record", 4, "-o", "run.html")
    async with opened(tmp_path / "run.html") as page:
        assert (await page.input_value("#speed"), await page.inner_text("#total")) == ("2", "31")
        assert "refused square" in await page.locator("#key li").all_inner_texts()
        await page.fill("#slider", "4")
        await page.get_by_role("img", name="The tree: 3 nodes").wait_for()
        await page.get_by_role("button", name="call stack").click()
        await page.select_option("#speed", "1")
        await page.reload()
        assert (await page.inner_text("#step"), await page.input_value("#speed")) == ("4", "1")
        await page.get_by_role("img", name="col = {0 2}").wait_for()
        await page.focus("#speed")
        await page.keyboard.press("Space")
        assert await page.inner_text("#state") == "running"
        assert not await page.evaluate("document.querySelector('#speed').matches(':open')")


async def test_a_screen_reader_gets_the_board_and_the_graphs_names(cli, tmp_path):
    cli("record", 4, "--overlay", "none", "-o", "run.html")
    async with opened(tmp_path / "run.html") as page:
        await page.fill("#slider", "3")
        cells = page.get_by_role("table", name="Board").get_by_role("cell")
        said = (await cells.all_text_contents())[1:]
        assert said == ["safe queen", *["empty"] * 4, "refused square", *["empty"] * 10]
        assert await page.get_by_role("img", name="Graph of attacked squares").count() == 1


@pytest.mark.parametrize("size", [(568, 320), (320, 568), (1280, 800)])
async def test_the_controls_leave_the_board_in_view_and_legible(cli, tmp_path, size):
    cli("record", 6, "-a", STALE_SET, "-o", "run.html")
    width, height = size
    async with opened(tmp_path / "run.html", viewport={"width": width, "height": height}) as page:
        await page.fill("#slider", "9")
        board, nav = [await page.locator(part).bounding_box() for part in ("#board", "nav")]
        bottom = board["y"] + board["height"]
        assert board["y"] >= 0 and bottom <= height
        assert bottom <= nav["y"] or board["x"] + board["width"] <= nav["x"]
        assert (await page.locator(".rows span").first.bounding_box())["height"] > 11.5
        assert await page.evaluate("document.documentElement.scrollWidth") == width
        assert await page.eval_on_selector("#code", "box => box.scrollWidth <= box.clientWidth")
        number = "line => getComputedStyle(line, '::before').content"
        assert await page.eval_on_selector("#code .lit", number) == "counter(line)"


async def test_part_of_a_run_under_a_preface_stops_at_its_mistake(tmp_path):
    with Run(RunSpec(make_solver(str(STALE_SET), Problem(8)), 1)) as run:
        run.seek(999)
        with (tmp_path / "run.html").open("wb") as stream:
            playback = Playback(run, batches(run, run.step), run.ending)
            write_page(stream, playback, first=80, opening=82, preface="<p>Hello</p>" * 90)
    async with opened(tmp_path / "run.html") as page:
        assert await page.evaluate("scrollY") == 0
        assert (await page.input_value("#slider"), await page.inner_text("#total")) == ("82", "116")
        share = "flag => flag.style.getPropertyValue('--share')"
        assert float(await page.eval_on_selector("#flag", share)) == pytest.approx(7 / 36)
        await page.select_option("#speed", "1000")
        await page.click("#play")
        await page.locator("#state", has_text="wrong").wait_for()
        assert await page.inner_text("#step") == "87"
        await page.click("#play")
        await reaches(page, "116")
        await page.fill("#slider", "90")
        await page.reload()
        assert await page.inner_text("#step") == "90"
        await page.keyboard.press("m")
        assert await page.inner_text("#step") == "87"


async def test_a_lesson_is_gone_through_by_keyboard(cli, tmp_path):
    cli("record", "--lesson", "hill-climbing", "-o", "run.html")
    async with opened(tmp_path / "run.html") as page:
        for key in ("Tab", "Tab", "Enter"):
            await page.keyboard.press(key)
        assert "A queen moves only inside its own row" in await page.inner_text("#text")
        assert await page.get_attribute(".marks .marked", "data-place") == "4,3"
        await page.keyboard.press("Enter")
        await page.reload()
        assert (
            await page.inner_text("#heading")
            == f"Hill climbing, 3 of {len(find_lesson('hill-climbing').stops)}"
        )
        assert await page.inner_text("#next") == "try it"
        await page.keyboard.press("ArrowRight")
        assert await page.locator(".marks .marked").count() == 0


async def test_a_variables_value_stays_text_in_the_picture(cli, tmp_path):
    source = STALE_SET.read_text().replace("total = 0", "total, note = 0, '<g id=x>'")
    (tmp_path / "p.py").write_text(source)
    cli("record", 4, "-a", "p.py", "-o", "run.html")
    async with opened(tmp_path / "run.html") as page:
        await page.keyboard.press("ArrowRight")
        await page.get_by_role("button", name="call stack").click()
        await page.locator("#picture text", has_text="<g id=x>").wait_for()
        assert await page.locator("#x").count() == 0
