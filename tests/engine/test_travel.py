"""Journeys and their nurses. The expected numbers are the rulebooks'."""

import pytest

from suture_engine import Refused, Table
from suture_engine.model.durations import DAY, HOUR

SKILLS = {
    "bleed-stun": {"medicine": 6, "kit": 9},
    "injury-bands": {"first_aid": 60, "medicine": 60},
    "wound-levels": {"healing": 4},
    "wound-tables": {},
    "old-school": {"healing": 9},
}


def texts(events, kind):
    return [event.text for event in events if event.kind == kind]


def charts(table):
    return [table.show(name).facts for name in table.names], table.clock, table.roll("1d1000")


def hurt_party(rules, seed):
    """Out of danger, with Ann worse off than Bob."""
    table = Table(rules, seed=seed)
    for name in ("Bob", "Cleric", "Ann"):
        table.add(name, **({} if rules == "wound-levels" else {"hp": 40}))
    table.set("Cleric", **SKILLS[rules])
    for name, damage in (("Ann", 9), ("Bob", 3)):
        table.hit(name, damage, {"bleed-stun": "fire", "wound-tables": "bludgeoning"}.get(rules))
    table.patch_up()
    if rules == "bleed-stun":
        table.hit("Ann", 9, "fire", crit=True)
        table.expose("Bob", "dysentery")
        table.expose("Ann", "dysentery")
    return table


@pytest.mark.parametrize("rules", SKILLS)
def test_a_journey_is_its_waits_and_rests_one_by_one(rules):
    for seed in range(12):
        whole, by_hand = hurt_party(rules, seed), hurt_party(rules, seed)
        for table in (whole, by_hand):
            table.nurse("Ann", by="Cleric")
            table.nurse("Bob", nobody=True)
            table.nurse("Cleric", nobody=True)
        told = whole.travel("5 days", force=True)
        expected = ()
        for _ in range(5):
            expected += by_hand.wait("16h", force=True)
            expected += by_hand.rest("8h", nurses={"Ann": "Cleric"}, force=True)
        assert charts(whole) == charts(by_hand)
        summed_up = ("time", "fit", "unfit", "supplies")
        assert [each for each in told[1:] if each.kind != "supplies"] == [
            each for each in expected if each.kind not in summed_up
        ]


@pytest.mark.parametrize("rules", SKILLS)
def test_journeys_in_a_row_are_one(rules):
    for seed in range(6):
        whole, in_parts = hurt_party(rules, seed), hurt_party(rules, seed)
        whole.travel("4 days", force=True)
        for hours in (10, 9, 5, 41, 31):
            in_parts.travel(hours * HOUR, force=True)
        assert charts(whole) == charts(in_parts)


def test_each_night_is_a_nights_sleep():
    table = Table(auto_roll=False)
    table.add("Ann", hp=5, max_hp=30)
    assert texts(table.travel("1 week"), "time") == ["7 days on the road"]
    assert (table.show("Ann").hp, table.clock) == (5 + 7 * 2, 7 * DAY)


def test_after_a_night_off_the_road_a_new_day_begins():
    table = Table(auto_roll=False)
    table.add("Ann", hp=5, max_hp=30)
    table.travel("16h")
    table.rest("8h")
    table.travel("16h")
    assert table.show("Ann").hp == 7


def test_nobody_bleeds_out_beside_an_idle_healer():
    table = Table(seed=1)
    table.add("Ann", hp=14)
    table.add("Cleric", medicine=13)
    table.hit("Ann", 10, "pierce")
    table.travel("1 day")
    assert (table.show("Ann").hp, table.show("Ann").bleeding, table.clock) == (4 + 2, 0, DAY)


def test_a_bleed_that_opens_on_the_road_is_seen_to():
    house = """[bleed-stun.afflictions.flux]
        kind = "disease"
        severity = 40
        onset = "1h"
        interval = "2h"
        recoveries = 3
        stages = {1 = {name = "Aches"}, 2 = {name = "Nosebleed", bleeding = 1}}"""
    table = Table(house_rules=house, seed=1)
    table.add("Ann", hp=14)
    table.add("Cleric", medicine=13)
    table.expose("Ann", "flux")
    assert texts(table.travel("10h", force=True), "bleed") == ["Bleeding 1 a round"]
    assert (table.show("Ann").hp, table.show("Ann").bleeding) == (14, 0)


