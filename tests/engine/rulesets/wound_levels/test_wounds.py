import pytest

from tests.engine.rulesets.wound_levels.helpers import dice, give, levels


def test_the_rulebooks_example(table):
    told = table.play(dice(10) + "hit Ada 14")
    assert "Damage 14 − Toughness 12 = 2" in told.why("wound")
    assert "no dice" in told.assumption("survived")
    assert table.show("Ada", "wounds") == [{"id": 1, "name": "Moderate wound", "level": 2, "stable": False}]
    assert "hp" not in table.show("Ada")


@pytest.mark.parametrize(
    ("damage", "level", "flat", "penalty_dice"),
    [
        (0, 0, 0, 0),
        (12, 0, 0, 0),
        (13, 1, -1, 0),
        (14, 2, 0, 1),
        (15, 3, 0, 2),
        (16, 4, 0, 3),
        (17, 5, 0, 3),
        (99, 5, 0, 3),
    ],
)
def test_levels_and_their_penalties(table, damage, level, flat, penalty_dice):
    table.play(f"hit Ada {damage} slashing margin=15")
    assert levels(table) == [level]
    assert table.show("Ada", "penalty", "penalty_dice") == (flat, penalty_dice)


@pytest.mark.parametrize(
    ("damage", "margin", "fate"),
    [
        *[(14, 0, None), (14, -1, "unconscious"), (14, -4, "unconscious"), (14, -5, "dead")],
        *[(15, 5, None), (15, 4, "unconscious"), (15, 0, "unconscious"), (15, -1, "dead")],
        *[(16, 15, None), (16, 14, "unconscious"), (16, 0, "unconscious"), (16, -1, "dead")],
        *[(17, 15, None), (17, 14, "unconscious"), (17, 0, "unconscious"), (17, -1, "dead")],
    ],
)
def test_survival_outcomes(table, damage, margin, fate):
    table.play(f"hit Ada {damage} total={10 + margin}")
    assert table.statuses("Ada") & {"unconscious", "dead"} == ({fate} if fate else set())


def test_only_earlier_wounds_count_and_penalty_dice_drop_the_highest(table):
    give(table, "light", "light", "moderate")
    told = table.play("set Ada survival=6\ndice 9 4 7\nhit Ada 15")
    assert "11 + 6 Survival − 2 wounds = 15 against 10" in told.why("survived")


def test_a_mortal_wound_counts_its_own_dice_and_gives_a_turn_a_success(table):
    give(table, "moderate")
    table.play(dice(15, 4) + "hit Ada 17\ncombat Ada Medic\nnext\nnext\nnext")
    assert "dying" in table.statuses("Ada")
    table.play("next")
    assert table.statuses("Ada") == {"dead"}


def test_a_skip_stops_before_the_countdown_ends(table):
    assert "skip-stopped" in table.play("hit Ada 17 margin=16 successes=2\nwait 1m").kinds
    assert table.show("Ada", "turns_to_live") == 0
    table.play("wait 1s force")
    assert table.statuses("Ada") == {"dead"}


def test_results_that_contradict_each_other_are_refused(table):
    assert "not both" in table.refused("hit Ada 14 total=10 margin=3")
    assert "at least 1 success" in table.refused("hit Ada 17 margin=3 successes=0")


@pytest.mark.parametrize(("level", "room"), [(0, 6), (1, 5), (2, 4), (3, 3), (4, 2)])
def test_a_full_column_overflows(table, level, room):
    table.play(f"hit Ada {12 + level} margin=15\n" * (room + 1))
    assert levels(table) == [level] * room + [level + 1]


@pytest.mark.parametrize(("stamina", "room"), [(1, 1), (3, 1), (4, 2), (5, 2)])
def test_one_mortal_wound_too_many_kills(table, stamina, room):
    table.play(f"set Ada stamina={stamina}\n" + "hit Ada 17 margin=15\n" * room)
    assert "dead" not in table.statuses("Ada")
    table.play("hit Ada 17")
    assert table.statuses("Ada") == {"dead"}


