"""The end of a fight, patching up, and the rests that begin with it, as Foundry sees them."""

import re
from contextlib import closing

import pytest

from suture_engine.model.commands import RestOrder
from suture_engine.model.durations import HOUR
from suture_kernel.protocol import requests, syncing
from tests.bridge.chat import Chat
from tests.bridge.foundry import place, turn
from tests.playing import Table

LONG = 8 * HOUR
# The healer's stats, and a hit that leaves someone on 20 HP in danger, or in need of care.
CASES = {
    "bleed-stun": ("medicine=30", "10 pierce"),
    "injury-bands": ("first-aid=100 medicine=100", "17"),
    "wound-levels": ("healing=10", "14 margin=0"),
    "wound-tables": ("", "10 slash"),
    "old-school": ("healing=30", "9"),
}


class Fight:
    """Ann and a cleric, against a goblin."""

    def __init__(self, table, healer="medicine=30", hp=30, **others):
        self.table, self.chat = table, Chat(table)
        self.ann, self.cleric = place(table, "ann", hp), place(table, "cleric", hp)
        others = {"goblin": {"party": False}, **others}
        self.others = {name: place(table, name, hp, **traits) for name, traits in others.items()}
        table.play(f"set Cleric {healer}" if healer else "")
        table.send(syncing.WorldTime(0))
        self.order = " ".join(("cleric", "ann", *others))
        turn(table, 1, "cleric", self.order)

    def end(self):
        """Returns the cards that it makes."""
        self.settle()
        self.table.send(syncing.EndCombat("fight"))
        return self.chat.deliver()

    def patch_up(self):
        self.settle()
        self.table.send(requests.PatchUp())
        return self.chat.deliver()

    def settle(self):
        self.chat.deliver()
        if self.table.send(syncing.Roster()).reply["has_hp"]:
            return [actor.settle()[0] for actor in (self.ann, self.cleric, *self.others.values())]
        return None

    def offer(self, card):
        return self.chat.reports(card)[-1]["care"]

    def is_bleeding(self, name="Ann"):
        return "bleeding" in self.table.statuses(name)


def test_one_card_offers_it_one_card_sums_it_up_and_one_undo_takes_it_back(seeded):
    fight = Fight(seeded)
    seeded.play("hit Ann 10 pierce\nhit Goblin 10 pierce")
    (ended,) = fight.end()
    assert fight.chat.read()[-1] == (None, ["Combat ends. Ann: Bleeding 2 a round."])
    assert fight.offer(ended) == "open"

    (summary,) = fight.patch_up()
    public, (private,) = fight.chat.read()[-1]
    assert public == "Patching up. Ann: Bleeding stopped, stitched (Cleric)."
    # A minute's pressure, and a minute of stitching for each point of the bleed.
    assert private == "Patching up. : Patching up takes 3 minutes. Ann: Bleeding stopped, stitched (Cleric)."
    assert seeded.send(syncing.Outbox(())).reply["clock"]["seconds"] == 180
    assert (fight.offer(ended), fight.offer(summary), fight.is_bleeding()) == ("closed", None, False)

    fight.chat.press(requests.Undo, "Patching up")
    assert (fight.offer(ended), fight.is_bleeding(), fight.settle()) == ("open", True, [20, 30, 20])
    assert seeded.send(syncing.Outbox(())).reply["clock"] is None


@pytest.mark.parametrize("rules", CASES)
def test_every_rule_set_offers_it_and_undoes_it(rules):
    healer, hit = CASES[rules]
    with closing(Table(f"rules {rules}", seed=1)) as table:
        fight = Fight(table, healer, hp=20)
        table.play(f"{'dice 3' if rules == 'wound-tables' else ''}\nhit Ann {hit}")
        (ended,) = fight.end()
        before = table.show("Ann")
        assert fight.offer(ended) == "open"
        assert len(fight.patch_up()) == 1
        assert "Ann: " in fight.chat.players_read()[-1]
        assert not table.send(requests.Overview()).reply["overview"]["needs_care"]
        table.play("undo")
        assert (table.show("Ann"), fight.offer(ended)) == (before, "open")


def test_a_fight_in_which_only_foes_were_hurt_ends_with_no_card(seeded):
    fight = Fight(seeded)
    seeded.play("hit Goblin 10 pierce")
    assert fight.end() == []
    seeded.play("wait 1h")
    assert (fight.chat.deliver(), "dead" in seeded.statuses("Goblin")) == ([], True)


