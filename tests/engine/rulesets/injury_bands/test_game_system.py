"""Beside a game system that has its own dying, rests and d20 rolls."""

import pytest

from suture_engine.model.chart import Impairment, Vitality
from tests.engine.table import plain


def chart(table, healer="doc"):
    return table.chart("ann", healer)


def examine(table):
    reader = table.reader()
    return reader, reader.records.patient("ann")


def impairment(table):
    reader, ann = examine(table)
    return reader.rules.impairment(reader.view(ann))


def test_under_its_dying_rules_hp_stops_at_0_and_nothing_of_ours_follows(table):
    told = table.play("host dying\nhit Ann 500\nhit Ann 5\nrest 30d nurse=Doc force")
    assert table.show("Ann", "hp", "statuses", "penalty") == (0, [], 0)
    assert not {"died", "declining", "healed", "held"} & set(told.kinds)
    reader, ann = examine(table)
    assert (reader.until_due(ann), reader.drain(ann), reader.hindrance(ann)) == (None, None, "at 0 HP")
    assert (reader.rules.vitality(ann.state), impairment(table)) == (Vitality.DOWN, Impairment())
    assert "own dying rules" in table.refused("treat Ann first-aid by=Doc")


def test_under_its_dying_rules_the_last_tenth_of_hp_is_mauled_and_not_our_dying(table):
    told = table.play("host dying\nhit Ann 97\ncombat Ann\nnext\nnext\nend\nwait 59m")
    assert table.show("Ann", "hp", "statuses", "penalty") == (3, ["mauled", "declining"], -30)
    assert told.why("band") == "HP is at most 25% of its maximum."
    assert "stabilised" in table.play("treat Ann first-aid by=Doc total=1").kinds
    assert "medicine" in table.play("set Ann medicine=50\ntreat Ann medicine total=20").kinds
    table.play("host")
    assert table.statuses("Ann") == {"incapacitated", "stable"}


def test_the_decline_stops_at_0_and_starts_again_with_a_little_healing(table):
    table.play("host dying\nhit Ann 97")
    assert table.play("dice 9\nwait 1d force").line("declined")["text"] == "Loses 3"
    assert table.play("heal Ann 4").kinds == ["healed", "band", "declining"]


def test_stun_points_cannot_take_hp_below_0_and_still_return(table):
    table.play("host dying\nhit Ann 100\nhit Ann 10 sp\ndice 4\nrest 1h")
    assert table.show("Ann", "hp", "sp") == (0, 94)


def test_choosing_its_dying_rules_ends_ours(table):
    table.play("hit Ann 105\nhost dying")
    assert table.show("Ann", "hp", "statuses") == (0, [])
    table.play("host\ntreat Ann first-aid by=Doc total=59\nhost dying\nwait 5h")
    assert table.show("Ann", "hp", "statuses") == (1, ["mauled", "stable"])
    assert "no hold" in table.refused("do Ann edit hold=5")


def test_a_minion_still_drops_and_can_be_revived(table):
    table.play("host dying\nset Ann minion\nhit Ann 120")
    assert table.show("Ann", "hp", "statuses") == (0, ["dead"])
    table.play("do Ann revive hp=80")
    assert table.statuses("Ann") == {"bruised"}


@pytest.mark.parametrize("damage", [10, 40, 60])
def test_under_its_rests_days_neither_heal_nor_cost_hp(table, damage):
    told = table.play(f"host rest\nhit Ann {damage}\nwait 9d\nrest 9d Ann")
    assert (table.hp("Ann"), told.line("fit")["text"]) == (100 - damage, "Fit")
    reader, ann = examine(table)
    assert (reader.until_due(ann), chart(table)["reports"]) == (None, [])


def test_treatments_that_only_add_to_daily_healing_say_why_they_are_unavailable(table):
    table.play("host rest\nhit Ann 40")
    assert "own rests" in table.refused("treat Ann first-aid by=Doc")
    assert "own rests" in table.refused("treat Ann medicine by=Doc")


def test_the_decline_stabilising_and_instant_medicine_go_on_under_its_rests(table):
    table.play("host rest\nhit Ann 75\ndice 2\nwait 1h\ntreat Ann first-aid by=Doc total=1\nwait 3d")
    assert table.hp("Ann") == 23
    table.play("set Ann hp=30\ntreat Ann medicine by=Doc total=1\nwait 23h")
    assert "next try is in 1" in table.refused("treat Ann medicine by=Doc")
    table.play("wait 1h\ntreat Ann medicine by=Doc total=1")
    assert table.hp("Ann") == 50


@pytest.mark.parametrize(("damage", "on_d20"), [(10, 0), (30, -2), (60, -4), (80, -6), (95, -6), (200, 0)])
def test_a_band_reaches_d20_rolls(table, damage, on_d20):
    table.play(f"hit Ann {damage}")
    assert impairment(table) == Impairment(on_d20, on_d20, on_d20)


def test_the_chart_says_which_penalties_reach_rolls(table):
    table.play("hit Ann 95")
    findings = chart(table)["sections"][0]["findings"]
    marked = {each["text"]: each["penalty"] for each in findings if each["penalty"]}
    assert marked == {"Cannot act": "displayed", "−30% on forced rolls": "effect"}


def test_body_is_read_from_constitution_unless_a_house_rule_says_not(table):
    assert plain(table.rules.vocabulary)["sheet_stats"] == {"body": {"fact": "constitution", "plus": 0}}
    table.adopt("house.sheet_stats.body = false")
    assert plain(table.rules.vocabulary)["sheet_stats"] == {}


def test_an_offer_gives_its_dice_and_says_when_there_is_no_chance(table):
    table.play("set Ann first-aid=31\nhit Ann 80")
    offers = [each["offer"] for each in chart(table, "ann")["treatments"]]
    assert [(offer["difficulty"], offer["formula"]) for offer in offers] == [
        ("1 or under", "1d100"),
        ("no chance: Medicine 10 − 30 for being mauled", "1d100"),
    ]
    assert "with no chance" in table.play("treat Ann medicine total=1").why("treatment-failed")


def test_a_nurse_with_no_chance_leaves_the_days_try_to_someone_else(table):
    table.play("add Page first-aid=0 medicine=0\nhit Ann 40\nrest 1h Ann nurse=Page")
    assert "medicine" in table.play("treat Ann medicine by=Doc total=1").kinds


def test_the_edit_form_leaves_out_what_the_game_systems_rules_make_idle(table):
    table.play("host dying rest")
    fields = plain(table.rules.vocabulary)["action_fields"]["edit"]
    assert [field["id"] for field in fields if field["offered"]] == ["sp", "stable", "medicine"]
