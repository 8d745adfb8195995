import json

import pytest

from tests.support import DATA

EXPECTED = json.loads((DATA / "programs-expected.json").read_text())


@pytest.mark.parametrize(
    ("name", "case"), [(name, case) for name, cases in EXPECTED.items() for case in cases], ids=str
)
def test_a_program_as_it_is_really_written(cli, name, case):
    flags = case.get("flags", "").split()
    ran = cli("judge", DATA / "programs" / name, "-n", case.get("n", 6), *flags, "--json")
    (size,) = ran.json["programs"][0]["sizes"]
    assert (
        size["verdict"] != "right"
        if case["verdict"] == "not right"
        else size["verdict"] == case["verdict"]
    ), size
    assert ran.code == (case["verdict"] != "right")
