"""What attacks carry, missiles, and cures.

As printed, piercing bleeds 1 for each of its first two full 5 damage. A sickness attacks Defense 10 with a
d20 and its severity, so a 20 infects and a 1 does not. Heroic's step is a quarter of maximum HP.
"""

import json

import pytest
from attrs import evolve

from suture_engine.model.errors import Refused
from suture_engine.model.records import HostRules, Riders
from suture_kernel.protocol import attacks, requests, syncing
from suture_kernel.storage.entries import Preferences
from tests.bridge.chat import Chat
from tests.bridge.foundry import place, player_chart
from tests.playing import Table

VENOM = Riders(("viper-venom",))


@pytest.fixture
def ann(table):
    table.send(attacks.SetAttack("Spider", VENOM, "spider"))
    return place(table, "ann", 40)


def strike(victim, amount, *, sources=("bite", "spider"), names=(), missile="", **details):
    write, hp, temp = victim.damaging(amount, piercing=amount, **details)
    return victim.land((evolve(write, sources=sources, source_names=names, missile=missile), hp, temp))


def ailments(table, name="Ann"):
    return [each["id"] for each in table.show(name, "afflictions")]


def objects(table):
    return [each["name"] for each in table.show("Ann", "embedded")]


def latest_hit(table):
    history = table.send(requests.Chart("ann")).reply["chart"]["history"]
    return next(step["root"] for step in history if step["hits"])


def listed(table):
    return {each["name"]: each["riders"] for each in table.send(attacks.Attacks()).reply["attacks"]}


def test_a_hit_and_its_poison_are_one_step_with_one_set_of_dice(table, ann):
    table.play("dice 20")
    strike(ann, 10)
    assert (ailments(table), table.show("Ann", "bleeding")) == (["viper-venom"], 2)
    table.play("undo")
    assert (ailments(table), table.hp("Ann")) == ([], 40)
    table.play("redo")
    assert ailments(table) == ["viper-venom"]


def test_the_game_systems_undo_takes_the_poison_back(table, ann):
    table.play("dice 20")
    strike(ann, 10, id="bite")
    ann.land(ann.undoing("bite", 10))
    assert (ailments(table), ann.settle()) == ([], (40, 40))


def test_other_attackers_ongoing_damage_and_a_killing_blow_roll_nothing(table, ann):
    strike(ann, 3, sources=("sword", "orc"))
    strike(ann, 3, periodic=True)
    assert ailments(table) == []
    table.play("hit Ann 0 with=Spider\nhit Ann 500 with=Spider")
    assert (ailments(table), "dead" in table.statuses("Ann")) == ([], True)


def test_temporary_hp_are_no_protection(table, ann):
    ann.land(ann.typing_temp(10))
    table.play("dice 20")
    strike(ann, 3)
    assert (ailments(table), ann.settle()) == (["viper-venom"], (40, 40))


def test_a_hit_delivers_what_all_its_sources_carry_and_the_first_object(table, ann):
    table.send(attacks.SetAttack("Bite", Riders(("cholera", "viper-venom"), "spear"), "bite"))
    table.play("carry barbed  FANG lodges=arrow\ndice 20 20")
    strike(ann, 10, names=("Barbed Fang",))
    assert (ailments(table), objects(table)) == (["cholera", "viper-venom"], ["spear"])
    strike(ann, 10, sources=("other",), names=("Barbed Fang",))
    assert objects(table) == ["spear", "arrow"]


def test_a_changed_hit_keeps_its_poison_and_dice_unless_it_does_no_damage(table, ann):
    place(table, "bob", 40)
    table.play("carry Spider viper-venom lodges=spear\ndice 20")
    strike(ann, 10)
    root = latest_hit(table)
    table.play("carry Spider nothing")
    table.send(requests.AmendHit(root, "ann", 0, keep_types=True))
    assert (ailments(table), objects(table)) == ([], [])
    table.send(requests.AmendHit(root, "bob", 4, "slash"))
    assert (ailments(table), ailments(table, "Bob")) == ([], ["viper-venom"])


@pytest.mark.parametrize("amount", [3, 10], ids=["with no card", "with a card"])
@pytest.mark.parametrize("face", [1, 20])
def test_players_get_the_same_whether_or_not_a_hit_is_poisoned(amount, face):
    def seen(code):
        with Table(code) as table:
            ann, chat = place(table, "ann", 40), Chat(table)
            (step,) = strike(ann, amount, names=("Spider",)).reply["steps"]
            chat.deliver()
            chart = player_chart(table, "ann")
            for each in chart["history"]:
                del each["root"]
            return (list(chat.messages.values()), chart, ann.delivery()["statuses"]), step

    (clean, _), (poisoned, step) = seen(""), seen(f"carry Spider viper-venom\ndice {face}")
    assert poisoned == clean
    assert "viper venom" in step["story"]["passages"][0]["text"].lower()
    assert (step["secret"], bool(step["card"])) == (amount == 3, amount == 10)


def test_a_poison_added_to_a_hit_leaves_its_card_as_it_was_and_an_object_sits_in_its_bleed(table, ann):
    chat = Chat(table)
    strike(ann, 10, sources=())
    chat.deliver()
    before, root = dict(chat.messages), latest_hit(table)
    table.play("dice 20")
    table.send(attacks.SetRiders(root, VENOM))
    chat.deliver()
    assert (ailments(table), chat.messages) == (["viper-venom"], before)

    table.send(attacks.SetRiders(root, evolve(VENOM, lodges="arrow")))
    assert "The arrow is stuck" in chat.players_read()[0]
    assert "Pull out the arrow first" in table.refused("treat Ann stop-bleeding")
    table.play("undo")
    assert (ailments(table), objects(table)) == (["viper-venom"], [])
    with pytest.raises(Refused, match="viper-venom"):
        table.send(attacks.SetRiders(root, Riders(("viper-venum",))))


