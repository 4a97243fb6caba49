"""Every result says why, and says so where it rests on something that the rulebook lacks."""

import pytest

from tests.engine.table import Table

A_BAD_DAY = """
add Ada hp=30 con=20 speed=3
add Bo
add Cy
dice 10
hit Ada 20 crush/pierce crit embedded=object
combat Ada
dice 1
treat Ada remove-object by=Bo total=14
treat Ada stop-bleeding by=Bo total=1
treat Ada stop-bleeding by=Bo assist=Cy total=20 assist-total=20
next
do Ada release-pressure
dice 20 1
next
next
next
next
treat Ada stop-bleeding by=Bo total=20
next
treat Ada diagnose-shock by=Bo total=20
treat Ada treat-shock by=Bo total=20
heal Ada 20
do Ada stand
end
wait 1m
hit Ada 50
heal Ada 1
"""

RULEBOOK = {"hit", "bleed", "stun", "scar", "notice", "removed", "torn", "treatment-failed"}
RULEBOOK |= {"stun-wears-off", "downed", "dying", "diagnosed", "shock-eased", "healed", "stood", "time"}
RULEBOOK |= {"died", "no-effect"}
HOUSE = {"wound", "embedded", "blood-loss", "shock-loss", "stunned-turn", "assist", "pressure", "reopened"}
HOUSE |= {"stayed-conscious", "unconscious", "stabilised", "recovered", "clotted", "prone"}


@pytest.fixture(scope="module")
def lines():
    with Table() as table:
        return table.play(A_BAD_DAY).lines


def test_every_line_names_its_rule_and_explains_itself(lines):
    assert {line["kind"] for line in lines} == RULEBOOK | HOUSE
    for line in lines:
        reason = line["reason"]
        assert reason["rule"], line
        assert reason["steps"] or reason["assumption"], line


def test_only_what_we_supply_is_labelled_as_an_assumption(lines):
    assert {line["kind"] for line in lines if line["reason"]["assumption"]} == HOUSE
    assert {line["kind"] for line in lines if not line["reason"]["assumption"]} == RULEBOOK


@pytest.mark.parametrize("thing", ["arrow", "object removal-dl=12"])
def test_a_part_or_dl_that_was_given_is_no_assumption(table, thing):
    told = table.play(f"add Ada hp=30\nhit Ada 5 pierce crit at=head embedded={thing}")
    assert (told.assumption("wound"), told.assumption("embedded")) == (None, None)


def test_a_skip_names_the_round_length_that_it_assumes(table):
    told = table.play("add Ada hp=30\nhit Ada 10 pierce\nwait 30s")
    assert "2 × 5 rounds = 10" in told.why("blood-loss")
    assert "every 6 seconds" in told.assumption("blood-loss")
