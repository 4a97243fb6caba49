import pytest

from suture_engine.model.errors import Refused
from suture_kernel.protocol import requests, syncing
from tests.bridge.foundry import gm_report, place, post_cards, turn
from tests.bridge.journal import kinds


@pytest.fixture
def ann(table):
    return place(table, "ann", 20)


@pytest.fixture
def untyped(table, ann):
    """The card of 10 HP taken off the sheet."""
    ann.land(ann.typing(10))
    (card,) = post_cards(table)
    return card


def test_completing_a_hit_adds_its_effects_to_the_same_card_and_takes_no_more_hp(table, ann, untyped):
    report = gm_report(table, untyped)
    assert report["wants_type"]
    table.send(requests.CompleteHit(report["root"], "pierce"))
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((10, 10), 2)
    (card,) = post_cards(table)
    assert (card["id"], card["new"], gm_report(table, card)["wants_type"]) == (untyped["id"], False, False)
    assert kinds(card["public"]) == ["hit", "bleed"]


def test_a_hit_is_completed_only_once_and_undone_as_one_step(table, ann, untyped):
    completion = requests.CompleteHit(gm_report(table, untyped)["root"], "pierce")
    table.send(completion)
    with pytest.raises(Refused, match="no longer waiting"):
        table.send(completion)
    table.send(requests.Undo(completion.root))
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((20, 20), 0)
    with pytest.raises(Refused, match="no longer waiting"):
        table.send(completion)


def test_a_mistyped_type_leaves_the_hit_waiting(table, untyped):
    with pytest.raises(Refused, match="Did you mean 'pierce'"):
        table.send(requests.CompleteHit(gm_report(table, untyped)["root"], "peirce"))
    assert gm_report(table, untyped)["wants_type"]


def test_scratches_corrections_quiet_turns_and_quiet_skips_make_no_card(table, ann):
    ann.land(ann.typing(16))
    ann.land(ann.typing(18))
    table.play("set Ann medicine=2\nwait 1h")
    turn(table, 1, "ann", "ann")
    turn(table, 2, "ann", "ann")
    assert post_cards(table) == []


def test_a_turn_that_charges_several_makes_one_card(table, ann):
    place(table, "bob", 20)
    table.play("hit Ann 5 slash\nhit Bob 5 slash")
    turn(table, 1, "ann", "ann bob")
    post_cards(table)
    turn(table, 2, "ann", "ann bob")
    (card,) = post_cards(table)
    (line,) = card["lines"]
    assert [passage["name"] for passage in line["passages"]] == ["Bob", "Ann"]


def test_a_card_stays_due_until_its_latest_version_is_posted(table, ann):
    table.play("hit Ann 5")
    (first,) = table.send(syncing.Outbox(())).reply["cards"]
    table.play("undo")
    table.send(syncing.Report(posted={first["id"]: first["version"]}))
    (second,) = post_cards(table)
    assert (first["new"], second["new"], second["public"]["undone"]) == (True, False, True)
    assert post_cards(table) == []


def test_healing_that_changes_nothing_makes_no_card(table, ann):
    table.play("heal Ann 5")
    assert post_cards(table) == []
