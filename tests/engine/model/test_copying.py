from collections.abc import Mapping

import attrs
import pytest

from suture_engine.model.copying import as_key, evolve
from suture_engine.model.records import Kind, Patient

RECORDS = [Patient("ann", "Ann", True, "bleed-stun", None), Kind("orc", "Orc")]


@pytest.mark.parametrize("record", RECORDS, ids=["without slots", "with slots"])
def test_a_copy_is_as_attrs_would_make_it(record):
    name, copy = record.name, evolve(record, name="Bob")
    assert (copy, record.name) == (attrs.evolve(record, name="Bob"), name)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        copy.name = "Cy"
    with pytest.raises(TypeError, match="title"):
        evolve(record, title="Bob")


@attrs.frozen
class State:
    hp: int = 0
    counters: Mapping[str, int] = attrs.Factory(dict)
    kinds: tuple[Kind, ...] = ()
    untyped: "int | None" = None


def test_records_share_a_key_only_if_they_are_equal():
    def patients():
        states = [State(), State(1), State(counters={"a": 0}), State(counters={"a": 1}), State(untyped=0)]
        states += [State(kinds=(Kind("orc", "Orc", stats),)) for stats in ({}, {"con": 9}, {"kit": 9})]
        return [
            evolve(RECORDS[0], state=state, stats=stats) for state in states for stats in ({}, {"con": 9})
        ]

    numbers = {as_key(each): number for number, each in enumerate(patients())}
    assert [numbers[as_key(each)] for each in patients()] == list(range(16))
