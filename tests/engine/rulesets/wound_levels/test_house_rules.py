import pytest

from suture_engine.rules.tables import TableMistakes
from tests.engine.rulesets.wound_levels.helpers import dice, give, levels
from tests.engine.table import overlay


def test_worst_penalty_only(table):
    give(table, "light", "moderate", "serious")
    assert table.show("Ada", "penalty", "penalty_dice") == (-1, 3)
    table.adopt("house.worst_penalty_only = true")
    assert table.show("Ada", "penalty", "penalty_dice") == (0, 2)


def test_detailed_healing_for_everyone_and_only_at_rest(table):
    table.adopt("house = { detailed_healing = true, heals_only_at_rest = true }")
    table.play("hit Ada 1\nwait 9d")
    assert levels(table) == [0]
    table.play("rest 1d")
    assert levels(table) == []


def test_a_new_poison_outlives_its_entry(table):
    table.adopt('afflictions.nightshade = { name = "Nightshade", target = 14, ends_on_pass = true }')
    table.play("expose Ada nightshade")
    table.adopt("")
    table.play(dice(13) + "wait 6s\ndo Ada antidote")
    assert (levels(table), table.show("Ada", "afflictions")) == ([0], [])


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("levels.light.awake_margin = 0", "levels.light.alive_margin"),
        ("levels.serious.awake_margin = -1", "levels.serious.awake_margin"),
        ('levels.light.simple_time = "1d6-1"', "levels.light.simple_time"),
        ("levels.light.days_without_healer = false", "levels.light.days_without_healer"),
        ("levels.mortal.worsens_hours = 1", "levels.mortal.worsens_hours"),
        ('spells.great = { cures = "light" }', "spells.great"),
        ("spells.6 = {}", "spells.6.cures"),
        ("afflictions.black-ichor.immediate = true", "afflictions.black-ichor.immediate"),
        ('afflictions.wyrms-tear.ends_at = "light"', "afflictions.wyrms-tear.ends_at"),
        ("afflictions.pool-of-acid.escape_tests = false", "afflictions.pool-of-acid.escape_tests"),
        ("house.default_stats.toughness = -1", "house.default_stats.toughness"),
        ("house.test_dice = 51", "house.test_dice"),
        ("house.nurse_tries = 21", "house.nurse_tries"),
    ],
)
def test_mistakes_name_their_key(text, key):
    with pytest.raises(TableMistakes) as caught:
        overlay("wound-levels", text)
    assert [found for found, _ in caught.value.mistakes] == [f"wound-levels.{key}"]