def test_what_is_set_sleeps_under_other_rules_and_wakes_again(seeded):
    seeded.play("carry Giant Spider Viper Venom lodges=spear\nadd Ann hp=40\nrules old-school")
    assert "viper" not in json.dumps(seeded.play("hit Ann 6 with=giant spider").replies).lower()
    seeded.play("rules wound-levels")
    both = Riders(("viper-venom", "giant-spider-venom"), "spear")
    seeded.send(attacks.SetAttack("Giant Spider", both))
    seeded.play("set Ann toughness=3\nhit Ann 4 with=Giant Spider")
    assert ailments(seeded) == ["giant-spider-venom"]
    seeded.play("rules bleed-stun\ndice 20\nhit Ann 1 with=Giant Spider")
    assert (ailments(seeded), objects(seeded)) == (["viper-venom"], ["spear"])


def test_under_wound_levels_a_venom_needs_its_own_hit_to_wound(seeded):
    seeded.play("rules wound-levels\nadd Ann toughness=3\ncarry Spider giant-spider-venom")
    seeded.play("hit Ann 4\nhit Ann 2 with=Spider")
    assert ailments(seeded) == []


def test_setting_an_attack_posts_nothing_and_can_be_undone(table, ann):
    table.play("carry SPIDER cholera")
    assert listed(table) == {"Spider": {"afflictions": ["cholera"], "lodges": ""}}
    table.play("carry Spider nothing")
    assert listed(table) == {}
    table.play("undo\nundo")
    assert (listed(table)["Spider"]["afflictions"], Chat(table).read()) == (["viper-venom"], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("carry Spider viper-venm", "Say what 'Spider viper-venm' carries"),
        ("carry Spider cholera nothing", "Say what 'Spider' carries"),
        ("carry Spider lodges=anvil", "Choose from: arrow"),
        ("carry Spider cholera at=head", "Unknown option 'at'"),
        ("carry Spidre nothing", "Did you mean 'Spider'"),
        ("hit Ann 3 with=Orc", "Unknown attack 'Orc'"),
        ("rules old-school\ncarry Orc lodges=arrow", "has no object that lodges"),
    ],
)
def test_a_mistake_is_named(table, ann, line, cause):
    assert cause in table.refused(line)


@pytest.mark.parametrize(
    ("lodge", "lodged"),
    [("never", []), ("critical", [3]), ("bleeding", [2, 3]), ("always", [1, 2, 3])],
)
def test_a_missile_lodges_as_the_house_rule_says(seeded, lodge, lodged):
    seeded.kernel.take_rules(json.dumps({"bleed-stun": {"missiles": {"lodge": lodge}}}), seeded.dice)
    ann, found = place(seeded, "ann", 40), []
    for number, (amount, critical) in enumerate([(4, False), (5, False), (4, True)], start=1):
        before = objects(seeded)
        strike(ann, amount, missile="bolt", critical=critical)
        found += [number] * (objects(seeded) == [*before, "bolt"])
    assert found == lodged


def test_under_heroic_ordinary_arrows_post_nothing(table, ann):
    table.play("rules bleed-stun preset=heroic")
    chat = Chat(table)
    before = chat.read()
    for _ in range(4):
        strike(ann, 6, sources=(), missile="arrow")
    assert (objects(table), chat.read()) == ([], before)
    strike(ann, 10, sources=(), missile="arrow")
    assert objects(table) == ["arrow"]


def test_a_cure_ends_its_own_kind_in_secret_and_only_under_rules_that_say_so(table, ann):
    place(table, "bob", 40)
    table.play("dice 20 20\nexpose Ann viper-venom\nexpose Ann cholera")
    cure = attacks.Cure(("ann", "bob"), ("poison",))
    assert table.send(cure).broadcast is None
    table.play("rules bleed-stun preset=heroic")
    chat = Chat(table)
    before = chat.read()
    table.send(evolve(cure, skip=True))
    assert ailments(table) == ["viper-venom", "cholera"]
    table.send(cure)
    assert (ailments(table), chat.read()) == (["cholera"], before)
    table.play("undo")
    assert ailments(table) == ["viper-venom", "cholera"]


def test_healing_that_cures_is_one_step(table, ann):
    table.play("rules bleed-stun preset=heroic\ndice 20")
    strike(ann, 3)
    write, hp, temp = ann.healing(70)
    ann.land((evolve(write, cures=("poison", "disease")), hp, temp))
    assert (ailments(table), Chat(table).players_read()) == ([], ["Healing. Ann: Heals 3."])
    table.play("undo")
    assert (ailments(table), table.hp("Ann")) == (["viper-venom"], 37)


def test_an_open_hazard_that_a_hit_delivers_asks_its_player_for_the_save(seeded):
    seeded.play("rules wound-levels\ncarry Efreet raging-inferno")
    seeded.send(syncing.Configure(HostRules(), Preferences(players_roll_saves=True)))
    place(seeded, "ann", 40)
    (step,) = seeded.send(requests.Hit("ann", 1, options={"with": "Efreet"})).reply["steps"]
    # The hit is a scratch, and the inferno starts as a Serious wound, which needs a survival test.
    (save,) = step["story"]["saves"]
    seeded.send(requests.AnswerSave("ann", save["key"], 40))
    assert (ailments(seeded), "dead" in seeded.statuses("Ann")) == (["raging-inferno"], False)
