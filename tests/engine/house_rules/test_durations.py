import pytest

from suture_engine.house_rules.overlay import read_house_text
from suture_engine.rules.tables import TableMistakes
from suture_engine.rulesets import installed_rulesets
from tests.engine.table import Table


def house(text):
    return read_house_text(f"[bleed-stun]\n{text}", installed_rulesets())


def test_54_a_key_in_seconds_takes_a_duration():
    typed, plain = (house(f"bleeding.clot_seconds = {value}") for value in ('"1 minute 30s"', 90))
    assert typed.changes == plain.changes != ()


def test_54_an_onset_takes_a_duration_in_several_parts():
    with Table("add Ann", seed=1) as table:
        table.use_house_rules(house('afflictions.cholera.onset = "1h and 5 rounds"').overlay)
        table.play("expose Ann cholera total=99\nwait 1h29s force")
        assert "sick" not in table.statuses("Ann")
        table.play("wait 1s force")
        assert "sick" in table.statuses("Ann")


@pytest.mark.parametrize(("typed", "cause"), [("1,5h", "decimals or thousands"), ("1 500s", "1 has no unit")])
def test_an_ambiguous_onset_is_a_mistake_that_names_its_cause(typed, cause):
    with pytest.raises(TableMistakes, match=cause):
        house(f'afflictions.cholera.onset = "{typed}"')
