import math
import subprocess
import sys

import pytest

from queens_tui import QueensError
from queens_tui.config import Config, config_path, load_config, remember_theme
from queens_tui.screens.remapping import check_keys
from queens_tui.widgets.themes import check_theme
from tests.support import DATA

SAMPLE = (DATA / "config-v1.toml").read_text()


def load(content=None):
    if content is not None:
        config_path().parent.mkdir(exist_ok=True)
        config_path().write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config(check_theme, check_keys)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "latin-1"])
def test_every_setting_is_read(encoding):
    content = f"# café\n{SAMPLE}".replace("\n", "\r\n").encode(encoding)
    assert load(content) == Config("light", True, math.inf, {"play": "p", "step": "right,."})


def test_text_copied_from_a_web_page_is_read():
    assert load("theme\N{NO-BREAK SPACE}= “light”").theme == "light"


def test_no_file_is_no_error():
    assert load() == Config()


@pytest.mark.parametrize("content", [None, SAMPLE])
def test_an_absent_or_plain_file_does_not_load_chardet(content):
    load(content)
    script = (
        "import sys, queens_tui.cli.commands.watch; from queens_tui.config import load_config;"
        "load_config(str, dict); print('chardet' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_bytes_that_fit_no_encoding_survive_in_a_comment():
    content = b'# \x81 caf\xe9\ntheme = "light"\n'
    assert load(content).theme == "light"
    remember_theme("nord")
    assert config_path().read_bytes() == content.replace(b"light", b"nord")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("speed = 4\ntheme = light\n", "line 2"),
        ('colour = "red"', "unknown field colour"),
        ('theme = "neon"', "no theme 'neon'"),
        ('glyphs = "emoji"', "glyphs must be unicode or ascii"),
        ("speed = -1", "speed must be"),
        ("theme = 3", "$.theme"),
        ("speed = true", "$.speed"),
        (b"\0\1\2\3", "not a text file; save it as UTF-8"),
        ("keys = 3", "a table of keys"),
        ('[keys]\nplya = "p"', "did you mean play?"),
        ("[keys]\nplay = 5", "keys.play must be a key in quotes"),
        ('[keys]\nplay = "spacebar"', "keys.play: 'spacebar' is not a key"),
        ('[keys]\nplay = "ctrl+c"', "reserved"),
        ('[keys]\nplay = "p"\nquit = "p"', "both want 'p'"),
    ],
)
def test_a_mistake_names_its_line_or_key(content, cause):
    with pytest.raises(QueensError) as error:
        load(content)
    assert cause in str(error.value) and "config.toml" in str(error.value)


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-8-sig"])
def test_remembering_a_theme_keeps_the_encoding_and_line_ends(encoding):
    text = '# 投影仪\r\ntheme = "light"\r\n'
    load(text.encode(encoding))
    remember_theme("nord")
    assert config_path().read_bytes() == text.replace("light", "nord").encode(encoding)


def test_remembering_a_theme_keeps_the_rest_of_the_file():
    load(SAMPLE)
    remember_theme("nord")
    assert config_path().read_text() == SAMPLE.replace('"light"', '"nord"')
    load('[keys]\nplay = "p"\n')
    remember_theme("nord")
    assert load() == Config("nord", keys={"play": "p"})
