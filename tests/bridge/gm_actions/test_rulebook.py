"""The overview, and changes to the rules in force."""

import json

import pytest

from suture_kernel.protocol import requests
from suture_kernel.protocol.lookups import Losses


def overview(table):
    return table.send(requests.Overview()).reply["overview"]


def set_house_rules(table, rules):
    table.send(requests.KernelInfo(), house_rules=json.dumps({rules: {"house": {"round_seconds": 3}}}))


def test_the_overview_puts_the_worsening_first_then_the_down_the_hurt_and_the_dead(table):
    for name in ("Dead", "Zed", "abe", "Grazed", "Hurt", "Down", "Bleeder"):
        table.play(f"add {name} hp=20")
    table.play("hit Dead 40\nhit Grazed 1\nhit Hurt 15\ndice 20\nhit Down 20\nhit Bleeder 5 slash")
    names = [member["name"] for member in overview(table)["party"]]
    assert names == ["Bleeder", "Down", "Hurt", "Grazed", "abe", "Zed", "Dead"]


def test_house_rules_for_another_rule_set_neither_mark_a_story_nor_block_an_undo(table):
    table.play("add Ann hp=20\nhit Ann 3")
    set_house_rules(table, "old-school")
    (step,) = table.send(requests.Hit("ann", 1)).reply["steps"]
    table.play("undo\nundo")
    assert (table.hp("Ann"), step["story"]["house_rules"], overview(table)["has_house_rules"]) == (20, 0, 0)


def test_a_story_stays_marked_by_the_rules_that_it_was_played_under(table):
    table.play("add Ann hp=20\nhit Ann 3")
    set_house_rules(table, "bleed-stun")
    assert "rules have changed" in table.refused("undo")
    table.play("hit Ann 1")
    table.send(requests.KernelInfo(), house_rules="")
    history = table.send(requests.Chart("ann")).reply["chart"]["history"]
    assert [report["story"]["house_rules"] for report in history] == [True, False]


@pytest.mark.parametrize("rules", ["injury-bands", "wound-levels", "wound-tables", "old-school"])
def test_changing_the_rules_says_what_is_lost_and_undo_brings_it_back(table, rules):
    table.play("add Ann hp=20 medicine=3\nadd Bob hp=9/20\nhit Ann 10 pierce")
    before = table.show("Ann")
    (loss,) = table.send(Losses()).reply["losses"]
    assert (loss["name"], "Their stats" in loss["what"]) == ("Ann", True)
    assert "bleed" in " ".join(loss["what"]).lower()
    assert f"Ann loses: {'; '.join(loss['what'])}" in table.play(f"rules {rules}").texts
    assert (overview(table)["ruleset"], table.show("Ann").get("bleeding", 0)) == (rules, 0)
    table.play("undo")
    assert (table.show("Ann"), table.hp("Bob")) == (before, 9)
