import pytest


@pytest.mark.parametrize(
    ("time", "cr"),
    [
        ("rest 1d conditions=comfortable", 6),
        ("rest 1d conditions=imperfect", 9),
        ("rest 1d conditions=difficult", 12),
        ("rest 1d conditions=prevented", 15),
        ("rest 1d", 9),
        ("wait 1d", 15),
        ("rest 1h conditions=difficult\nrest 23h conditions=comfortable", 6),
        ("rest 13h conditions=difficult\nrest 11h conditions=comfortable", 12),
        ("wait 31m\nrest 23h29m conditions=comfortable", 6),
        ("wait 16h\nrest 8h conditions=comfortable", 6),
        ("wait 17h\nrest 7h conditions=comfortable", 15),
        ("wait 1h\nrest 4h\nwait 1h\nrest 4h\nwait 14h", 15),
        ("wait 1h\nrest 7h\nwait 1h\nrest 7h\nwait 8h", 9),
    ],
)
def test_the_conditions_of_the_days_rest_set_the_challenge(table, time, cr):
    table.play(f"set Ann brawn=20\nhit Ann 10\ndice {cr - 2} 1\n{time}")
    assert table.hp("Ann") == 10
    table.play(f"dice {cr - 1} 1\n{time}")
    assert table.hp("Ann") == 11


@pytest.mark.parametrize(("faces", "hp"), [("7 1", 10), ("7 2", 11), ("7 4", 11), ("7 5", 12), ("8 4 3", 13)])
def test_each_rank_of_success_restores_1_hp(table, faces, hp):
    table.play(f"hit Ann 10\ndice {faces}\nrest 1d")
    assert table.hp("Ann") == hp


def test_only_conditions_that_we_chose_are_labelled_as_ours(table):
    table.play("set Ann nerve=8\nhit Ann 10\ndice 5 5 5 5")
    assert "imperfect" in table.play("rest 1d").assumption("healed")
    assert table.play("rest 1d conditions=imperfect").assumption("healed") is None


def test_the_unconscious_roll_and_wake_at_1_hp(table):
    table.play("hit Ann 20\ntreat Ann stabilize by=Doc total=9\ndice 5 4\nrest 1d")
    assert table.show("Ann", "hp", "statuses") == (1, ["bloodied"])


def test_nobody_recuperates_while_bleeding(table):
    table.play("hit Ann 5\nrest 23h59m57s\ndo Ann edit bleeding=yes")
    assert "bleeding" in table.play("rest 3s").assumption("no-recuperation")


@pytest.mark.parametrize(("hp", "cr"), [(15, 6), (5, 9), (-1, 12)])
@pytest.mark.parametrize(("margin", "bonus"), [(-1, 0), (0, 1), (3, 2)])
def test_a_caregivers_ranks_are_a_bonus(table, hp, cr, margin, bonus):
    table.play(f"set Ann hp={hp}\ntreat Ann care by=Doc total={cr + margin}")
    assert table.show("Ann", "care_bonus") == bonus


def test_care_counts_for_one_day(table):
    table.play("hit Ann 10\ntreat Ann care by=Doc total=9\ndice 4 3 4 3\nrest 2d")
    assert table.hp("Ann") == 11


def test_a_caregiver_has_one_other_patient_a_day(table):
    table.play("add Bo\nhit Bo 1\nhit Ann 1\ntreat Ann care by=Doc total=1")
    assert "own caregiver" in table.refused("treat Bo care")
    assert "already tried" in table.refused("treat Ann care by=Bo")
    assert "already has a patient" in table.refused("treat Bo care by=Doc")
    assert "cared" in table.play("dice 1 1 1 1\nrest 1d\ntreat Bo care by=Doc total=6").kinds


def test_a_nurse_rolls_first_each_day(table):
    told = table.play("hit Ann 3\ndice 9 3 5 4 1 1 5 4\nrest 30d Ann nurse=Doc")
    assert told.line("fit")["text"] == "Fit after 2 days"


def test_a_nurse_with_a_patient_today_starts_tomorrow(table):
    table.play("add Bo\nhit Bo 1\nhit Ann 10\ntreat Bo care by=Doc total=6\nheal Bo 1")
    assert "no-care" in table.play("dice 4 4 3 3 4 4\nrest 2d Ann nurse=Doc").kinds
    assert table.hp("Ann") == 11


def test_nursing_takes_up_the_caregivers_day_and_no_more(table):
    table.play("add Bo\nhit Ann 10\ndice 3 3\nrest 12h Ann nurse=Doc\nhit Bo 1")
    assert "already has a patient" in table.refused("treat Bo care by=Doc")
    assert "only 1 patient" in table.refused("rest 1d Ann Bo nurse=Doc")
    assert "cared" in table.play("dice 1 1\nrest 12h Ann nurse=Doc\ntreat Bo care by=Doc total=6").kinds


def test_a_nurse_tries_to_stabilise_before_each_reset(table):
    table.play("hit Ann 20\ndice 4 4 4 5 1 1\nrest 1h Ann nurse=Doc")
    assert table.show("Ann", "hp", "bleeding") == (-1, 0)


def test_half_an_hour_after_the_injury_does_not_spoil_the_day(table):
    table.play("hit Ann 10\nwait 30m\ndice 3 3\nrest 23h30m conditions=comfortable")
    assert table.hp("Ann") == 11
