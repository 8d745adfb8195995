from textual.app import App
from textual.geometry import Region

from queens_tui.widgets.canvas import Canvas, abridged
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


def test_a_sentence_that_would_be_cut_is_left_out():
    text = "Try moving the queen of row 11 to column 5. The chance is small. Refuse the move."
    assert abridged(text, 50, 1) == "Try moving the queen of row 11 to column 5. …"
    assert abridged(text, 70, 1).endswith("5. … Refuse the move.")
    assert abridged(long := f"Yes. {'word ' * 20}", 50, 1) == long
