import pytest

from tests.engine.rulesets.wound_levels.helpers import dice, give, levels
from tests.engine.table import Table


def heals_after(table, days, nurse=""):
    table.play(f"rest {days * 86400 - 1}s {nurse}")
    before = levels(table)
    table.play(f"rest 1s {nurse}")
    return bool(before) and not levels(table)


@pytest.mark.parametrize("nursed", [False, True])
@pytest.mark.parametrize(
    ("grade", "faces", "alone", "with_healer"),
    [
        ("minor", "", 2, 1),
        ("light", "dice 4", 5, 3),
        ("moderate", "dice 1 2 3 4", 10, 5),
        ("serious", "dice 2", 90, 45),
        ("critical", "dice 3 3", 210, 105),
    ],
)
def test_simple_healing(table, grade, faces, alone, with_healer, nursed):
    give(table, "minor", grade)
    table.play(faces)
    assert heals_after(table, with_healer, "nurse=Medic") if nursed else heals_after(table, alone)


def test_a_nurse_counts_only_for_the_days_given(table):
    give(table, "moderate")
    table.play("dice 3 3 3 3\nrest 2d nurse=Medic")
    assert heals_after(table, 8)


def test_a_lesser_wound_leaves_healing_alone_and_an_equal_one_restarts_it(table):
    table.play("hit Ada 13\ndice 3\nwait 3d\nhit Ada 1")
    assert heals_after(table, 1)
    table.play("hit Ada 13\ndice 3\nwait 3d\nhit Ada 13\ndice 2")
    assert heals_after(table, 3)


@pytest.mark.parametrize(
    ("grade", "faces", "tests", "penalty_dice", "alone", "with_healer"),
    [
        ("light", "2", 2, 0, 3, 1),
        ("moderate", "2", 2, 1, 4, 2),
        ("serious", "1", 2, 2, 14, 7),
        ("critical", "1 1", 3, 3, 60, 30),
    ],
)
@pytest.mark.parametrize("healer", [None, 9, 10])
def test_detailed_healing(table, grade, faces, tests, penalty_dice, alone, with_healer, healer):
    table.play("set Ada detailed-healing")
    give(table, "light", grade)
    nursing = dice(healer) if healer else ""
    passing = 11 if grade == "light" else 10
    table.play(f"dice {faces}\n" + nursing + dice(passing - 1, penalty_dice))
    table.play((nursing + dice(passing, penalty_dice)) * tests)
    days = (with_healer if healer == 10 else alone) * (tests + 1)
    assert heals_after(table, days, "nurse=Medic" if healer else "")


def test_a_minor_wound_takes_a_day_and_no_test_in_detail(table):
    table.play("set Ada detailed-healing\nhit Ada 1")
    assert heals_after(table, 1, "nurse=Medic")


@pytest.mark.parametrize(("grade", "days"), [("moderate", 7), ("serious", 30), ("critical", 90)])
def test_an_unstabilised_wound_is_tested_least_often(grade, days):
    with Table("rules wound-levels\nadd Ada survival=50 detailed-healing", seed=1) as table:
        table.adopt("house.settles_after_tests = false")
        give(table, grade, stable="no")
        assert "healing-test" not in table.play(f"wait {days * 86400 - 1}s").kinds
        assert {"held", "healing-test"} <= set(table.play("wait 1s").kinds)


def test_a_nurse_stabilises_before_a_wound_can_worsen(table):
    table.play("hit Ada 16 margin=15\n" + dice(9) + dice(10) + "rest 1d nurse=Medic")
    assert (levels(table), table.statuses("Ada")) == ([4], {"wounded"})


def test_a_nurse_tends_the_unconscious(table):
    told = table.play("hit Ada 14 margin=-1\n" + dice(15) + dice(7, 1) + "rest 1m nurse=Medic")
    assert "+ 4 medical attention" in told.why("woke")


def test_regeneration_tests_every_turn(table):
    give(table, "serious")
    table.play("do Ada regenerate\ndice 1\n" + dice(10, 2) + "combat Ada\n" + dice(9, 2) + "next")
    assert levels(table) == [3]
    table.play(dice(10, 2) + "next")
    assert levels(table) == []


def test_regeneration_runs_out(table):
    give(table, "moderate")
    table.play("do Ada regenerate every=2 turns=5\ndice 6\n" + dice(10, 1) * 2 + "wait 1h")
    assert table.statuses("Ada") == {"wounded"}


def test_a_century_rolls_nothing_for_someone_who_cannot_heal(table):
    table.play("set Ada detailed-healing survival=-20")
    give(table, "light")
    table.play("rest 36500d force")
    assert levels(table) == [1]
