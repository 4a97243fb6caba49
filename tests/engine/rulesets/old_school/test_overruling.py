import pytest

from suture_engine.rules.tables import TableMistakes
from tests.engine.table import overlay


@pytest.mark.parametrize(
    ("edit", "hp"), [("do Ann revive", 1), ("do Ann revive hp=7", 7), ("set Ann hp=4", 4)]
)
def test_a_death_can_be_overruled(table, edit, hp):
    table.play(f"hit Ann 40\n{edit}\nwait 1h")
    assert table.show("Ann", "hp", "statuses") == (hp, ["bloodied"])


def test_bleeding_and_stun_can_be_added_and_removed(table):
    table.play("do Ann edit bleeding=yes stun=12")
    assert table.statuses("Ann") == {"healthy", "bleeding", "stunned"}
    table.play("do Ann stop-bleeding\ndo Ann end-stun")
    assert table.statuses("Ann") == {"healthy"}
    assert "not stunned" in table.refused("do Ann end-stun")


def test_the_days_record_can_be_edited(table):
    table.play("hit Ann 10\nwait 1h\ndo Ann edit bind=yes care=2 conditions=comfortable")
    table.play("treat Ann bind by=Doc total=6\ndice 2 2\nrest 23h conditions=comfortable")
    assert table.hp("Ann") == 12


def test_a_caregiver_can_be_released(table):
    table.play("add Bo\nhit Bo 1\nhit Ann 1\ntreat Ann care by=Doc total=6\ndo Doc release-caregiver")
    assert "cared" in table.play("treat Bo care by=Doc total=6").kinds


def test_a_hopeless_stun_wears_off_at_the_house_limit(table):
    table.adopt("house.longest_stun_resets = 2")
    told = table.play("do Ann edit stun=90\ndice 1 1 1 1\nwait 1h")
    assert "2 resets at most" in told.assumption("stun-ended")


def test_conditions_added_by_a_house_rule_outlast_it_for_the_day(table):
    table.adopt("recuperation.conditions.dungeon = 13")
    table.play("hit Ann 10\nrest 13h conditions=dungeon")
    table.adopt("")
    assert "dungeon, CR 13" in table.play("dice 6 6\nrest 11h").why("no-recuperation")


def test_a_day_shortened_below_what_has_passed_ends_once(table):
    table.play("hit Ann 10\nrest 20h")
    table.adopt("recuperation.day_seconds = 3600")
    table.play("dice 5 4\nrest 1m")
    assert table.hp("Ann") == 11


@pytest.mark.parametrize(
    ("key", "value"),
    [("house.plain_rest", '"cosy"'), ("checks.dice", 101), ("house.default_stats.healing", 1001)],
)
def test_a_mistake_in_house_rules_names_its_key(key, value):
    with pytest.raises(TableMistakes) as error:
        overlay("old-school", f"{key} = {value}")
    assert [found for found, _ in error.value.mistakes] == [f"old-school.{key}"]
