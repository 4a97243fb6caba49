"""Odds worked by hand from the rulebooks."""

from fractions import Fraction

import pytest
from attrs import evolve

from suture_engine.odds.forecast import forecast
from tests.engine.table import Table

# 4 HP left and bleeding 2: at 2, 0, -2, -4 and -6, where shock adds 1, then -9, and dead in round 7.
VINCENT = "add Vincent hp=14\nadd Brawn medicine=4\nhit Vincent 10 pierce\n"
STAUNCH = "treat=stop-bleeding by=Brawn"


def odds(table, code):
    return table.play(code).results[-1]


def chance(table, code):
    exact = odds(table, code)["dead"]
    assert exact is not None, "It is only an estimate."
    return Fraction(exact)


def test_the_healer_tries_once_a_round_before_the_patients_turn(table):
    # DL 14 at +4 fails on 1 to 9. Stopped in round 7, shock takes them from -9 to -10 all the same.
    fails = Fraction(9, 20)
    assert chance(table, f"{VINCENT}odds Vincent rounds=7 {STAUNCH}") == fails**6
    # Stopped in round 6, at -6, shock alone kills in round 9.
    assert chance(table, f"odds Vincent rounds=8 {STAUNCH}") == fails**6
    assert chance(table, f"odds Vincent rounds=9 {STAUNCH}") == fails**5


def test_someone_who_treats_themselves_cannot_once_unconscious(table):
    # At 0 HP a Discipline of -20 always fails, which leaves them two tries.
    table.play("add Ann hp=14 medicine=4 discipline=-20\nhit Ann 10 pierce")
    assert chance(table, "odds Ann rounds=7 treat=stop-bleeding") == Fraction(9, 20) ** 2


def test_a_poison_that_runs_by_the_round_is_served_at_every_scale(table):
    # Cyanide's d20 + 8 meets Defense 19 on 11 or more. Stage 3, and its first point, need two of those.
    table.play("add Ann hp=1 minion poison-defense=19\ndice 20\nexpose Ann cyanide")
    assert chance(table, "odds Ann rounds=2") == 0
    assert chance(table, "odds Ann rounds=3") == Fraction(1, 4)
    # Each of the two is lost only to two failures running.
    for period in ("rounds=20", "minutes=2", "hours=1", "days=1"):
        assert chance(table, f"odds Ann {period}") == Fraction(3, 4) ** 2


def test_a_harmless_poison_with_no_last_day_is_still_exact(table):
    table.play("add Ann\ndice 20\nexpose Ann widowfang-venom")
    assert chance(table, "odds Ann days=1") == 0


def test_injury_bands_loses_1d10_a_round_until_first_aid(table):
    # From 2 HP to -10 takes 12: 45 of the 100 throws of 2d10. First Aid at 40 fails 3 times in 5.
    table.play("rules injury-bands\nadd Ann hp=40 body=10\nadd Bob first-aid=40\nhit Ann 38")
    assert chance(table, "odds Ann rounds=2") == Fraction(45, 100)
    assert (
        chance(table, "odds Ann rounds=2 treat=first-aid by=Bob") == Fraction(45, 100) * Fraction(3, 5) ** 2
    )


def test_old_school_counts_dice_that_explode(table):
    # From -2 to -6 takes four resets. Two exploding d6 miss CR 9 in 22 throws with no 6, and with a 6 then
    # a 1 beside a 1, either way round.
    table.play("rules old-school\nadd Ann hp=6\nadd Bob healing=6\nhit Ann 3\nhit Ann 3\nhit Ann 2")
    fails = Fraction(22, 36) + Fraction(2, 216)
    assert chance(table, "odds Ann rounds=3") == 0
    assert chance(table, "odds Ann rounds=4 treat=stabilize by=Bob") == fails**4


def test_wound_levels_poison_by_the_hour_and_its_assumed_dice(table):
    # Body +7 misses 18 on a 2d10 of 10 or less, and a Serious wound then kills on one of 9 or less.
    table.play("rules wound-levels\nadd Ann body=7 survival=0\nexpose Ann wyrms-tear")
    result = odds(table, "odds Ann hours=1")
    assert Fraction(result["dead"]) == Fraction(45, 100) * Fraction(36, 100)
    assert any("The rulebook gives no dice" in each for each in result["assumptions"])


def test_wound_tables_kills_only_a_minion_and_says_what_0_hp_means(table):
    table.play("rules wound-tables\nadd Ann hp=14\nadd Imp hp=14 minion")
    table.play("dice 6 6\nhit Ann 10 slash\nhit Imp 10 slash")
    ann = odds(table, "odds Ann rounds=2")
    assert (ann["dead"], ann["series"][0]["down"]) == ("0/1", [0, 1])
    assert any("left to your game" in each for each in ann["assumptions"])
    assert odds(table, "odds Imp rounds=2")["series"][0]["dead"] == [0, 1]
    assert chance(table, "odds Imp rounds=9 treat=staunch") == 0


def test_an_assumption_is_named_only_if_some_branch_rests_on_it(table):
    pressure = "Pressure stops the loss at once."
    assert pressure not in odds(table, f"{VINCENT}odds Vincent rounds=3")["assumptions"]
    assert pressure in odds(table, f"odds Vincent rounds=3 {STAUNCH}")["assumptions"]


@pytest.mark.parametrize(("damage", "dead"), [(0, "0/1"), (99, "1/1")])
def test_the_unhurt_and_the_dead(table, damage, dead):
    assert odds(table, f"add Ann hp=9\nhit Ann {damage}\nodds Ann rounds=1000")["dead"] == dead


def test_a_discharge_can_wound_a_neighbour(table):
    # The wound is looked up by its roll. Only a 6 on the one turn in four takes all of Pip's HP.
    table.play("rules wound-tables\nadd Cy hp=51\nadd Pip hp=6\ndice 8\nhit Cy 20 electrical\nnear Cy Pip")
    (untreated,) = odds(table, "odds Pip rounds=1")["series"]
    assert untreated["down"] == [pytest.approx(1 / 24)]


@pytest.mark.parametrize("rounds", [1, 3, 4, 5, 8])
@pytest.mark.parametrize("scene", ["", "combat Vincent Brawn", "wait 23h59m42s force\nheal Vincent 1"])
def test_forgetting_timers_changes_no_answer(rounds, scene):
    """Pressure that clots, and a day that heals, at and around the end of the question."""
    table = Table("add Vincent hp=30\nadd Brawn medicine=4", seed=0)
    table.adopt("[bleeding]\nclot_seconds = 24")
    table.play(f"hit Vincent 4 slash\n{scene}\nhit Vincent 10 pierce\nhit Vincent 9 pierce")
    question = table.question(f"odds Vincent rounds={rounds} treat=stop-bleeding by=Brawn")
    remembering = evolve(table.rules, forget_timers=lambda state, *_: state)
    ours, theirs = forecast(table.rules, question), forecast(remembering, question)
    assert ours.exact is not None
    assert ours.down == pytest.approx(theirs.down, abs=1e-12)
    assert evolve(ours, down=theirs.down) == theirs
