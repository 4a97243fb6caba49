"""Edge, Penalty dice, Fate Dice and Disadvantage, speed in squares, and how much is left for the GM to apply.

What each stage and row does is taken from its rulebook.
"""

from collections import Counter

import pytest

from suture_engine.model.chart import Health, Impairment, Penalty
from suture_engine.model.commands import Admit, ChooseRules, Move
from suture_engine.model.copying import evolve
from suture_engine.model.roll_kinds import RollEffect, RollKind
from suture_engine.play.moving import keeping_still
from suture_engine.rulesets import installed_rulesets
from tests.engine.table import Table

PRESETS = dict.fromkeys(installed_rulesets(), "d20") | {"bleed-stun": "heroic"}
UNWELL = "do Ada add-affliction affliction=cyanide stage={}"
"""−1 Edge on all actions at stage 1, and at stage 2, −2 and half speed."""


def seat(table, ruleset="bleed-stun", preset=None, **sheet):
    table.perform(ChooseRules(ruleset, preset=preset or PRESETS[ruleset]))
    table.perform(Admit("ada", "Ada", health=Health(100, 100), sheet=sheet))
    table.perform(Admit("bo", "Bo", health=Health(100, 100)))


def impairment(table):
    reader = table.reader()
    return reader.impairment(reader.records.patient("ada"))


def worse(*kinds):
    return tuple(RollEffect(RollKind(kind), advantage=-1) for kind in kinds)


def texts(table):
    return [finding.text for finding in table.findings("Ada")]


def conditions(table):
    return {each.condition: each.value for each in table.rules.statuses(table.view("Ada")) if each.condition}


@pytest.mark.parametrize(
    ("means", "dice", "formula", "bleeding", "on_sheet"),
    [
        ("shown", "12", "1d20", 0, Impairment()),
        ("flat", "15", "1d20-4", 1, Impairment(attacks=-4, checks=-4)),
        ("flat", "16", "1d20-4", 0, Impairment(attacks=-4, checks=-4)),
        ("advantage", "20 11", "2d20kl1", 1, Impairment(rolls=worse("attacks", "checks"))),
        ("advantage", "12 20", "2d20kl1", 0, Impairment(rolls=worse("attacks", "checks"))),
    ],
)
def test_a_healers_edge_reaches_medicine_against_dl_12_and_the_sheet(
    table, means, dice, formula, bleeding, on_sheet
):
    seat(table, preset="as-printed")
    table.adopt(f'house.edge_means = "{means}"')
    table.play(f"{UNWELL.format(2)}\ndo Bo add-bleed")
    assert table.chart("Bo", healer="Ada")["treatments"][0]["offer"]["formula"] == formula
    table.play(f"dice {dice}\ntreat Bo stop-bleeding by=Ada")
    assert (table.show("Bo", "bleeding"), impairment(table)) == (bleeding, evolve(on_sheet, speed_percent=50))


def test_edge_on_actions_spares_saves_and_edge_on_all_rolls_does_not(table):
    seat(table)
    table.play("do Ada add-bleed\ndo Ada edit-bleed wound=1 state=clotted")
    table.play(f"{UNWELL.format(1)}\ndice 20\ndo Ada move")
    table.play("do Ada add-affliction affliction=red-ague stage=2")
    assert "the lower of 20 and 1" in table.play("dice 20 1\ndo Ada move").why("torn-open")


@pytest.mark.parametrize(
    ("means", "on_sheet"),
    [
        ("shown", Impairment(-1, -1, -1)),
        ("flat", Impairment(-5, -5, -5)),
        ("advantage", Impairment(-1, -1, -1, rolls=worse("attacks", "checks", "saves"))),
    ],
)
def test_a_light_wound_is_minus_1_and_a_serious_one_two_penalty_dice(table, means, on_sheet):
    seat(table, "wound-levels")
    table.adopt(f'house.penalty_die_means = "{means}"')
    table.play("do Ada add-wound level=light\ndo Ada add-wound level=serious")
    assert impairment(table) == on_sheet


@pytest.mark.parametrize(
    ("row", "on_sheet"),
    [
        ("slash row=7", Impairment(rolls=worse("attacks", "saves"))),
        ("blunt row=5", Impairment(rolls=worse("strength-checks", "dexterity-checks"))),
        ("blunt row=10", Impairment(rolls=worse("mental-checks"))),
    ],
    ids=["Neck Wound", "Broken Rib", "Concussion"],
)
def test_fate_dice_and_disadvantage_reach_the_sheet_only_once_they_have_a_meaning(row, on_sheet):
    for preset, expected in (("d20", on_sheet), ("as-printed", Impairment())):
        table = Table()
        seat(table, "wound-tables", preset)
        table.play(f"do Ada add-wound type={row}")
        assert impairment(table) == expected