@pytest.mark.parametrize("next_up", ["a fight", "a rest"])
def test_the_offer_is_over_once_play_has_moved_on(seeded, next_up):
    fight = Fight(seeded)
    seeded.play("hit Ann 5 pierce")
    (ended,) = fight.end()
    if next_up == "a fight":
        turn(seeded, 1, "cleric", fight.order, combat="another")
    else:
        seeded.play("rest 6s")
    assert (fight.is_bleeding(), fight.offer(ended)) == (True, None)


def test_an_ally_in_danger_is_seen_to_and_the_players_read_nothing_of_it(seeded):
    fight = Fight(seeded, squire={"party": False, "ally": True})
    seeded.play("hit Squire 10 pierce")
    (ended,) = fight.end()
    assert fight.offer(ended) == "open"
    fight.patch_up()
    assert (fight.is_bleeding("Squire"), seeded.hp("Squire"), fight.chat.players_read()) == (False, 20, [])


def test_players_read_no_numbers_no_disease_and_no_hidden_name(seeded):
    fight = Fight(seeded, "medicine=5 kit=9", shade={"hidden": True}, lurker={"party": False, "hidden": True})
    seeded.play("set Shade medicine=30\nexpose Ann cholera total=99")
    seeded.play("".join(f"hit {name} 10 pierce\n" for name in ("Ann", "Cleric", "Goblin", "Lurker")))
    cards = [*fight.end(), *fight.patch_up()]
    assert "Shade" in str(fight.chat.reports(cards[-1]))
    ended, (summary,) = (fight.chat.messages[card] for card in cards)
    assert ended is None
    assert all(each["hp"] is None for each in summary["passages"])
    assert not [word for word in ("shade", "lurker", "goblin", "cholera") if word in str(summary).lower()]


def test_patching_up_only_the_hidden_makes_no_card(seeded):
    fight = Fight(seeded, shade={"hidden": True})
    seeded.play("hit Shade 10 pierce")
    assert (fight.end(), fight.patch_up(), fight.is_bleeding("Shade")) == ([], [], False)


def test_with_nothing_to_do_it_says_so_and_blocks_no_undo(seeded):
    fight = Fight(seeded)
    seeded.play("hit Goblin 10 pierce")
    fight.patch_up()
    assert fight.chat.read()[-1] == (None, ["Patching up. : There is nothing that a healer can do."])
    fight.chat.press(requests.Undo, "Goblin")
    assert seeded.hp("Goblin") == 30


def test_a_hopeless_bleed_is_explained_and_the_offer_returns_with_a_better_healer(seeded):
    fight = Fight(seeded, "medicine=-9")
    seeded.play("set Ann medicine=-9\nhit Ann 5 pierce")
    (ended,) = fight.end()
    assert fight.offer(ended) == "open"
    (summary,) = fight.patch_up()
    assert "Nobody can reach DL 12" in fight.chat.gm_reads()[-1]
    assert fight.offer(summary) == "closed"
    seeded.play("set Cleric medicine=0")
    assert fight.offer(summary) == "open"


def test_a_jump_that_is_held_back_offers_it(seeded):
    fight = Fight(seeded)
    seeded.play("hit Ann 10 pierce")
    fight.end()
    seeded.send(syncing.WorldTime(HOUR))
    (owed,) = fight.chat.deliver()
    assert fight.offer(owed) == "open"
    fight.patch_up()
    seeded.play("owed play")
    assert (seeded.hp("Ann"), fight.is_bleeding()) == (20, False)


def test_the_party_windows_rest_patches_up_first_in_the_same_step(seeded):
    fight = Fight(seeded)
    seeded.play("hit Ann 10 pierce")
    fight.end()
    seeded.send(requests.Wait(LONG, resting=(RestOrder("ann"),), patch_up=True))
    # A night's rest heals 2.
    assert (len(fight.chat.deliver()), seeded.hp("Ann"), fight.is_bleeding()) == (1, 22, False)
    seeded.play("undo")
    assert (seeded.hp("Ann"), fight.is_bleeding()) == (20, True)


def test_a_rest_does_not_begin_if_the_healers_are_losing_someone(table):
    fight = Fight(table, "medicine=0")
    table.play("host dying rest\nhit Ann 5 pierce\nset Ann hp=1")
    fight.end()
    table.dice.otherwise = lambda request: (1,) * request.dice.count
    table.send(requests.Wait(LONG, resting=(RestOrder("ann"),), patch_up=True))
    assert "The rest has not begun" in fight.chat.gm_reads()[-1]
    assert table.hp("Ann") == 1


