"""Settings, new tables, and mistakes in them."""

import pytest

from suture_engine.rules.tables import TableMistakes
from tests.engine.table import overlay

BLEEDER = "dice 3\nhit Ada 10 slash"
SPORES = """
conditions.itchy = "sick"
rolls.singing = "singing"
[damage_types.spores]
die = 2
rows.1 = { name = "Cough", modifiers = { singing = -1 }, conditions = ["itchy"], bleed = 3 }
rows.2 = { name = "Stupor", disadvantage = ["saves"], cycle = { conditions = ["dazed"], dc = 10 } }
"""


def test_the_strict_rules_allow_no_binding_and_no_help(game):
    game.adopt("house = { binding = false, others_can_staunch = false }")
    game.play(BLEEDER)
    assert "no binding" in game.refused("treat Ada bind")
    assert "no rule for nursing" in game.refused("rest 8h Ada nurse=Bo")
    assert "Only Ada" in game.refused("treat Ada staunch by=Bo")


def test_bleeding_can_go_below_0(game):
    game.adopt("house.periodic_loss_stops_at_zero = false")
    game.play(f"{BLEEDER}\nrest 1d force")
    assert game.show("Ada", "hp", "wounds") == (20 - 8 * 60, [])


def test_a_pool_loss_can_last_as_long_as_its_wound(game):
    game.adopt("house.lasting_pool_losses = true")
    game.play("dice 7\nhit Ada 10 electrical")
    assert (game.show("Ada", "might"), game.show("Ada", "max_pools")["might"]) == (3, 3)
    game.play("rest 8h")
    assert (game.show("Ada", "might"), game.show("Ada", "max_pools")["might"]) == (3, 5)


def test_unconsciousness_need_not_be_sleep(game):
    game.adopt("house.unconsciousness_is_sleep = false")
    game.play("dice 10 1\nhit Ada 10 puncture\nwait 30d")
    assert "unconscious" in game.statuses("Ada")


@pytest.mark.parametrize(("subtracts", "total"), [("true", 12), ("false", 18)])
def test_a_fate_die_with_dice_is_rolled_in_saves(game, subtracts, total):
    game.adopt(f'house = {{ fate_die = "1d4", fate_die_subtracts = {subtracts} }}')
    game.play("do Ada add-wound type=frost row=10\ndo Ada add-wound type=psychic row=8\ncombat Ada")
    assert f"3 Fate Die = {total} " in game.play("dice 15 3\nnext").lines[-1]["reason"]["steps"][0]


def test_disadvantage_on_a_save_takes_the_worse_die(game):
    game.adopt(SPORES)
    assert "9 on d20" in game.play("dice 2 20 9\nhit Ada 10 spores\ncombat Ada\nnext").why("save-failed")


def test_a_wound_outlives_the_table_that_dealt_it(game):
    game.adopt(SPORES)
    game.play("dice 1\nhit Ada 10 spores")
    game.adopt("")
    game.play("wait 2m")
    assert game.show("Ada", "hp", "statuses") == (14, ["wounded", "bleeding", "itchy"])
    game.play("treat Ada bind\nrest 8h")
    assert game.statuses("Ada") == set()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("damage_types.acid.die = 12", "rows 11-12 are missing"),
        ("damage_types.acid.die = 8", "never shows '9'"),
        ("damage_types.thunder.die = 6", '"thunder" would name two damage types'),
        ("damage_types.acid.rows.1.lose.stamnia = 1", "Did you mean 'stamina'"),
        ('damage_types.acid.rows.1.conditions = ["dazd"]', "Did you mean 'dazed'"),
        ('damage_types.acid.rows.1.fate_die = ["atacks"]', "Did you mean 'attacks'"),
        ("damage_types.acid.rows.10.each_turn.conditions = []", "at least one condition"),
        ("damage_types.slash.rows.10.bleed = 2", "no effects of its own"),
        ('variants.stump = { name = "Stump", variants = ["stump"] }', "variants of its own"),
        ("damage_types.electrical.rows.8.discharge.times = 201", "at most 200"),
        ('house.sheet_stats.sped = { fact = "speed-metres" }', "Did you mean 'speed'"),
        ('house.system_rolls.checks = ["phisical"]', "Did you mean 'physical'"),
        ('conditions.dead = "dead"', "sets this status itself"),
        ('conditions.itchy = "rash"', "Unknown picture"),
        ("house.default_stats.speed = -1", "from 0 to"),
        ('house.save_rolls.dex-save = ["d20"]', "Unknown save"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(TableMistakes, match=cause):
        overlay("wound-tables", text)
