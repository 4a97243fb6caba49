import pytest

from tests.engine.rulesets.wound_levels.helpers import dice, give, levels

GRADES = ["minor", "light", "moderate", "serious", "critical", "mortal"]


def test_one_success_stabilises(table):
    table.play("hit Ada 14 margin=0\ntreat Ada stabilize by=Medic total=9")
    assert "unstable" in table.statuses("Ada")
    assert "no procedure" in table.play("treat Ada stabilize by=Medic total=10").assumption("stabilised")
    table.play("wait 3d")
    assert levels(table) == [2]
    assert "no wound that can be stabilised" in table.refused("treat Ada stabilize")


@pytest.mark.parametrize(("level", "total"), [(0, 10), (1, 10), (2, 15), (3, 20), (4, 25)])
def test_first_aid_lowers_a_wound_after_ten_minutes(table, level, total):
    give(table, GRADES[level])
    table.play(f"treat Ada first-aid total={total - 1}\nwait 10m")
    table.play(f"treat Ada first-aid by=Medic total={total}\nwait 599s")
    assert levels(table) == [level]
    table.play("wait 1s")
    assert levels(table) == ([level - 1] if level else [])


def test_the_limits_of_first_aid(table):
    give(table, "serious", "light", "mortal")
    table.play("treat Ada first-aid by=Medic successes=0")
    assert "busy" in table.refused("treat Ada first-aid by=Medic wound=2")
    table.play("wait 10m")
    assert "already tried" in table.refused("treat Ada first-aid by=Medic wound=1")
    table.play("treat Ada first-aid successes=3\nwait 10m")
    assert "once" in table.refused("treat Ada first-aid wound=1")
    assert "Only magic" in table.refused("treat Ada first-aid wound=3")


def test_first_aid_that_falls_short_still_stabilises(table):
    table.play("hit Ada 15 margin=5\ntreat Ada first-aid by=Medic total=10\nwait 10m")
    assert (levels(table), table.statuses("Ada")) == ([3], {"wounded"})


def test_a_lowered_wound_may_overfill_its_column(table):
    give(table, *["minor"] * 6, "light")
    table.play("treat Ada first-aid wound=7 total=10\nwait 10m")
    assert levels(table) == [0] * 7


def test_treating_yourself_costs_a_penalty_die_on_top_of_wounds(table):
    give(table, "moderate", stable="no")
    assert "2 Penalty dice" in table.play(dice(10, 2) + "treat Ada stabilize").why("stabilised")


def test_first_aid_stops_with_its_healer(table):
    table.play("hit Ada 13\ntreat Ada first-aid by=Medic total=20\ndo Medic knock-out\nwait 10m")
    assert levels(table) == [1]


@pytest.mark.parametrize(
    ("spell", "left"),
    [
        ("0", [2, 3, 3, 3, 3, 1]),
        ("0 successes=1", [1, 3, 3, 3, 3, 1]),
        ("1", [0, 2, 3, 3, 3, 1]),
        ("2", [0, 3, 2, 3, 3, 1]),
        ("2 cure=lesser", [0, 1, 3, 3, 3, 1]),
        ("3", [0, 0, 3, 2, 3, 1]),
        ("3 cure=lesser", [0, 0, 1, 3, 3, 1]),
        ("4 magic", [0, 0, 0, 3, 2, 1]),
        ("4 cure=lesser", [0, 0, 0, 1, 3, 1]),
        ("5", [0] * 6),
        ("9", [0] * 6),
    ],
)
def test_what_each_heal_cures(table, spell, left):
    give(table, *GRADES[:5] * 3, "mortal")
    table.play(f"heal Ada {spell}")
    found = levels(table)
    assert [found.count(level) for level in range(6)] == left


def test_heal_takes_the_two_lesser_wounds_when_there_is_no_greater(table):
    give(table, "light", "light", "light")
    table.play("heal Ada 2")
    assert levels(table) == [1]


def test_the_spell_treatment_casts_the_lowest_heal_that_cures_the_wound(table):
    give(table, "serious", "serious", "light")
    assert table.play("treat Ada spell wound=2").texts == ["Heal 3 cures 1 Serious wound, 1 Light wound"]
    assert [wound["id"] for wound in table.show("Ada", "wounds")] == [1]


def test_a_spell_saves_the_unconscious_with_no_healer_named(table):
    table.play("hit Ada 17 margin=0\ndo Medic knock-out")
    assert "Medic is unconscious" in table.refused("treat Ada spell by=Medic")
    table.play("treat Ada spell\nwait 1h")
    assert table.statuses("Ada") == set()


def test_a_weak_spell_stabilises_and_helps_to_wake(table):
    told = table.play("hit Ada 16 margin=0\ntreat Ada spell level=1 successes=3")
    assert told.texts[-2:] == ["Critical wound stabilised", "+6 on tests to wake"]
