"""Rulebook: Downed and dying, Dying, Death."""

import pytest


def test_one_hp_is_still_standing(table):
    table.play("add Ada hp=10\nhit Ada 9")
    assert table.statuses("Ada") == set()


@pytest.mark.parametrize(("face", "awake"), [(12, True), (11, False)])
def test_staying_conscious_at_minus_five_is_dl_fifteen(table, face, awake):
    told = table.play(f"add Ada hp=10 con=14 discipline=3\ndice {face}\nhit Ada 15")
    assert "against 15" in told.why("stayed-conscious" if awake else "unconscious")
    assert ("unconscious" not in table.statuses("Ada")) == awake


def test_the_downed_have_one_action_at_minus_two_edge_and_cannot_stand(table):
    table.play("add Ada hp=20\ndice 10\nhit Ada 20 force\ndo Ada remove-stun")
    assert table.show("Ada", "actions", "speed", "edge", "penalty") == (1, 0, -2, 0)
    assert "cannot stand" in table.refused("do Ada stand")


def test_the_unconscious_have_no_actions(table):
    table.play("add Ada hp=10\ndice 9\nhit Ada 10")
    assert table.show("Ada", "actions", "speed") == (0, 0)


def test_downed_without_a_wound_is_stable_and_stays_so(table):
    table.play("add Ada hp=10\ndice 10\nhit Ada 10\nwait 1h")
    assert table.show("Ada", "hp", "statuses") == (0, ["downed", "stable"])


def test_downed_with_a_wound_is_not_stable_but_the_wound_does_not_hinder_the_check(table):
    told = table.play("add Ada hp=10\ndice 10\nhit Ada 10 crit at=torso")
    assert table.statuses("Ada") == {"downed", "wounded"}
    assert "wounds do not hinder" in told.assumption("stayed-conscious")


def test_consciousness_is_rolled_on_dropping_and_again_on_dying_but_not_between(table):
    table.play("add Ada hp=10 con=10\ndice 10\nhit Ada 10")
    assert table.play("hit Ada 4").kinds == ["hit"]
    assert table.play("dice 15\nhit Ada 1").kinds == ["hit", "dying", "stayed-conscious"]
    assert table.play("hit Ada 1").kinds == ["hit"]


def test_one_blow_across_both_lines_is_one_roll(table):
    told = table.play("add Ada hp=10 con=10\ndice 15\nhit Ada 16")
    assert told.kinds == ["hit", "downed", "dying", "unconscious"]


def test_the_unconscious_do_not_roll_again_on_dying(table):
    table.play("add Ada hp=10 con=10\ndice 1\nhit Ada 10\nhit Ada 5")
    assert table.statuses("Ada") == {"downed", "unconscious", "dying"}


@pytest.mark.parametrize(("con", "dying", "dead"), [(10, -5, -10), (11, -6, -11), (3, -2, -3)])
def test_dying_starts_at_half_constitution_and_death_at_all_of_it(table, con, dying, dead):
    table.play(f"add Ada hp=1 con={con}\ndice 1")
    for hp in range(0, dead - 1, -1):
        table.play("hit Ada 1")
        statuses = table.statuses("Ada")
        assert ("dying" in statuses, "dead" in statuses) == (dead < hp <= dying, hp == dead), hp


def test_a_blow_that_kills_outright_rolls_nothing(table):
    table.play("add Ada hp=10 con=10\nhit Ada 27 slash")
    assert table.show("Ada", "hp", "statuses", "bleeding", "actions") == (-17, ["dead"], 0, 0)


def test_the_dying_lose_one_more_a_round_from_the_round_after_crossing(table):
    table.play("add Ada hp=7 con=10\ndice 1\nhit Ada 10 pierce\ncombat Ada")
    assert table.hp("Ada") == -5
    table.play("next")
    assert table.hp("Ada") == -8
    table.play("next")
    assert table.show("Ada", "hp", "statuses") == (-11, ["dead"])
    assert table.play("next").lines == []


def test_a_hit_on_the_dead_lowers_hp_and_nothing_else(table):
    table.play("add Ada hp=10 con=10\nhit Ada 20")
    assert table.play("hit Ada 10 slash crit").kinds == ["hit"]
    assert table.show("Ada", "hp", "bleeds", "wounds", "stun") == (-20, [], [], 0)


def test_typed_hp_can_lift_a_death(table):
    table.play("add Ada hp=10 con=10\ndice 1\nhit Ada 10\nhit Ada 10\nset Ada hp=3")
    assert table.show("Ada", "hp", "statuses") == (3, [])


def test_a_killing_blow_tells_only_the_damage_and_the_death(table):
    assert table.play("add Ada hp=10\nhit Ada 30 crush/slash crit").kinds == ["hit", "died"]


def test_the_consciousness_check_gives_its_dl_and_no_hp(table):
    why = table.play("add Ada hp=10\ndice 1\nhit Ada 13").why("unconscious")
    assert "DL 13" in why
    assert "HP" not in why
