"""What first aid comes to in a rest, and what the GM is told of it."""

import pytest

from suture_engine.model.commands import (
    ChooseNurse,
    ChooseRules,
    Identify,
    PatchUp,
    RestAlone,
    RestOrder,
    Wait,
)
from suture_engine.model.durations import DAY, HOUR
from tests.engine.table import Table

PARTY = ("ann", "bo")
WEEK_ON_THE_ROAD = Wait(7 * DAY, resting=tuple(map(RestOrder, PARTY)), travels=True)


def party(damage, preset="as-printed", hp=40):
    """Ann is hurt and does not bleed. Unless he botches it, Bo's first aid is the best that there is."""
    table = Table(seed=1)
    table.perform(ChooseRules("bleed-stun", (), preset=preset))
    table.play(f"host dying rest\nadd Ann hp={hp - damage}/{hp}\nadd Bo hp=60 medicine=30 kit=10\ndice 10")
    table.perform(ChooseNurse("ann", "bo"))
    return table


def read_sheet(table, **facts):
    table.perform(Identify("ann", "Ann", True, None, (), {"night-hp": 40, **facts}))


def said(events, kind):
    return [(each.patient, each.text) for each in events if each.kind == kind]


def test_no_nurse_raises_someone_who_may_be_dead():
    table = party(40)
    read_sheet(table)
    table.play("rest 2h Ann nurse=Bo")
    table.perform(WEEK_ON_THE_ROAD)
    assert (table.hp("Ann"), table.show("Bo", "stats")["kit"]) == (0, 10)


@pytest.mark.parametrize("preset", ["as-printed", "heroic"])
def test_first_aid_does_not_raise_someone_whom_poison_drops_while_it_goes_on(preset):
    table = party(25, preset)
    read_sheet(table)
    table.play("expose Ann cyanide\ntreat Ann first-aid by=Bo\nwait 30m force")
    assert table.hp("Ann") == 0
    table.play("rest 2h Ann")
    assert table.hp("Ann") == 0


def test_a_nurse_does_treat_someone_who_is_stable():
    table = party(40)
    read_sheet(table, stable=1)
    table.play("rest 2h Ann nurse=Bo")
    assert table.hp("Ann") == 4


def test_first_aid_from_before_they_dropped_waits_until_they_surely_live():
    table = party(9)
    table.play("treat Ann first-aid by=Bo\nwait 9m\nhit Ann 31\nrest 2h Ann")
    assert table.hp("Ann") == 0
    table.play("heal Ann 1\nrest 1h Ann")
    assert table.hp("Ann") == 5


def test_first_aid_that_the_gm_gives_at_0_hp_pays():
    table = party(40)
    table.play("treat Ann first-aid by=Bo\nrest 2h Ann")
    assert table.hp("Ann") == 4


@pytest.mark.parametrize(("preset", "gain"), [("heroic", 8), ("gritty", 6)])
@pytest.mark.parametrize("rests", [["1h"], ["5m", "4m", "1s", "3059s"]])
@pytest.mark.parametrize("damage", [9, 60])
def test_under_a_preset_a_short_rest_keeps_the_promise(preset, gain, rests, damage):
    table = party(damage, preset, hp=100)
    ((_, promise),) = said(table.play("treat Ann first-aid by=Bo").events, "first-aid")
    assert promise.endswith(f": {gain} HP after a short rest")
    for rest in rests:
        assert table.hp("Ann") == 100 - damage
        table.play(f"rest {rest} Ann")
    assert table.hp("Ann") == 100 - damage + gain


def test_only_unbroken_rest_counts():
    table = party(9, "heroic")
    table.play("treat Ann first-aid by=Bo\nwait 5m\nrest 59m Ann")
    assert table.hp("Ann") == 31
    table.play("rest 1m Ann")
    assert table.hp("Ann") == 39


@pytest.mark.parametrize(
    ("preset", "damage", "minutes", "gain"), [("as-printed", 9, 69, 4), ("heroic", 70, 70, 8)]
)
def test_where_a_short_rest_is_too_short_the_card_says_so(preset, damage, minutes, gain):
    table = party(damage, preset, hp=100)
    ((_, promise),) = said(table.play("treat Ann first-aid by=Bo").events, "first-aid")
    assert promise.endswith(f": {gain} HP after that time and then a short rest")
    table.play(f"rest {minutes - 1}m Ann")
    assert table.hp("Ann") == 100 - damage
    table.play("rest 1m Ann")
    assert table.hp("Ann") == 100 - damage + gain


def test_a_nurses_first_aid_pays_in_the_same_short_rest():
    table = party(9, "heroic")
    table.perform(RestAlone("ann", HOUR, nurse="bo"))
    assert table.hp("Ann") == 39


@pytest.mark.parametrize(
    "rest",
    [
        RestAlone("ann", HOUR, nurse="bo"),
        Wait(HOUR, resting=(RestOrder("ann", "bo"),)),
        Wait(HOUR, resting=(RestOrder("ann", "bo"),), first=PatchUp(PARTY)),
        WEEK_ON_THE_ROAD,
    ],
)
def test_a_rest_says_once_what_was_spent(rest):
    assert said(party(9).perform(rest), "supplies") == [("bo", "Kit uses: 2 spent, 8 left")]


@pytest.mark.parametrize(("hp", "why"), [(0, "At 0 HP"), (1, "Botched first aid could drop them")])
def test_patching_up_says_why_it_gives_no_first_aid(hp, why):
    table = party(40 - hp)
    ((patient, warning),) = said(table.perform(PatchUp(PARTY)), "warning")
    assert patient == "ann"
    assert why in warning
    assert table.show("Bo", "stats")["kit"] == 10


def test_under_old_school_nobody_binds_the_wounds_of_someone_who_may_be_dead():
    table = Table(
        "rules old-school\nhost dying rest\nadd Ann hp=20\nadd Bo hp=20 healing=30\nhit Ann 22", seed=1
    )
    told = table.perform(PatchUp(PARTY))
    assert table.hp("Ann") == 0
    assert said(told, "warning") == [("ann", "Still down. At 0 HP, so Bind Wounds is left to you")]
