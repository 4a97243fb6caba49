import pytest
from attrs import frozen

from suture_engine.model.events import Audience
from suture_kernel.errors import MalformedMessage
from suture_kernel.protocol.strict import read


@frozen
class Row:
    rate: int
    open: bool = True
    names: tuple[str, ...] = ()
    limit: int | None = None
    audience: Audience = Audience.TABLE


def test_plain_data_becomes_a_record():
    data = {"rate": 2**53, "open": False, "names": ["cut"], "limit": None, "audience": "gm"}
    row = read(data, Row, "A row")
    assert row == Row(2**53, False, ("cut",), None, Audience.GM)
    assert row.audience is Audience.GM


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"rate": 2.9}, "expected a whole number of at most 53 bits at rate"),
        ({"rate": "2"}, "expected a whole number of at most 53 bits at rate"),
        ({"rate": True}, "expected a whole number of at most 53 bits at rate"),
        ({"rate": -(2**53) - 1}, "expected a whole number of at most 53 bits at rate"),
        ({"rate": 2, "limit": 1.5}, "expected a whole number of at most 53 bits at limit"),
        ({"rate": 2, "open": "false"}, "expected true or false at open"),
        ({"rate": 2, "names": "cut"}, "expected a list at names"),
        ({"rate": 2, "names": ["cut", 3, 4]}, "expected text at names[1]"),
        ({"rate": 2, "audience": "players"}, "invalid value for type, expected Audience at audience"),
        ({}, "required field missing at rate"),
    ],
)
def test_nothing_is_guessed_and_the_mistake_is_located(data, message):
    with pytest.raises(MalformedMessage) as error:
        read(data, Row, "A row")
    assert str(error.value) == f"A row is malformed: {message}."


@frozen
class Rows:
    rows: tuple[Row, ...]


@pytest.mark.parametrize("lookalike", [True, 1.0])
def test_a_record_that_was_read_before_vouches_for_no_lookalike(lookalike):
    first, again = (read({"rows": [{"rate": 1}]}, Rows, "Rows").rows[0] for _ in range(2))
    assert (first, again is first) == (Row(1), True)
    with pytest.raises(MalformedMessage, match=r"53 bits at rows\[0\].rate"):
        read({"rows": [{"rate": lookalike}]}, Rows, "Rows")
