"""Rulebook: Poisons & Disease. Against Defense 15, a 20 always hits and a 1 always misses."""

import pytest

# Severity, onset and interval in seconds, stages, recoveries needed, and whether they must be in a row.
H = 3600
ENTRIES = {
    "cholera": (6, 12 * H, 24 * H, 3, 2, True),
    "dysentery": (5, 24 * H, 24 * H, 1, 2, True),
    "bubonic-plague": (8, 24 * H, 24 * H, 3, 2, True),
    "red-ague": (6, 12 * H, 24 * H, 3, 2, False),
    "grave-rot": (7, 6 * H, 12 * H, 3, None, False),
    "cyanide": (8, 6, 6, 3, 2, True),
    "widowfang-venom": (7, 6, 60, 3, 2, False),
    "viper-venom": (7, 6, 600, 3, 2, False),
    "blackroot-extract": (5, 6 * H, 6 * H, 3, 3, False),
    "stonecap-toxin": (6, 60, 60, 3, 2, False),
    "ghoul-ichor": (8, 6, 600, 3, 2, True),
}
DISEASES = list(ENTRIES)[:5]


@pytest.fixture(autouse=True)
def _ada(table):
    table.play("add Ada hp=40 speed=8 poison-defense=15 disease-defense=15")


def stage(table):
    return next((each["stage"] for each in table.show("Ada", "afflictions")), None)


def roll(table, id, *faces):
    """One interval for each face."""
    return table.play("".join(f"dice {face}\nwait {ENTRIES[id][2]}s\n" for face in faces))


def sicken(table, id, to_stage=1):
    table.play(f"dice 20\nexpose Ada {id}\nwait {ENTRIES[id][1]}s")
    roll(table, id, *[20] * (to_stage - 1))


@pytest.mark.parametrize("id", ENTRIES)
def test_severity_attacks_the_right_defense_and_symptoms_wait_for_the_onset(table, id):
    severity, onset, interval, stages, *_ = ENTRIES[id]
    table.play(f"set Ada {'poison' if id in DISEASES else 'disease'}-defense=99")
    table.play(f"dice {14 - severity}\nexpose Ada {id}")
    assert stage(table) is None
    table.play(f"dice {15 - severity}\nexpose Ada {id}\nexpose Ada {id}\nwait {onset - 1}s")
    assert table.show("Ada", "afflictions", "statuses") == ([{"id": id, "stage": 0}], [])
    table.play(f"wait {interval}s")
    assert stage(table) == 1
    table.play("dice 20\nwait 1s")
    assert stage(table) == min(2, stages)


@pytest.mark.parametrize("id", [id for id in ENTRIES if id != "grave-rot"])
def test_misses_end_it_and_a_hit_breaks_only_a_streak(table, id):
    *_, needed, in_a_row = ENTRIES[id]
    table.play("set Ada no-bleed")
    sicken(table, id)
    roll(table, id, 1, 20, *[1] * (needed - (1 if in_a_row else 2)))
    assert stage(table) is not None
    roll(table, id, 1)
    assert stage(table) is None


PHYSICAL, ALL = "physical-actions", "all-actions"


@pytest.mark.parametrize(
    ("id", "at", "edge", "speed", "fatigue", "hp"),
    [
        ("cholera", 1, {PHYSICAL: -1}, 8, 0, 40),
        ("cholera", 2, {PHYSICAL: -1}, 8, 0, 40),
        ("cholera", 3, {PHYSICAL: -2}, 7, 1, 39),
        ("dysentery", 1, {}, 8, 1, 39),
        ("bubonic-plague", 1, {ALL: -1}, 8, 0, 40),
        ("bubonic-plague", 2, {ALL: -1, "perception-and-influence": -2}, 8, 1, 39),
        ("bubonic-plague", 3, {ALL: -1, "perception-and-influence": -2}, 8, 2, 36),
        ("red-ague", 1, {"initiative": -1}, 8, 0, 40),
        ("red-ague", 2, {"all-rolls": -1}, 8, 0, 40),
        ("red-ague", 3, {}, 8, 1, 39),
        ("grave-rot", 1, {}, 8, 0, 40),
        ("grave-rot", 2, {PHYSICAL: -1}, 8, 1, 39),
        ("grave-rot", 3, {}, 8, 1, 37),
        ("cyanide", 1, {ALL: -1}, 8, 0, 40),
        ("cyanide", 2, {ALL: -2}, 4, 0, 40),
        ("widowfang-venom", 1, {"attack-rolls": -1}, 8, 0, 40),
        ("widowfang-venom", 2, {PHYSICAL: -1}, 8, 0, 40),
        ("widowfang-venom", 3, {}, 1, 0, 40),
        ("viper-venom", 1, {"strength-and-dexterity-checks": -1}, 8, 0, 40),
        ("blackroot-extract", 1, {"perception-and-influence": -1}, 8, 0, 40),
        ("blackroot-extract", 2, {ALL: -1}, 8, 0, 40),
        ("blackroot-extract", 3, {}, 3, 1, 39),
        ("stonecap-toxin", 1, {"dexterity-checks": -1}, 8, 0, 40),
        ("stonecap-toxin", 2, {}, 4, 0, 40),
        ("stonecap-toxin", 3, {}, 0, 0, 40),
        ("ghoul-ichor", 1, {}, 8, 0, 40),
        ("ghoul-ichor", 2, {ALL: -1}, 8, 1, 39),
        ("ghoul-ichor", 3, {}, 8, 1, 38),
    ],
)
def test_each_stage_does_what_it_lists(table, id, at, edge, speed, fatigue, hp):
    sicken(table, id, at)
    assert table.show("Ada", "sickness_edge", "speed", "fatigue", "hp") == (edge, speed, fatigue, hp)
    assert table.show("Ada", "actions") == (1 if (id, at) == ("widowfang-venom", 3) else 2)


