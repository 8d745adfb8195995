"""Working through a lesson in Chromium."""

import re

import pytest

from queens_tui.learn.lessons import COURSE, find_lesson
from tests.browser import PHONE, opened, places

LETTER_SIZES = (
    """texts => texts.map(text => text.getScreenCTM().a * text.getAttribute("font-size"))"""
)


@pytest.fixture
def lesson(cli, tmp_path):
    def record(keys):
        (tmp_path / "l.toml").write_text(f'version = 1\ntitle = "T"\n[[stops]]\ntext = "a"\n{keys}')
        assert cli("record", "--lesson", "l.toml", "-o", "l.html").code == 0
        return tmp_path / "l.html"

    return record


def square(page, row, col):
    return page.get_by_role("button", name=re.compile(f"^row {row}, column {col}"))


async def test_queens_are_placed_by_touch_and_hints_lead_to_a_solution(lesson):
    async with opened(lesson("n = 4\nplay = true"), **PHONE) as page:
        for place in (0, 0), (2, 2), (0, 1):
            await square(page, *place).tap()
        assert await places(page, "attacked") == {(0, 0), (2, 2), (0, 1)}
        assert await page.locator(".marks .attack").count() == 2
        said = "Attacks: 2. The queens at row 0, column 0 and at row 0, column 1 share row 0."
        assert said in await page.inner_text("#reply")
        advice = []
        while "Solved" not in await page.inner_text("#reply"):
            await page.tap("#hint")
            advice.append((await page.inner_text("#reply")).split()[3])
            for place in await places(page, "marked"):
                await square(page, *place).tap()
            assert len(advice) < 20
        assert advice == ["be", "be", *["still", "on"] * 3]
        assert await places(page, "solved") == {(0, 1), (1, 3), (2, 0), (3, 2)}
        await square(page, 3, 3).tap()
        assert "Lift one first" in await page.inner_text("#reply")


async def test_a_pinned_queen_stays_and_a_hint_says_if_no_solution_keeps_it(lesson):
    async with opened(lesson('n = 4\nby = "columns"\npin = [-1, 1, -1, -1]\nplay = true')) as page:
        await square(page, 1, 1).click()
        assert await places(page, "queen") == {(1, 1)}
        await page.keyboard.press("h")
        assert "No solution keeps the pinned queens" in await page.inner_text("#reply")


async def test_questions_are_answered_by_keyboard_with_reasons_hints_and_a_score(lesson):
    async with opened(lesson("n = 4\nstep = 1\npractice = true\nquestions = 2")) as page:

        async def press(*keys):
            for key in keys:
                await page.keyboard.press(key)
            return await page.inner_text("#reply")

        await press("Tab", "Tab", "Enter")
        assert "Question 1 of 2" in await page.inner_text("#prompt")
        said = await press("Shift+Tab", "Shift+Tab", "ArrowDown", "Enter")
        assert "The queen at row 0, column 0 attacks it along column 0" in said
        assert await places(page, "reason") == {(0, 0)}
        assert "Look at row 1" in await press("h")
        await press("h")
        assert await places(page, "marked") == {(1, 2), (1, 3)}
        assert (await press("ArrowRight", "ArrowRight", "Space")).startswith("Right.")
        assert await places(page, "queen") == {(0, 0), (1, 2)}
        await page.get_by_role("button", name="next question").click()
        await square(page, 1, 2).click()
        assert "1 of 2 right at the first try" in await page.inner_text("#reply")


async def test_the_course_is_worked_to_its_end_on_a_phone(cli, tmp_path):
    cli("record", "--lesson", "all", "-o", "all.html")
    async with opened(tmp_path / "all.html", **PHONE) as page:
        for lesson in map(find_lesson, COURSE):
            for number, stop in enumerate(lesson.stops, 1):
                heading = f"{lesson.title}, {number} of {len(lesson.stops)}"
                assert await page.inner_text("#heading") == heading
                assert await page.evaluate("document.documentElement.scrollWidth") == 320
                if stop.panel in ("picture", "tree", "variables", "stack", "landscape"):
                    await page.locator("#picture text").first.wait_for()
                    assert (
                        min(await page.locator("#picture text").evaluate_all(LETTER_SIZES)) > 10.9
                    )
                elif stop.graph and stop.panel in (None, "none"):
                    assert await page.locator(".graph").first.is_visible()
                assert not await page.is_visible("#absent")
                if stop.practice:
                    await page.tap("#next")
                    await page.get_by_role("button", name="show answer").tap()
                    assert "The answer is" in await page.inner_text("#reply")
                await page.locator("#next").dispatch_event("click")
        await page.select_option("#lessons", label=find_lesson("mistakes").title)
        assert await page.locator("#text code").first.inner_text() == "path"


async def test_the_two_numbers_that_a_text_compares_lie_on_top(cli, tmp_path):
    cli("record", "--lesson", "three-sets", "-o", "l.html")
    async with opened(tmp_path / "l.html") as page:
        for number, formula in ("0", "row - col"), ("3", "row + col"):
            marked = await places(page, "marked")
            assert len(marked) == 2
            for row, col in marked:
                top = page.locator(f'.marks > [data-place="{row},{col}"]').last
                assert await top.text_content() == number
            assert formula in await page.inner_text("#key")
            await page.click("#next")
