"""A bare `undo` takes back the latest thing that a person did, and `redo` mirrors it."""

import pytest
from attrs import evolve

from suture_engine.model.durations import HOUR
from suture_kernel.protocol import requests, syncing
from tests.bridge.foundry import place

NIGHT = 8 * HOUR


@pytest.fixture
def table(seeded):
    seeded.send(syncing.WorldTime(0, 6))
    return seeded


@pytest.mark.parametrize("skip", ["calendar", "wait 8h"])
@pytest.mark.parametrize("has_news", [False, True])
def test_63_the_rest_goes_and_then_the_correction(table, skip, has_news):
    ann, bob = (place(table, name, 10, max_hp=20) for name in ("ann", "bob"))
    if has_news:
        table.play("hit Ann 5 force")
        ann.settle()
    hurt = ann.hp
    table.send(syncing.WorldTime(NIGHT, 6)) if skip == "calendar" else table.play(skip)
    ann.land(ann.typing(15))
    bob.land(bob.resting(NIGHT))
    seen = [(table.hp("Ann"), table.hp("Bob"))]
    for line in ("undo", "undo", "redo", "redo"):
        table.play(line)
        seen.append((table.hp("Ann"), table.hp("Bob")))
    assert seen == [(15, 12), (15, 10), (hurt, 10), (15, 10), (15, 12)]


def test_63_what_was_done_after_the_rest_goes_first(table):
    ann, bob = (place(table, name, 10, max_hp=20) for name in ("ann", "bob"))
    table.send(syncing.WorldTime(NIGHT, 6))
    bob.land(bob.resting(NIGHT))
    ann.land(ann.typing(15))
    table.play("undo")
    assert (table.hp("Ann"), table.hp("Bob")) == (10, 12)


def test_63_a_running_calendar_is_passed_over_both_ways(table):
    place(table, "ann", 50)
    place(table, "orc", 50, party=False)
    table.play("hit Orc 5 slash\nhit Ann 5 slash\ntreat Ann stop-bleeding total=30")
    table.send(syncing.WorldTime(6, 6))
    table.play("undo")
    table.send(syncing.WorldTime(12, 6))
    assert (table.hp("Ann"), table.hp("Orc")) == (43, 43)
    table.play("redo")
    assert (table.hp("Ann"), table.hp("Orc")) == (45, 43)


def test_63_so_is_what_foundry_reports_by_itself(table):
    ann = place(table, "ann", 20)
    table.play("hit Ann 3")
    for line, name, hp in (("undo", "Anna", 20), ("redo", "Annie", 17)):
        table.send(syncing.Report(readings=(evolve(ann.reading(), name=name),)))
        table.play(line)
        assert table.hp(name) == hp


def test_a_skip_is_redone_although_the_calendar_has_run_on(table):
    place(table, "ann", 10, max_hp=20)
    table.play("rest 8h\nundo")
    table.send(syncing.WorldTime(6, 6))
    table.play("redo")
    assert (table.hp("Ann"), table.send(requests.KernelInfo()).reply["clock"]) == (12, NIGHT + 6)


def test_a_game_systems_undo_finds_healing_that_was_moved_behind_a_rest(table):
    ann, bob = (place(table, name, 10, max_hp=20) for name in ("ann", "bob"))
    table.send(syncing.WorldTime(NIGHT, 6))
    ann.land(ann.healing(5, id="potion"))
    bob.land(bob.resting(NIGHT))
    ann.land(ann.undoing("potion", -5))
    assert (ann.settle(), bob.settle()) == ((10, 10), (12, 12))