@pytest.mark.parametrize(
    ("id", "at", "potion", "spell"),
    [
        ("grave-rot", 1, 5, 5),
        ("grave-rot", 3, 7, 3),
        ("viper-venom", 2, 5, 5),
        ("ghoul-ichor", 1, 5, 5),
        ("ghoul-ichor", 3, 7, 3),
    ],
)
def test_rot_and_venom_shrink_a_healing_of_seven(table, id, at, potion, spell):
    table.play(f"set Ada hp=10\ndo Ada add-affliction affliction={id} stage={at}\nheal Ada 7")
    assert table.hp("Ada") == 10 + potion
    table.play("heal Ada 7 magic")
    assert table.hp("Ada") == 10 + potion + spell


@pytest.mark.parametrize(
    ("id", "edge", "hours"),
    [
        ("widowfang-venom", PHYSICAL, 1),
        ("viper-venom", PHYSICAL, 24),
        ("stonecap-toxin", "athletic-checks", 1),
        ("ghoul-ichor", ALL, 24),
    ],
)
def test_after_effects_last_their_time(table, id, edge, hours):
    sicken(table, id)
    roll(table, id, 1, 1)
    table.play(f"wait {hours * H - 1}s")
    assert table.show("Ada", "sickness_edge", "statuses") == ({edge: -1}, ["weakened"])
    table.play("wait 1s")
    assert table.show("Ada", "sickness_edge") == {}


@pytest.mark.parametrize(
    ("before", "time", "defense"),
    [
        ("", "wait 1d", 15),
        ("", "rest 1d", 16),
        ("", "rest 1d warm fed remedies", 19),
        ("", "rest 1d clean-water", 18),
        ("", "rest 1d harsh", 15),
        ("add Bo", "rest 1d nurse=Bo", 18),
        ("do Ada set-conditions remedies", "wait 1d", 16),
        ("do Ada set-conditions remedies\ndice 20\nwait 1d", "wait 1d", 15),
        ("hit Ada 5 crit at=head", "wait 1d", 14),
        ("hit Ada 5 crit at=head\ndo Ada add-fatigue points=2", "wait 1d", 13),
        ("set Ada hp=30\ndo Ada edit-blood-loss points=5", "wait 1d", 14),
    ],
)
def test_care_and_hardship_change_the_defense_for_the_next_roll(table, before, time, defense):
    sicken(table, "cholera")
    table.play(before)
    assert f"against {defense}:" in table.play(f"dice 1\n{time}").why("progression")


def test_cholera_counts_up_daily_and_its_fatigue_returns_one_a_night_only_once_it_is_over(table):
    sicken(table, "cholera", 3)
    table.play("dice 1 1\nrest 2d")
    assert table.show("Ada", "fatigue", "counters") == (2, {"starvation": 4, "dehydration": 3})
    table.play("wait 3d\nrest 8h")
    assert table.show("Ada", "hp", "fatigue", "afflictions") == (39, 1, [])


def test_dysentery_wears_its_victim_down_from_its_one_stage(table):
    sicken(table, "dysentery")
    roll(table, "dysentery", 20, 1, 1)
    assert table.show("Ada", "hp", "counters") == (37, {"dehydration": 3})
    table.play("rest 2d")
    assert table.hp("Ada") == 39


