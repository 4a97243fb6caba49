import pytest

from suture_engine.model.errors import Refused
from suture_engine.model.vocabulary import whole_number


@pytest.mark.parametrize(("value", "number"), [(0, 0), ("+4", 4), (" 12 ", 12), ("1000000", 1_000_000)])
def test_a_whole_number_is_read_as_people_type_it(value, number):
    assert whole_number("Damage", value) == number


@pytest.mark.parametrize("value", ["", "-1", "1000001", "2.0", "1e3", "1_000", "٣", True])
def test_other_numbers_are_refused_with_the_range(value):
    with pytest.raises(Refused, match="Damage must be a whole number from 0 to 1,000,000"):
        whole_number("Damage", value)
