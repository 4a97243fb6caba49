"""Dice and conditions in a GM's own afflictions, and the names of damage types."""

import pytest

from suture_engine.rules.tables import TableMistakes
from suture_engine.rulesets import installed_rulesets
from tests.engine.table import overlay

GHOUL = """
[afflictions.ghoul-touch]
kind = "poison"
severity = 0
onset = "1m"
interval = "1m"
recoveries = 1
stages.1 = { name = "Numb", damage = "2d6+1", fatigue = "1D4", conditions = ["Poisoned"] }
stages.2 = { name = "Rigid", conditions = ["paralysed"] }
"""
WEB = """
[afflictions.web]
name = "Web"
group = "hazard"
target = 1000
immediate = true
levels_per_failure = "1d2"
conditions = ["paralysed"]
"""


def conditions(table):
    return {status.condition for status in table.rules.statuses(table.view("Ada"))} - {None}


def test_a_stage_rolls_its_toll_and_holds_its_conditions_while_it_shows(table):
    table.play("add Ada hp=30 speed=4\nadd Bo hp=99")
    table.adopt(GHOUL)
    table.play("dice 20\nexpose Ada ghoul-touch")
    assert conditions(table) == set()
    table.play("dice 3 5 2\nwait 1m")
    assert (table.show("Ada", "hp", "fatigue", "speed"), conditions(table)) == ((19, 2, 4), {"poisoned"})
    table.play("dice 20\nwait 1m\ndo Bo add-bleed rate=1")
    assert (table.show("Ada", "actions", "speed"), conditions(table)) == ((0, 0), {"paralysed"})
    assert "paralysed" in table.refused("treat Bo stop-bleeding by=Ada")
    table.play("dice 1\nwait 1m force")
    assert (table.show("Ada", "actions", "speed"), conditions(table)) == ((2, 4), set())


def test_a_hazard_rolls_its_levels_and_holds_its_conditions_until_it_ends(table):
    table.play("rules wound-levels\nadd Ada survival=100")
    table.adopt(f"{WEB}[house]\ntest_dice = 1\n[levels.moderate]\nalive_margin = false\nawake_margin = false")
    table.play("expose Ada web")
    assert (conditions(table), table.rules.hindrance(table.view("Ada"))) == ({"paralysed"}, "paralysed")
    table.play("dice 1 2\ncombat Ada")
    assert [wound["level"] for wound in table.show("Ada", "wounds")] == [2]
    table.play("do Ada remove-affliction wound=1")
    assert conditions(table) == set()


@pytest.mark.parametrize(
    ("ruleset", "text", "cause"),
    [
        ("bleed-stun", GHOUL.replace("2d6+1", "lots"), "Expected dice such as"),
        ("bleed-stun", GHOUL.replace("paralysed", "paralyzd"), "Did you mean 'paralysed'"),
        ("wound-levels", WEB.replace('"Web"', '""'), "name: Cannot be empty"),
        ("wound-levels", WEB.replace("1d2", "1d2-1"), "always come to 1 or more"),
    ],
)
def test_a_mistake_is_named(ruleset, text, cause):
    with pytest.raises(TableMistakes, match=cause):
        overlay(ruleset, text)


@pytest.mark.parametrize("ruleset", installed_rulesets())
def test_an_alias_is_read_in_any_spelling(table, ruleset):
    table.play(f"rules {ruleset}")
    table.adopt('damage_types.lye.aliases = ["Caustic Soda"]')
    assert table.rules.vocabulary.read_damage_type("CAUSTIC_soda") == "lye"
