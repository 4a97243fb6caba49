"""What players roll and read, and what reaches a game system's own rolls."""

import pytest

from suture_engine.model.chart import Impairment, Penalty, Reader
from suture_engine.model.dice import Roller, answer
from suture_engine.rules.context import Context
from tests.engine.rulesets.wound_levels.helpers import dice, give, levels


def as_the_player_sees_it(table):
    rules, view = table.rules, table.view("Ada")
    read = [(each.text, each.detail) for each in table.findings("ada") if each.reader is not Reader.GM]
    offers = table.chart("ada", "medic")["treatments"]
    return read, offers, rules.statuses(view), rules.drain(view), rules.impairment(view)


@pytest.fixture
def asked(monkeypatch):
    """Hands Ada's saves to a player who never answers, and lists them."""
    saves, hand_over = [], Context.hand_over

    def handing(context, *save):
        context.roller.handed = frozenset({"ada"})
        if (total := hand_over(context, *save)) is not None:
            saves.append(save[:3])
        return total

    monkeypatch.setattr(Context, "hand_over", handing)
    return saves


@pytest.mark.parametrize(
    ("damage", "difficulty", "formula"),
    [
        (14, "6 to live, 10 to stay conscious", "2d10+2"),
        (15, "10 to live, 15 to stay conscious", "2d10+2"),
        (16, "10 to live, 25 to stay conscious", "2d10+2"),
        (17, "10 to live, 25 to stay conscious", "5d10kl2+2"),
    ],
)
def test_a_survival_test_counts_as_passed_until_its_player_rolls(table, asked, damage, difficulty, formula):
    told = table.play(f"set Ada survival=3\nhit Ada 13\nhit Ada {damage}")
    assert asked == [("survive", difficulty, formula)]
    assert told.kinds[-2:] == ["wound", "save-pending"]
    assert not {"unconscious", "dead"} & table.statuses("Ada")


def test_waking_and_hazards_are_handed_over_but_a_poison_is_not(table, asked):
    table.play("hit Ada 14 margin=-1\nwait 54s\nexpose Ada flaming-weapon\nexpose Ada black-ichor wound=1")
    told = table.play(dice(12, 1) + "combat Ada")
    assert asked == [
        ("resist Flaming Weapon", "12 or more", "3d10kl2"),
        ("wake", "10 to wake, below 6 kills", "3d10kl2-1"),
    ]
    assert told.kinds.count("save-pending") == 2


def test_worsening_is_handed_over_in_combat_but_not_in_a_skip(table, asked):
    give(table, "critical", stable="no")
    table.play(dice(10, 3) + "wait 1h\nwait 3594s\ncombat Ada")
    assert (asked, levels(table)) == ([("keep a wound from worsening", "10 or more", "5d10kl2")], [4])


@pytest.mark.parametrize(("total", "last"), [(9, "Dies"), (16, "Dying: 2 turns to live")])
def test_a_players_total_is_the_whole_test(table, monkeypatch, total, last):
    monkeypatch.setattr(Roller, "recorded", lambda roller, key: answer(key, total))
    assert table.play("set Ada survival=9\nhit Ada 17").texts[-1] == last


def test_an_offers_formula_holds_every_penalty(table):
    give(table, "light", "moderate", stable="no")
    table.play("set Ada healing=4")
    for healer, formula in (("ada", "4d10kl2+3"), ("medic", "2d10")):
        offered = table.chart("ada", healer)["treatments"]
        formulas = {(each["id"], each["offer"]["formula"]) for each in offered}
        assert formulas == {("stabilize", formula), ("first-aid", formula), ("spell", None)}


def test_light_wounds_reach_d20_rolls_and_penalty_dice_are_only_displayed(table):
    give(table, "light", "light", "serious")
    rules, view = table.rules, table.view("Ada")
    assert rules.impairment(view) == Impairment(-2, -2, -2)
    assert {each.text: each.penalty for each in table.findings("ada") if each.penalty} == {
        "−2 on all tests": Penalty.EFFECT,
        "2 Penalty dice on all tests": Penalty.DISPLAYED,
    }


@pytest.mark.parametrize("source", ["giant-spider-venom", "rotters-disease", "black-ichor", "wyrms-tear"])
def test_nothing_shows_before_the_first_harm_not_even_in_wound_numbers(table, source):
    table.play("hit Ada 13")
    before = as_the_player_sees_it(table)
    table.play(f"expose Ada {source}")
    assert table.show("Ada", "afflictions")
    assert as_the_player_sees_it(table) == before
    table.play("hit Ada 1")
    assert [wound["id"] for wound in table.show("Ada", "wounds")] == [1, 2]


def test_a_player_reads_a_poisons_symptoms_and_a_hazards_name(table):
    table.play("expose Ada ravens-blood-poison\nexpose Ada creature-tentacle")
    seen = repr(as_the_player_sees_it(table))
    assert all(words in seen for words in ("Poisoned", "Hallucinations", "Creature Tentacle"))
    assert not any(words in seen for words in ("Raven", "Mind", "yours to play", "ends its grip"))


def test_a_disease_that_is_thrown_off_at_once_still_explains_its_penalty_die(table):
    told = table.play("hit Ada 13\nexpose Ada rotters-disease\n" + dice(16) + "wait 1h")
    assert told.line("onset")["text"] == "Light wound turns bad"
    assert "1 Penalty die" in told.why("onset")


def test_first_aid_under_way_names_its_healer(table):
    table.play("hit Ada 13\ntreat Ada first-aid by=Medic total=10")
    assert [each.others for each in table.findings("ada") if "Medic" in each.detail] == [("medic",)]
    assert "no number for a Light wound" in table.play("wait 10m").assumption("first-aid")
