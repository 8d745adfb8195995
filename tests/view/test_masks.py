import pytest

from queens_tui.engine.phrases import Names
from queens_tui.engine.solvers.narrator import ShownVariable
from queens_tui.view.masks import in_binary, mask_names


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("free = ~(cols | left | right) & full", {"free", "cols", "left", "right", "full"}),
        ("bit = free & -free", {"bit", "free"}),
        ("if (cols >> col) & 1 or n & 1:", set()),
        ("bit = 1 << col", {"bit"}),
        ("if (a && b || c) count++;", set()),
        ("void solve(int row, int &count) {", set()),
        ("row = 0  # cols | left", set()),
    ],
)
def test_a_mask_is_known_by_how_the_source_uses_it(line, names):
    assert mask_names((line,)) - {""} == names


def test_bit_0_is_at_the_left_and_bits_beyond_the_board_stand_apart():
    variables = [ShownVariable(*pair) for pair in (("row", "3"), ("a", "19"), ("b", "-2"))]
    shown = [variable.value for variable in in_binary(variables, ["a | b"], Names(4))]
    assert shown == ["0123", "1100 1 = 19", "0111 = -2", "3"]
