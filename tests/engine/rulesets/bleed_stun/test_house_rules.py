"""A GM's own values over the tables."""

import pytest

from suture_engine.rules.tables import TableMistakes
from suture_engine.rulesets.bleed_stun import RULES
from tests.engine.table import overlay

SNIFFLES = """
afflictions.sniffles.severity = 2
afflictions.sniffles.stages.1 = { name = "Runny nose", fatigue = 1 }
"""


def test_the_shipped_tables_have_no_mistakes():
    assert list(RULES.check_tables(RULES.tables)) == []


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ('damage_types.slash.effects = ["X"]', "damage_types.slash.effects", "Unknown effect"),
        ('damage_types.acid.aliases = ["fire"]', "damage_types.acid.aliases[1]", "two damage types"),
        ('damage_types.acid.aliases = [""]', "damage_types.acid.aliases[1]", "cannot be empty"),
        ("house.default_stats.cons = 9", "house.default_stats.cons", "Did you mean 'con'"),
        ("wounds.names = []", "wounds.names", "at least one"),
        ('wounds.names = ["a", "b", "c", "d"]', "second_aid.dl_by_marks", "no DL for 4"),
        ('house.critical_parts = ["haed"]', "house.critical_parts", "Did you mean 'head'"),
        ("house.default_stats.con = 0", "house.default_stats.con", "from 1"),
        ("first_aid.hp_by_dl.hard = 5", "first_aid.hp_by_dl.hard", "must be a DL"),
        ('afflictions.cholera.onset = "soon"', "afflictions.cholera.onset", "not a duration"),
        ('afflictions.cholera.interval = "0s"', "afflictions.cholera.interval", "at least a second"),
        ('afflictions.cholera.stages.5.name = "Worse"', "afflictions.cholera.stages", "no gaps"),
        ("afflictions.cholera.resistance.tea = 1", "afflictions.cholera.resistance", "Unknown condition"),
    ],
)
def test_a_mistake_is_named_with_its_key(text, key, cause):
    with pytest.raises(TableMistakes) as error:
        overlay("bleed-stun", text)
    ((where, what),) = error.value.mistakes
    assert where == f"bleed-stun.{key}"
    assert cause in what


def test_a_new_disease_is_two_lines_and_runs_its_course_after_it_is_taken_out(table):
    table.adopt(SNIFFLES)
    table.play("add Ada\ndice 8\nexpose Ada sniffles\nwait 1d")
    table.adopt("")
    assert table.show("Ada", "hp", "afflictions") == (9, [{"id": "sniffles", "stage": 1}])
    table.play("dice 1 1\nwait 2d")
    assert table.show("Ada", "hp", "afflictions") == (8, [])


def test_a_higher_waking_point_holds_down_only_those_who_dropped(table):
    table.adopt("house.recover_at_hp = 5")
    table.play("add Ada hp=10\nhit Ada 8")
    assert table.statuses("Ada") == set()
    table.play("dice 1\nhit Ada 2\nheal Ada 4")
    assert {"downed", "unconscious"} <= table.statuses("Ada")
    table.play("heal Ada 1")
    assert table.statuses("Ada") == set()


def test_a_small_kit_may_be_allowed_to_treat_a_part(table):
    table.adopt("house.partial_first_aid = true")
    told = table.play("add Ada hp=10/30 kit=1\ntreat Ada first-aid total=20")
    assert "5 injury takes 5m and 1 kit use" in told.why("first-aid")
