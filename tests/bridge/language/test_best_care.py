"""`treat=best`, against a model written from the rulebook, and against play."""

from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt

import pytest

import suture_engine
from tests.playing import Table

ROUNDS = 10
ARROW = """add Vincent hp=14
add Fighter medicine=1
add Cleric medicine={}
hit Vincent 10 pierce embedded=arrow"""


def ask(setting, question):
    with Table(setting, seed=1) as table:
        return table.play(question).results[-1]


def chance(setting, question):
    return Fraction(ask(setting, question)["dead"])


def death_by_the_book(medicine):
    """From 4 HP, bleeding 2, with Constitution 10: shock at -5, and death at -10."""

    def passes(dl):
        return Fraction(sum(face + medicine >= dl for face in range(1, 21)), 20)

    def turn(left, hp, rate, shock, *, is_eased=False):
        """`shock` is None, "undiagnosed", the successes against it, or "over"."""
        hp -= rate + (shock not in (None, "over") and not is_eased)
        if hp <= -10:
            return 1
        return dies(left - 1, hp, rate, "undiagnosed" if shock is None and hp <= -5 else shock)

    @cache
    def dies(left, hp, rate, shock):
        if not left or (not rate and shock in (None, "over")):
            return 0
        if rate:
            odds, after = passes(10 + 2 * rate), turn(left, hp, 0, shock)
        elif shock == "undiagnosed":
            odds, after = passes(10), turn(left, hp, 0, 0)
        else:
            odds, after = passes(15), turn(left, hp, 0, "over" if shock == 2 else shock + 1, is_eased=True)
        return odds * after + (1 - odds) * turn(left, hp, rate, shock)

    total = Fraction(0)
    for face in range(1, 21):
        short = 10 - face - medicine
        tears = list(product((1, 2, 3), repeat=1 + short // 5)) if short > 0 else [()]
        total += sum(turn(ROUNDS, 4 - sum(tear), 2 + bool(tear), None) for tear in tears) / Fraction(
            len(tears)
        )
    return total / 20


@pytest.mark.parametrize("medicine", [2, 4, 9])
def test_a_patient_with_an_arrow_is_saved_by_a_healer_who_does_all_they_can(medicine):
    setting = ARROW.format(medicine)
    assert chance(setting, f"odds Vincent rounds={ROUNDS} treat=remove-object by=Cleric") == 1
    assert chance(setting, f"odds Vincent rounds={ROUNDS} treat=stop-bleeding by=Cleric") == 1
    assert chance(setting, f"odds Vincent rounds={ROUNDS} treat=best") == death_by_the_book(medicine)
    assert 0 < death_by_the_book(9) < Fraction(1, 1000)


def test_the_odds_are_those_of_play():
    def dies(seed):
        table = suture_engine.Table(seed=seed)
        table.add("Vincent", hp=14)
        table.add("Cleric", medicine=2)
        table.hit("Vincent", 10, "pierce", embedded="arrow")
        table.combat("Cleric", "Vincent")
        for _ in range(ROUNDS):
            offered = table.treatments("Vincent", by="Cleric")
            order = ("remove-object", "stop-bleeding", "diagnose-shock", "treat-shock")
            if treatment := next((each for each in order if each in offered), None):
                table.treat("Vincent", treatment, by="Cleric")
            table.next()
            table.next()
        return "dead" in table.show("Vincent").statuses

    games, expected = 400, chance(ARROW.format(2), f"odds Vincent rounds={ROUNDS} treat=best")
    assert abs(sum(map(dies, range(games))) / games - expected) < 3 * sqrt(expected * (1 - expected) / games)


def test_the_healer_is_the_ablest_who_can_act_unless_one_is_named():
    def healer(setting, by=""):
        return ask(setting, f"odds Vincent rounds=1 treat=best {by}")["series"][1]["label"]

    assert healer(ARROW.format(9)) == "Cleric doing all they can"
    assert healer(ARROW.format(9), "by=Fighter") == "Fighter doing all they can"
    assert healer(ARROW.format(9) + "\nhit Cleric 99") == "Fighter doing all they can"
    assert healer("add Vincent\nadd Bob") == "Bob doing all they can"
    assert healer("add Vincent") == "Vincent doing all they can"


@pytest.mark.parametrize("period", ["minutes=10", "hours=1", "days=1", "days=1 rest"])
def test_over_a_longer_time_the_healer_still_tries_every_round(period):
    result = ask(ARROW.format(9), f"odds Vincent {period} treat=best")
    assert result["series"][0]["dead"][-1] == 1
    assert 0 < Fraction(result["dead"]) < Fraction(1, 200)


def test_in_injury_bands_it_is_first_aid():
    # From 2 HP to -10 takes 12: 45 of the 100 throws of 2d10. First Aid at 40 fails 3 times in 5.
    setting = "rules injury-bands\nadd Ann hp=40 body=10\nadd Bob first-aid=40\nhit Ann 38"
    assert chance(setting, "odds Ann rounds=2 treat=best") == Fraction(45, 100) * Fraction(3, 5) ** 2


def test_in_old_school_it_is_stabilizing():
    # Two exploding d6 miss CR 9 in 22 throws with no 6, and with a 6 then a 1 beside a 1, either way round.
    setting = "rules old-school\nadd Ann hp=6\nadd Bob healing=6\nhit Ann 3\nhit Ann 3\nhit Ann 2"
    assert chance(setting, "odds Ann rounds=4 treat=best") == (Fraction(22, 36) + Fraction(2, 216)) ** 4


@pytest.mark.parametrize("fight", ["", "combat Bob Imp"])
def test_in_wound_tables_it_is_binding_or_staunching(fight):
    setting = f"rules wound-tables\nadd Imp hp=14 minion\nadd Bob hp=14\ndice 6\nhit Imp 10 slash\n{fight}"
    assert [chance(setting, f"odds Imp rounds=9 {how}") for how in ("", "treat=best")] == [1, 0]


def test_in_wound_levels_it_is_stabilising():
    setting = "rules wound-levels\nadd Ann survival=0\nadd Bob healing=20\ndo Ann add-wound level=serious"
    untreated, best = ask(setting, "odds Ann hours=30 treat=best")["series"]
    assert untreated["dead"][-1] > 0.1
    assert best["dead"][-1] == 0


def test_it_takes_no_other_treatment():
    with Table(ARROW.format(9)) as table:
        assert "chooses for itself" in table.refused("odds Vincent rounds=1 treat=best,stitch")
