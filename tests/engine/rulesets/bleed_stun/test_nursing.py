"""A nurse meets emergencies before each round's loss."""

import pytest

SPEARED = "add Ada hp=14\nadd Bo\nhit Ada 10 pierce"
DYING = "add Ada hp=10 con=20\nadd Bo\ndice 1\nhit Ada 20"


def test_a_nurse_tries_an_open_bleed_once_before_each_tick(table):
    told = table.play("add Ada hp=40\nadd Bo\nhit Ada 10 pierce\ndice 13 13 14\nrest 1m nurse=Bo")
    assert (told.kinds.count("pressure"), table.show("Ada", "hp", "bleeding")) == (1, (26, 0))


def test_a_nurse_is_in_time_when_a_skip_has_stopped_a_second_before_the_drop(table):
    assert "skip-stopped" in table.play(f"{SPEARED}\ndice 10\nwait 1h").kinds
    table.play("dice 14\nrest 10m nurse=Bo")
    assert table.show("Ada", "hp", "bleeds") == (2, [{"id": 1, "rate": 2, "state": "stitched"}])


def test_a_nurse_pulls_out_what_keeps_a_bleed_open(table):
    told = table.play("add Ada\nadd Bo\nhit Ada 5 pierce embedded=arrow\ndice 10 12\nrest 6s nurse=Bo")
    assert [kind for kind in told.kinds if kind in ("removed", "pressure")] == ["removed", "pressure"]
    assert table.hp("Ada") == 5


def test_a_nurse_diagnoses_shock_and_treats_it_once_a_round(table):
    # A missed diagnosis and a failed treatment each cost a round's 1 HP.
    table.play(f"{DYING}\ndice 9 10 15 14 15 15\nrest 1h nurse=Bo")
    assert table.hp("Ada") == -12
    assert table.statuses("Ada") == {"downed", "unconscious", "stable", "exhausted"}


def test_a_nurse_leaves_shock_until_the_bleeding_has_stopped(table):
    table.play(f"{DYING}\nhit Ada 5 slash\ndice 11\nrest 6s nurse=Bo")
    assert table.hp("Ada") == -17
    table.play("dice 12 10 15 15 15\nrest 30s nurse=Bo")
    assert (table.hp("Ada"), "dying" in table.statuses("Ada")) == (-17, False)


def test_a_nurse_who_cannot_succeed_gives_up_only_once_no_hp_is_at_stake(table):
    table.play("host dying\nadd Ada hp=14\nadd Bo medicine=-10\nhit Ada 10 pierce")
    table.play("dice 20 20\nrest 3650d nurse=Bo force")
    assert table.show("Ada", "hp", "bleeding") == (0, 2)


@pytest.mark.parametrize("treatment", ["stitch", "first-aid total=10", "second-aid total=15"])
def test_work_that_takes_minutes_may_be_started_in_combat(table, treatment):
    table.play("add Ada hp=40\nadd Bo kit=1\nhit Ada 5 slash crit at=head")
    table.play(f"do Ada edit-bleed wound=1 state=clotted\ncombat Ada Bo\ntreat Ada {treatment} by=Bo")
    assert table.play("do Ada interrupt").kinds == ["interrupted"]
