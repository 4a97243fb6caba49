import pytest

from suture_engine.model.errors import Refused
from suture_kernel.protocol import requests, syncing
from tests.bridge.foundry import gm_report, place, post_cards, turn
from tests.bridge.journal import kinds

ORDER = "ann bob cat"


@pytest.fixture(autouse=True)
def fight(table):
    """Ann's turn in round 1. Bob and Cat have 10 HP, and bleed 2."""
    for id in ORDER.split():
        place(table, id, 20)
    table.play("hit Bob 10 pierce\nhit Cat 10 pierce")
    turn(table, 1, "ann", ORDER)
    post_cards(table)


def bleeders(table):
    return table.hp("Bob"), table.hp("Cat")


def test_previous_turn_takes_back_the_tick_and_its_card(table):
    live = set()
    for _ in range(5):
        turn(table, 1, "bob", ORDER)
        live |= {card["id"] for card in post_cards(table)}
        assert (table.hp("Bob"), len(live)) == (8, 1)
        turn(table, 1, "ann", ORDER, -1)
        live -= {card["id"] for card in post_cards(table) if card["withdrawn"]}
        assert (table.hp("Bob"), live) == (10, set())


def test_previous_turn_keeps_hits_and_heals_made_since(table):
    turn(table, 1, "bob", ORDER)
    table.play("hit Bob 4\nheal Bob 1")
    turn(table, 1, "ann", ORDER, -1)
    assert table.hp("Bob") == 7


def test_previous_round_after_next_round_charges_each_once_with_the_same_dice(table):
    table.play("hit Cat 8\ndice 3")
    turn(table, 2, "ann", ORDER)
    assert bleeders(table) == (8, 0)
    # Bob has now had no turn, and the round has not ended.
    turn(table, 1, "cat", ORDER, -1)
    assert bleeders(table) == (10, 0)
    assert "unconscious" in table.statuses("Cat")
    turn(table, 1, "bob", ORDER, -1)
    assert bleeders(table) == (8, 2)
    turn(table, 2, "bob", ORDER)
    assert bleeders(table) == (6, 0)


def test_going_back_to_before_the_start_undoes_every_turn(table):
    turn(table, 2, "bob", ORDER)
    turn(table, 0, None, ORDER, -1)
    assert bleeders(table) == (10, 10)
    turn(table, 1, "ann", ORDER)
    turn(table, 1, "bob", ORDER)
    assert bleeders(table) == (8, 10)


def test_a_tick_undone_from_its_card_is_not_charged_again(table):
    turn(table, 1, "bob", ORDER)
    (card,) = post_cards(table)
    table.send(requests.Undo(gm_report(table, card)["root"]))
    turn(table, 1, "bob", ORDER)
    turn(table, 2, "ann", ORDER)
    assert bleeders(table) == (10, 8)
    turn(table, 2, "bob", ORDER)
    assert bleeders(table) == (8, 8)


def test_a_tick_undone_from_its_card_can_be_redone(table):
    turn(table, 1, "bob", ORDER)
    (card,) = post_cards(table)
    root = gm_report(table, card)["root"]
    table.send(requests.Undo(root))
    assert gm_report(table, card)["can_redo"]
    table.send(requests.Redo(root))
    assert table.hp("Bob") == 8


def test_a_blocked_rewind_tells_the_gm_and_does_not_tick_twice(table):
    turn(table, 1, "bob", ORDER)
    table.play("set Bob hp=15")
    post_cards(table)
    turn(table, 1, "ann", ORDER, -1)
    (card,) = post_cards(table)
    assert card["public"] is None
    assert kinds(gm_report(table, card)["story"]) == ["blocked"]
    turn(table, 1, "bob", ORDER)
    turn(table, 1, "cat", ORDER)
    assert bleeders(table) == (15, 8)


def test_changing_the_roster_during_a_turn_neither_ticks_nor_rewinds(table):
    turn(table, 1, "bob", ORDER)
    place(table, "dan", 5)
    turn(table, 1, "ann", "dan ann bob cat", 0, moved=False)
    turn(table, 1, "bob", "dan ann bob cat", 0)
    turn(table, 1, "cat", "bob dan cat", 0, moved=False)
    assert bleeders(table) == (8, 10)


def test_55_turns_in_any_order_charge_each_on_their_own_turn(table):
    table.play("hit Ann 10 pierce")
    lost = []
    for current in (None, "cat", None, "ann", "bob"):
        turn(table, 2, current, ORDER, 0)
        lost.append((table.hp("Ann"), *bleeders(table)))
    assert lost == [(10, 8, 8), (10, 8, 6), (10, 8, 6), (8, 8, 6), (8, 6, 6)]


