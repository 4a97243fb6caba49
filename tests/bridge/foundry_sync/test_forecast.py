"""What the lease holder is told of the next turn, and that writing it early changes no result."""

from contextlib import suppress
from itertools import count
from random import Random

import pytest

from suture_engine.model.records import Combatant
from suture_kernel.errors import LineRefused
from suture_kernel.protocol import requests, syncing
from tests.bridge.foundry import place, turn

IDS = count()


def forecast(table, holds_lease=True):
    wanted = requests.FollowUpWanted()
    request = requests.Cards(())
    outcome = table.kernel.commit(
        f"ask {next(IDS)}", request, table.dice, holds_lease=holds_lease, follow_up=wanted
    )
    return outcome.reply.get("forecast")


@pytest.fixture
def ann(table):
    """She has 20 HP and bleeds 2. It is Bob's turn, and hers is next."""
    ann = place(table, "ann", 30)
    place(table, "bob", 30)
    turn(table, 1, "bob", "bob ann")
    table.play("hit Ann 10 pierce")
    ann.settle()
    return ann


def write_ahead(actor, told, **how):
    actor.land(actor.delivering({**told, "temp_delta": 0, "foretold": True}), **how)


def test_it_is_the_delivery_that_the_turn_will_bring_and_changes_nothing(table, ann):
    told = forecast(table)
    assert [told[name] for name in ("round", "current", "patient", "delta")] == [1, "ann", "ann", -2]
    assert ann.settle() == (20, 20)
    turn(table, 1, "ann", "bob ann")
    assert all(ann.delivery()[name] == told[name] for name in ("delta", "revision", "after"))


def test_only_the_lease_holder_is_told(table, ann):
    assert forecast(table, holds_lease=False) is None


@pytest.mark.parametrize(
    ("meanwhile", "hp"), [("", 18), ("treat Ann stop-bleeding by=Bob total=20", 20), ("hit Ann 5 pierce", 12)]
)
@pytest.mark.parametrize("reported", [True, False])
def test_written_early_it_counts_once_and_the_turn_has_the_last_word(table, ann, meanwhile, hp, reported):
    told = forecast(table)
    table.play(meanwhile)
    write_ahead(ann, told, reported=reported)
    turn(table, 1, "ann", "bob ann")
    assert ann.settle() == (hp, hp)


def test_written_for_a_turn_that_never_arrives_it_is_given_back(table, ann):
    write_ahead(ann, forecast(table))
    assert ann.settle() == (20, 20)


def test_it_passes_over_the_defeated_and_into_the_next_round(table, ann):
    order = (Combatant("ann", "ann"), Combatant("bob", "bob"), Combatant("orc", None, defeated=True))
    for current in ("ann", "bob"):
        table.send(syncing.Turn("fight", 2, current, order, 1))
    ann.settle()
    assert [forecast(table)[name] for name in ("round", "current", "delta")] == [3, "ann", -2]


@pytest.mark.parametrize("line", ["set Ann hp=2", "treat Ann stop-bleeding by=Bob total=20", "wait 6s"])
def test_there_is_none_for_a_fall_a_quiet_turn_or_a_fight_that_has_lapsed(table, ann, line):
    table.play(line)
    ann.settle()
    assert forecast(table) is None


def test_there_is_none_while_the_sheet_is_owed_something(table, ann):
    table.play("hit Ann 1")
    assert forecast(table) is None


HARMS = {
    "bleed-stun": (
        "hit {} 10 pierce",
        "hit {} 11 fire",
        "expose {} giant-spider-venom",
        "treat {} stop-bleeding force",
    ),
    "wound-tables": ("hit {} 12 slash crit", "do {} add-wound type=slash row=3", "hit {} 12 fire crit"),
    "old-school": ("do {} edit bleeding=yes", "hit {} 9"),
}


@pytest.mark.parametrize("rules", HARMS)
def test_in_any_fight_the_turn_does_just_what_was_forecast(seeded, rules):
    seeded.play(f"rules {rules}")
    names, random, foretold = ("ann", "bob", "cat"), Random(7), 0
    actors = {name: place(seeded, name, 120) for name in names}
    turn(seeded, 1, "ann", " ".join(names))
    for number in range(1, 60):
        if random.random() < 0.4:
            with suppress(LineRefused):
                seeded.play(random.choice(HARMS[rules]).format(random.choice(names)))
        for actor in actors.values():
            actor.settle()
        told, current = forecast(seeded), names[number % 3]
        turn(seeded, 1 + number // 3, current, " ".join(names))
        if told:
            foretold += 1
            assert (told["patient"], told["delta"]) == (current, actors[current].delivery()["delta"])
    assert foretold
