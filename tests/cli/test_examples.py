from tests.support import ROOT


def test_every_example_is_copied_and_none_is_replaced(cli, tmp_path):
    assert "queens-tui examples" in cli("solve", "-a", "examples/homework.py").err
    assert cli("examples").code == 0
    for source in (ROOT / "examples").rglob("*.py"):
        assert (tmp_path / source.relative_to(ROOT)).read_bytes() == source.read_bytes()
    (tmp_path / "examples" / "homework.py").write_text("mine")
    (tmp_path / "examples" / "backtrack.py").unlink()
    assert "Copied 1 example " in cli("examples").err
    assert (tmp_path / "examples" / "homework.py").read_text() == "mine"


def test_a_file_in_the_folders_place_is_named(cli, tmp_path):
    (tmp_path / "here").write_text("mine")
    ran = cli("examples", "here")
    assert ran.code == 2 and "cannot write here" in ran.err
