import pytest

from queens_tui.learn.lessons import open_lesson


@pytest.mark.parametrize(
    ("text", "in_terminal", "on_page"),
    [
        ("Press space: go.", "Press space: go.", "Press the play button: go."),
        ("Then press m.", "Then press m.", "Then press the mistake button."),
        (
            "The {{blue|marked}} queen. {{Press o.|}}",
            "The blue queen. Press o.",
            "The marked queen.",
        ),
        ("The set {x | x > 0} has space.", *["The set {x | x > 0} has space."] * 2),
    ],
)
def test_a_text_fits_where_it_is_read(tmp_path, text, in_terminal, on_page):
    (path := tmp_path / "l.toml").write_text(
        f'version = 1\ntitle = "T"\n[[stops]]\ntext = "{text}"'
    )
    stop = open_lesson(str(path)).stop
    assert (stop.text, stop.page_text) == (in_terminal, on_page)
