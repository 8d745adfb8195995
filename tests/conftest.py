import json
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from queens_tui.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(scope="session")
def reference():
    """Published figures, each with its source."""
    return json.loads((Path(__file__).parent / "data" / "reference.json").read_text())


@pytest.fixture(autouse=True)
def _own_config(tmp_path, monkeypatch):
    monkeypatch.setenv("QUEENS_TUI_CONFIG", str(tmp_path / "settings" / "config.toml"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("COLORTERM", "truecolor")


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    # Classes are judged without --trust on every system.
    monkeypatch.setattr("queens_tui.cli.commands.judge.landlock_version", lambda: 1)

    def run(*args):
        code = main([str(arg) for arg in args])
        return Ran(code, *capsys.readouterr())

    return run
