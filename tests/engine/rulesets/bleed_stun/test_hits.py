"""Rulebook: Stun and Bleeding, Effects of Stun Damage."""

import pytest

# Total (bleeding, stun) after 5, 10, 15, 20, 25 and 30 damage, worked by hand from the rulebook's table.
ONLY_STUN = [(0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (0, 6)]
TOTALS = {
    "crush": [(0, 1), (0, 2), (1, 2), (1, 3), (1, 4), (2, 4)],
    "slash": [(1, 0), (1, 1), (2, 1), (2, 2), (3, 2), (3, 3)],
    "pierce": [(1, 0), (2, 0), (2, 1), (3, 1), (4, 1), (4, 2)],
    "crush/pierce": [(1, 1), (2, 1), (2, 2), (3, 3), (4, 3), (4, 4)],
    "crush/slash": [(1, 1), (1, 2), (2, 2), (3, 3), (3, 4), (4, 4)],
    "force": ONLY_STUN,
    "fire": ONLY_STUN,
    "cold": ONLY_STUN,
    "electricity": ONLY_STUN,
}


@pytest.mark.parametrize(
    ("blow", "bleeding", "stun"),
    [
        ("7 slash", 1, 0),
        ("10 slash", 1, 1),
        ("4 slash", 0, 0),
        ("9 slash", 1, 0),
        ("0 slash", 0, 0),
        ("15 Bludgeoning", 1, 2),
        ("10 PIERCING", 2, 0),
        ("5 lightning", 0, 1),
        ("5 pierce/crush", 1, 1),
        ("15 acid", 0, 0),
        ("15", 0, 0),
    ],
)
def test_a_blow_takes_its_damage_and_an_effect_for_each_full_five(table, blow, bleeding, stun):
    table.play(f"add Ada hp=30\nhit Ada {blow}")
    assert table.show("Ada", "hp", "bleeding", "stun") == (30 - int(blow.split()[0]), bleeding, stun)


@pytest.mark.parametrize("kind", TOTALS)
def test_each_damage_type_follows_its_row_and_then_starts_over(table, kind):
    totals = []
    for damage in range(5, 31, 5):
        table.play(f"add P{damage} hp=50\nhit P{damage} {damage} {kind}")
        totals.append(table.show(f"P{damage}", "bleeding", "stun"))
    assert totals == TOTALS[kind]


def test_small_blows_do_not_add_up_to_an_effect(table):
    table.play("add Ada hp=30\nhit Ada 4 slash\nhit Ada 4 slash")
    assert table.show("Ada", "hp", "statuses") == (22, [])


def test_a_larger_creature_can_have_a_larger_step(table):
    table.play("add Ogre hp=60 step=10\nhit Ogre 19 slash")
    assert table.show("Ogre", "bleeding", "stun") == (1, 0)


def test_each_blow_is_its_own_bleed_and_all_tick_as_the_turn_starts(table):
    table.play("add Ada hp=30\nadd Bo\nhit Ada 10 pierce\nhit Ada 5 slash\ncombat Bo Ada")
    assert [bleed["rate"] for bleed in table.show("Ada", "bleeds")] == [2, 1]
    assert table.hp("Ada") == 15
    table.play("next")
    assert table.show("Ada", "hp", "injury", "blood_loss") == (12, 15, 3)
    table.play("next")
    assert table.hp("Ada") == 12


def test_a_tick_of_five_is_not_a_hit(table):
    table.play("add Ada hp=60\nhit Ada 15 pierce\nhit Ada 10 pierce\nhit Ada 5 pierce\ncombat Ada")
    assert table.show("Ada", "hp", "bleeding", "stun") == (25, 5, 1)


def test_three_stun_costs_a_whole_turn_and_half_of_the_next(table):
    table.play("add Ada hp=30 speed=4\nadd Bo\ncombat Bo Ada\nhit Ada 15 force\nnext")
    assert table.show("Ada", "stun", "actions", "speed", "statuses") == (3, 0, 1, ["stunned"])
    table.play("next\nnext")
    assert table.show("Ada", "stun", "actions", "speed") == (1, 1, 3)
    table.play("next\nnext")
    assert table.show("Ada", "stun", "actions", "speed", "statuses") == (0, 2, 4, [])


def test_four_stun_floors_a_character_of_speed_four_until_they_stand(table):
    table.play("add Ada hp=30 speed=4\nhit Ada 20 force")
    assert table.statuses("Ada") == {"stunned", "prone"}
    table.play("combat Ada\nnext\nnext")
    assert table.statuses("Ada") == {"prone"}
    table.play("do Ada stand")
    assert table.statuses("Ada") == set()
    assert table.refused("do Ada stand") == "Ada is not prone."


def test_outside_combat_the_prone_get_up_once_they_are_able(table):
    table.play("add Ada hp=30\nadd Bo hp=20\nhit Ada 20 force\ndice 10\nhit Bo 20 force\nwait 11s")
    assert "prone" in table.statuses("Ada")
    assert "gets up" in table.play("wait 1h").assumption("stood")
    assert (table.statuses("Ada"), "prone" in table.statuses("Bo")) == (set(), True)


def test_stun_from_separate_blows_adds_up_to_a_knockdown(table):
    table.play("add Ada hp=30 speed=4\nhit Ada 15 force")
    assert "prone" not in table.statuses("Ada")
    table.play("hit Ada 5 fire")
    assert "prone" in table.statuses("Ada")


def test_a_creature_without_speed_is_not_floored_without_stun(table):
    table.play("add Shrieker hp=30 speed=0\nhit Shrieker 5 slash")
    assert table.statuses("Shrieker") == {"bleeding"}


def test_stun_taken_in_ones_own_turn_costs_the_next_turn(table):
    table.play("add Ada hp=30\nadd Bo\ncombat Ada Bo\nhit Ada 10 force")
    assert table.show("Ada", "actions") == 2
    table.play("next\nnext")
    assert table.show("Ada", "stun", "actions") == (2, 0)


@pytest.mark.parametrize(
    ("blow", "cause"),
    [
        ("7 slsh", "Did you mean 'slash'?"),
        ("-1 slash", "whole number"),
        ("2.5 slash", "whole number"),
        ("1000001", "1,000,000"),
        ("7 slash crit at=tail", "Unknown body part 'tail'"),
        ("7 pierce removal-dl=12", "needs an embedded object"),
    ],
)
def test_a_mistyped_blow_is_refused_and_changes_nothing(table, blow, cause):
    table.play("add Ada hp=30")
    before = table.show("Ada")
    assert cause in table.refused(f"hit Ada {blow}")
    assert table.show("Ada") == before
