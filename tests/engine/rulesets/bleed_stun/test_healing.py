"""Rulebook: Stun and Bleeding (blood loss), Dying (magical healing)."""

import pytest

BLED_FOUR = "add Ada hp=20\nhit Ada 10 pierce\nwait 12s"
DYING = "add Ada hp=10 con=10\ndice 1\nhit Ada 17"


def test_healing_stops_at_maximum_hp(table):
    table.play("add Ada hp=9/14\nheal Ada 3")
    assert table.hp("Ada") == 12
    table.play("heal Ada 30")
    assert table.hp("Ada") == 14


@pytest.mark.parametrize("kind", ["", "magic"])
def test_healing_neither_returns_lost_blood_nor_stops_the_bleed(table, kind):
    told = table.play(f"{BLED_FOUR}\nheal Ada 20 {kind}")
    assert table.show("Ada", "hp", "injury", "blood_loss", "bleeding") == (16, 0, 4, 2)
    assert "Lost blood" in told.why("healed")


def test_an_effect_that_cures_blood_loss_returns_it(table):
    table.play(f"{BLED_FOUR}\nheal Ada 13 magic blood")
    assert table.show("Ada", "hp", "injury", "blood_loss") == (19, 0, 1)


def test_the_unconscious_wake_at_one_hp(table):
    table.play("add Ada hp=10\ndice 1\nhit Ada 12\nheal Ada 2")
    assert {"downed", "unconscious"} <= table.statuses("Ada")
    table.play("heal Ada 1")
    assert table.show("Ada", "hp", "statuses") == (1, [])


def test_magic_stabilises_the_dying_below_the_threshold(table):
    table.play(f"{DYING}\nheal Ada 1 magic\nwait 1h")
    assert table.hp("Ada") == -6
    assert table.statuses("Ada") == {"downed", "unconscious", "stable", "exhausted"}


def test_plain_healing_ends_dying_only_above_the_threshold(table):
    table.play(f"{DYING}\nheal Ada 2")
    assert "dying" in table.statuses("Ada")
    table.play("heal Ada 1")
    assert table.statuses("Ada") == {"downed", "unconscious", "stable", "exhausted"}


def test_magic_stabilises_a_bleeder_only_by_lifting_them_over_the_threshold(table):
    told = table.play("add Ada hp=2 con=10\ndice 1\nhit Ada 9 slash\nheal Ada 1 magic")
    assert (table.hp("Ada"), "dying" in table.statuses("Ada")) == (-6, True)
    assert "bleeding must be stopped" in told.line("not-stabilised")["text"]
    table.play("heal Ada 2 magic")
    assert "dying" not in table.statuses("Ada")


def test_magic_stabilises_once_the_bleed_is_held(table):
    table.play("add Ada hp=2 con=10\nadd Bo\ndice 1\nhit Ada 9 slash\ntreat Ada stop-bleeding by=Bo total=12")
    table.play("heal Ada 1 magic\nwait 1m")
    assert (table.hp("Ada"), "dying" in table.statuses("Ada")) == (-6, False)


def test_healing_never_revives(table):
    table.play("add Ada hp=10 con=10\nhit Ada 20")
    assert table.play("heal Ada 50 magic blood").kinds == ["no-effect"]
    assert table.show("Ada", "hp", "statuses") == (-10, ["dead"])
