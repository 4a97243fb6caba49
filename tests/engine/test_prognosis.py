"""What the chart foretells, in worked examples. test_contract.py checks it against random play."""

import pytest
from attrs import evolve

from suture_engine.play.prognosis import Prognosis, prognosis_of
from suture_engine.rules.runner import PatientReader

NECK_WOUND = "do Ann add-wound type=slash row=7"


def foretold(table, **options):
    reader = table.reader()
    return prognosis_of(reader, reader.records.patient("ann"), **options)


def test_seven_hp_less_two_a_round_is_down_in_four(table):
    table.play("add Ann hp=17\nadd Bob\ncombat Bob Ann\nhit Ann 10 pierce")
    assert foretold(table) == Prognosis(2, False, ("Bleeds 2",), "Down in 4 rounds unless treated", 24)
    table.play("end")
    assert foretold(table).warning == "Down in 24 seconds unless treated"
    table.play("treat Ann stop-bleeding by=Bob total=20")
    assert foretold(table) == Prognosis()


@pytest.mark.parametrize(
    ("play", "warning"),
    [
        # 2 a round to -6, and then 3 with shock: -9, and past -10.
        ("add Ann hp=10\ncombat Ann\ndice 20\nhit Ann 10 pierce", "Dead in 5 rounds"),
        ("add Ann hp=12\ncombat Ann\nhit Ann 10 pierce", "Down within a round"),
        ("add Ann hp=60\ncombat Ann\ndo Ann add-bleed", "Down in 6 minutes"),
        # Outside combat a wound bleeds by the minute.
        (f"rules wound-tables\nadd Ann hp=9\n{NECK_WOUND}", "Down in 9 minutes"),
        (
            f"rules wound-tables\nadd Ann hp=9\ncombat Ann\n{NECK_WOUND}",
            "Down in 9 rounds",
        ),
        # 1d10 an hour, and a tenth of their HP is too few to stand.
        ("rules injury-bands\nadd Ann hp=100\ncombat Ann\nhit Ann 80", "May be down in 1 hour"),
    ],
)
def test_the_warning_counts_in_the_time_that_is_passing(table, play, warning):
    table.play(play)
    assert foretold(table).warning == f"{warning} unless treated"


def test_a_poison_about_to_strike_is_foretold_to_the_gm_alone(table):
    table.adopt(
        """
        [afflictions.nightshade]
        kind = "poison"
        severity = 5
        onset = "1 round"
        interval = "1 round"
        recoveries = 1
        stages.1 = { name = "Cramps", damage = "3" }
        """
    )
    table.play("add Ann hp=20\ncombat Ann\ndo Ann add-bleed\nexpose Ann nightshade total=99")
    assert foretold(table).loss == 4
    assert foretold(table, for_player=True) == Prognosis(
        1, False, ("Bleeds 1",), "Down in 20 rounds unless treated", 120
    )


def test_a_player_who_feels_a_poison_is_not_told_when_it_strikes_next(table):
    table.play("rules wound-levels\nadd Ann toughness=12 survival=20")
    table.adopt('[afflictions.hemlock]\nname = "Hemlock"\ngroup = "poison"\ntarget = 1000\nimmediate = true')
    table.play("expose Ann hemlock")
    assert "poisoned" in table.statuses("Ann")
    assert foretold(table).warning
    assert foretold(table, for_player=True) == Prognosis()


def test_a_rule_set_that_does_not_say_what_players_know_foretells_them_nothing(table):
    table.play("add Ann hp=17\nhit Ann 10 pierce")
    reader = PatientReader(evolve(table.rules, as_known=None), table.reader().records)
    assert prognosis_of(reader, reader.records.patient("ann"), for_player=True) == Prognosis()
