"""Rulebook: Wounds, Scars."""

import pytest


def marks(table, name):
    return [(wound["part"], wound["level"]) for wound in table.show(name, "wounds")]


def test_a_critical_of_ten_to_the_hand_is_two_marks_and_minus_two(table):
    table.play("add Ada hp=30 speed=6\nhit Ada 10 pierce crit at=right-hand")
    assert marks(table, "Ada") == [("right-hand", 2)]
    assert table.show("Ada", "penalty", "speed", "bleeding") == (-2, 6, 2)


@pytest.mark.parametrize("part", ["left-leg", "right-foot"])
def test_a_two_mark_sword_cut_to_leg_or_foot_costs_two_speed(table, part):
    table.play(f"add Ada hp=30 speed=6\nhit Ada 10 slash crit at={part}")
    assert table.show("Ada", "stun", "speed") == (1, 3)
    table.play("wait 6s")
    assert table.show("Ada", "stun", "speed") == (0, 4)


@pytest.mark.parametrize(
    ("damage", "level", "name", "scars"),
    [
        (5, 1, "Minor wound", []),
        (9, 1, "Minor wound", []),
        (10, 2, "Major wound", ["torso"]),
        (14, 2, "Major wound", ["torso"]),
        (15, 3, "Mortal wound", ["torso"]),
        (25, 3, "Mortal wound", ["torso"]),
    ],
)
def test_a_critical_leaves_a_mark_for_each_full_five_up_to_three(table, damage, level, name, scars):
    table.play(f"add Ada hp=30\nhit Ada {damage} crit at=torso")
    (wound,) = table.show("Ada", "wounds")
    assert (wound["level"], wound["name"]) == (level, name)
    assert table.show("Ada", "penalty", "scars") == (-level, scars)


@pytest.mark.parametrize("blow", ["4 slash crit", "15 slash at=head"])
def test_a_light_critical_or_an_ordinary_hit_is_no_wound(table, blow):
    table.play(f"add Ada hp=30\nhit Ada {blow}")
    assert marks(table, "Ada") == []


def test_separate_wounds_stay_separate_and_their_penalties_add(table):
    table.play("add Ada hp=30 speed=4\nhit Ada 5 crit at=left-leg\nhit Ada 5 crit at=left-leg")
    table.play("hit Ada 5 crit at=torso")
    assert marks(table, "Ada") == [("left-leg", 1), ("left-leg", 1), ("torso", 1)]
    assert table.show("Ada", "penalty", "speed", "scars") == (-3, 2, [])


def test_a_lamed_character_is_floored_by_less_stun(table):
    table.play("add Ada hp=30 speed=4\nhit Ada 10 crush crit at=left-leg")
    assert "prone" in table.statuses("Ada")


def test_a_mortal_wound_asks_the_gm_and_does_not_kill(table):
    told = table.play("add Ada hp=30\nhit Ada 15 crit at=left-arm")
    assert "left arm" in told.line("notice")["text"]
    assert table.statuses("Ada") == {"wounded"}


def test_magic_leaves_the_marks_and_the_scar(table):
    table.play("add Ada hp=30\nhit Ada 10 crit at=head\nheal Ada 10 magic")
    assert table.show("Ada", "hp", "penalty", "scars") == (30, -2, ["head"])


@pytest.mark.parametrize(("face", "part"), [(1, "left-foot"), (10, "torso"), (20, "head")])
def test_a_critical_without_a_part_rolls_one_on_the_house_table(table, face, part):
    told = table.play(f"add Ada hp=30\ndice {face}\nhit Ada 5 crit")
    assert marks(table, "Ada") == [(part, 1)]
    assert f"{face} on d20" in told.assumption("wound")


def test_the_gm_can_remove_what_one_blow_left_piece_by_piece(table):
    table.play("add Ada hp=30\nhit Ada 10 slash crit at=head embedded=sword")
    assert "wound=N" in table.refused("do Ada remove-wound")
    assert table.refused("do Ada remove-wound wound=2") == "Ada has no wound 2. Their chart numbers each one."
    table.play("do Ada remove-wound wound=1\ndo Ada remove-stun")
    assert table.show("Ada", "statuses", "scars") == (["bleeding"], ["head"])
    table.play("do Ada remove-bleed wound=1\ndo Ada remove-scar wound=1\ndo Ada remove-embedded wound=1")
    assert table.show("Ada", "hp", "statuses", "scars", "embedded") == (20, [], [], [])


def test_a_leg_wound_that_lowers_speed_to_the_stun_held_knocks_prone(table):
    table.play("add Ada hp=40 speed=4\nhit Ada 15 force\nhit Ada 5 crit at=left-leg")
    assert "prone" in table.statuses("Ada")
