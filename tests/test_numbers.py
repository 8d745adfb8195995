import pytest

from queens_tui import QueensError
from queens_tui.helpers.ranges import whole_numbers
from queens_tui.helpers.text import parse_whole


@pytest.mark.parametrize("text", ["100000", "100,000", "1,00,000", "100_000", " 100000 "])
def test_a_number_as_people_type_it(text):
    assert parse_whole(text, "N") == 100_000


@pytest.mark.parametrize("text", ["4,6", "1,0", "8,", ",8", "1,0000", "_", ""])
def test_a_comma_never_joins_two_numbers(text):
    with pytest.raises(QueensError, match="whole number"):
        parse_whole(text, "N")


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("4,6", [4, 6]),
        ("4, 6..8", [4, 6, 7, 8]),
        ("10,100,1000", [10, 100, 1000]),
        ("10,20,100", [10, 20, 100]),
        ("1,00,000", [100_000]),
        ("1,000/2,000", [1000, 2000]),
        ("999..1,000", [999, 1000]),
    ],
)
def test_commas_part_a_list_unless_they_part_thousands(text, numbers):
    assert whole_numbers(text, "N", 10) == numbers


def test_commas_that_might_be_either_are_refused():
    with pytest.raises(QueensError):
        whole_numbers("8,1,000", "N", 10)
