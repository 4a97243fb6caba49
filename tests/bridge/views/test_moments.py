"""What gets a card of its own in a fight, and who says nothing."""

import pytest

from suture_engine.model.chart import ICONS
from suture_engine.model.records import HostRules
from suture_engine.rulesets import installed_rulesets
from suture_kernel.protocol import syncing
from suture_kernel.storage.entries import Preferences
from tests.bridge.chat import Chat
from tests.bridge.foundry import place, turn

ORDER = "doc ann orc"


def fight(table, ruleset="bleed-stun", hp=20):
    table.play(f"rules {ruleset}")
    chat = Chat(table)
    chat.deliver()
    actors = {name: place(table, name, hp, party=name != "orc") for name in ORDER.split()}
    turn(table, 1, "doc", ORDER)
    return chat, actors


def news(chat):
    """The GM's steps on the cards that are new."""
    return [report["story"] for id in chat.deliver() for report in chat.reports(id)]


def headlines(chat):
    return [story["moment"]["headline"] if story["moment"] else story["round"] for story in news(chat)]


def test_every_look_has_an_icon_that_ships():
    assert {look.icon for rules in installed_rulesets().values() for look in rules.looks.values()} <= set(
        ICONS
    )


def test_a_wound_has_its_headline_its_chips_and_its_die(table):
    chat, _ = fight(table)
    table.play("dice 1\nhit Ann 10 slash crit")
    (story,) = news(chat)
    moment = story["moment"]
    assert (moment["headline"], story["round"], story["needs_care"]) == ("Major wound", 0, "ann")
    assert [mark["icon"] for mark in moment["marks"]] == ["bleeding", "stunned"]
    assert "Bleeding" not in moment["text"]
    assert list(story["die"]["faces"]) == [1]


def test_a_wound_shows_the_die_of_its_table_and_not_the_one_that_picks_a_limb(table):
    chat, _ = fight(table, "wound-tables")
    table.play("dice 10 1\nhit Ann 10 slash")
    (story,) = news(chat)
    assert (story["die"]["sides"], list(story["die"]["faces"])) == (10, [10])


def test_a_treatment_shows_the_healers_die(table):
    chat, _ = fight(table)
    table.play("hit Ann 5 slash")
    chat.deliver()
    table.play("dice 17\ntreat Ann stop-bleeding by=Doc")
    (story,) = news(chat)
    assert (story["die"]["sides"], list(story["die"]["faces"])) == (20, [17])
    assert "17 on d20" in story["die"]["working"]


@pytest.mark.parametrize("ruleset", installed_rulesets())
def test_in_every_rule_set_a_scratch_is_a_line_and_a_death_a_card(seeded, ruleset):
    chat, _ = fight(seeded, ruleset)
    seeded.play("hit Orc 1")
    assert headlines(chat) == [1]
    seeded.play("set Orc minion\nhit Orc 500")
    assert headlines(chat) == ["Death"]
    assert chat.players_read() == []


def test_a_fall_and_a_rescue_are_told_under_the_game_systems_dying_rules(table):
    table.send(syncing.Configure(HostRules(dying=True), Preferences()))
    chat, actors = fight(table, hp=4)
    ann = actors["ann"]
    ann.land(ann.damaging(4))
    assert headlines(chat) == ["Down"]
    ann.land(ann.healing(3))
    assert headlines(chat) == ["Up again"]


def test_whoever_is_healed_from_0_hp_but_still_cannot_act_is_not_called_up_again(table):
    chat, _ = fight(table, "injury-bands", hp=40)
    table.play("hit Ann 40")
    chat.deliver()
    table.play("heal Ann 1")
    assert "incapacitated" in table.statuses("Ann")
    assert headlines(chat) == ["Better, but cannot act"]


@pytest.mark.parametrize(
    ("ruleset", "hit"), [("wound-tables", "dice 1\nhit Ann 10 slash"), ("injury-bands", "hit Ann 11")]
)
def test_a_card_does_not_repeat_its_headline(seeded, ruleset, hit):
    chat, _ = fight(seeded, ruleset)
    seeded.play(hit)
    (story,) = news(chat)
    assert story["moment"]["headline"] in story["passages"][0]["text"]
    assert story["moment"]["headline"] not in story["moment"]["text"]
    assert story["moment"]["text"].startswith("Takes 1")


@pytest.mark.parametrize("who", ["Ann", "Orc"])
def test_the_fallen_are_silent_until_they_are_dying(table, who):
    chat, _ = fight(table)
    table.dice.otherwise = lambda request: (request.dice.sides,) * request.dice.count
    table.play(f"set {who} con=10\nhit {who} 5 slash\nhit {who} 15")
    chat.deliver()
    for round in range(2, 6):
        turn(table, round, "doc", ORDER)
    assert (table.hp(who), news(chat)) == (-4, [])
    turn(table, 6, "doc", ORDER)
    assert headlines(chat) == ["Dying"]


def test_a_hidden_death_does_not_make_a_card_of_the_turn_that_it_shares(table):
    chat, actors = fight(table)
    actors["orc"].hidden = True
    actors["orc"].report()
    table.play("set Orc minion\nhit Orc 5 slash\nhit Orc 14\nhit Ann 5 slash")
    table.play("do Orc add-bleed rate=1")
    turn(table, 2, "doc", ORDER)
    chat.deliver()
    assert "dead" in table.statuses("Orc")
    assert all(line["moment"] is None for lines in chat.messages.values() for line in lines)
    assert [chat.reports(id)[0]["story"]["round"] for id in chat.messages] == [1, 2]


def test_the_end_of_a_fight_counts_those_in_danger_for_the_gm_alone(table):
    chat, _ = fight(table)
    table.play("hit Ann 5 slash\nhit Doc 5 slash")
    chat.deliver()
    table.send(syncing.EndCombat("fight"))
    assert headlines(chat) == ["Two are still in danger"]
    id, public = list(chat.messages.items())[-1]
    # 15 HP, less 1 every six seconds.
    assert (public, chat.reports(id)[0]["outlooks"]["ann"]) == (None, "Down in 90 seconds")
