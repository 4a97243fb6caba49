"""A GM's own wound tables, in both rule sets that roll on them."""

import pytest

from suture_engine.model.chart import Health
from suture_engine.model.commands import Admit, Hit, Part, RestAlone
from suture_engine.rules.tables import TableMistakes
from tests.engine.table import overlay

LINGERING = """
[wound_tables.lingering]
die = 100
on = ["Critical", "zero"]
rows.01-05 = { name = "Lost Eye", description = "No depth.", permanent = true, cured_by = ["Regenerate"] }
rows.6-50 = { name = "Limp", permanent = true, cured_by = ["magic"], conditions = ["Slowed"] }
rows."51\u201300" = { name = "Bruise" }
"""


@pytest.fixture(params=["bleed-stun", "wound-tables"])
def game(table, request):
    table.play(f"rules {request.param}\nadd Ada hp=30\nhost dying")
    table.adopt(LINGERING)
    return table


def wounds(game, name="Ada"):
    shown = game.show(name)
    return [wound["name"] for wound in shown.get("rolled_wounds", shown["wounds"])]


@pytest.mark.parametrize(
    ("face", "name"), [(1, "Lost Eye"), (5, "Lost Eye"), (6, "Limp"), (50, "Limp"), (100, "Bruise")]
)
def test_a_critical_rolls_and_finds_its_range(game, face, name):
    game.play(f"hit Ada 1\nhit Ada 0 crit\ndice {face}\nhit Ada 1 crit")
    assert wounds(game) == [name]


def test_dropping_rolls_once_and_hits_on_the_fallen_roll_nothing(game):
    game.play("hit Ada 29\ndice 60\nhit Ada 1\nhit Ada 1")
    assert wounds(game) == ["Bruise"]


@pytest.mark.parametrize("parts", [(), (Part("fire", 2), Part("cold", 1))])
def test_a_critical_that_drops_rolls_once(game, parts):
    game.play("hit Ada 28\ndice 60")
    game.perform(Hit("ada", 3, options={"crit": "yes"}, parts=parts))
    assert wounds(game) == ["Bruise"]


def test_an_enemy_rolls_only_for_criticals_and_not_if_the_table_is_for_the_party(game):
    game.perform(Admit("orc", "Orc", party=False, health=Health(30, 30)))
    game.play("dice 60\nhit Orc 1 crit")
    game.adopt(f"{LINGERING}party_only = true")
    game.play("hit Orc 1 crit\nhit Orc 28")
    assert wounds(game, "Orc") == ["Bruise"]


def test_whoever_cannot_be_wounded_is_spared(game):
    game.play("set Ada no-wounds=1\nhit Ada 1 crit\nhit Ada 29")
    assert wounds(game) == []


def test_a_lost_eye_outlasts_rest_and_other_magic_until_its_remedy(game):
    game.play("dice 3\nhit Ada 1 crit\ndice 99\nhit Ada 1 crit\nrest 365d\nheal Ada 9 magic")
    assert wounds(game) == ["Lost Eye"]
    assert game.rules.is_fit(game.view("Ada"))
    (finding,) = (each for each in game.findings("Ada") if "Lost Eye" in each.text)
    assert finding.in_words == "Lost Eye (wound 1)"
    assert finding.detail == "No depth. Permanent. Can be cured by regenerate. Rolled on Lingering: 3."
    game.play("heal Ada 0 by-regenerate")
    assert wounds(game) == []


def test_a_lost_eye_outlasts_the_game_systems_own_rest(game):
    game.play("host dying rest\ndice 3 99\nhit Ada 1 crit\nhit Ada 1 crit")
    game.perform(RestAlone("ada", 8 * 24 * 3600))
    assert wounds(game) == ["Lost Eye"]


def test_only_magical_healing_cures_what_magic_cures_and_its_condition_goes_with_it(game):
    game.play("dice 6\nhit Ada 1 crit\nheal Ada 5\nheal Ada 0 magic")
    assert game.statuses("Ada") == {"wounded", "slowed"}
    game.play("heal Ada 1 magic")
    assert game.statuses("Ada") == set()


def test_a_wound_outlives_its_table(game):
    game.play("dice 3\nhit Ada 1 crit")
    game.adopt("")
    game.play("rest 30d")
    assert any("Lost Eye" in each.text for each in game.findings("Ada"))


def test_under_bleed_stun_a_wound_hinders_for_its_days(table):
    table.play("add Ada hp=30 speed=4")
    row = '{ name = "Sprain", days = 2, speed_loss = 1, edge = { all-actions = -1 } }'
    table.adopt(f"wound_tables.falls = {{ die = 4, rows.1-4 = {row} }}")
    table.play("hit Ada 1 crit\ndo Ada roll-wound table=falls row=2\nwait 47h")
    assert table.show("Ada", "speed", "edge") == (3, -1)
    table.play("wait 1h")
    assert table.show("Ada", "speed", "edge", "rolled_wounds") == (4, 0, [])


def test_a_range_replaces_the_printed_rows_that_it_covers_and_a_table_a_types_own(table):
    table.play("rules wound-tables\nadd Ada hp=30")
    table.adopt(
        'damage_types.slash.rows.1-3.name = "Nick"\n'
        'wound_tables.burns = { die = 2, in_place_of = ["Burn"], rows.1-2.name = "Blister" }'
    )
    table.play("dice 3 4 2\nhit Ada 10 slash\nhit Ada 10 slash\nheal Ada 20\nhit Ada 10 fire")
    assert wounds(table) == ["Nick", "Face Wound", "Blister"]


def test_as_printed_one_adapts_to_a_ruptured_eye_but_it_stays_lost(table):
    table.play("rules wound-tables\nadd Ada hp=30\ndice 6\nhit Ada 10 kinetic\nrest 8h")
    assert table.show("Ada", "wounds", "lost_parts") == ([], [{"id": 1, "name": "eye"}])


def test_under_d20_a_ruptured_eye_does_not_heal_overnight(table):
    table.play("rules wound-tables preset=d20\nadd Ada hp=30\ndice 6\nhit Ada 10 kinetic\nrest 30d")
    assert [wound["level"] for wound in table.show("Ada", "wounds")] == [6]


def test_a_lost_limb_can_be_made_permanent_and_then_sleep_closes_only_its_bleed(table):
    table.play("rules wound-tables\nadd Ada hp=30 speed=6")
    table.adopt("house.permanent_lost_parts = true")
    table.play("dice 10 1\nhit Ada 10 slash\ntreat Ada bind\nrest 30d")
    assert table.show("Ada", "speed", "statuses") == (4, ["wounded"])
    assert "permanent" in table.refused("do Ada mend-first wound=1")
    table.play("heal Ada 0 by-regenerate")
    assert table.show("Ada", "speed", "wounds", "lost_parts") == (6, [], [])


@pytest.mark.parametrize("ruleset", ["bleed-stun", "wound-tables"])
@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("", "rows 1-6 are missing"),
        ('1-2.name = "A", 4-6.name = "B"', "row 3 is missing"),
        ('1-4.name = "A", 3-6.name = "B"', "overlaps row 1-4. Only one row can have 3-4"),
        ('1-8.name = "A"', "never shows '7'"),
        ('6-1.name = "A"', "starts with its lower number"),
        ('1-6 = { name = "A", cured_by = [""] }', "A remedy's name"),
    ],
)
def test_a_mistake_in_the_rows_is_named(ruleset, rows, cause):
    with pytest.raises(TableMistakes, match=cause):
        overlay(ruleset, f"wound_tables.own = {{ die = 6, rows = {{ {rows} }} }}")
