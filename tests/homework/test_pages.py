"""Sheets and feedback in Chromium."""

import json
import re
import shutil
import subprocess

import pytest
from PIL import Image, ImageColor

from queens_tui.export.pictures.figures import DARK
from tests.browser import PHONE, opened, places
from tests.support import ROOT


def first_sheet(cli, folder, words):
    assert cli("worksheet", *words.split(), "--copies", 1, "--seed", 2, "-o", folder).code == 0
    (sheet,) = json.loads((folder / "key.json").read_text())["sheets"]
    return sheet


@pytest.mark.parametrize(
    "words", ["-a hill-climbing --by columns", "-a annealing", "-a backtracking", "--given 3"]
)
async def test_a_sheet_answered_by_touch_gives_the_keys_line_after_a_reload(cli, tmp_path, words):
    sheet = first_sheet(cli, tmp_path, f"{words} --questions 4")
    async with opened(tmp_path / sheet["file"], **PHONE) as page:
        assert await page.input_value("#line") != sheet["line"]
        for at, question in enumerate(sheet["questions"]):
            section = page.locator("section").nth(at)
            for square in question["answers"][: None if "given" in words else 1]:
                word = [one for one, meant in question.get("words", {}).items() if meant == square]
                cell = section.locator(".board button").nth(8 * square[0] + square[1])
                await (section.get_by_role("button", name=word[0]) if word else cell).tap()
        await page.reload()
        assert await page.input_value("#line") == sheet["line"]
        assert "Every question is answered" in await page.inner_text("#progress")
        assert await page.evaluate("document.documentElement.scrollWidth") == 320


async def test_a_sheet_is_answered_by_keyboard_alone(cli, tmp_path):
    sheet = first_sheet(cli, tmp_path, "-a min-conflicts --questions 2")
    async with opened(tmp_path / sheet["file"]) as page:
        for row, col in (question["answers"][0] for question in sheet["questions"]):
            for key in ["Tab", *["ArrowDown"] * row, *["ArrowRight"] * col, "Enter"]:
                await page.keyboard.press(key)
        assert await page.input_value("#line") == sheet["line"]


@pytest.mark.parametrize("is_told", [True, False])
async def test_an_older_tab_keeps_the_answers_of_a_newer_one(cli, tmp_path, is_told):
    sheet = first_sheet(cli, tmp_path, "-a min-conflicts --questions 3")

    async def answer(tab, at):
        row, col = sheet["questions"][at]["answers"][0]
        await tab.locator("section").nth(at).locator(".cells button").nth(8 * row + col).click()

    async with opened(tmp_path / sheet["file"]) as older:
        if not is_told:  # As in a tab that a phone has put to sleep.
            await older.evaluate(
                '["storage", "focus"].map(name => removeEventListener(name, catchUp))'
            )
        newer = await older.context.new_page()
        await newer.goto(older.url)
        await answer(newer, 0)
        await answer(newer, 1)
        if is_told:
            await older.locator("#progress", has_text="question 3.").wait_for()
        await answer(older, 2)
        await newer.reload()
        assert await older.input_value("#line") == await newer.input_value("#line") == sheet["line"]


async def test_the_address_keeps_the_answers_where_storage_is_refused(cli, tmp_path):
    sheet = first_sheet(cli, tmp_path, "-a min-conflicts --questions 1")
    async with opened(tmp_path / sheet["file"]) as first:
        page = await first.context.new_page()
        await page.add_init_script("Storage.prototype.setItem = () => { throw Error(); }")
        await page.goto(first.url)
        await page.locator(".cells button").nth(10).click()
        await page.reload()
        assert await places(page, "chosen") == {(1, 2)}


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftotext and pdftoppm")
@pytest.mark.parametrize(("n", "paper"), [(8, "A4"), (8, "Letter"), (16, "A4")])
async def test_a_sheet_prints_whole_boards_with_backgrounds_off(cli, tmp_path, n, paper):
    sheet = first_sheet(cli, tmp_path, f"{n} -a tabu")
    async with opened(tmp_path / sheet["file"]) as page:
        await page.pdf(path="s.pdf", format=paper, print_background=False)
    subprocess.run(["pdftoppm", "-png", "-r", "100", "s.pdf", "p"], check=True)
    texts = subprocess.check_output(["pdftotext", "s.pdf", "-"], text=True).split("\f")
    questions = [len(re.findall(r"Question \d", text)) for text in texts]
    dark = []
    for path in sorted(tmp_path.glob("p-*.png")):
        with Image.open(path) as image:
            counts = {colour: count for count, colour in image.getcolors(10**6)}
        dark.append(counts.get(ImageColor.getrgb(DARK), 0))
    assert sum(questions) == 10 and questions[0] and sum(dark) > 100_000
    assert [10 * count / sum(dark) for count in dark] == pytest.approx(questions[:-1], abs=0.15)


async def test_feedback_opens_at_the_first_wrong_step(cli, tmp_path):
    shutil.copy(ROOT / "examples" / "mistakes" / "one_diagonal.py", "<b>ann.py")
    ran = cli("judge", "<b>ann.py", "-n", 6, "--feedback", "pages", "--json")
    cause = ran.json["programs"][0]["sizes"][0]["cause"]
    step = int(cause.split(":")[0].removeprefix("Step "))
    async with opened(tmp_path / "pages" / "b-ann.html") as page:
        assert await page.inner_text("#feedback h1") == "<b>ann"
        assert cause.replace("`", "") in await page.inner_text("#feedback")
        assert await page.inner_text("#step") == str(step)
        await page.click("#back")
        assert await page.inner_text("#step") == str(step - 1)
