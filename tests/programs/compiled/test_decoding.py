from types import SimpleNamespace

from queens_tui.programs.compiled.decoding import Decoder
from queens_tui.programs.compiled.sites import Site, SiteKind


def variables_after(*lines):
    records = []
    Decoder([Site(SiteKind.LINE, 1, True)], print).feed(
        lines, SimpleNamespace(scoring_lines=(), take=records.append)
    )
    return {name: snapshot.value for name, snapshot in records[-1].variables.items()}


def test_two_names_of_one_array_change_together_until_one_is_null():
    both, store = b"0\ta 7 [0,1]\tb 7 [0,1]", b"0\ta 7 [2,1]\t@  0"
    assert variables_after(both, store) == {"a": [2, 1], "b": [2, 1]}
    assert variables_after(both, b"0\tb  null", store) == {"a": [2, 1], "b": None}
