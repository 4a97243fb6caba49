"""What the kernel adds to the engine's odds: whom it takes into account, the reply, and its caveats."""

import tomllib
from fractions import Fraction

from suture_bridge.clients.outputs import reply_lines
from suture_engine.house_rules.overlay import check_house_rules
from suture_engine.rulesets import installed_rulesets
from suture_kernel.protocol.requests import KernelInfo

# 4 HP left and bleeding 2: at 2, 0, -2, -4 and -6, where shock adds 1, then -9, and dead in round 7.
VINCENT = "add Vincent hp=14\nadd Brawn medicine=4\nhit Vincent 10 pierce\n"
STAUNCH = "treat=stop-bleeding by=Brawn"


def odds(table, code):
    return table.play(code).results[-1]


def chance(table, code):
    result = odds(table, code)
    assert (result["estimate"], result["error"]) == (None, None)
    return Fraction(result["dead"])


def test_an_untreated_bleed_kills_on_a_known_round(table):
    result = odds(table, f"{VINCENT}odds Vincent rounds=8")
    (untreated,) = result["series"]
    assert (result["dead"], result["unit"], result["steps"]) == ("1/1", "round", 8)
    assert untreated["dead"] == [0] * 6 + [1] * 2
    assert untreated["down"] == [0] + [1] * 7
    assert odds(table, "odds Vincent rounds=6")["dead"] == "0/1"


def test_pressure_that_is_held_already_ends_when_the_healer_drops(table):
    table.play(f"{VINCENT}set Brawn hp=6 discipline=-20\ntreat Vincent stop-bleeding by=Brawn total=20")
    assert chance(table, "odds Vincent rounds=8") == 0
    # Brawn bleeds his last HP in round 1, and Vincent's seven rounds start with the second.
    assert chance(table, "hit Brawn 5 pierce\nodds Vincent rounds=7") == 0
    assert chance(table, "odds Vincent rounds=8") == 1


def test_several_treatments_are_tried_in_turn(table):
    table.play("add Ann hp=14\nadd Bob medicine=30\nhit Ann 10 pierce embedded=arrow")
    stuck = odds(table, "odds Ann rounds=9 treat=stop-bleeding by=Bob")
    assert stuck["dead"] == "1/1"
    assert any("never tried" in each for each in stuck["assumptions"])
    assert chance(table, "odds Ann rounds=9 treat=remove-object,stop-bleeding by=Bob") == 0


def test_a_disease_day_by_day_and_the_worth_of_rest(table):
    # The plague shows after a day, and d20 + 8 meets Defense 19 on 11 or more. Stage 2 costs 1 Fatigue.
    table.play("add Ann hp=1 minion disease-defense=19\ndice 20\nexpose Ann bubonic-plague")
    assert odds(table, "odds Ann days=4")["series"][0]["dead"] == [0, 0.5, 0.75, 0.75]
    assert chance(table, "odds Ann days=4 rest") == 1 - Fraction(11, 20) ** 2


def test_house_rules_change_the_odds_and_are_named(table):
    changed = tomllib.loads("[bleed-stun.bleeding]\nstop_dl = 15")
    table.send(KernelInfo(), house_rules=check_house_rules(changed, installed_rulesets()).overlay)
    result = odds(table, f"{VINCENT}odds Vincent rounds=7 {STAUNCH}")
    assert Fraction(result["dead"]) == Fraction(14, 20) ** 6
    assert any("House rules are in force" in each for each in result["assumptions"])


def test_a_death_that_is_the_game_systems_is_not_passed_off_as_safety(table):
    result = odds(table, f"host dying\n{VINCENT}odds Vincent rounds=9")
    assert (result["dead"], result["series"][0]["down"][-1]) == ("0/1", 1)
    assert "deaths at 0 HP are not counted" in result["assumptions"][0]


def test_a_supercharged_neighbour_is_part_of_the_odds(table):
    # One turn in four it discharges, and any 1d6 fells a minion of 1 HP.
    table.play("rules wound-tables\nadd Cy hp=51\nadd Imp hp=1 minion\ndice 8\nhit Cy 20 electrical")
    assert chance(table, "odds Imp rounds=2") == 0
    assert chance(table, "near Cy Imp\nodds Imp rounds=2") == 1 - Fraction(3, 4) ** 2


def test_dice_too_many_to_count_give_a_labelled_estimate(table):
    # A caregiver's bonus keeps the whole of an exploding roll.
    table.play("rules old-school\nadd Ann hp=9\nadd Bob\nhit Ann 1")
    (reply,) = table.play("odds Ann hours=1 treat=care by=Bob").replies
    (odds,) = reply["results"]
    assert (odds["dead"], odds["estimate"]) == (None, 0)
    assert 0 < odds["error"] < Fraction(1, 100)
    assert [series["exact"] for series in odds["series"]] == [True, False]
    assert "estimate, ±" in list(reply_lines(reply, why=False))[3]
