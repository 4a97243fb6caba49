"""The healer's kit as an item. As printed, first aid takes a use for every 5 HP."""

import random
from contextlib import closing

import pytest
from attrs import evolve

from suture_kernel.foundry_sync.snapshots import ActorSnapshot, KitSnapshot
from suture_kernel.protocol import requests, syncing
from tests.playing import Table


class Cleric:
    """A write to their kit and the report of it are apart, so that either can be late, lost or repeated."""

    def __init__(self, table, uses):
        self.table, self.kit, self.patients = table, KitSnapshot(uses), 0
        self.report()

    def report(self):
        snapshot = ActorSnapshot("Cleric", "Cleric", True, False, 30, 30, kit=self.kit)
        self.table.send(syncing.Report(readings=(snapshot,)))

    def owed(self):
        return self.table.send(syncing.Outbox(("Cleric",))).reply["deliveries"][0]["kit"]

    def write(self, owed):
        if owed and owed["revision"] > self.kit.revision:
            self.kit = KitSnapshot(max(0, self.kit.uses + owed["delta"]), owed["revision"], owed["taken"])

    def settle(self):
        """Returns the item's uses, and the chart's."""
        self.report()
        self.write(self.owed())
        self.report()
        assert not self.owed()
        return self.kit.uses, self.table.show("Cleric", "stats")["kit"]

    def dress(self, injury):
        """Returns the treatment's step."""
        self.patients += 1
        name = f"P{self.patients}"
        self.table.play(f"add {name} hp=99\nhit {name} {injury}")
        self.table.play(f"treat {name} first-aid by=Cleric total=15 force")
        return self.table.kernel.last_entry()


@pytest.fixture
def table():
    with closing(Table()) as table:
        yield table


def test_it_is_spent_refunded_and_spent_again(table):
    cleric = Cleric(table, 2)
    cleric.dress(10)
    assert cleric.settle() == (0, 0)
    table.play("undo")
    assert cleric.settle() == (2, 2)
    table.play("redo")
    assert cleric.settle() == (0, 0)


def test_uses_that_are_not_written_yet_cannot_be_spent_again(table):
    cleric = Cleric(table, 3)
    cleric.dress(10)
    table.play("add Bo hp=30\nhit Bo 10")
    assert "Cleric has 1" in table.refused("treat Bo first-aid by=Cleric total=15 force")


def test_a_new_kit_does_not_pay_for_one_that_has_gone(table):
    cleric = Cleric(table, 3)
    cleric.dress(10)
    cleric.kit = None
    cleric.report()
    cleric.kit = KitSnapshot(10)
    assert cleric.settle() == (10, 10)


def test_uses_set_by_hand_go_first_and_then_the_item_counts(table):
    cleric = Cleric(table, 10)
    table.play("set Cleric kit=3")
    cleric.dress(10)
    assert cleric.settle() == (10, 1)
    cleric.dress(5)
    assert cleric.settle() == (10, 10)


def test_a_toolkit_is_owed_nothing(table):
    cleric = Cleric(table, None)
    cleric.dress(90)
    assert cleric.owed() is None


def test_a_change_of_rules_refunds_nothing(table):
    cleric = Cleric(table, 10)
    cleric.dress(10)
    cleric.settle()
    table.play("rules old-school\nrules bleed-stun")
    assert cleric.settle() == (8, 8)


def test_patching_up_spends_it_and_one_undo_gives_it_all_back():
    with closing(Table(seed=3)) as table:
        cleric = Cleric(table, 10)
        table.play("add Ann hp=40 pinned\nadd Bo hp=40 pinned\nhit Ann 10\nhit Bo 15\nset Cleric medicine=20")
        table.play("dice 10 10\npatch-up")
        assert cleric.settle() == (5, 5)
        table.play("undo")
        assert cleric.settle() == (10, 10)


@pytest.mark.parametrize("seed", range(20))
def test_each_use_counts_once_in_any_order(table, seed):
    dice, cleric = random.Random(seed), Cleric(table, 200)
    left, steps, in_flight = 200, [], [None]
    for _ in range(40):
        match dice.choice(["dress", "undo", "use", "ask", "write", "report"]):
            case "dress":
                steps.append((cleric.dress(5 * (uses := dice.randint(1, 3))), uses))
                left -= uses
            case "undo" if steps:
                root, uses = steps.pop()
                table.send(requests.Undo(root))
                left += uses
            case "use":
                cleric.kit, left = evolve(cleric.kit, uses=cleric.kit.uses - 1), left - 1
            case "ask":
                in_flight.append(cleric.owed())
            case "write":
                cleric.write(dice.choice(in_flight))
            case "report":
                cleric.report()
    assert cleric.settle() == (left, left)
