"""Immunities, minions and the GM's edits."""

import pytest


def test_skeletons_cannot_bleed_except_one(table):
    table.play("kind Skeleton no-bleed\nadd Bones kind=Skeleton\nadd Fresh kind=Skeleton no-bleed=no")
    told = table.play("hit Bones 7 slash\nhit Fresh 7 slash")
    assert (table.show("Bones", "bleeding"), table.show("Fresh", "bleeding")) == (0, 1)
    assert told.line("immune")["reason"]["rule"] == "House rule"
    assert "Skeleton cannot bleed" in told.why("immune")


def test_immunities_keep_off_stun_wounds_and_the_bleed_of_a_bad_pull(table):
    table.play("add Golem hp=40 no-stun no-wounds no-bleed\nhit Golem 20 crush crit embedded=arrow")
    table.play("dice 2\ntreat Golem remove-object total=9")
    assert table.show("Golem", "hp", "statuses") == (18, [])


def test_a_minion_drops_at_zero_with_no_roll(table):
    told = table.play("add Rat hp=6 minion\nhit Rat 5 slash\ncombat Rat")
    assert table.show("Rat", "hp", "statuses") == (0, ["dead"])
    assert "minion" in told.why("died")


@pytest.mark.parametrize(("option", "hp"), [("", 1), ("hp=4", 4), ("hp=10", 10)])
def test_a_death_can_be_overruled(table, option, hp):
    table.play(f"add Ada hp=10\ndice 1\nhit Ada 10\nhit Ada 30\ndo Ada revive {option}\nset Ada con=9")
    assert table.show("Ada", "hp", "statuses") == (hp, [])


def test_nobody_is_revived_above_their_maximum(table):
    table.play("add Ada hp=10\ndice 1\nhit Ada 10\nhit Ada 30")
    assert "from -9 to 10" in table.refused("do Ada revive hp=11")


def test_injuries_can_be_added_and_changed(table):
    table.play("add Ada hp=20/30 speed=6\ndo Ada add-bleed rate=3\ndo Ada add-wound at=left-leg marks=2")
    table.play("do Ada edit-stun points=1\ndo Ada add-scar at=head\ndo Ada edit-blood-loss points=4")
    assert table.show("Ada", "bleeding", "speed", "scars", "injury") == (3, 3, ["head"], 6)
    table.play("do Ada add-embedded embedded=arrow wound=1")
    assert "Pull out the arrow" in table.refused("treat Ada stop-bleeding")
    table.play("do Ada edit-bleed wound=1 rate=2 state=stitched\ndo Ada edit-wound wound=2 at=head marks=3")
    assert table.show("Ada", "bleeds") == [{"id": 1, "rate": 2, "state": "stitched"}]
    assert table.show("Ada", "penalty", "speed") == (-3, 5)


@pytest.mark.parametrize("status", ["prone", "unconscious", "exhausted", "dead"])
def test_a_status_can_be_put_on_and_taken_off(table, status):
    table.play(f"add Ada\ndo Ada add-status status={status}")
    assert table.statuses("Ada") == {status}
    table.play(f"do Ada remove-status status={status}")
    assert table.show("Ada", "hp", "statuses") == (10, [])


def test_dying_can_be_lifted_and_put_back(table):
    table.play("add Ada hp=10\ndice 1\nhit Ada 16\ndo Ada remove-status status=dying\nwait 1m")
    assert table.hp("Ada") == -6
    table.play("do Ada add-status status=dying\nwait 6s")
    assert table.hp("Ada") == -7


def test_a_sickness_and_what_it_leaves_can_be_changed_and_removed(table):
    table.play(
        "add Ada\ndo Ada add-affliction affliction=cholera\ndo Ada edit-affliction stage=3 recoveries=1"
    )
    table.play("dice 20\nwait 1d\ndo Ada add-affliction affliction=stonecap-toxin stage=1")
    assert "wound=N" in table.refused("do Ada cure-affliction")
    table.play("do Ada cure-affliction wound=2\ndo Ada remove-affliction")
    assert table.show("Ada", "hp", "statuses") == (9, ["fatigued", "weakened"])
    table.play("do Ada remove-loss\ndo Ada remove-after-effect\ndo Ada edit-counter wound=1 points=0")
    assert table.show("Ada", "hp", "statuses", "counters") == (10, [], {"starvation": 1})


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("revive", "not dead"),
        ("add-status status=dying", "-5 HP or less"),
        ("remove-status status=prone", "not prone"),
        ("add-wound at=head marks=4", "from 1 to 3"),
        ("edit-bleed wound=1", "no bleed 1"),
        ("edit-blood-loss points=1", "only 0 HP"),
        ("add-affliction affliction=dysentery stage=2", "only 1 stage"),
        ("name-affliction", "no affliction"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(table, edit, cause):
    table.play("add Ada")
    assert cause in table.refused(f"do Ada {edit}")
