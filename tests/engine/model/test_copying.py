import attrs
import pytest

from suture_engine.model.copying import evolve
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