def test_plague_damage_is_incurable_and_then_returns_with_its_fatigue_at_one_a_day(table):
    sicken(table, "bubonic-plague", 3)
    assert table.play("dice 9\ndo Ada complex-action").texts == ["Cannot manage a complex action"]
    assert table.play("dice 10\ndo Ada complex-action").texts == ["Manages a complex action"]
    roll(table, "bubonic-plague", 1, 1)
    table.play("heal Ada 20 magic blood")
    assert table.show("Ada", "hp", "fatigue") == (33, 3)
    table.play("wait 2d")
    assert table.show("Ada", "hp", "fatigue") == (37, 1)


def test_red_ague_hides_for_an_interval_after_a_miss_and_keeps_its_stage(table):
    sicken(table, "red-ague", 3)
    roll(table, "red-ague", 1)
    assert (stage(table), table.statuses("Ada"), table.hp("Ada")) == (3, {"fatigued"}, 39)
    roll(table, "red-ague", 20)
    assert (table.statuses("Ada"), table.hp("Ada")) == ({"fatigued", "sick"}, 38)
    roll(table, "red-ague", 1)
    table.play("wait 1d")
    assert table.hp("Ada") == 39


def test_grave_rot_outlasts_misses_and_healing_spells_and_ends_only_by_a_cure(table):
    sicken(table, "grave-rot", 2)
    roll(table, "grave-rot", 1, 1, 1)
    table.play("heal Ada 20 magic")
    assert (stage(table), table.hp("Ada")) == (2, 36)
    table.play("do Ada cure-affliction\nrest 8h")
    assert (stage(table), table.hp("Ada")) == (None, 40)


def test_a_healing_reduction_stops_natural_healing(table):
    table.play("set Ada hp=30\ndo Ada add-affliction affliction=grave-rot stage=1\nrest 8h")
    assert table.hp("Ada") == 30


def test_cyanide_runs_by_turns_and_knocks_out_until_it_is_survived(table):
    table.play("dice 20\nexpose Ada cyanide\ncombat Ada\ndice 20\nnext\ndice 20 10\nnext")
    assert (stage(table), table.hp("Ada"), table.statuses("Ada")) == (3, 39, {"sick"})
    table.play("dice 1 9\nnext")
    assert (table.hp("Ada"), table.statuses("Ada")) == (38, {"sick", "unconscious"})
    assert table.play("end").line("warning")["text"] == "Still in danger: Sickening by the round"
    table.play("dice 1\nwait 6s")
    assert table.show("Ada", "hp", "statuses") == (38, [])


def test_viper_venom_opens_one_bleed_that_recovery_closes(table):
    sicken(table, "viper-venom", 2)
    table.play("wait 12s\ntreat Ada stop-bleeding total=12\ndice 20\nwait 588s")
    assert table.show("Ada", "hp", "fatigue", "blood_loss") == (36, 1, 2)
    roll(table, "viper-venom", 1)
    assert (table.hp("Ada"), len(table.show("Ada", "bleeds"))) == (34, 1)
    roll(table, "viper-venom", 1)
    assert table.show("Ada", "hp", "bleeds") == (34, [])


def test_blackroot_keeps_fatigue_through_sleep_and_gives_its_own_back_daily(table):
    sicken(table, "blackroot-extract", 2)
    table.play("do Ada add-fatigue points=1\ndice 1\nrest 8h")
    assert table.show("Ada", "fatigue") == 1
    table.play("do Ada remove-loss\ndice 20 1 1\nwait 16h")
    assert table.show("Ada", "fatigue", "afflictions") == (2, [])
    table.play("wait 1d")
    assert table.show("Ada", "fatigue") == 1


def test_ghoul_ichor_gives_its_fatigue_once(table):
    sicken(table, "ghoul-ichor", 2)
    roll(table, "ghoul-ichor", 1)
    assert table.show("Ada", "fatigue") == 1


def test_a_paralysis_that_no_roll_can_change_rolls_nothing_until_one_could(table):
    sicken(table, "stonecap-toxin", 3)
    table.play("set Ada poison-defense=7\nwait 36500d force\nset Ada poison-defense=8")
    roll(table, "stonecap-toxin", 1, 1)
    assert stage(table) is None


@pytest.mark.parametrize(("mark", "id"), [("no-poison", "cyanide"), ("no-disease", "cholera")])
def test_the_immune_are_not_attacked(table, mark, id):
    assert table.play(f"set Ada {mark}\nexpose Ada {id}").kinds == ["edit", "immune"]
    assert stage(table) is None
