import pytest


@pytest.mark.parametrize(("roll", "status"), [(60, "stable"), (61, "declining")])
def test_first_aid_stabilises_at_or_under_the_skill(table, roll, status):
    table.play(f"hit Ann 80\ndice {roll}\ntreat Ann first-aid by=Doc")
    assert table.statuses("Ann") == {"mauled", status}


def test_the_rollers_own_band_comes_off_the_skill(table):
    told = table.play("set Ann first-aid=60\nhit Ann 80\ntreat Ann first-aid total=31")
    assert "60 − 30 for being mauled = 30: failure" in told.why("treatment-failed")
    assert "stabilised" in table.play("treat Ann first-aid total=30").kinds


def test_what_first_aid_refuses(table):
    assert "nothing that First Aid" in table.refused("hit Ann 5\ntreat Ann first-aid by=Doc")
    assert "Ann is incapacitated" in table.refused("hit Ann 95\ntreat Ann first-aid")
    assert "from 1 to 100" in table.refused("hit Ann 95\ntreat Ann first-aid by=Doc total=0")


def test_new_damage_undoes_stabilising(table):
    table.play("hit Ann 80\ntreat Ann first-aid by=Doc total=1\nwait 5h\nhit Ann 1\ndice 2\nwait 1h")
    assert table.hp("Ann") == 17


def test_stabilising_above_0_has_no_timer_and_survives_healing_upward(table):
    table.play("hit Ann 91\ntreat Ann first-aid by=Doc total=60\nrest 2d")
    assert table.show("Ann", "hp", "statuses") == (11, ["mauled", "stable"])


@pytest.mark.parametrize(("roll", "hours"), [(55, 5), (59, 1), (60, 1)])
def test_someone_at_0_or_less_is_held_at_1_for_the_margin_in_hours(table, roll, hours):
    table.play(f"hit Ann 104\ntreat Ann first-aid by=Doc total={roll}\nwait {hours * 3600 - 1}s")
    assert table.show("Ann", "hp", "statuses") == (1, ["incapacitated", "stable", "held"])
    assert table.play("wait 1s").assumption("hold-ended")
    table.play("dice 3\nwait 10s force")
    assert table.hp("Ann") == -2


def test_a_days_healing_makes_the_hold_last(table):
    table.play("hit Ann 100\ntreat Ann first-aid by=Doc total=36\nrest 3d")
    assert table.show("Ann", "hp", "statuses") == (4, ["incapacitated", "stable"])


def test_first_aid_renews_a_hold_before_or_after_it_runs_out(table):
    table.play("hit Ann 100\ntreat Ann first-aid by=Doc total=58\nwait 1h")
    table.play("treat Ann first-aid by=Doc total=55\ntreat Ann first-aid by=Doc total=59")
    assert table.show("Ann", "hold_seconds") == 5 * 3600
    table.play("wait 5h\ntreat Ann first-aid by=Doc total=57")
    assert table.show("Ann", "hold_seconds") == 3 * 3600


def test_the_injured_heal_2_a_day_after_first_aid_within_the_hour(table):
    table.play("hit Ann 40\nwait 1h\ntreat Ann first-aid by=Doc total=10\nwait 71h")
    assert table.hp("Ann") == 66


def test_the_hour_runs_from_the_latest_injury(table):
    table.play("hit Ann 40\nwait 1h1s")
    assert "Too late" in table.refused("treat Ann first-aid by=Doc")
    assert "aided" in table.play("hit Ann 1\ntreat Ann first-aid by=Doc total=10").kinds


def test_the_seriously_wounded_have_no_time_limit_and_carry_the_rate_upward(table):
    table.play("hit Ann 52\nrest 1d\ntreat Ann first-aid by=Doc total=10\nrest 3d")
    assert table.show("Ann", "hp", "statuses") == (55, ["injured"])
    table.play("hit Ann 1\nrest 1d")
    assert table.hp("Ann") == 55


def test_stabilising_does_not_speed_healing(table):
    table.play("hit Ann 75\ntreat Ann first-aid by=Doc total=10\nrest 3d")
    assert table.hp("Ann") == 28
