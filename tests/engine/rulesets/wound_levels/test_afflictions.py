import pytest

from suture_engine.model.events import Audience
from suture_engine.rules.runner import RuleRunner
from tests.engine.rulesets.wound_levels.helpers import dice, levels
from tests.engine.table import Table


def target(table):
    (affliction,) = table.show("Ada", "afflictions")
    return affliction["target"]


def is_over(table):
    return table.show("Ada", "afflictions") == []


def test_flaming_weapon(table):
    table.play("expose Ada flaming-weapon")
    assert (levels(table), target(table)) == ([0], 12)
    assert "burning" in table.statuses("Ada")
    table.play(dice(11) + "combat Ada")
    assert (levels(table), target(table)) == ([1], 14)
    table.play("do Ada hit-again\nexpose Ada flaming-weapon\ndo Ada help successes=2")
    assert (levels(table), target(table)) == ([1], 18)
    table.play(dice(9) + "next")
    assert is_over(table)


def test_a_raised_wound_needs_a_survival_test_without_its_own_penalty(table):
    told = table.play("expose Ada flaming-weapon\n" + dice(2) + dice(2) + dice(9) + "wait 12s force")
    assert levels(table) == [2]
    assert "margin -1" in told.why("unconscious")


def test_creature_tentacle(table):
    table.play("expose Ada creature-tentacle attack=14\n" + dice(13) + "wait 6s")
    assert (levels(table), target(table)) == ([0], 16)
    table.play(dice(11) + dice(10) + "wait 6s\ndo Ada regrip attack=9")
    assert (levels(table), target(table)) == ([2], 13)
    table.play(dice(13, 1) + "wait 6s")
    assert is_over(table)


def test_pool_of_acid(table):
    table.play("expose Ada pool-of-acid\n" + dice(16) + "wait 6s")
    assert (levels(table), target(table)) == ([1], 19)
    table.play("do Ada escape\n" + dice(16) * 2 + "wait 12s")
    assert target(table) == 15
    table.play(dice(15) + dice(10) + "wait 1m")
    assert (levels(table), is_over(table)) == ([2], True)


def test_raging_inferno(table):
    table.play("expose Ada raging-inferno margin=5\ndo Ada help successes=1\n" + dice(13, 2) + "wait 6s")
    assert (levels(table), target(table)) == ([3], 22)
    table.play("set Ada survival=20\n" + dice(20, 2) + dice(5) + dice(20, 3) + dice(5, 3) + "wait 18s force")
    assert (levels(table), table.show("Ada", "turns_to_live")) == ([5], 3)


@pytest.mark.parametrize(
    ("source", "action"),
    [
        ("flaming-weapon", "douse"),
        ("raging-inferno margin=5", "douse"),
        ("creature-tentacle", "cut-free"),
        ("wyrms-tear", "antidote"),
        ("pool-of-acid", "remove-affliction"),
    ],
)
def test_endings(table, source, action):
    table.play(f"expose Ada {source}")
    assert not is_over(table)
    table.play(f"do Ada {action}\nwait 2h")
    assert is_over(table)


def test_a_remedy_must_fit(table):
    table.play("expose Ada pool-of-acid")
    assert "that this fits" in table.refused("do Ada douse")


def test_giant_spider_venom_stops_at_critical(table):
    table.play("set Ada survival=20\nhit Ada 13\nexpose Ada giant-spider-venom successes=2")
    assert target(table) == 12
    table.play(dice(12) + dice(5) + dice(11, 1) + dice(5) + dice(11, 2) + dice(5) + "wait 1m")
    assert (levels(table), is_over(table)) == ([4], True)


@pytest.mark.parametrize("source", ["giant-spider-venom", "black-ichor", "rotters-disease"])
def test_a_minor_wound_delivers_nothing_and_a_cure_ends_it(table, source):
    table.play(f"hit Ada 13\nhit Ada 12\nexpose Ada {source}")
    assert is_over(table)
    table.play(f"expose Ada {source} wound=1")
    assert table.show("Ada", "afflictions")[0]["stage"] == 0
    table.play("heal Ada 1")
    assert is_over(table)


