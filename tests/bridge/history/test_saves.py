"""Saves that are handed to players."""

import pytest

from suture_engine.model.errors import Refused
from suture_engine.model.records import HostRules
from suture_kernel.protocol import requests, syncing
from suture_kernel.storage.entries import Preferences
from tests.bridge.foundry import place, post_cards, public_steps, turn
from tests.bridge.journal import kinds


def hand_over(table, rules):
    table.play(f"rules {rules}")
    table.send(syncing.Configure(HostRules(), Preferences(players_roll_saves=True)))
    place(table, "ann", 10)
    place(table, "bob", 10)
    post_cards(table)


def open_saves(table):
    return [save for step in public_steps(*post_cards(table)) for save in step["saves"]]


def answer(table, save, total=None):
    table.send(requests.AnswerSave(save["patient"], save["key"], total))


def is_out(table, name="Ann"):
    return "unconscious" in table.statuses(name)


@pytest.fixture
def save(table):
    """Ann is at 0 HP on Bob's turn, and must reach DL 10 to stay conscious."""
    hand_over(table, "bleed-stun")
    turn(table, 1, "bob", "bob ann")
    table.play("hit Ann 10")
    (save,) = open_saves(table)
    return save


def test_a_pending_save_rolls_nothing_and_counts_as_passed(table, save):
    assert (save["patient"], save["difficulty"], save["formula"]) == ("ann", "DL 10", "1d20")
    assert not is_out(table)


@pytest.mark.parametrize(("total", "out"), [(9, True), (10, False)])
def test_the_answer_settles_it_on_the_same_card_and_only_once(table, save, total, out):
    answer(table, save, total)
    (card,) = post_cards(table)
    assert (card["new"], list(card["public"]["saves"])) == (False, [])
    assert "save-pending" not in kinds(card["public"])
    with pytest.raises(Refused, match="already been rolled"):
        answer(table, save, 19 - total)
    assert is_out(table) == out


def test_the_gm_can_have_it_roll_itself(table, save):
    table.play("dice 9")
    answer(table, save)
    assert is_out(table)


def test_nobody_answers_for_another_patient(table, save):
    with pytest.raises(Refused):
        answer(table, save | {"patient": "bob"}, 1)
    assert not is_out(table)


def test_an_npc_rolls_by_itself(table, save):
    place(table, "orc", 10, party=False)
    table.play("dice 9\nhit Orc 10")
    assert is_out(table, "Orc")


def test_other_peoples_turns_and_hits_do_not_wait_or_roll_it(table, save):
    place(table, "cat", 10)
    turn(table, 1, "cat", "bob cat ann")
    table.play("hit Bob 1\nset Bob hp=10\nhit Ann 0")
    answer(table, save, 9)
    assert is_out(table)


@pytest.mark.parametrize(
    "overtaking",
    [
        lambda table: turn(table, 1, "ann", "bob ann"),
        lambda table: table.send(syncing.EndCombat("fight")),
        lambda table: table.play("wait 1s"),
        lambda table: table.play("set Ann hp=0"),
        lambda table: table.play("host rest"),
        lambda table: table.play("rules old-school"),
        lambda table: table.send(
            requests.KernelInfo(), house_rules='{"bleed-stun": {"house": {"easy_dl": 6}}}'
        ),
    ],
)
def test_it_rolls_itself_before_their_turn_and_before_whatever_no_undo_crosses(table, save, overtaking):
    table.play("dice 9")
    overtaking(table)
    table.assert_dice_used()
    with pytest.raises(Refused, match="already been rolled"):
        answer(table, save, 20)


def test_undo_closes_it_and_redo_opens_it_again(table, save):
    table.play("undo")
    assert open_saves(table) == []
    with pytest.raises(Refused):
        answer(table, save, 1)
    table.play("redo")
    assert open_saves(table) == [save]


def test_a_double_click_does_not_answer_a_second_save_of_the_same_kind(table):
    hand_over(table, "old-school")
    table.play("hit Ann 6\nheal Ann 6\nhit Ann 6")
    first, second = open_saves(table)
    answer(table, second, 20)
    with pytest.raises(Refused, match="already been rolled"):
        answer(table, second, 20)
    answer(table, first, 1)
    assert "stunned" in table.statuses("Ann")


def test_a_failure_that_reaches_someone_corrected_since_does_not_stall_the_tracker(table):
    hand_over(table, "bleed-stun")
    turn(table, 1, "bob", "bob ann")
    table.send(requests.Hit("ann", 10, others=("bob",)))
    table.play("heal Bob 10\nhit Bob 5 slash\ntreat Bob stop-bleeding by=Ann total=20")
    table.dice.otherwise = lambda request: (1,)
    table.play("set Bob hp=6")
    turn(table, 1, "ann", "bob ann")
    assert is_out(table)


@pytest.mark.parametrize("answered", [False, True])
def test_a_rewound_turn_asks_again_only_if_it_had_no_answer(table, answered):
    hand_over(table, "bleed-stun")
    table.play("hit Ann 5 slash\nhit Ann 4")
    turn(table, 1, "bob", "bob ann")
    turn(table, 1, "ann", "bob ann")
    (save,) = open_saves(table)
    if answered:
        answer(table, save, 1)
    turn(table, 1, "bob", "bob ann", -1)
    assert (open_saves(table), is_out(table), table.hp("Ann")) == ([], False, 1)
    turn(table, 1, "ann", "bob ann")
    assert (len(open_saves(table)), is_out(table), table.hp("Ann")) == (int(not answered), answered, 0)