def test_a_fate_die_on_saves_is_disadvantage_on_sutures_own(table):
    seat(table, "wound-tables")
    table.play("do Ada add-wound type=frost row=10\ndo Ada add-wound type=slash row=7\ncombat Ada")
    assert "Disadvantage: 20 and 1" in table.play("dice 20 1\nnext").why("save-failed")


@pytest.mark.parametrize(
    ("squares", "stun", "metric", "speed"),
    [
        (6, 1, 0, "20 ft"),
        (6, 2, 0, "15 ft"),
        (5, 1, 0, "20 ft"),
        (1, 3, 0, "5 ft"),
        (6, 4, 0, "0 ft"),
        (6, 1, 1, "6 m"),
        (0, 1, 0, "3"),
    ],
)
def test_each_stun_takes_a_quarter_of_speed_in_whole_squares(table, squares, stun, metric, speed):
    seat(table, **{"speed-squares": squares, "metric": metric})
    table.play(f"do Ada edit-stun points={stun}")
    assert f"Speed {speed}" in texts(table)
    assert any(event.text.endswith(f"speed {speed}") for event in table.play("combat Ada").events)


def test_a_sprain_of_one_metre_costs_a_square(table):
    seat(table, "wound-tables", **{"speed-squares": 6, "speed-metres": 9})
    table.play("do Ada add-wound type=blunt row=2")
    assert ("Speed 25 ft" in texts(table), impairment(table).squares_lost) == (True, 1)


@pytest.mark.parametrize(
    ("ruleset", "code", "expected"),
    [
        ("bleed-stun", "do Ada edit-stun points=1", {"slowed": 1}),
        ("bleed-stun", "do Ada edit-stun points=2", {"incapacitated": 1}),
        ("bleed-stun", "do Ada add-affliction affliction=stonecap-toxin stage=3", {"paralysed": 1}),
        ("injury-bands", "set Ada hp=1", {"incapacitated": 1}),
        ("wound-tables", "do Ada add-condition condition=sickened", {"poisoned": 1}),
    ],
)
def test_a_status_is_a_common_condition_only_under_a_preset(ruleset, code, expected):
    for preset, found in ((None, expected), ("as-printed", {})):
        table = Table()
        seat(table, ruleset, preset)
        table.play(code)
        assert conditions(table) == found


def test_a_house_rule_makes_tokens_moves_count_for_nothing(table):
    seat(table)
    table.adopt("house.tokens_move = false")
    table.play("do Ada add-bleed\ntreat Ada stop-bleeding by=Bo total=20")
    reader = table.reader()
    assert keeping_still(reader, reader.records.patient("ada")) == ()
    assert table.perform(Move("ada", "1")) == table.perform(Move("bo", "1")) == ()


def every_state(rules):
    """The commands that lead to each stage, row, level, band and condition."""
    tables = rules.tables
    match rules.id:
        case "bleed-stun":
            for id, ailment in tables.afflictions.items():
                for stage in range(1, len(ailment.stages) + 1):
                    yield f"do Ada add-affliction affliction={id} stage={stage}"
            yield from (f"do Ada edit-stun points={points}" for points in (1, 2, 4))
            yield from (f"do Ada add-wound at={part}" for part in ("head", "left-leg"))
            yield from (f"do Ada add-status status={each}" for each in ("prone", "unconscious", "exhausted"))
            yield "set Ada hp=0"
        case "wound-tables":
            for id, wounds in tables.damage_types.items():
                yield from (
                    f"do Ada add-wound type={id} row={row + 1}"
                    for row in range(wounds.die if wounds.rows else 0)
                )
            yield from (f"do Ada add-condition condition={each}" for each in tables.conditions)
        case "wound-levels":
            for level in ("light", "moderate", "serious", "critical", "mortal"):
                yield f"do Ada add-wound level={level}"
        case _:
            yield from (f"set Ada hp={hp}" for hp in (80, 60, 40, 20, 5, 0))
            yield "hit Ada 99"


def test_how_much_is_left_for_the_gm_to_apply():
    """With dying left to the game system. The browser's tests show what the conditions do to a sheet."""
    states, left, used = Counter(), {}, set()
    for ruleset in PRESETS:
        table = Table(seed=1)
        seat(table, ruleset, **{"speed-squares": 6})
        table.play("host dying")
        for code in every_state(table.rules):
            with table.trying():
                table.play(code)
                findings = table.findings("Ada")
            states[ruleset] += 1
            used |= {each.condition for each in findings if each.condition}
            if shown := [f.text for f in findings if f.penalty is Penalty.DISPLAYED and not f.condition]:
                left[ruleset, code] = shown
    assert (states.total(), len(left)) == (218, 14)
    assert {ruleset for ruleset, _ in left} == {"wound-tables"}
    # No sheet has a way to forbid something, or knows what a save is against.
    assert all(
        text.startswith("No ") or "against toxins" in text for shown in left.values() for text in shown
    )
    assert used == {
        *("blinded", "deafened", "incapacitated", "paralysed"),
        *("poisoned", "silenced", "slowed", "unconscious"),
    }
