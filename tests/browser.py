"""Pages in Chromium. QUEENS_TUI_TEST_BROWSER names one, and forbids skipping."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest

NAMED = os.environ.get("QUEENS_TUI_TEST_BROWSER")
BROWSER = NAMED or shutil.which("chromium") or shutil.which("google-chrome")
if not NAMED:
    if not BROWSER:
        pytest.skip("needs chromium or google-chrome on the PATH", allow_module_level=True)
    pytest.importorskip("playwright", reason="needs Playwright: pip install '.[test-browser]'")

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}


async def places(page, *kinds):
    """The squares of the marks of those kinds."""
    marks = page.locator(", ".join(f".marks .{kind}" for kind in kinds))
    found = await marks.evaluate_all("marks => marks.map(mark => mark.dataset.place)")
    return {tuple(map(int, place.split(","))) for place in found}


@asynccontextmanager
async def opened(path, **device):
    """The page, which must ask for nothing but itself and report no error."""
    from playwright.async_api import async_playwright

    requests, errors = [], []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=BROWSER)
        context = await browser.new_context(offline=True, **device)
        page = await context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", errors.append)
        page.on("console", lambda message: errors.append(message.text))
        await page.goto(path.as_uri())
        yield page
        await browser.close()
    assert (set(requests), errors) == ({path.as_uri()}, [])