def test_black_ichor(table):
    table.play("hit Ada 13\nexpose Ada black-ichor age=121")
    assert is_over(table)
    table.play("expose Ada black-ichor age=120 successes=1\n" + dice(13) + dice(10) + dice(13, 1) + "wait 1m")
    assert (levels(table), is_over(table)) == ([2], True)


def test_two_poisons_on_one_wound_are_told_apart(table):
    table.play("hit Ada 13\nexpose Ada black-ichor\nexpose Ada giant-spider-venom")
    table.play(f"do Ada antidote wound={table.show('Ada', 'afflictions')[1]['number']}")
    assert [each["id"] for each in table.show("Ada", "afflictions")] == ["black-ichor"]


def test_ravens_blood_lasts_ten_turns_from_the_last_dose(table):
    table.play(
        "set Ada mind=30\nexpose Ada ravens-blood-poison\n"
        + dice(2) * 13
        + "wait 24s\ndo Ada new-dose\nwait 54s"
    )
    assert (levels(table), target(table)) == ([0], 25)
    table.play(dice(2) + "wait 1h")
    assert is_over(table)


def test_ravens_blood_ends_in_catatonia_not_death(table):
    table.play("set Ada survival=30\nexpose Ada ravens-blood-poison")
    table.play(dice(2) * 3 + dice(2, 1) + dice(2) + dice(2, 2) + dice(2) + dice(2, 3) + "wait 36500d force")
    assert (levels(table), table.statuses("Ada")) == ([5], {"wounded", "catatonic"})
    table.play("heal Ada 5")
    assert table.statuses("Ada") == set()


def test_rotters_disease_is_hourly_and_hinders_healing_while_the_wound_lasts(table):
    table.play("hit Ada 13\nexpose Ada rotters-disease\nwait 59m")
    assert table.statuses("Ada") == {"wounded"}
    table.play(dice(15) + dice(10) + "wait 1m")
    assert (levels(table), "sick" in table.statuses("Ada")) == ([2], True)
    table.play(dice(15, 1) + "wait 1h")
    assert is_over(table)
    assert "2 Penalty dice" in table.play(dice(10, 2) + "wait 23h").why("held")
    assert "1 Penalty die" in table.play(dice(10, 1) + "treat Ada stabilize by=Medic").why("stabilised")


def test_wyrms_tear(table):
    table.play("set Ada survival=20\nexpose Ada wyrms-tear\n" + dice(18) + "wait 1h")
    assert (levels(table), target(table), table.statuses("Ada")) == ([], 19, set())
    table.play(dice(18) + dice(5) + "wait 1h")
    assert levels(table) == [3]
    table.play(dice(19, 2) + dice(5) + "wait 1h\nheal Ada 4")
    assert (levels(table), target(table)) == ([], 21)


def test_immunities(table):
    table.play("set Ada no-poison no-disease\nhit Ada 13\nexpose Ada wyrms-tear\nexpose Ada rotters-disease")
    assert is_over(table)


def test_the_gm_edits_an_affliction(table):
    table.play("expose Ada wyrms-tear\ndo Ada edit-affliction target=5 tests=1\n" + dice(5) + "wait 1d")
    assert (levels(table), is_over(table)) == ([], True)


@pytest.mark.parametrize(
    "source", ["giant-spider-venom", "ravens-blood-poison", "rotters-disease", "black-ichor", "wyrms-tear"]
)
def test_whatever_names_a_poison_or_disease_is_secret(source, monkeypatch):
    events, commit = [], RuleRunner.commit

    def noting_events(runner, context, state):
        events.extend(context.events)
        commit(runner, context, state)

    monkeypatch.setattr(RuleRunner, "commit", noting_events)
    with Table("rules wound-levels\nadd Ada body=-50 mind=-50 survival=30\nhit Ada 11", seed=1) as table:
        table.play(f"expose Ada {source}\nwait 5h force")
    word = source[:4].title()
    naming = [event for event in events if word in repr((event.text, event.reason))]
    assert {event.audience for event in naming} == {Audience.SECRET}
    assert any(event.kind == "worsened" and event.audience is Audience.TABLE for event in events)


def test_a_poison_in_a_mortal_wound_with_no_countdown_rolls_nothing(table):
    table.play("do Ada add-wound level=mortal\nexpose Ada black-ichor\nwait 36500d force")
    assert (levels(table), target(table)) == ([5], 12)
