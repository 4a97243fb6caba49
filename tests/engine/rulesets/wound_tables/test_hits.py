"""The Wound Threshold, wounds that pile up, and 0 HP."""

import pytest


@pytest.mark.parametrize(
    ("stats", "threshold"),
    [
        ("hp=30", 10),
        ("hp=31", 11),
        ("hp=20/32", 11),
        ("hp=30 threshold-bonus=2", 12),
        ("hp=9 threshold-bonus=-5", 1),
    ],
)
def test_a_third_of_maximum_hp_wounds_and_one_less_does_not(game, stats, threshold):
    game.play(f"add Cy {stats}\nhit Cy {threshold - 1} blunt")
    assert game.show("Cy", "wounds") == []
    game.play(f"dice 2\nhit Cy {threshold} blunt")
    assert [wound["name"] for wound in game.show("Cy", "wounds")] == ["Sprain"]


def test_two_types_do_not_add_up_and_a_huge_hit_is_one_wound(game):
    game.play("hit Ada 9 slash\nhit Ada 9 burn\ndice 1\nhit Bo 29 slash")
    assert (len(game.show("Ada", "wounds")), len(game.show("Bo", "wounds"))) == (0, 1)


@pytest.mark.parametrize(
    ("table_name", "words"),
    {
        "blunt": "bludgeoning crush",
        "slash": "slashing",
        "puncture": "piercing pierce",
        "burn": "fire",
        "frost": "cold",
        "electrical": "lightning electricity",
        "kinetic": "force thunder sonic",
        "psychic": "mental",
        "holy": "radiant vitality",
        "necrotic": "void",
    }.items(),
)
def test_other_games_types_find_a_table(game, table_name, words):
    for word in words.split():
        game.play(f"dice 1\nhit Ada 10 {word}")
    assert [wound["type"] for wound in game.show("Ada", "wounds")] == [table_name] * len(words.split())


def test_damage_with_no_table_takes_hp_and_says_why_there_is_no_wound(game):
    assert "spirit" in game.play("hit Ada 10 spirit").line("no-table")["text"]
    assert "only damage with a type" in game.play("hit Ada 10").why("hit")
    assert game.show("Ada", "hp", "wounds") == (10, [])


def test_numbers_and_bleeds_add_and_flags_do_not(game):
    for wound in ("blunt row=4", "blunt row=5", "slash row=6", "frost row=5") * 2:
        game.play(f"do Ada add-wound type={wound}")
    assert game.show("Ada", "bleeding", "speed", "fate_die") == (4, 0, ["physical"])
    assert game.show("Ada", "modifiers") == [{"rolls": "physical", "value": -4}]


def test_a_condition_ends_with_its_last_source(game):
    game.play("dice 3 1\nhit Ada 10 venom\nhit Ada 10 necrotic\ndo Ada remove-wound wound=1")
    assert "sickened" in game.statuses("Ada")
    game.play("do Ada remove-wound wound=2")
    assert game.statuses("Ada") == set()


def test_cuts_to_maximum_hp_multiply_and_leave_the_threshold_alone(game):
    game.play("dice 1 10\nhit Ada 10 venom\nhit Ada 10 poison\nheal Ada 30 magic")
    assert game.show("Ada", "hp", "max_hp", "threshold") == (11, 11, 10)  # 30 × 0.75 × 0.5 = 11.25
    game.play("add Rat hp=1\ndo Rat add-wound type=poison row=10")
    assert game.show("Rat", "hp", "max_hp") == (1, 1)


def test_a_typed_hp_stands_above_a_cut_maximum_and_healing_never_lowers_it(game):
    assert "notice" in game.play("dice 1\nhit Ada 10 venom\nset Ada hp=28").kinds
    game.play("heal Ada 5")
    assert game.show("Ada", "hp", "max_hp") == (28, 22)


def test_pools_stop_at_0_and_a_lower_maximum_spares_points_under_it(game):
    game.play("do Ada set-pools stamina=1 might=4\ndice 8\nhit Ada 10 puncture")
    assert game.show("Ada", "stamina", "might", "focus") == (1, 3, 5)
    game.play("dice 9\nhit Ada 10 blunt\ndo Ada set-pools might=3")
    assert game.show("Ada", "stamina", "might", "focus") == (0, 3, 2)
    assert "from 0 to 3" in game.refused("do Ada set-pools might=4")


def test_a_creature_bigger_than_large_rolls_no_knockout(game):
    game.play("set Ada huge\ndice 10\nhit Ada 10 puncture")
    assert (game.statuses("Ada"), game.show("Ada", "willpower")) == ({"wounded"}, 0)


def test_a_hit_takes_its_whole_amount_and_nobody_dies(game):
    game.play("dice 10 10 10\nhit Ada 1000 venom")
    assert (game.hp("Ada"), game.statuses("Ada")) == (-995, {"downed", "wounded"})


def test_a_minion_drops_at_0_hp_with_no_roll_and_stays_dead(game):
    assert "minion" in game.play("set Ada minion\nhit Ada 30 slash").why("dead")
    game.play("heal Ada 10\nrest 8h\nhit Ada 10 slash")
    assert (game.hp("Ada"), game.statuses("Ada")) == (-10, {"dead"})


def test_a_minion_bleeds_to_death(game):
    game.play("set Ada minion\ndice 8\nhit Ada 26 slash\ncombat Ada")
    assert game.statuses("Ada") == {"dead"}


def test_immunities(game):
    game.play("set Bo no-wounds\nhit Bo 10 slash\nset Ada no-poison no-bleed no-stun\nhit Ada 10 toxic")
    assert game.show("Ada", "wounds") == game.show("Bo", "wounds") == []
    told = game.play("dice 7\nhit Ada 10 slash")
    assert "cannot bleed" in told.why("immune")
    assert game.show("Ada", "bleeding", "fate_die") == (0, ["attacks", "saves"])
    game.play("do Ada add-wound type=acid row=10\ndice 2\ncombat Ada")
    assert game.statuses("Ada") == {"wounded"}


def test_a_wound_is_described_from_its_data(game):
    told = game.play("dice 3\nhit Ada 10 acid")
    assert told.texts == [
        "Takes 10 acid",
        "Wounded: Severe Acid Burn. −2 to physical skills and attacks",
        "Loses 1 Stamina, Might and Focus",
    ]
    assert told.why("wound") == "10 reaches the Wound Threshold. 3 on d10, on the Acid table."
