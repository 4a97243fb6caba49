"""The GM outranks the rules."""

import pytest


def test_a_wound_is_added_edited_and_removed(game):
    game.play("dice 3\ndo Ada add-wound type=slash\ndo Ada edit-wound wound=1 bleed=5\nwait 1m")
    assert game.show("Ada", "hp", "bleeding") == (25, 5)
    game.play("do Ada edit-wound bound=yes\nwait 1m\ndo Ada edit-wound bound=no\nwait 1m")
    game.play("do Ada remove-wound wound=1\nwait 1m")
    assert game.show("Ada", "hp", "statuses") == (20, [])


def test_discharges_can_be_ended(game):
    game.play("do Ada add-wound type=electrical row=8\ndo Ada edit-wound discharges=0\nwait 1h")
    assert game.show("Ada", "hp", "statuses") == (30, ["wounded"])


def test_a_knockout_and_any_other_condition_can_be_lifted(game):
    game.play("dice 10 1 8\nhit Ada 10 puncture\nhit Ada 10 frost\ndo Ada add-condition condition=dazed")
    game.play("do Ada wake\ndo Ada remove-condition condition=frozen")
    assert game.statuses("Ada") == {"wounded", "numbed", "dazed"}
    game.play("do Ada remove-condition")
    assert game.statuses("Ada") == {"wounded"}


def test_a_lost_part_can_be_restored(game):
    game.play("dice 9\nhit Ada 10 slash\nrest 8h\ndo Ada remove-lost-part wound=1")
    assert game.show("Ada", "lost_parts") == []


def test_death_is_the_gms_to_give_and_to_overrule(game):
    game.play("dice 3\nhit Ada 10 slash\ndo Ada kill\nwait 1h")
    assert game.show("Ada", "hp", "statuses") == (20, ["dead"])
    assert "is dead" in game.refused("do Ada action")
    game.play("do Ada revive\nset Bo minion\nhit Bo 40\ndo Bo revive\nset Bo speed=3")
    assert game.show("Ada", "hp", "statuses") == (20, ["wounded", "bleeding"])
    assert game.show("Bo", "hp", "statuses") == (1, [])


def test_raising_hp_above_0_lifts_a_death(game):
    game.play("set Ada minion\nset Ada hp=-3\nset Ada hp=0")
    assert game.statuses("Ada") == {"dead"}
    game.play("set Ada hp=2")
    assert game.statuses("Ada") == set()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("add-wound type=slash row=11", "from 1 to 10"),
        ("add-wound type=spirit", "Unknown damage type"),
        ("remove-wound", "Say which wound"),
        ("remove-wound wound=7", "has no wound 7"),
        ("edit-wound wound=1", "Say what to change"),
        ("edit-wound wound=1 discharges=2", "does not discharge"),
        ("remove-condition condition=dazed", "is not dazed"),
        ("revive", "is not dead"),
    ],
)
def test_a_slip_is_refused_with_its_cause(game, command, cause):
    game.play("do Ada add-wound type=blunt row=1\ndo Ada add-wound type=blunt row=2")
    assert cause in game.refused(f"do Ada {command}")
