import pytest

STABILISE = "do Ann edit stable=yes"


def test_the_bruised_heal_a_d10_a_day_up_to_their_maximum(table):
    table.play("hit Ann 12\ndice 7\nwait 1d")
    assert table.hp("Ann") == 95
    table.play("dice 9\nwait 36500d")
    assert table.show("Ann", "hp", "statuses") == (100, [])


@pytest.mark.parametrize(
    ("setup", "faces", "hp"),
    [
        ("set Ann hp=80", "3 6", 89),
        ("set Ann hp=60", "6", 67),
        (f"set Ann hp=15\n{STABILISE}", "6", 22),
        (f"set Ann hp=3\n{STABILISE}", "6", 8),
        (f"set Ann hp=3\n{STABILISE}", "1", 4),
    ],
)
def test_medicine_is_paid_with_the_days_healing(table, setup, faces, hp):
    table.play(f"{setup}\ntreat Ann medicine by=Doc total=50\ndice {faces}\nrest 1d")
    assert table.hp("Ann") == hp


def test_medicine_gives_the_seriously_wounded_10_at_once_and_the_new_band_rules_the_day(table):
    table.play("hit Ann 55\ntreat Ann medicine by=Doc total=50")
    assert table.show("Ann", "hp", "statuses") == (55, ["injured"])
    table.play("wait 1d")
    assert table.hp("Ann") == 56


def test_medicine_has_one_try_a_day(table):
    table.play("hit Ann 40\ntreat Ann medicine by=Doc total=51\nwait 23h")
    assert "next try is in 1 hour" in table.refused("treat Ann medicine by=Doc")
    assert "medicine" in table.play("wait 1h\ntreat Ann medicine by=Doc total=1").kinds


@pytest.mark.parametrize("time", ["wait 1d", "rest 6h\nwait 13h\nrest 5h", "do Ann leave-bed\nrest 1d"])
def test_a_day_mostly_out_of_bed_costs_the_seriously_wounded_a_d10(table, time):
    table.play(f"hit Ann 60\ndice 7\n{time}")
    assert table.hp("Ann") == 33


def test_a_day_out_of_bed_voids_medicine_and_leaves_the_mauled_stable(table):
    table.play(f"hit Ann 76\n{STABILISE}\ntreat Ann medicine by=Doc total=1\ndice 4\nwait 1d\nrest 1d")
    assert table.show("Ann", "hp", "statuses") == (21, ["mauled", "stable"])


@pytest.mark.parametrize(
    ("setup", "statuses"),
    [("hit Ann 72", {"mauled", "declining"}), (f"hit Ann 88\n{STABILISE}", {"incapacitated", "dying"})],
)
def test_sinking_a_band_starts_the_decline(table, setup, statuses):
    table.play(f"{setup}\ndice 5\nwait 1d")
    assert table.statuses("Ann") == statuses


def test_the_incapacitated_only_gain_nothing_out_of_bed(table):
    table.play(f"hit Ann 95\n{STABILISE}\nwait 36500d")
    assert table.hp("Ann") == 5


def test_nothing_heals_until_stabilised(table):
    table.play("add Ox hp=250/1000\ntreat Ox medicine by=Doc total=1")
    assert "no-healing" in table.play(f"dice {'1 ' * 24}\nrest 1d").kinds
    assert table.hp("Ox") == 226


def test_bed_rest_climbs_through_every_band(table):
    # 71 days at 1 HP reach 76, and the bruised then roll.
    told = table.play(f"hit Ann 95\n{STABILISE}\ndice 10 10 4\nrest 100d Ann")
    assert told.line("fit")["text"] == "Fit after 74 days"


def test_a_nurse_gives_first_aid_and_tries_medicine_each_day(table):
    table.play("hit Ann 40\ndice 60 50 8 51\nrest 2d Ann nurse=Doc")
    assert table.hp("Ann") == 60 + (2 + 8) + 2


def test_a_nurse_tries_before_each_loss_and_renews_the_hold(table):
    table.play("hit Ann 100\ndice 61 51 61 2 59 57\nrest 1h20s Ann nurse=Doc force")
    assert table.show("Ann", "hp", "hold_seconds") == (1, 3 * 3600)


@pytest.mark.parametrize(
    ("up", "in_bed", "hp"), [("31m", "23h29m", 41), ("12h", "12h", 41), ("12h1m", "11h59m", 33)]
)
def test_a_day_is_judged_by_how_most_of_it_was_spent(table, up, in_bed, hp):
    table.play(f"hit Ann 60\n{'dice 7' * (hp < 40)}\nwait {up}\nrest {in_bed}")
    assert table.hp("Ann") == hp
