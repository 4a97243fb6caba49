"""A healer whose token is marked defeated, or has a status that takes all their actions."""

import pytest

from suture_engine.model.commands import Identify, PatchUp, RestOrder, Wait
from suture_engine.model.durations import HOUR
from suture_engine.play.healers import healer_at_hand
from suture_engine.play.nurses import plan_nurses
from tests.engine.table import Table

PARTY = ("ann", "bo")
MARKS = ["paralysed", "defeated"]


def mark(table, name, status=None):
    sheet = {f"unable:{status}": 1} if status not in (None, "defeated") else {}
    table.perform(Identify(name.lower(), name, True, None, (), sheet, status == "defeated"))


def warnings(events):
    return [(each.patient, each.text) for each in events if each.kind == "warning"]


@pytest.fixture
def table():
    """Ann bleeds 1 a round, and Bo cannot fail to stop it."""
    return Table("add Ann hp=60 medicine=-30\nadd Bo hp=60 medicine=30\nhit Ann 5 pierce", seed=1)


@pytest.mark.parametrize("status", MARKS)
def test_they_are_never_chosen_until_the_mark_comes_off(table, status):
    mark(table, "Bo", status)
    assert healer_at_hand(table.reader(), "ann", PARTY, in_combat=False) == "ann"
    assert plan_nurses(table.reader(), PARTY) == {}
    table.perform(PatchUp(PARTY))
    assert table.show("Ann", "bleeding") == 1
    mark(table, "Bo")
    table.perform(PatchUp(PARTY))
    assert table.show("Ann", "bleeding") == 0


@pytest.mark.parametrize("status", MARKS)
def test_they_treat_only_if_the_gm_allows_it(table, status):
    mark(table, "Bo", status)
    assert f"Bo is marked {status}." in table.refused("treat Ann stop-bleeding by=Bo")
    assert f"Bo is marked {status}" in table.refused("rest 1h Ann nurse=Bo")
    table.play("treat Ann stop-bleeding by=Bo force\nwait 2m")
    assert table.show("Ann", "hp", "bleeding") == (55, 0)


@pytest.mark.parametrize("status", MARKS)
@pytest.mark.parametrize(
    "time", ["wait 30s", "wait 10s\n" * 3, "combat Ann\n" + "next\n" * 4, "combat Ann Bo\n" + "next\n" * 8]
)
def test_they_let_go_of_a_bleed_as_soon_as_time_passes(table, status, time):
    table.play("treat Ann stop-bleeding by=Bo")
    mark(table, "Bo", status)
    table.play(time)
    assert table.show("Ann", "hp", "bleeding") == (50, 1)


@pytest.mark.parametrize(
    "command",
    [PatchUp((*PARTY, "cy")), Wait(HOUR, resting=tuple(map(RestOrder, (*PARTY, "cy"))), travels=True)],
)
def test_another_healer_takes_over_the_bleed_at_once(table, command):
    table.play("add Cy hp=60 medicine=30\ntreat Ann stop-bleeding by=Bo")
    mark(table, "Bo", "petrified")
    told = table.perform(command)
    assert [each.text.split()[0] for each in told if each.kind == "pressure"] == ["Cy"]
    assert table.show("Ann", "hp", "bleeding") == (55, 0)


def test_the_patient_is_not_told_the_mark_of_a_healer_who_may_be_hidden(table):
    table.play("treat Ann stop-bleeding by=Bo")
    mark(table, "Bo", "paralysed")
    why = table.play("wait 6s").why("reopened")
    assert "The healer has stopped." in why
    assert "paralysed" not in why


def test_a_mark_that_comes_off_before_time_passes_costs_nothing(table):
    table.play("treat Ann stop-bleeding by=Bo")
    mark(table, "Bo", "unconscious")
    mark(table, "Bo")
    table.play("wait 2m")
    assert table.show("Ann", "hp", "bleeding") == (55, 0)


def test_a_stunned_healer_is_not_waited_for_if_they_are_paralysed_too(table):
    table.play("hit Bo 10 crush")
    assert table.show("Bo", "stun") == 2
    mark(table, "Bo", "paralysed")
    table.perform(PatchUp(PARTY))
    assert table.show("Ann", "hp", "bleeding") == (55, 1)


@pytest.mark.parametrize("urgent_only", [False, True])
def test_a_sleeping_party_is_told_why_nobody_helps(table, urgent_only):
    mark(table, "Ann", "unconscious")
    mark(table, "Bo", "unconscious")
    told = table.perform(PatchUp(PARTY, urgent_only=urgent_only))
    assert ("bo", "Treats nobody while marked unconscious") in warnings(told)


def test_nothing_is_said_of_one_who_is_not_missed(table):
    table.play("add Cy hp=60 medicine=30")
    mark(table, "Cy", "petrified")
    assert warnings(table.perform(PatchUp((*PARTY, "cy")))) == []