def test_a_long_rest_first_heals_someone_who_was_too_weak_to_have_an_arrow_pulled(seeded):
    fight = Fight(seeded, "medicine=3")
    seeded.play("host dying rest\nhit Ann 10 pierce embedded=arrow\nset Ann hp=1")
    fight.end()
    fight.ann.land(fight.ann.resting(LONG, heals=30))
    assert (fight.settle()[0], fight.is_bleeding()) == (30, False)


def test_a_long_rest_risks_an_arrow_that_could_drop_someone_even_at_full_hp(table):
    fight = Fight(table, "medicine=0", hp=6)
    table.play("host dying rest\nhit Ann 5 pierce embedded=arrow")
    fight.end()
    # The pull fails, and tears for all that she has. The next roll stops the bleeding.
    rolls = iter([1])
    table.dice.otherwise = lambda request: (next(rolls, request.dice.sides),) * request.dice.count
    fight.ann.land(fight.ann.resting(LONG, heals=6))
    assert (fight.settle()[0], fight.is_bleeding()) == (6, False)
    assert "Object pulled out" in fight.chat.gm_reads()[-1]


@pytest.mark.parametrize("has_ended", [False, True])
def test_the_care_before_a_rest_costs_a_foe_nothing(seeded, has_ended):
    fight = Fight(seeded)
    seeded.play("host dying rest\nhit Ann 10 pierce\nhit Goblin 5 pierce\nhit Goblin 5 fire")
    if has_ended:
        fight.end()
    fight.settle()
    fight.ann.land(fight.ann.resting(LONG, heals=30))
    assert (fight.settle(), fight.is_bleeding()) == ([30, 30, 20], False)
    assert seeded.show("Goblin", "bleeding", "stun") == (1, 1)

    if has_ended:
        seeded.play("wait 6s")
    else:
        turn(seeded, 1, "goblin", fight.order)
    assert fight.settle() == [30, 30, 19]


def test_someone_who_has_not_rested_loses_nothing_and_is_still_offered_care(seeded):
    fight = Fight(seeded, squire={"party": False, "ally": True})
    seeded.play("host dying rest\nhit Ann 10 pierce\nhit Cleric 5 pierce\nhit Squire 5 pierce")
    (ended,) = fight.end()
    fight.cleric.land(fight.cleric.resting(LONG, heals=30))
    assert fight.settle()[:2] == [20, 30]
    assert [fight.is_bleeding(name) for name in ("Ann", "Cleric", "Squire")] == [True, False, False]
    assert fight.offer(ended) == "open"


@pytest.mark.parametrize("preset", ["heroic", "as-printed"])
def test_a_wound_that_had_stopped_at_0_hp_is_treated_as_a_long_rest_refills_them(seeded, preset):
    seeded.play(f"rules bleed-stun preset={preset}\nhost dying rest")
    fight = Fight(seeded)
    seeded.play("hit Ann 30 pierce")
    fight.end()
    seeded.send(syncing.WorldTime(LONG))
    fight.ann.land(fight.ann.resting(LONG, heals=30))
    assert (fight.settle()[0], fight.is_bleeding()) == (30, False)


@pytest.mark.parametrize("preset", ["heroic", "as-printed"])
@pytest.mark.parametrize("clock_after", [0, 2, 4, None])
def test_a_long_rest_leaves_a_mauled_party_whole_and_nobody_bleeding(preset, clock_after):
    names = ("ann", "bob", "cat", "dan")
    for seed in range(4):
        with closing(Table(f"rules bleed-stun preset={preset}\nhost dying rest", seed=seed)) as table:
            party, chat = [place(table, name, 44) for name in names], Chat(table)
            table.send(syncing.WorldTime(0))
            table.play("set Cat medicine=6")
            for index, name in enumerate(names):
                table.play(f"hit {name} {12 + (seed + 5 * index) % 12} slash")
                table.play(f"hit {name} {5 + (3 * seed + 7 * index) % 20} pierce embedded=arrow")
            for actor in party:
                actor.settle()
            chat.deliver()
            cards = []
            for rested in range(len(party) + 1):
                if rested == clock_after:
                    table.send(syncing.WorldTime(LONG))
                for actor in party[rested : rested + 1]:
                    actor.land(actor.resting(LONG, heals=44))
                hp = [actor.settle()[0] for actor in party]
                cards += chat.deliver()
            told = chat.gm_reads()[-1]
            assert (hp, len(cards)) == ([44] * 4, 1), told
            assert not any("bleeding" in table.statuses(name) for name in names), told
            assert not re.search("in danger|about to|not played|at risk", told), told
            assert table.send(requests.Overview()).reply["overview"]["owed"] is None