def test_it_stops_before_a_drop_that_nobody_can_prevent_and_can_be_forced_on():
    table = Table(seed=1)
    table.add("Ann", hp=14, medicine=-20)
    table.add("Bob", medicine=-20)
    table.hit("Ann", 10, "pierce")
    assert texts(table.travel("1 day"), "skip-stopped") == ["Is about to drop"]
    assert (table.show("Ann").hp, table.clock) == (2, 11)
    table.travel(force=True)
    assert ("dead" in table.show("Ann").statuses, table.clock) == (True, DAY)
    with pytest.raises(Refused, match="No journey has been cut short"):
        table.travel()


def infected(seed):
    table = Table(seed=seed)
    table.add("Ann", hp=90)
    table.add("Cleric", medicine=5)
    table.expose("Ann", "dysentery", total=99)
    return table


def test_it_pauses_once_at_first_symptoms_and_going_on_changes_nothing():
    for seed in range(5):
        paused, forced = infected(seed), infected(seed)
        assert len(texts(paused.travel("1 week"), "travel-paused")) == 1
        assert (paused.clock, paused.show("Ann").afflictions[0].stage) == (DAY, 1)
        assert not texts(paused.travel(), "travel-paused")
        assert not texts(forced.travel("1 week", force=True), "travel-paused")
        assert charts(paused) == charts(forced)


def test_it_pauses_at_first_symptoms_under_wound_levels_too():
    table = Table("wound-levels", seed=1)
    table.add("Ann", body=-20, survival=40)
    table.expose("Ann", "wyrms-tear")
    assert not table.show("Ann").wounds
    assert texts(table.travel("1 week"), "travel-paused")
    assert table.show("Ann").wounds
    assert table.clock <= HOUR


def test_the_ablest_nurses_unless_the_gm_has_chosen():
    def kits_after_a_night(**choice):
        table = Table(seed=1)
        table.add("Ann", hp=25, max_hp=30)
        table.add("Porter", medicine=1, kit=5)
        table.add("Cleric", medicine=9, kit=5)
        table.nurse("Ann", by="Porter")
        table.nurse("Ann", **choice)
        table.travel("1 day")
        return [table.show(name).stats["kit"] for name in ("Porter", "Cleric")]

    assert kits_after_a_night() == [5, 4]
    assert kits_after_a_night(by="Porter") == [4, 5]
    assert kits_after_a_night(nobody=True) == [5, 5]


@pytest.mark.parametrize(
    ("chosen", "named", "kits"),
    [(None, None, [5, 5]), ("Porter", None, [4, 5]), ("Porter", "Cleric", [5, 4])],
)
def test_a_rest_that_names_no_nurse_has_the_chosen_one(chosen, named, kits):
    table = Table(seed=1)
    table.add("Ann", hp=25, max_hp=30)
    table.add("Porter", medicine=1, kit=5)
    table.add("Cleric", medicine=9, kit=5)
    table.nurse("Ann", by=chosen)
    table.rest("8h", nurse=named)
    assert [table.show(name).stats["kit"] for name in ("Porter", "Cleric")] == kits


def test_the_nights_are_rests_in_the_given_conditions():
    def hp_after_a_day(conditions):
        table = Table("old-school", seed=1)
        table.add("Ann", hp=5, max_hp=30)
        table.dice(4, 4)
        table.travel("1 day", conditions=conditions)
        return table.show("Ann").hp

    # An 8 passes CR 6, and misses CR 12.
    assert hp_after_a_day("comfortable") > hp_after_a_day("difficult") == 5


@pytest.mark.parametrize("harsh", [False, True])
def test_going_on_keeps_the_conditions(harsh):
    # Blackroot shows after 6 hours, and its check at the day's end has had 6 hours of the night.
    table = Table(seed=1)
    table.add("Ann", hp=90)
    table.expose("Ann", "blackroot-extract", total=99)
    assert texts(table.travel("1 day", harsh=harsh), "travel-paused")
    steps = [step for event in table.travel() for step in event.reason.steps]
    assert any("harsh" in step.lower() for step in steps) == harsh


def test_a_long_journey_of_a_party_that_never_mends_is_refused_with_a_length_that_goes_through():
    table = Table(seed=1)
    for number in range(50):
        table.add(f"P{number}", hp=5, max_hp=9999 if not number else 5)
    with pytest.raises(Refused, match="of up to 80d"):
        table.travel("100 years")
    assert table.clock == 0
    table.travel("80d")
    assert table.show("P0").hp == 5 + 80 * 2


def test_a_century_in_good_health_is_passed_at_once_and_no_longer_is_allowed():
    table = Table(seed=1)
    table.add("Ann", hp=5, max_hp=30)
    table.travel("100 years")
    assert (table.show("Ann").hp, table.clock // (365 * DAY)) == (30, 100)
    with pytest.raises(Refused, match="100 years"):
        table.travel("101 years")
