"""The triage list that players read, and the notice as their turn starts."""

import json
import re

import pytest

from suture_kernel.protocol import players
from tests.bridge.foundry import place, turn
from tests.bridge.views.test_player_views import INJURIES, RULESETS


def allies(table, *patients):
    return table.send(players.Allies(patients)).reply["allies"]


def looks(table, *patients):
    return [(each["name"], each["look"]) for each in allies(table, *patients)]


def notice(table, patient):
    return table.send(players.AskTurnNotice(patient)).reply["notice"]


def test_the_worst_off_come_first_and_the_dead_last(seeded):
    names = ("ann", "bob", "cat", "dan", "eve", "fay")
    for name in names:
        place(seeded, name, 20)
    seeded.play("hit Ann 500\nhit Cat 9\nhit Dan 10\nhit Eve 5 slash\nhit Fay 20")
    assert looks(seeded, *names) == [
        ("Eve", "Getting worse"),
        ("Fay", "Down"),
        ("Dan", "Badly hurt"),
        ("Cat", "Hurt"),
        ("Bob", "Unhurt"),
        ("Ann", "Dead"),
    ]


def test_the_order_shows_neither_hp_nor_an_incubating_disease(seeded):
    for name in ("ann", "bob", "cat", "dan"):
        place(seeded, name, 20)
    seeded.play("hit Ann 1\nhit Bob 9\nexpose Dan cholera total=99")
    assert seeded.show("Dan", "afflictions")
    expected = [("Ann", "Hurt"), ("Bob", "Hurt"), ("Cat", "Unhurt"), ("Dan", "Unhurt")]
    assert looks(seeded, "dan", "cat", "bob", "ann") == expected


def test_a_friendly_npc_looks_as_its_token_does(seeded):
    for name in ("page", "squire"):
        place(seeded, name, 40, party=False, ally=True)
    seeded.play("hit Page 39\nhit Squire 5 slash")
    assert looks(seeded, "page", "squire") == [("Squire", "Getting worse"), ("Page", "No sign of injury")]


@pytest.mark.parametrize("rules", RULESETS)
def test_only_allies_in_sight_are_listed_and_with_no_number(seeded, rules):
    seeded.play(f"rules {rules}")
    cast = {"ann": {}, "squire": {"party": False, "ally": True}, "ogre": {"party": False}}
    for name, traits in {**cast, "sneak": {"hidden": True}}.items():
        place(seeded, name, 40, **traits)
        seeded.play(INJURIES[rules].format(name.title()))
    listed = allies(seeded, *cast, "sneak", "nobody")
    assert sorted(each["name"] for each in listed) == ["Ann", "Squire"]
    assert all(each["may_need_care"] and each["signs"] for each in listed)
    assert re.findall(r"\d", json.dumps(listed)) == []


def test_a_turn_that_bleeds_is_told_to_whoever_has_it(seeded):
    place(seeded, "ann", 20)
    place(seeded, "bob", 20)
    seeded.play("hit Ann 10 pierce")
    turn(seeded, 1, "ann", "ann bob")
    told = notice(seeded, "ann")
    assert (list(told["harm"]), told["health"]) == (["Bleeds 2"], {"hp": 8, "max_hp": 20})
    turn(seeded, 1, "bob", "ann bob")
    assert (notice(seeded, "ann"), notice(seeded, "bob")) == (None, None)


@pytest.mark.parametrize(
    ("rules", "injury", "lost"),
    [
        ("bleed-stun", "do Ann edit-stun points=1", "action"),
        ("injury-bands", "hit Ann 25", "% on all rolls"),
        ("wound-levels", "do Ann add-wound level=serious", "on all tests"),
        ("wound-tables", "do Ann add-condition condition=blinded", "Blinded"),
        ("old-school", "hit Ann 41", "Cannot act: unconscious"),
    ],
)
def test_every_rule_set_tells_its_penalties_and_nothing_to_the_unhurt(seeded, rules, injury, lost):
    seeded.play(f"rules {rules}")
    place(seeded, "ann", 40)
    place(seeded, "bob", 40)
    seeded.play(injury)
    turn(seeded, 1, "ann", "ann bob")
    assert lost in " ".join(notice(seeded, "ann")["penalties"])
    turn(seeded, 1, "bob", "ann bob")
    assert notice(seeded, "bob") is None


def test_the_dead_are_told_nothing(seeded):
    place(seeded, "ann", 20)
    seeded.play("hit Ann 500 slash")
    turn(seeded, 1, "ann", "ann")
    assert notice(seeded, "ann") is None


def test_an_ally_who_is_marked_dead_in_foundry_looks_dead(seeded):
    ann = place(seeded, "ann", 20)
    place(seeded, "bob", 20)
    seeded.play("hit Ann 10 pierce")
    ann.defeated = True
    ann.report()
    assert looks(seeded, "ann", "bob") == [("Bob", "Unhurt"), ("Ann", "Dead")]
    (dead,) = allies(seeded, "ann")
    assert (list(dead["signs"]), dead["may_need_care"]) == ([], False)


def test_stun_is_told_as_what_it_takes_since_game_systems_count_actions_differently(seeded):
    place(seeded, "ann", 20)
    seeded.play("do Ann edit-stun points=1")
    turn(seeded, 1, "ann", "ann")
    assert notice(seeded, "ann")["penalties"][0] == "1 action fewer this turn"