def test_overflow_chains_and_tests_at_the_final_level(table):
    table.play("set Ada stamina=1\nhit Ada 15 margin=5\nhit Ada 15 margin=5")
    assert levels(table) == [3, 5]
    assert {"dying", "unconscious"} <= table.statuses("Ada")


def test_waking_is_tested_each_minute_at_a_growing_penalty(table):
    table.play("hit Ada 14 margin=-1\nwait 59s\n" + dice(10, 1) + "wait 1s\n" + dice(11, 1) + "wait 1m")
    assert "unconscious" in table.statuses("Ada")
    table.play(dice(13, 1) + "wait 1m")
    assert "unconscious" not in table.statuses("Ada")


@pytest.mark.parametrize(("hit", "faces"), [("14 margin=-1", dice(6, 1)), ("15 margin=0", dice(10, 2))])
def test_failing_to_wake_kills_by_the_wounds_own_rule(table, hit, faces):
    table.play(f"hit Ada {hit}\n{faces}wait 1m force")
    assert table.statuses("Ada") == {"dead"}


def test_the_best_attention_adds_two_a_success_and_a_plain_pass_wakes(table):
    table.play(
        "hit Ada 16 margin=0\ntreat Ada stabilize by=Medic total=15\ntreat Ada stabilize by=Medic total=10"
    )
    assert "margin +0" in table.play(dice(7, 3) + "wait 1m").why("woke")


def test_waking_follows_rounds_in_combat(table):
    table.play("hit Ada 14 margin=-1\ncombat Ada\n" + "next\n" * 8)
    assert table.play(dice(11, 1) + "next").kinds == ["woke"]


def test_neglect_worsens_a_level_at_a_time_and_tests_survival_only_at_mortal(table):
    table.play("hit Ada 14 margin=0\n" + dice(10, 1) + "wait 1d")
    assert table.show("Ada", "wounds")[0]["stable"] is False
    table.play(dice(9, 1) + "wait 1d\nwait 23h")
    assert levels(table) == [3]
    table.play(dice(9, 2) + "wait 1h\nwait 59m")
    assert levels(table) == [4]
    table.play(dice(9, 3) + dice(10, 3) + "wait 1m force")
    assert (levels(table), table.show("Ada", "turns_to_live")) == ([5], 1)


def test_each_unstable_wound_is_tested_and_capacity_applies(table):
    table.play("set Ada stamina=2")
    give(table, "serious", "serious")
    give(table, "moderate", "moderate", stable="no")
    table.play(dice(9, 6) + dice(10, 8) + "wait 1d")
    assert levels(table) == [3, 3, 4, 2]


def test_a_minion_drops_without_a_roll(table):
    table.play("set Ada minion\nhit Ada 13")
    assert "dead" not in table.statuses("Ada")
    assert "minion" in table.play("hit Ada 14").why("dead")


def test_no_wounds(table):
    table.play("set Ada no-wounds\nhit Ada 30\nexpose Ada raging-inferno")
    assert table.show("Ada", "wounds", "afflictions") == ([], [])


def test_an_overruled_death_stays_overruled(table):
    table.play("expose Ada flaming-weapon\nhit Ada 17 margin=-1\nheal Ada 5\nhit Ada 14")
    assert table.statuses("Ada") == {"dead"}
    table.play("do Ada revive\nset Ada mind=1\nwait 10d")
    assert (levels(table), table.statuses("Ada")) == ([0, 4], {"wounded"})


def test_the_gm_edits_wounds_and_statuses(table):
    table.play("hit Ada 17 margin=0\ndo Ada edit-wound wound=1 turns=7")
    assert table.show("Ada", "turns_to_live") == 7
    table.play("do Ada edit-wound wound=1 level=light")
    assert table.statuses("Ada") == {"wounded"}
    table.play("do Ada remove-wound wound=1\ndo Ada knock-out\nwait 1d")
    assert table.statuses("Ada") == {"unconscious"}
    table.play("do Ada wake\ndo Medic kill")
    assert (table.statuses("Ada"), table.statuses("Medic")) == (set(), {"dead"})
    assert "no wound 1" in table.refused("do Ada remove-wound wound=1")
