"""HP and their maximum, moved by one change that the game system writes in two halves."""

import pytest

from tests.bridge.foundry import place, turn


def move_maximum(actor, by):
    actor.max_hp += by
    actor.hp = min(actor.hp, actor.max_hp)
    actor.report()


def maximum_then_hp(actor, by):
    stored = actor.hp
    move_maximum(actor, by)
    actor.land(actor.bookkeeping(stored + by))


def hp_then_maximum(actor, by):
    actor.land(actor.bookkeeping(actor.hp + by))
    move_maximum(actor, by)


EITHER_ORDER = pytest.mark.parametrize("change", [maximum_then_hp, hp_then_maximum])


@EITHER_ORDER
@pytest.mark.parametrize(("by", "hp"), [(-3, 27), (7, 37)])
def test_35_the_change_counts_once_when_an_earlier_hit_is_undone(table, change, by, hp):
    ann = place(table, "ann", 30)
    ann.land(ann.damaging(10, id="burn", fire=10))
    change(ann, by)
    assert ann.settle() == (20 + by, 20 + by)
    ann.land(ann.undoing("burn", 10))
    assert ann.settle() == (hp, hp)


@EITHER_ORDER
def test_35_drained_counts_once_across_previous_turn(table, change):
    ann = place(table, "ann", 30, temp=10)
    turn(table, 1, "ann", "ann")
    ann.land(ann.damaging(10, piercing=10))
    turn(table, 2, "ann", "ann")
    assert ann.settle() == (28, 28)
    change(ann, -3)
    turn(table, 1, "ann", "ann", -1)
    assert ann.settle() == (27, 27)
    turn(table, 2, "ann", "ann")
    assert ann.settle() == (25, 25)


def test_35_a_maximum_that_falls_and_rises_again_gives_no_hp_back(table):
    ann = place(table, "ann", 45)
    ann.land(ann.damaging(30, fire=30))
    move_maximum(ann, -25)
    move_maximum(ann, 25)
    table.play("undo")
    assert ann.settle() == (20, 20)
