from textual.app import App
from textual.geometry import Region

from queens_tui.widgets.canvas import Canvas
from queens_tui.widgets.themes import THEMES


class Letters(Canvas[str]):
    def draw(self, value, pen, width, height):
        return [[pen(letter)] for letter in value]


async def test_it_repaints_every_changed_line_and_no_other(monkeypatch):
    app = App()
    app.register_theme(THEMES["dark"])
    app.theme = "dark"
    async with app.run_test():
        await app.mount(canvas := Letters())
        canvas.place(Region(0, 0, 4, 6))
        canvas.show("abcdef")
        repainted = []
        monkeypatch.setattr(canvas, "refresh", lambda *regions, **_: repainted.extend(regions))
        canvas.show("aXXXeX")
    assert [y for region in repainted for y in region.line_range] == [1, 2, 3, 5]