def test_a_tracker_that_re_sorts_as_it_passes_the_turn_is_followed(table):
    turn(table, 1, "cat", "ann cat bob", 0)
    assert bleeders(table) == (10, 8)


def test_previous_turn_goes_back_through_the_turns_as_they_were_taken(table):
    turn(table, 1, "cat", ORDER, 0)
    turn(table, 1, "bob", ORDER, 0)
    turn(table, 1, "cat", ORDER, -1)
    assert bleeders(table) == (10, 8)


@pytest.mark.parametrize(
    ("round", "direction", "charged"), [(1, 1, (8, 10)), (2, -1, (8, 8)), (2, 0, (6, 8)), (3, -1, (6, 6))]
)
def test_a_rewind_is_told_by_the_round_and_then_by_the_trackers_word(table, round, direction, charged):
    for number, current in ((1, "bob"), (1, "cat"), (2, "ann"), (2, "bob")):
        turn(table, number, current, ORDER)
    turn(table, round, "bob" if round == 1 else "ann", ORDER, direction)
    assert bleeders(table) == charged


def test_a_hosted_combat_is_moved_and_ended_only_by_its_tracker(table):
    assert "Foundry's tracker" in table.refused("next")
    assert table.send(syncing.Roster()).reply["combats"] == {"fight": {"round": 1, "current": "ann"}}
    table.send(syncing.EndCombat("fight"))
    assert table.send(syncing.Roster()).reply["combats"] == {}


@pytest.mark.parametrize(
    ("current", "order", "cause"), [("dan", ORDER, "not in the turn order"), ("bob", "bob eve", "'eve'")]
)
def test_a_turn_that_names_a_stranger_is_refused(table, current, order, cause):
    with pytest.raises(Refused, match=cause):
        turn(table, 1, current, order)
    assert bleeders(table) == (10, 10)


@pytest.mark.parametrize("missed", [True, False])
def test_going_back_into_a_jump_makes_no_new_wound_pay_for_its_rounds(table, missed):
    """Round 3 is taken back. Missed turns had reached Bob in round 2, and a bare jump had reached nobody."""
    place(table, "dan", 30)
    table.play("set Bob hp=16\nset Cat hp=20")
    turn(table, 3, "ann", ORDER, missed=missed)
    table.play("hit Dan 10 pierce\nhit Bob 0")
    turn(table, 2, "cat", ORDER, -1)
    assert (table.hp("Dan"), table.hp("Bob"), table.hp("Cat")) == (20, 12 if missed else 14, 16)


def test_whoever_leaves_after_their_turn_has_paid_for_that_round(table):
    turn(table, 1, "bob", ORDER)
    turn(table, 1, "cat", ORDER)
    turn(table, 1, "cat", "ann cat", moved=False)
    turn(table, 2, "ann", "ann cat")
    assert table.hp("Bob") == 8
    turn(table, 3, "ann", "ann cat")
    assert table.hp("Bob") == 6


def test_going_back_to_a_skipped_turn_charges_no_wound_from_the_round_after(table):
    turn(table, 2, "ann", ORDER)
    table.play("hit Cat 5 slash")
    turn(table, 1, "cat", ORDER, -1)
    assert table.hp("Cat") == 10 - 2 - 5


@pytest.mark.parametrize(("hit_early", "after_round_1"), [(False, 20), (True, 18)])
def test_a_newcomer_pays_for_the_round_before_only_if_they_bled_in_it(table, hit_early, after_round_1):
    place(table, "orc", 30)
    if hit_early:
        table.play("hit Orc 10 pierce")
    turn(table, 2, "ann", ORDER)
    turn(table, 2, "ann", f"{ORDER} orc", moved=False)
    if not hit_early:
        table.play("hit Orc 10 pierce")
    turn(table, 1, "orc", f"{ORDER} orc", -1)
    turn(table, 2, "ann", f"{ORDER} orc")
    assert table.hp("Orc") == after_round_1
    turn(table, 2, "orc", f"{ORDER} orc")
    assert table.hp("Orc") == after_round_1 - 2


def test_a_token_marked_defeated_is_left_alone_after_its_fight_until_it_is_unmarked(table):
    orc = place(table, "orc", 30, party=False)
    table.play("hit Orc 10 pierce")
    turn(table, 1, "ann", f"{ORDER} orc", moved=False)
    orc.defeated = True
    orc.report()
    table.send(syncing.EndCombat("fight"))
    assert "Orc" not in str(post_cards(table)[-1:])
    table.play("wait 12s")
    assert table.hp("Orc") == 20
    orc.defeated = False
    orc.report()
    table.play("wait 12s")
    assert table.hp("Orc") == 16
