"""Previous Turn loses no treatment."""

from random import Random

import pytest

from suture_kernel.protocol import requests, syncing
from tests.bridge.chat import Chat
from tests.bridge.foundry import place, turn

ORDER = "ann doc"
EASE = "treat Ann treat-shock by=Doc"


@pytest.fixture
def chat(table):
    return Chat(table)


def in_shock(table):
    table.play("dice 20\nhit Ann 15\ntreat Ann diagnose-shock by=Doc total=30")


@pytest.fixture
def treated(table, chat):
    """Ann is in shock on -6 HP, and Doc has eased it in rounds 1 and 2. It is his turn."""
    place(table, "ann", 10)
    place(table, "doc", 20)
    in_shock(table)
    for round in (1, 2):
        turn(table, round, "ann", ORDER)
        turn(table, round, "doc", ORDER)
        table.play(f"dice 20\n{EASE}")
    return chat.read()


def go_back_twice(table):
    turn(table, 2, "ann", ORDER, -1)
    turn(table, 1, "doc", ORDER, -1)


def successes(table):
    offers = table.send(requests.Chart("ann", "doc")).reply["chart"]["treatments"]
    (detail,) = [each["offer"]["detail"] for each in offers if each["id"] == "treat-shock"]
    return int(detail.partition(" of ")[0])


def test_62_both_successes_stand_with_their_dice_and_on_their_cards(table, chat, treated):
    messages = list(chat.messages)
    for _ in range(3):
        go_back_twice(table)
        public, (told,) = chat.read()[-1]
        assert (successes(table), public, "Taken back with its turn" in told) == (1, None, True)
        turn(table, 2, "ann", ORDER)
        turn(table, 2, "doc", ORDER)
        assert (successes(table), table.hp("Ann"), chat.read()) == (2, -6, treated)
    assert list(chat.messages) == messages


def test_62_on_our_own_tracker_too_and_after_an_undo_of_that_turn(table):
    table.play("add Ann hp=10\nadd Doc")
    in_shock(table)
    table.play(f"combat Ann Doc\nnext\ndice 20\n{EASE}\nnext\nnext\ndice 20\n{EASE}")
    table.play("back\nback\nnext\nundo")
    assert successes(table) == 1
    table.play("next\nnext")
    assert successes(table) == 2


def test_a_jump_past_its_round_plays_it_in_that_round(table, treated):
    go_back_twice(table)
    turn(table, 3, "ann", ORDER)
    assert (successes(table), table.hp("Ann")) == (2, -6)


def test_if_its_turn_is_skipped_it_is_played_as_that_round_ends(table, treated):
    go_back_twice(table)
    turn(table, 2, "doc", ORDER)
    turn(table, 3, "doc", ORDER)
    assert (successes(table), table.hp("Ann")) == (2, -6)


def test_one_that_is_undone_while_it_waits_stays_undone(table, chat, treated):
    go_back_twice(table)
    chat.press(requests.Undo, "Taken back")
    turn(table, 2, "ann", ORDER)
    turn(table, 2, "doc", ORDER)
    assert successes(table) == 1


def test_one_that_cannot_be_done_when_its_turn_comes_says_so(table, chat, treated):
    go_back_twice(table)
    table.play("heal Ann 10")
    turn(table, 2, "ann", ORDER)
    assert chat.gm_reads()[-2] == "Treatment. Ann: No longer applies."


def test_so_does_one_whose_combat_ends_first(table, chat, treated):
    go_back_twice(table)
    table.send(syncing.EndCombat("fight"))
    assert "Treatment. Ann: No longer applies." in chat.gm_reads()


@pytest.mark.parametrize("seed", range(10))
def test_however_far_the_tracker_goes_back_and_forth_every_try_stands(table, chat, seed):
    random, places = Random(seed), [(round, who) for round in range(1, 5) for who in ORDER.split()]
    place(table, "ann", 10)
    place(table, "doc", 20)
    in_shock(table)
    totals = random.sample([30, 30, 1, None], 4)
    for round, who in places:
        turn(table, round, who, ORDER)
        if who == "doc" and totals[round - 1]:
            table.play(f"{EASE} total={totals[round - 1]}")
    for _ in range(3):
        first = random.randrange(len(places) - 1)
        for each in reversed(places[first:-1]) if random.random() < 0.7 else [places[first]]:
            turn(table, *each, ORDER, -1)
        for each in (
            places[first + 1 :] if random.random() < 0.7 else places[max(first + 1, len(places) - 2) :]
        ):
            turn(table, *each, ORDER)
        tries = [text for text in chat.players_read() if "the shock" in text]
        assert (successes(table), len(tries)) == (2, 3)


def test_once_played_again_it_is_undone_from_its_card_as_one_step(table, chat, treated):
    go_back_twice(table)
    turn(table, 2, "ann", ORDER)
    chat.press(requests.Undo, "2 of 3")
    assert successes(table) == 1
    assert chat.gm_reads()[-1] == "Treatment (undone). Ann: Doc eases the shock (2 of 3)."
    chat.press(requests.Redo, "2 of 3")
    assert successes(table) == 2


def test_a_diagnosis_of_shock_that_a_rewound_tick_had_caused_comes_back_with_it(table):
    table.play("add Ann hp=11\nadd Doc\ndice 20\nhit Ann 5 slash\nhit Ann 10\ncombat Doc Ann\ndice 20\nnext")
    table.play("treat Ann diagnose-shock by=Doc total=30\nback")
    assert "dying" not in table.statuses("Ann")
    assert "diagnosed" in table.play("next").kinds


def test_standing_up_waits_for_the_turn_in_which_the_stun_wore_off(table):
    table.play("add Ann hp=60\nadd Doc\nhit Ann 20 force\ncombat Ann Doc")
    while table.show("Ann", "stun"):
        table.play("next")
    assert "prone" in table.statuses("Ann")
    table.play("do Ann stand\nback\nback\nback")
    assert "prone" in table.statuses("Ann")
    table.play("next\nnext\nnext")
    assert "prone" not in table.statuses("Ann")
