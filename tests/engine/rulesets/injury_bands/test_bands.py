import pytest


@pytest.mark.parametrize(
    ("hp", "statuses", "penalty"),
    [
        (100, set(), 0),
        (99, {"bruised"}, 0),
        (76, {"bruised"}, 0),
        (75, {"injured"}, -10),
        (51, {"injured"}, -10),
        (50, {"seriously-wounded"}, -20),
        (26, {"seriously-wounded"}, -20),
        (25, {"mauled", "declining"}, -30),
        (11, {"mauled", "declining"}, -30),
        (10, {"incapacitated", "dying"}, -30),
        (-11, {"incapacitated", "dying"}, -30),
        (-12, {"dead"}, 0),
    ],
)
def test_the_share_of_hp_left_sets_the_band(table, hp, statuses, penalty):
    table.play(f"hit Ann {100 - hp}")
    assert table.statuses("Ann") == statuses
    assert table.show("Ann", "hp", "penalty") == (hp, penalty)


def test_the_share_is_not_rounded(table):
    table.play("add Ox hp=751/1000")
    assert table.statuses("Ox") == {"bruised"}


def test_the_penalty_of_the_incapacitated_is_labelled_as_ours(table):
    assert "−30%" in table.play("hit Ann 95").assumption("band")


@pytest.mark.parametrize("kind", ["slashing", "fire", "crush", "vitality", "untyped", "hp"])
def test_every_ordinary_type_takes_hp(table, kind):
    table.play(f"hit Ann 7 {kind}")
    assert table.show("Ann", "hp", "sp") == (93, 100)


def test_the_mauled_lose_a_d10_each_hour(table):
    table.play("hit Ann 75\nwait 59m59s")
    assert table.hp("Ann") == 25
    table.play("dice 4 3\nwait 1h1s")
    assert table.hp("Ann") == 18


def test_the_incapacitated_lose_a_d10_as_each_turn_starts(table):
    table.play("hit Ann 90\ndice 6\ncombat Ann Doc\nnext")
    assert table.hp("Ann") == 4
    table.play("dice 9\nnext")
    assert table.hp("Ann") == -5
    assert "1d10 HP a round" in table.play("end").line("warning")["text"]


def test_the_decline_quickens_with_the_band_and_kills_past_minus_body(table):
    table.play("hit Ann 85\ndice 5 10 10 9\nwait 1h30s force")
    assert table.show("Ann", "hp", "statuses") == (-19, ["dead"])


def test_a_skip_stops_before_the_decline_reaches_0(table):
    told = table.play("hit Ann 90\ndice 6 4\nwait 1h")
    assert told.line("skip-stopped")["text"] == "Is about to drop"
    assert table.hp("Ann") == 4


def test_rounds_of_combat_count_towards_the_hour(table):
    table.play("hit Ann 75\nwait 59m45s\ncombat Ann\ndice 2\nnext")
    assert table.hp("Ann") == 23


def test_healing_slows_the_decline_and_then_ends_it(table):
    table.play("hit Ann 95\nheal Ann 10 magic\nwait 59m")
    assert table.statuses("Ann") == {"mauled", "declining"}
    assert "decline-ended" in table.play("heal Ann 20\nwait 5h").kinds
    assert table.hp("Ann") == 35


def test_a_minion_drops_at_0(table):
    told = table.play("add Rat hp=4 minion\nhit Rat 4")
    assert table.statuses("Rat") == {"dead"}
    assert "minion" in told.why("died")


def test_the_gm_can_spare_a_creature_the_decline(table):
    told = table.play("set Ann no-bleed\nhit Ann 95\nwait 1h")
    assert "immune" in told.kinds
    assert table.show("Ann", "hp", "statuses") == (5, ["incapacitated"])
