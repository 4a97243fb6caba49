"""The table sees symptoms, and learns their cause only when the GM names it."""

import pytest

from suture_engine.model.events import Audience
from suture_engine.rulesets.bleed_stun import RULES
from tests.engine.table import Table


def shown(table, *audiences):
    return [event for event in table.events if event.audience in audiences and event.kind != "time"]


def test_cholera_leaves_no_trace_for_eleven_hours_and_has_no_name_until_the_gm_gives_it(table):
    table.play("add Ada\nexpose Ada cholera total=10\ncombat Ada\nend\nwait 11h")
    assert (shown(table, Audience.TABLE, Audience.GM), table.statuses("Ada")) == ([], set())
    table.play("wait 1h")
    assert shown(table, Audience.TABLE)[0].text == "Sickens: Stomach distress"
    assert table.statuses("Ada") == {"sick"}
    table.play("do Ada name-affliction")
    assert shown(table, Audience.TABLE)[-1].text == "Has Cholera"


def test_an_incubation_leaves_no_gap_in_the_wound_numbers(table):
    assert "Bleed 1 " in table.play("add Ada\nexpose Ada cholera total=10\nhit Ada 5 slash\ncombat Ada").why(
        "blood-loss"
    )


def test_a_poison_looks_like_any_sickness_until_it_is_named(table):
    table.play("add Ada\nexpose Ada blackroot-extract total=10\nwait 6h")
    assert table.statuses("Ada") == {"sick"}
    table.play("do Ada name-affliction")
    assert table.statuses("Ada") == {"poisoned"}


@pytest.mark.parametrize("id", RULES.tables.afflictions)
def test_nothing_told_to_the_table_names_the_cause_or_carries_its_dice(id):
    with Table("add Ada hp=500", seed=1) as table:
        table.play(f"dice 20 20 20\nexpose Ada {id}\nrest 60d force")
    public = shown(table, Audience.TABLE)
    assert public
    for event in public:
        assert id.replace("-", " ") not in f"{event.text} {event.reason}".lower()
        assert not [roll for roll in event.dice if id in roll.key]
