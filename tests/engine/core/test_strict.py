import pytest
from attrs import frozen
from cattrs import BaseValidationError

from suture_engine.core.errors import Refused
from suture_engine.core.events import Audience
from suture_engine.core.strict import explain, strict_converter
from suture_engine.core.vocabulary import whole_number


@frozen
class Row:
    rate: int
    open: bool = True
    names: tuple[str, ...] = ()
    limit: int | None = None


def test_a_text_enum_is_read_by_its_value():
    assert strict_converter().structure("gm", Audience) is Audience.GM
    with pytest.raises(ValueError, match="'players' is not a valid Audience"):
        strict_converter().structure("players", Audience)


def test_plain_data_becomes_a_record():
    data = {"rate": 2, "open": False, "names": ["cut"], "limit": None}
    assert strict_converter().structure(data, Row) == Row(2, False, ("cut",))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"rate": 2.9}, "expected a whole number at rate"),
        ({"rate": "2"}, "expected a whole number at rate"),
        ({"rate": True}, "expected a whole number at rate"),
        ({"rate": 2, "limit": 1.5}, "expected a whole number at limit"),
        ({"rate": 2, "open": "false"}, "expected true or false at open"),
        ({"rate": 2, "names": "cut"}, "expected a list at names"),
        ({"rate": 2, "names": ["cut", 3]}, "expected text at names[1]"),
        ({}, "required field missing at rate"),
    ],
)
def test_nothing_is_guessed_and_the_mistake_is_located(data, message):
    with pytest.raises(BaseValidationError) as error:
        strict_converter().structure(data, Row)
    assert explain(error.value) == message


@pytest.mark.parametrize(("value", "number"), [(0, 0), ("+4", 4), (" 12 ", 12), ("1000000", 1_000_000)])
def test_a_whole_number_is_read_as_people_type_it(value, number):
    assert whole_number("Damage", value) == number


@pytest.mark.parametrize("value", ["", "-1", "1000001", "2.0", "1e3", "1_000", "٣", True])
def test_other_numbers_are_refused_with_the_range(value):
    with pytest.raises(Refused, match="Damage must be a whole number from 0 to 1,000,000"):
        whole_number("Damage", value)
