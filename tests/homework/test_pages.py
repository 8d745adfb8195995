"""Sheets and feedback in Chromium."""

import json
import shutil

import pytest

from tests.browser import opened
from tests.support import ROOT

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}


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
