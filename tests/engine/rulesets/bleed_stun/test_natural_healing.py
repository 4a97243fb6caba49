"""Rulebook: Natural Healing."""

import pytest


@pytest.mark.parametrize(
    ("time", "healed"),
    [
        ("rest 7h59m", 0),
        ("rest 8h", 2),
        ("rest 4h\nrest 4h", 2),
        ("rest 4h\nwait 1m\nrest 4h", 0),
        ("wait 23h", 0),
        ("wait 1d", 1),
        ("rest 1d", 2),
        ("rest 8h\nwait 16h", 2),
        ("wait 16h\nrest 8h", 2),
        ("wait 20h\nrest 8h", 2),
        ("rest 8h\nwait 1m\nrest 8h", 2),
        ("wait 1d\nrest 8h", 3),
        ("rest 7d", 14),
        ("wait 7d", 7),
        ("rest 3650d force", 20),
        ("wait 36500d force", 20),
    ],
)
def test_a_day_heals_two_with_eight_hours_of_rest_or_else_one(table, time, healed):
    table.play(f"add Ada hp=10/30\n{time}")
    assert table.hp("Ada") == 10 + healed


def test_four_who_rest_together_each_heal_once_in_the_same_eight_hours(table):
    told = table.play("".join(f"add {name} hp=5/10\n" for name in "ABCD") + "rest 8h")
    assert told.line("time")["text"] == "8 hours of rest"
    assert [table.hp(name) for name in "ABCD"] == [7, 7, 7, 7]


def test_rest_returns_lost_blood_before_it_mends_injury(table):
    table.play("add Ada hp=20\nhit Ada 5 slash\nwait 18s\ntreat Ada stop-bleeding total=12\nrest 2d")
    assert table.show("Ada", "hp", "blood_loss", "injury") == (16, 0, 4)


def test_wounds_to_leg_and_torso_heal_together_in_ten_days(table):
    table.play("add Ada hp=30\nhit Ada 5 crit at=left-leg\nhit Ada 5 crit at=torso\nwait 9d23h")
    assert table.show("Ada", "penalty") == -2
    table.play("wait 1h")
    assert table.show("Ada", "penalty", "wounds") == (0, [])


def test_two_marks_from_one_cut_heal_in_turn_and_leave_their_scar(table):
    table.play("add Ada hp=30 speed=6\nhit Ada 10 crit at=left-leg")
    speeds = [table.play(f"rest {time}\nshow Ada").results[0]["speed"] for time in ("9d", "1d", "9d", "1d")]
    assert speeds == [4, 5, 5, 6]
    assert table.show("Ada", "wounds", "scars") == ([], ["left-leg"])


def test_a_nights_rest_ends_the_exhaustion_of_shock_and_waiting_does_not(table):
    table.play("add Ada hp=10\ndice 1\nhit Ada 16\nheal Ada 1 magic\nwait 2d")
    assert "exhausted" in table.statuses("Ada")
    table.play("rest 8h")
    assert table.show("Ada", "hp", "statuses") == (-1, ["downed", "unconscious", "stable"])
    assert table.play("rest 30d").line("fit")["text"] == "Fit after 6 days"
    assert table.statuses("Ada") == set()


def test_fatigue_is_lost_hp_that_sleep_clears_and_healing_does_not(table):
    table.play("add Ada hp=10\ndo Ada add-fatigue points=3\nheal Ada 5 magic blood\nwait 2d")
    assert table.show("Ada", "hp", "fatigue", "injury") == (7, 3, 0)
    table.play("rest 8h")
    assert table.show("Ada", "hp", "fatigue") == (10, 0)
