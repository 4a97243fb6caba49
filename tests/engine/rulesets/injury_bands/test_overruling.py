import pytest

from suture_engine.rules.tables import TableMistakes
from tests.engine.table import overlay


def test_a_death_can_be_overruled(table):
    table.play("hit Ann 200\nheal Ann 150")
    assert table.statuses("Ann") == {"dead"}
    table.play("do Ann revive\nwait 1d")
    assert table.show("Ann", "hp", "statuses") == (1, ["incapacitated", "stable"])


def test_typed_hp_lifts_a_death(table):
    table.play("hit Ann 200\nset Ann hp=60")
    assert table.statuses("Ann") == {"injured"}


def test_an_edit_changes_only_what_differs(table):
    table.play("hit Ann 95\ndo Ann edit hold=2\nwait 30s\ndo Ann edit hold=2 stable=yes sp=40")
    assert table.show("Ann", "hold_seconds", "sp") == (90, 40)
    table.play("do Ann edit stable=no")
    assert table.statuses("Ann") == {"incapacitated", "dying"}


def test_the_days_record_can_be_edited(table):
    table.play("hit Ann 60\nwait 1h\ndo Ann edit left-bed=no first-aid=yes medicine=owed\nrest 23h")
    assert table.hp("Ann") == 40 + 2 + 10


def test_a_house_rule_forgives_the_walk_to_bed(table):
    table.adopt("house.bed_grace_seconds = 3600")
    table.play("hit Ann 60\nwait 1h\nrest 23h")
    assert table.hp("Ann") == 41


def test_a_house_rule_makes_the_hold_last(table):
    table.adopt("house.hold_runs_out = false")
    table.play("hit Ann 100\ntreat Ann first-aid by=Doc total=60\nwait 9h")
    assert table.statuses("Ann") == {"incapacitated", "stable"}


def test_a_house_rule_adds_a_band_that_can_be_taken_away_again(table):
    table.adopt('bands.scratched = { above_percent = 90, healing = "3" }')
    table.play("hit Ann 8\nwait 1d")
    assert table.show("Ann", "hp", "statuses") == (95, ["scratched"])
    table.adopt("")
    assert table.statuses("Ann") == {"bruised"}


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("bands.mauled.above_percent = 25", "bands.mauled.above_percent"),
        ("bands.bruised.above_percent = 100", "bands.bruised.above_percent"),
        ("bands.incapacitated.above_percent = 5", "bands.incapacitated.above_percent"),
        ("bands.dead.above_percent = 5", "bands.dead"),
        ('house.sheet_stats.con.fact = "will"', "house.sheet_stats.con"),
        ("house.bed_grace_seconds = 86400", "house.bed_grace_seconds"),
        ('stun_points.recovery = "0"', "stun_points.recovery"),
    ],
)
def test_a_mistake_in_house_rules_names_its_key(text, key):
    with pytest.raises(TableMistakes) as error:
        overlay("injury-bands", text)
    assert [found for found, _ in error.value.mistakes] == [f"injury-bands.{key}"]
